package openapi_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/host/openapi"
)

func ExampleImport() {
	tree := fstest.MapFS{"pets.yaml": {Data: []byte(`
openapi: 3.1.0
info: {title: Pets, version: '1'}
servers: [{url: 'https://pets.example/v1'}]
security: [{token: []}]
paths:
  /pets/{id}:
    get:
      operationId: getPet
      summary: Finds a pet.
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}}
        - {name: fields, in: query, schema: {type: array, items: {type: string}}}
    head: {}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
`)}}
	result, err := openapi.Import(context.Background(), tree, "pets.yaml", openapi.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// Save the manifests, or pass result.Tools() to Host.Add.
	fmt.Printf("%s", result.Manifests[0].YAML)
	fmt.Println(result.Skipped)
	// Output:
	// specification: anguscopilot-tool/1.0.0
	// info:
	//   name: get_pet
	//   description: Finds a pet.
	// spec:
	//   implementation: http
	//   safety: safe
	//   http:
	//     method: GET
	//     url: https://pets.example/v1/pets/{id}{?fields*}
	//     credentialRef: PETS_TOKEN
	//   input:
	//     type: object
	//     required: [id]
	//     properties:
	//       id: {type: integer}
	//       fields:
	//         type: array
	//         items: {type: string}
	//     additionalProperties: false
	//   output: {}
	// [{HEAD /pets/{id} a manifest cannot send HEAD}]
}
