openapi: 3.0.3
info: {title: Shop, version: '1'}
servers:
  - url: https://{region}.shop.example/v1
    variables:
      region: {default: eu, enum: [eu, us]}
security:
  - token: []
paths:
  /orders:
    get:
      operationId: listOrders
      summary: Lists orders.
      tags: [orders]
      parameters:
        - {name: q, in: query, schema: {type: string}}
        - {name: page, in: query, schema: {type: integer, default: 1, minimum: 0, exclusiveMinimum: true}}
        - {name: paid, in: query, schema: {type: boolean}}
        - {name: tag, in: query, schema: {$ref: '#/components/schemas/Words'}}
        - {name: fields, in: query, explode: false, schema: {$ref: '#/components/schemas/Words'}}
        - {name: $select, in: query, explode: false, schema: {$ref: '#/components/schemas/Words'}}
        - {name: 'ids[]', in: query, schema: {type: array, items: {type: integer}}}
        - {name: any, in: query, style: pipeDelimited, schema: {$ref: '#/components/schemas/Words'}}
        - {name: all, in: query, style: spaceDelimited, schema: {$ref: '#/components/schemas/Words'}}
        - {name: total, in: query, style: deepObject, explode: true, schema: {$ref: '#/components/schemas/Range'}}
        - {name: weight, in: query, schema: {$ref: '#/components/schemas/Range'}}
        - {name: where, in: query, content: {application/json: {schema: {$ref: '#/components/schemas/Range'}}}}
        - {name: credential, in: query, schema: {type: string}}
        - {name: X-Flags, in: header, schema: {$ref: '#/components/schemas/Words'}}
        - {name: X-Range, in: header, explode: true, schema: {$ref: '#/components/schemas/Range'}}
      responses: &ok
        200: {description: Done.}
    post:
      operationId: createOrder
      tags: [orders]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
      responses:
        201:
          description: Made.
          content: {application/json: {schema: {$ref: '#/components/schemas/Order'}}}
  /orders/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    patch:
      operationId: updateOrder
      parameters:
        - {name: id, in: query, schema: {type: string}}
        - {name: id, in: header, schema: {type: string}}
      requestBody:
        content:
          application/merge-patch+json:
            schema:
              properties:
                id: {type: integer}
                gift: {type: boolean, default: false}
                '{{credential}}': {type: string}
      responses: *ok
    delete:
      operationId: deleteOrder
      security: [{key: []}]
      parameters:
        - {name: key, in: query, schema: {type: string}}
      requestBody:
        required: true
        content: {application/json: {schema: {required: [why], properties: {why: {type: string}}}}}
      responses: *ok
    post:
      operationId: shipOrder
      security: [{token: [], key: []}, {session: []}]
      responses: *ok
    put:
      operationId: describeOrder
      security: [{login: []}]
      requestBody:
        content: {text/plain: {schema: {type: string}}}
      responses: *ok
    head:
      responses: *ok
  /shelves/{row}/{bins}/{at}:
    get:
      security: []
      parameters:
        - {name: row, in: path, required: true, schema: {$ref: '#/components/schemas/Words'}}
        - {name: bins, in: path, required: true, style: label, explode: true, schema: {$ref: '#/components/schemas/Words'}}
        - {name: at, in: path, required: true, style: matrix, explode: true, schema: {$ref: '#/components/schemas/Range'}}
      responses: *ok
  /payments:
    post:
      operationId: pay
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Payment'}}}
      responses: *ok
  /refunds:
    post:
      operationId: refund
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              type: object
              required: [amount]
              properties:
                amount: {type: integer}
                a&b: {type: string}
                codes: {$ref: '#/components/schemas/Words'}
                limits: {$ref: '#/components/schemas/Range'}
            encoding:
              codes: {explode: false}
              limits: {style: deepObject, explode: true}
      responses: *ok
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
    login: {type: http, scheme: basic}
    key: {type: apiKey, in: query, name: key}
    session: {type: apiKey, in: cookie, name: sid}
  schemas:
    Words: {type: array, items: {type: string}}
    Range: {type: object, properties: {min: {type: integer}, max: {type: integer}}}
    Stored:
      properties:
        id: {type: integer, readOnly: true}
    Order:
      allOf:
        - $ref: '#/components/schemas/Stored'
        - type: object
          required: [id, item]
          properties:
            item: {$ref: '#/components/schemas/Item'}
            note: {type: string, nullable: true}
    Item:
      type: object
      required: [sku]
      properties:
        sku: {type: integer, maximum: 9223372036854775807}
        parts: {type: array, items: {$ref: '#/components/schemas/Item'}}
    Payment:
      oneOf:
        - $ref: '#/components/schemas/Card'
        - $ref: '#/components/schemas/Cash'
      discriminator:
        propertyName: kind
        mapping: {card: '#/components/schemas/Card', Cash: '#/components/schemas/Cash'}
    Card: {type: object, properties: {kind: {type: string}, number: {type: string}}}
    Cash: {type: object, properties: {kind: {type: string}}}
