specification: anguscopilot-tool/1.0.0
info:
  name: NAME
  # A model reads this to decide when to call the tool.
  description: Greets someone by name.
spec:
  implementation: script
  # Input and output are JSON Schemas. Both are enforced.
  input:
    type: object
    required: [name]
    properties:
      name: { type: string, description: Who to greet. }
      excited: { type: boolean, default: false, description: Whether to exclaim. }
  output:
    type: object
    required: [greeting]
    properties:
      greeting: { type: string }
  script:
    language: groovy
    timeout: 5s
    memoryLimitMb: 64
    # The script sees `input`, and its last value is the output.
    source: |
      def mark = input.excited ? '!' : '.'
      [greeting: "Hello, ${input.name}${mark}"]
  # `toolcrib test` runs these.
  x-examples:
    - name: greets
      input: { name: Ada }
      output: { greeting: "Hello, Ada." }
    - name: needs a name
      input: {}
      error: schema_validation_failed
