specification: anguscopilot-tool/1.0.0
info: { name: add_note, description: Adds a note to an order. }
spec:
  implementation: http
  input:
    type: object
    required: [id, text]
    properties: { id: { type: integer }, text: { type: string }, tags: { type: array, items: { type: string } } }
  output: { type: object }
  http:
    method: POST
    url: http://shop.example/orders/{id}/notes
    bodyTemplate: '{"note": "{{text}}", "tags": {{tags}}}'
    credentialRef: SHOP_KEY
