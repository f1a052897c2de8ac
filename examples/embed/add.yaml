specification: anguscopilot-tool/1.0.0
info: { name: add, description: Adds two numbers. }
spec:
  implementation: script
  input: { type: object, required: [a, b], properties: { a: { type: number }, b: { type: number } } }
  output: { type: object }
  script: { language: javascript, source: "return { sum: input.a + input.b }" }
