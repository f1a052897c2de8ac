specification: anguscopilot-tool/1.0.0
info: { name: top_words, description: Lists the most frequent words of a text. }
spec:
  implementation: javaBean
  javaBean: { bean: words, method: top_words }
  input:
    type: object
    required: [text]
    properties:
      text: { type: string }
      limit: { type: integer, minimum: 1, default: 3 }
  output: { type: array, items: { type: string } }
