type: noul
instructions: Is `text` urgent?
state:
  text: { $bind: text }
gate: calibrated
