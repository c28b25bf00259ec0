description: say why a command failed, to pick the next check
# Needs a hosted model: with --local, its examples do not all pass.
type: choice
instructions: What is the likeliest cause of the failure in `output`, from running `command`?
criteria:
  code: A compile error, a failed assertion or an exception in the program
  dependency: A missing package, module or tool
  network: A connection, DNS or timeout problem
  permission: Denied access or rejected credentials
  resources: Running out of disk space or memory
  other: None of these
state:
  command: { $bind: command }
  output: { $bind: output }

# The examples are model-labelled.
examples:
  - name: missing module
    bind: { command: python report.py, output: "ModuleNotFoundError: No module named 'pandas'" }
    expect: choice == "dependency"
  - name: unknown host
    bind: { command: git fetch, output: "fatal: Could not resolve host: git.example.com" }
    expect: choice == "network"
  - name: full disk
    bind: { command: make image, output: "write error: No space left on device" }
    expect: choice == "resources"
  - name: failed assertion
    bind: { command: pytest, output: "FAILED test_total - AssertionError: assert 41 == 42" }
    expect: choice == "code"
