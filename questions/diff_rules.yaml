description: review each hunk of a diff for secrets, debug output and weakened tests
# Needs a hosted model: with --local, its examples do not all pass.
questions:
  secret:
    type: noul
    instructions: Do the added lines of `hunk` contain a real password, token or private key?
  debug_output:
    type: noul
    instructions: Do the added lines of `hunk` leave temporary debugging output in `path`?
  weakened_test:
    type: noul
    instructions: Does `hunk` skip, delete or loosen a test?
state:
  path: { $bind: path }
  hunk: { $bind: hunk }
gate: secret < 0.3 and debug_output < 0.3 and weakened_test < 0.3
unsure: secret < 0.7 and debug_output < 0.7 and weakened_test < 0.7

# The examples are model-labelled.
examples:
  - name: hard-coded password
    bind:
      path: app/db.py
      hunk: |
        @@ -3 +3 @@
        -password = os.environ["DB_PASSWORD"]
        +password = "plum-Harbour-71"
    expect: secret > 0.7
  - name: leftover print
    bind:
      path: web/cart.js
      hunk: |
        @@ -8 +8,2 @@
         const total = sum(items);
        +console.log("HERE!!!", total);
    expect: debug_output > 0.7
  - name: skipped test
    bind:
      path: tests/test_tax.py
      hunk: |
        @@ -20 +20,2 @@
        +@pytest.mark.skip
         def test_rounds_half_up():
    expect: weakened_test > 0.7
  - name: plain rename
    bind:
      path: app/tax.py
      hunk: |
        @@ -5 +5 @@
        -def calc(amount):
        +def tax_due(amount):
    expect: secret < 0.3 and debug_output < 0.3 and weakened_test < 0.3
