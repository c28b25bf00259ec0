description: route a support ticket to a team
type: choice
instructions: Which team should take the request in `messages`, given `account`?
criteria:
  billing: Charges, invoices and refunds
  technical: Bugs, outages and integrations
  sales: Pricing, upgrades and new accounts
  other: None of these
state:
  messages: { $bind: messages }
  account: { $bind: account }
  policy: A duplicate charge is always refunded.

# The examples are model-labelled.
examples:
  - name: double charge
    bind: { messages: I was charged twice this month., account: Pro plan }
    expect: choice == "billing"
  - name: failing webhook
    bind: { messages: Our webhook has been failing with a 500 error since noon., account: Pro plan }
    expect: choice == "technical"
  - name: more seats
    bind: { messages: "What would it cost to upgrade to 200 seats?", account: Team plan }
    expect: choice == "sales"
  - name: job application
    bind: { messages: I would like to apply for the gardener's job., account: Free plan }
    expect: choice == "other"
