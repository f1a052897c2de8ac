# Arithmetic that a model should not do in its head.
specification: anguscopilot-tool/1.0.0
info:
  name: loan_payment
  description: Works out the monthly payment and the total interest of a fixed-rate loan.
spec:
  implementation: script
  input:
    type: object
    required: [principal, annualPercent, months]
    properties:
      principal: { type: number, minimum: 1, maximum: 1.0e+12 }
      annualPercent: { type: number, minimum: 0, maximum: 100, description: "The yearly rate, such as 6.5." }
      months: { type: integer, minimum: 1, maximum: 600 }
  output:
    type: object
    required: [payment, lastPayment, totalInterest]
    properties:
      payment: { type: number }
      lastPayment: { type: number, description: It settles what rounding to cents has left. }
      totalInterest: { type: number }
  script:
    language: javascript
    source: |
      const { months } = input;
      const rate = input.annualPercent / 100 / 12;
      let owed = Math.round(input.principal * 100); // in cents, so that sums are exact
      const payment = Math.round(rate ? (owed * rate) / (1 - (1 + rate) ** -months) : owed / months);
      let interest = 0;
      let paid = 0;
      for (let month = 1; owed > 0; month++) {
        const charge = Math.round(owed * rate);
        paid = month < months ? Math.min(payment, owed + charge) : owed + charge;
        owed += charge - paid;
        interest += charge;
      }
      return { payment: payment / 100, lastPayment: paid / 100, totalInterest: interest / 100 };
  x-examples:
    - input: { principal: 1000, annualPercent: 12, months: 3 }
      output: { payment: 340.02, lastPayment: 340.03, totalInterest: 20.07 }
    - name: no interest
      input: { principal: 100, annualPercent: 0, months: 3 }
      output: { payment: 33.33, lastPayment: 33.34, totalInterest: 0 }
