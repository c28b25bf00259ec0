description: triage a support message by team, urgency and mood
# Needs a hosted model: with --local, its examples do not all pass.
questions:
  team:
    type: choice
    instructions: Which team should take the request in `message`?
    criteria:
      billing: Charges, invoices and refunds
      technical: Bugs, outages and integrations
      sales: Pricing, upgrades and new accounts
      other: None of these
  urgent:
    type: noul
    instructions: Does `message` convey urgency?
  frustration:
    type: score
    instructions: How frustrated is the customer in `message`?
    levels: [Calm, Annoyed, Furious]
state:
  message: { $bind: message }

# The examples are model-labelled.
examples:
  - name: outage
    bind: { message: "Your API is down and we lose orders every minute. Fix it now!" }
    expect: team == "technical" and urgent > 0.7
  - name: relaxed invoice request
    bind: { message: "Whenever you have a moment, could you send last month's invoice? Thanks!" }
    expect: team == "billing" and urgent < 0.3 and frustration < 0.7
  - name: third wrong charge
    bind: { message: "This is the THIRD time you have overcharged me. I am absolutely livid." }
    expect: team == "billing" and frustration > 1.3
