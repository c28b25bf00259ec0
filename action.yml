name: jev review
description: Judge a pull request against the rules in .jev-review.yaml, as they stand in its base branch.

inputs:
  api-key:
    description: A TypeSafe API key. For another provider, set JEV_PROVIDER and its key in the step's `env`.
    default: ""
  base:
    description: The branch or commit to compare with. By default, the one that the pull request will be merged into.
    default: ""
  observe:
    description: With true, findings are reported and the step passes. An error still fails it.
    default: "false"
  allow-unsure:
    description: With true, a finding that the model is unsure of does not fail the step.
    default: "false"
  args:
    description: More arguments for `jev review`, separated by spaces, such as `--max-requests 2000`.
    default: ""
  jev:
    description: A jev binary to run. By default jev is built from this action's source, and cached.
    default: ""

runs:
  using: composite
  steps:
    - id: source
      if: inputs.jev == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        digest=$(find Cargo.toml Cargo.lock src questions -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"

    - id: binary
      if: inputs.jev == ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/jev-install
        key: jev-binary-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}

    - id: build
      if: inputs.jev == '' && steps.binary.outputs.cache-hit != 'true'
      shell: bash
      # Not in the checkout, whose rust-toolchain.toml and .cargo/ the pull request could have written.
      working-directory: ${{ github.action_path }}
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --no-default-features --path . --root "$RUNNER_TEMP/jev-install"

    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/jev-install
        key: ${{ steps.binary.outputs.cache-primary-key }}

    - uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/jev-home/cache
        key: jev-answers-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: jev-answers-

    - id: review
      shell: bash
      env:
        JEV_HOME: ${{ runner.temp }}/jev-home
        INPUT_API_KEY: ${{ inputs.api-key }}
        INPUT_BASE: ${{ inputs.base || github.event.merge_group.base_sha }}
        INPUT_OBSERVE: ${{ inputs.observe }}
        INPUT_ALLOW_UNSURE: ${{ inputs.allow-unsure }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_JEV: ${{ inputs.jev }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        fail() { echo "::error title=jev review::$1"; exit 2; }

        base=${INPUT_BASE:-${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}}
        [ -n "$base" ] || fail "This is not a pull request, so set the input 'base'."
        # pull_request_target checks out the base, which has no change to find fault with.
        if [ -n "$PULL_REQUEST_HEAD" ] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD 2>/dev/null; then
          fail "The checkout does not hold the pull request's commits. Check out the pull request, with 'fetch-depth: 0'."
        fi

        arguments=(--base "$base" --format github)
        switch() {
          case $2 in
            true) arguments+=("--$1") ;;
            false) ;;
            *) fail "The input '$1' must be true or false." ;;
          esac
        }
        switch observe "$INPUT_OBSERVE"
        switch allow-unsure "$INPUT_ALLOW_UNSURE"
        set -o noglob
        for word in $INPUT_ARGS; do arguments+=("$word"); done

        if [ -n "$INPUT_API_KEY" ]; then export TYPESAFE_API_KEY=$INPUT_API_KEY; fi
        "${INPUT_JEV:-$RUNNER_TEMP/jev-install/bin/jev}" review "${arguments[@]}"

    # Also after a failed review: the next push is the one that needs the answers.
    - if: always() && steps.review.outcome != 'skipped'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/jev-home/cache
        key: jev-answers-${{ github.run_id }}-${{ github.run_attempt }}
