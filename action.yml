name: jev review
description: Judge a pull request against the rules in .jev-review.yaml, as they stand in its base branch.

inputs:
  api-key:
    description: The provider's API key. For another than TypeSafe, set JEV_PROVIDER in the step's `env`.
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
  comment:
    description: With true, one comment on the pull request is kept up to date. It needs `pull-requests` set to `write`.
    default: "false"
  github-token:
    description: The token that writes the comment.
    default: ${{ github.token }}
  jev:
    description: A jev binary to run. By default, the release of this action's ref; where there is none, it is built.
    default: ""

outputs:
  verdict:
    description: pass, fail, unsure or error, whatever `observe` and `allow-unsure` make of it.
    value: ${{ steps.review.outputs.verdict }}
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.review.outputs.report }}

runs:
  using: composite
  steps:
    - id: release
      if: inputs.jev == ''
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        RELEASES: ${{ github.server_url }}/${{ github.action_repository }}/releases/download
        REF: ${{ github.action_ref }}
        JEV_INSTALL_DIR: ${{ runner.temp }}/jev-install/bin
      run: |
        tag=$REF
        [[ $REF == v[0-9]* ]] || tag=v$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
        commit=$(mktemp)
        status=$(curl --silent --show-error --location --retry 3 --output "$commit" --write-out '%{http_code}' "$RELEASES/$tag/COMMIT")
        if [ "$status" != 200 ] && [ "$status" != 404 ]; then
          echo "::error title=jev review::The release cannot be looked up (HTTP $status)."
          exit 1
        elif [ "$status" = 200 ] && { [ "$REF" = "$tag" ] || [ "$REF" = "$(cat "$commit")" ]; }; then
          JEV_RELEASE_URL=$RELEASES/$tag JEV_TAG=$tag sh release/install.sh
        else
          digest=$(find Cargo.toml Cargo.lock src questions -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
          echo "source=$digest" >> "$GITHUB_OUTPUT"
        fi

    - id: binary
      if: steps.release.outputs.source != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/jev-install
        key: jev-binary-${{ runner.os }}-${{ runner.arch }}-${{ steps.release.outputs.source }}

    - id: build
      if: steps.release.outputs.source != '' && steps.binary.outputs.cache-hit != 'true'
      shell: bash
      # Not in the checkout, whose rust-toolchain.toml and .cargo/ the pull request could have written.
      working-directory: ${{ github.action_path }}
      run: |
        rustup toolchain install stable --profile minimal --no-self-update
        cargo +stable install --locked --no-default-features --path . --root "$RUNNER_TEMP/jev-install"

    - if: steps.build.outcome == 'success'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/jev-install
        key: ${{ steps.binary.outputs.cache-primary-key }}

    - uses: actions/cache/restore@v5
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
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_JEV: ${{ inputs.jev }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
      run: |
        fail() { echo "::error title=jev review::$1"; exit 2; }

        # Until there is a verdict, so that an earlier run's comment never stands for this one.
        report=$RUNNER_TEMP/jev-review.md
        unfinished="<h3>jev review</h3><p>The review did not finish. The log of its step says why.</p>"
        echo "$unfinished" > "$report"
        printf 'verdict=error\nreport=%s\n' "$report" >> "$GITHUB_OUTPUT"

        base=${INPUT_BASE:-${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}}
        [ -n "$base" ] || fail "This is not a pull request, so set the input 'base'."
        # pull_request_target checks out the base, which has no change to find fault with.
        if [ -n "$PULL_REQUEST_HEAD" ] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD 2>/dev/null; then
          fail "The checkout does not hold the pull request's commits. Check out the pull request, with 'fetch-depth: 0'."
        fi

        arguments=(--base "$base" --format github)
        for switch in "$INPUT_OBSERVE" "$INPUT_ALLOW_UNSURE" "$INPUT_COMMENT"; do
          [[ $switch =~ ^(true|false)$ ]] || fail "The inputs 'observe', 'allow-unsure' and 'comment' must be true or false."
        done
        set -o noglob
        for word in $INPUT_ARGS; do arguments+=("$word"); done

        case ${JEV_PROVIDER:-typesafe} in
          vercel) variable=AI_GATEWAY_API_KEY ;;
          cloudflare) variable=CLOUDFLARE_API_TOKEN ;;
          custom | chat) variable=JEV_API_KEY ;;
          *) variable=$(tr '[:lower:]' '[:upper:]' <<<"${JEV_PROVIDER:-typesafe}")_API_KEY ;;
        esac
        if [ -n "$INPUT_API_KEY" ]; then export "$variable=$INPUT_API_KEY"; fi
        : > "$report"
        code=0
        GITHUB_STEP_SUMMARY=$report "${INPUT_JEV:-$RUNNER_TEMP/jev-install/bin/jev}" review "${arguments[@]}" || code=$?
        [ -s "$report" ] || echo "$unfinished" > "$report"
        cat "$report" >> "$GITHUB_STEP_SUMMARY"

        case $code in 0) verdict=pass ;; 1) verdict=fail ;; 3) verdict=unsure ;; *) exit "$code" ;; esac
        echo "verdict=$verdict" >> "$GITHUB_OUTPUT"
        if [ "$INPUT_OBSERVE" = true ] || [ "$verdict $INPUT_ALLOW_UNSURE" = "unsure true" ]; then code=0; fi
        exit "$code"

    - id: comment
      if: always() && inputs.comment == 'true' && steps.review.outputs.report != '' && github.event.pull_request.number
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        TOKEN: ${{ inputs.github-token }}
        PULL_REQUEST: ${{ github.event.pull_request.number }}
        REPORT: ${{ steps.review.outputs.report }}
      run: |
        bash release/action-comment.sh ||
          echo "::warning title=jev review::The comment was not written. The token needs 'pull-requests: write'."

    # Also after a failed review: the next push is the one that needs the answers.
    - if: always() && steps.review.outcome != 'skipped'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/jev-home/cache
        key: jev-answers-${{ github.run_id }}-${{ github.run_attempt }}
