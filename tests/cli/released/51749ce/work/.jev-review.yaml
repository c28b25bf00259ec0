version: 1
rules:
  - id: tidy
    rule: Leave no debugging output.
