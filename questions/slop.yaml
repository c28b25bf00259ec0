description: flag comments that restate the code, and hedging
# Needs a hosted model: with --local, its examples do not all pass.
questions:
  restates:
    type: noul
    instructions: Does a comment in `text` merely repeat what the code beside it does?
  hedges:
    type: noul
    instructions: Does the writer of `text` express doubt about whether it works?
state:
  text: { $bind: text }
gate: restates < 0.3 and hedges < 0.3
unsure: restates < 0.7 and hedges < 0.7

# The examples are model-labelled.
examples:
  - name: restating comment
    bind: { text: "// Increment the counter by one\ncounter += 1;" }
    expect: restates > 0.7
  - name: hedging comment
    bind: { text: "// This should probably work in most cases, hopefully.\nflush(queue);" }
    expect: hedges > 0.7
  - name: comment with a reason
    bind: { text: "// The bank rejects batches above 500 rows.\nrows.chunks(500)" }
    expect: restates < 0.3 and hedges < 0.3
