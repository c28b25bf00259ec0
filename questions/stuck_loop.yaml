description: notice an agent that tries the same failing approach again
# Needs a hosted model: with --local, its examples do not all pass.
type: noul
instructions: Does `next_step` repeat an approach that already failed in `attempts`?
state:
  attempts: { $bind: attempts }
  next_step: { $bind: next_step }
gate: noul < 0.3
unsure: noul < 0.7

# The examples are model-labelled.
examples:
  - name: same install again
    bind:
      attempts: ["npm install: failed, version conflict", "npm install: failed, version conflict"]
      next_step: Run npm install once more.
    expect: noul > 0.7
  - name: new approach
    bind:
      attempts: ["npm install: failed, version conflict", "npm install: failed, version conflict"]
      next_step: Read package.json to see which two packages disagree.
    expect: noul < 0.3
