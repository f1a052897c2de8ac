specification: anguscopilot-tool/1.0.0
info: { name: price_with_tax, description: Prices a quantity of one item with tax. }
spec:
  implementation: script
  input:
    type: object
    required: [cents, quantity, taxPercent]
    properties:
      cents: { type: integer, description: The price of one. }
      quantity: { type: integer, minimum: 1 }
      taxPercent: { type: number, minimum: 0 }
  output: { type: object, required: [cents] }
  script:
    language: javascript
    source: |
      return { cents: Math.round((input.cents * input.quantity * (100 + input.taxPercent)) / 100) };
