package spec_test

import (
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/spec"
)

func ExampleParse() {
	tools, err := spec.Parse("add.yaml", []byte(`
specification: anguscopilot-tool/1.0.0
info: { name: add, description: Adds two numbers. }
spec:
  implementation: script
  input: { type: object, required: [a, b] }
  output: { type: number }
  script: { language: javascript, source: "return input.a + input.b", timeout: 500ms }
`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tools[0].Name, tools[0].Safety, tools[0].Script.Timeout, string(tools[0].Input))
	// Output: add safe 500ms {"type":"object","required":["a","b"]}
}

func ExampleError() {
	_, err := spec.Parse("city.yaml", []byte(`specification: anguscopilot-tool/1.0.0
info: { name: weather }
spec:
  implementation: http
  input: { properties: { city: { type: string } } }
  output: {}
  http:
    method: GET
    url: https://api.example.com/weather{?ciyt}
    timeout: 30
`))
	fmt.Println(err)
	// Output:
	// city.yaml:9:10: spec.http.url: the input schema has no property "ciyt"; did you mean "city"?
	// city.yaml:10:14: spec.http.timeout: 30 needs a unit, such as s or ms
}

func ExampleTool_ExportInterface() {
	tool := spec.Tool{Name: "now", Script: &spec.Script{Language: spec.JavaScript, Source: "Date.now()"}}
	document, err := tool.ExportInterface()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(document))
	// Output: {"schema_version":"0.2.0","interface_id":"now.interface","tool_id":"now","name":"now","strict":false,"schema_visibility":"loaded","is_enabled":true,"is_read_only":true,"is_concurrency_safe":true,"is_destructive":false,"is_open_world":false,"requires_user_interaction":false}
}
