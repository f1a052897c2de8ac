specification: anguscopilot-tool/1.0.0
info: { name: math.add, description: Adds two numbers. }
spec:
  implementation: script
  input: { type: object, required: [a, b], properties: { a: { type: number }, b: { type: number }, note: true } }
  output: { type: object, required: [sum], properties: { sum: { type: number }, day: { type: string, format: date, pattern: '^[a-z\-\_]+$' } } }
  script: { language: javascript, source: "({ sum: input.a + input.b, day: 'today' })" }
---
specification: anguscopilot-tool/1.0.0
info: { name: range, description: Lists numbers. }
spec:
  implementation: script
  input: { type: integer }
  output: { type: array, items: { $ref: '#/$defs/n' }, $defs: { n: { type: integer } } }
  script: { language: javascript, source: "Array.from({ length: input }, (_, i) => i)" }
---
specification: anguscopilot-tool/1.0.0
info: { name: stream, description: "Streams, and then waits for its caller to leave." }
spec:
  implementation: script
  streaming: true
  rateLimit: { concurrency: 1 }
  input: { type: object }
  output: { type: string }
  script:
    language: javascript
    timeout: 5m
    source: |
      if (input.quick) return 'free'
      emit('one')
      progress({ percent: 50, message: 'half' })
      emit({ n: 2 })
      await new Promise(resolve => setTimeout(resolve, 240_000))
---
specification: anguscopilot-tool/1.0.0
info: { name: erase, description: Stands for something that cannot be undone. }
spec:
  implementation: script
  safety: destructive
  input: { type: object }
  output: { type: object }
  script: { language: javascript, source: "({ erased: input.what })" }
---
specification: anguscopilot-tool/1.0.0
info: { name: forecast, description: Gives the weather. }
spec:
  implementation: script
  input: { type: object }
  output: { type: string }
  script: { language: javascript, source: "'fine'" }
---
schema_version: 0.2.0
interface_id: forecast
tool_id: forecast
schema_visibility: deferred
