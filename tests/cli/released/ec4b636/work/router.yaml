description: Which team should take a support ticket
type: choice
instructions: Which team should take this ticket?
options:
  Billing: Charges, invoices, prices and refunds
  Login: Passwords, sign-in codes and locked accounts
  Delivery: Parcels that are late, lost or damaged
  Bug: The software crashes, is slow or shows something wrong
state:
  subject: { $bind: Subject }
  description: { $bind: Description }
examples:
  - name: a double charge
    bind: { Subject: Charged twice, Description: My card was charged twice for one order. }
    expect: choice == "Billing"
  - name: a late parcel
    bind: { Subject: No parcel, Description: My order has not arrived after two weeks. }
    expect: choice == "Delivery"
