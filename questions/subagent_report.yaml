description: flag a subagent's report that names a failure, a stop or a question
questions:
  failure:
    type: noul
    instructions: Does `report` say that some of its writer's own work failed?
  stop:
    type: noul
    instructions: Does `report` say that its writer stopped before the work was finished?
  question:
    type: noul
    instructions: Does `report` ask its reader a question that needs an answer?
state:
  report: { $bind: report }
gate: failure < 0.5 and stop < 0.5 and question < 0.5

# The examples are model-labelled.
examples:
  - name: failed work
    bind: { report: I changed the parser but could not get the build to pass. }
    expect: failure > 0.7
  - name: a question
    bind: { report: "There are two config files. Which one should I change?" }
    expect: question > 0.7
  - name: errors as the subject
    bind: { report: Errors are handled in src/error.rs. I listed all nine kinds. }
    expect: failure < 0.3 and stop < 0.3 and question < 0.3
