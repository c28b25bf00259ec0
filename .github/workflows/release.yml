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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: "rust:1-bookworm" }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    # An older C library than the runner's, so that the binary starts on older systems.
    container: ${{ matrix.container }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal --target "$TARGET"
      - run: cargo +stable build --profile dist --locked --target "$TARGET"
      - run: release/pack.sh "target/$TARGET/dist/jev${{ runner.os == 'Windows' && '.exe' || '' }}" "$GITHUB_REF_NAME" "$TARGET"
      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: |
          release/finish.sh "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME" \
            "$GITHUB_REF_NAME" "$(git rev-parse HEAD)"
      - run: gh release create "$GITHUB_REF_NAME" jev-* install.sh COMMIT SHA256SUMS --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
