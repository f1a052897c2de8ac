# The smallest tool.
specification: anguscopilot-tool/1.0.0
info:
  name: add
  description: Adds two numbers.
spec:
  implementation: script
  input:
    type: object
    required: [a, b]
    properties:
      a: { type: number }
      b: { type: number }
  output: { type: object }
  script:
    language: javascript
    source: |
      return { sum: input.a + input.b };
  x-examples:
    - input: { a: 2, b: 3 }
      output: { sum: 5 }
    - name: a quoted number is taken for a number
      input: { a: "2", b: 3 }
      output: { sum: 5 }
    - name: needs both
      input: { a: 2 }
      error: schema_validation_failed
