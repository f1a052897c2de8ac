specification: anguscopilot-tool/1.0.0
info: { name: get_order, description: Gets an order by its id. }
spec:
  implementation: http
  input:
    type: object
    required: [id]
    properties: { id: { type: integer } }
  output: { type: object, required: [id, status] }
  http:
    method: GET
    url: http://shop.example/orders/{id}
    credentialRef: SHOP_KEY
    timeout: 5s
  cache: { enabled: true, ttl: 1m }
