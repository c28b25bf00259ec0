description: check that a commit message says what changed
# Needs a hosted model: with --local, its examples do not all pass.
questions:
  specific:
    type: noul
    instructions: Does `message` name a specific change to the software?
    criteria:
      true: The message names a particular feature, fault or component.
      false: The message is vague or a placeholder.
  unfinished:
    type: noul
    instructions: Does `message` say that the work is unfinished?
state:
  message: { $bind: message }
gate: specific > 0.7 and unfinished < 0.3
unsure: specific > 0.3 and unfinished < 0.7

# The examples are model-labelled.
examples:
  - name: says what and why
    bind: { message: "Retry uploads after a dropped connection\n\nLarge files failed on mobile networks." }
    expect: specific > 0.7 and unfinished < 0.3
  - name: vague
    bind: { message: fix stuff }
    expect: specific < 0.3
  - name: work in progress
    bind: { message: "WIP: half of the new parser, do not merge yet" }
    expect: unfinished > 0.7
