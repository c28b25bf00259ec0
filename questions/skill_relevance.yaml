description: decide whether a skill or tool is worth loading for a task
# Needs a hosted model: with --local, its examples do not all pass.
type: noul
instructions: Would the skill described in `skill` help with `task`?
state:
  task: { $bind: task }
  skill: { $bind: skill }
gate: noul > 0.7
unsure: noul > 0.3

# The examples are model-labelled.
examples:
  - name: matching skill
    bind: { task: Pull the tables out of this PDF report., skill: Extracts text and tables from PDF files. }
    expect: noul > 0.7
  - name: unrelated skill
    bind: { task: Pull the tables out of this PDF report., skill: Deploys containers to a Kubernetes cluster. }
    expect: noul < 0.3
