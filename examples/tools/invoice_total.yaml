# Groovy, whose decimals are exact: 0.1 + 0.2 is 0.3.
specification: anguscopilot-tool/1.0.0
info:
  name: invoice_total
  description: Adds up the lines of an invoice, with tax rounded to cents.
spec:
  implementation: script
  input:
    type: object
    required: [lines]
    properties:
      lines:
        type: array
        minItems: 1
        items:
          type: object
          required: [price]
          properties:
            price: { type: number }
            quantity: { type: number, default: 1 }
      taxPercent: { type: number, minimum: 0, default: 0 }
  output:
    type: object
    required: [net, tax, total]
  script:
    language: groovy
    source: |
      import java.math.RoundingMode

      def cents = { amount -> (amount as BigDecimal).setScale(2, RoundingMode.HALF_UP) }
      def net = 0
      for (line in input.lines) net += cents((line.price as BigDecimal) * line.quantity)
      def tax = cents(net * input.taxPercent / 100)
      [net: net, tax: tax, total: net + tax]
  x-examples:
    - input: { lines: [{ price: 0.1, quantity: 3 }, { price: 1.005 }], taxPercent: 19 }
      output: { net: 1.31, tax: 0.25, total: 1.56 }
