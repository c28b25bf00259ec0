# Both hooks run the jev that is on the PATH, with its key and its cache. See docs/review.md.
- id: jev-review
  name: jev review
  description: Judge the staged change against the rules in .jev-review.yaml.
  entry: jev review --staged --allow-unsure
  language: system
  # jev asks git for the change itself. A commit that only deletes files has no file names to pass.
  pass_filenames: false
  always_run: true
  # Warnings and new dismissals pass, and should still be seen.
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: jev-commit-message
  name: jev commit message
  description: Check that the commit message names a specific change.
  entry: jev review --allow-unsure --message
  language: system
  always_run: true
  stages: [commit-msg]
  minimum_pre_commit_version: "3.2.0"
