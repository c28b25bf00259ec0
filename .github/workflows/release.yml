name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --profile dist --locked --target "$TARGET"
      - name: Pack
        run: |
          name="jev-$GITHUB_REF_NAME-$TARGET"
          suffix=""
          if [ "$RUNNER_OS" = Windows ]; then suffix=.exe; fi
          mkdir "$name"
          cp -R "target/$TARGET/dist/jev$suffix" README.md LICENSE completions docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$name"; fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            jev-*.tar.gz
            jev-*.zip
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: sha256sum jev-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" jev-* SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
