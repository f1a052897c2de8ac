specification: anguscopilot-tool/1.0.0
info: { name: track_order, description: Follows an order until it is delivered. }
spec:
  implementation: http
  streaming: true
  input:
    type: object
    required: [id]
    properties: { id: { type: integer } }
  output: { type: array }
  http:
    method: GET
    url: http://shop.example/orders/{id}/events
    credentialRef: SHOP_KEY
