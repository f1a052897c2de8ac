specification: anguscopilot-tool/1.0.0
info: { name: total_orders, description: "Adds up some orders, fetching them all at once." }
spec:
  implementation: script
  input:
    type: object
    required: [ids]
    properties: { ids: { type: array, items: { type: integer } } }
  output: { type: object }
  x-permissions:
    net: [shop.example]
    credentials: { shop.example: SHOP_KEY }
  script:
    language: javascript
    source: |
      const orders = await Promise.all(input.ids.map(async id => {
        const response = await fetch(`http://shop.example/orders/${id}`);
        if (!response.ok) throw new Error(`order ${id}: ${response.status}`);
        return response.json();
      }));
      return { ids: orders.map(o => o.id), cents: orders.reduce((sum, o) => sum + o.cents, 0) };
