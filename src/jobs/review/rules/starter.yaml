# The rules of `jev review`. Check this file with `jev lint .jev-review.yaml`, run its examples with
# `jev test .jev-review.yaml`, and try it on past commits with `jev review --history 50`.
version: 1

# Files that no rule sees, written as in .gitignore. Lock files, minified files and binaries are left out anyway.
exclude: []

# A comment of the form `jev:ignore RULE: reason` dismisses a finding. With `merged`, it counts only once it is merged.
dismissals: immediate

rules:
  - id: tidy
    rule: Leave no temporary debugging output.
    # paths: ["src/**"]
    examples:
      breaks: ['console.log("HERE!!!", total);']
      keeps: ['logger.warn("the upload will be retried", { attempt });']

  - id: tests
    rule: Do not skip, delete or loosen a test.
    severity: warning
    examples:
      breaks:
        - |
          @@ -1,1 +1,2 @@
          +@pytest.mark.skip
           def test_rounds_half_up():
      keeps: ["assert tax_due(100) == 20"]

  # Secrets are masked before a hunk is sent. A rule with `redact: false` sends them to the provider as they are.
  # - id: secrets
  #   rule: Commit no real password, token or private key.
  #   redact: false
