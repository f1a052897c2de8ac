package provider_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/provider"
	"github.com/toolcrib/toolcrib/spec"
)

func Example() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	type query struct {
		Name string `json:"name"`
	}
	find := func(_ context.Context, q query) (string, error) { return q.Name, nil }
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "find", Description: "Finds a customer."}, find); err != nil {
		log.Fatal(err)
	}
	session, err := h.NewSession(host.SessionOptions{})
	if err != nil {
		log.Fatal(err)
	}
	tools, err := provider.Anthropic(session.Tools())
	fmt.Println(string(tools), err)
	// Output:
	// [{"description":"Finds a customer.","input_schema":{"additionalProperties":false,"properties":{"name":{"type":"string"}},"required":["name"],"type":"object"},"name":"find"}] <nil>
}

type format = func([]host.Listing) (json.RawMessage, error)

func listing(schema string) []host.Listing {
	return []host.Listing{
		{Name: "t", Description: "d", Visibility: spec.Loaded, Input: json.RawMessage(schema)},
		{Name: "later", Visibility: spec.Deferred},
		{Name: "native", Visibility: spec.NativeRef},
	}
}

func want(t *testing.T, define format, schema, expected string) {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(expected), &value); err != nil {
		t.Fatal(err)
	}
	sorted, _ := json.Marshal(value)
	if got, err := define(listing(schema)); err != nil || string(got) != string(sorted) {
		t.Errorf("for %s\n got %s, %v\nwant %s", schema, got, err, sorted)
	}
}

func TestEnvelopes(t *testing.T) {
	const none = `{"type":"object","properties":{}}`
	want(t, provider.OpenAI, `true`, `[{"type":"function","function":{"name":"t","description":"d","parameters":`+none+`}}]`)
	want(t, provider.OpenAIResponses, `{}`, `[{"type":"function","name":"t","description":"d","strict":false,"parameters":`+none+`}]`)
	want(t, provider.Anthropic, `{"type":["object","null"]}`, `[{"name":"t","description":"d","input_schema":`+none+`}]`)
	want(t, provider.Gemini, none, `[{"functionDeclarations":[{"name":"t","description":"d"}]}]`)
}

func TestTopIsAPlainObject(t *testing.T) {
	for schema, expected := range map[string]string{
		`{"oneOf":[{"properties":{"k":{"const":"a"},"a":{}},"required":["k","a"]},{"properties":{"k":{"const":"b"}},"required":["k"]}]}`:  `{"type":"object","required":["k"],"properties":{"a":{},"k":{"anyOf":[{"const":"a"},{"const":"b"}]}}}`,
		`{"allOf":[{"properties":{"a":{}},"required":["a"]},{"properties":{"b":{"$ref":"#/allOf/0"}},"required":["a","b"]}],"not":false}`: `{"type":"object","required":["a","b"],"properties":{"a":{},"b":{}}}`,
		`{"$ref":"#/$defs/n","$defs":{"n":{"properties":{"next":{"$ref":"#/$defs/n"}}}}}`:                                                 `{"type":"object","properties":{"next":{"$ref":"#/$defs/n"}},"$defs":{"n":{"properties":{"next":{"$ref":"#/$defs/n"}}}}}`,
		`{"$schema":"http://json-schema.org/draft-07/schema#","properties":{"a":{"type":"array"},"b":{"items":[true]}}}`:                  `{"type":"object","properties":{"a":{"type":"array","items":{}},"b":{"prefixItems":[true],"items":{}}}}`,
	} {
		want(t, provider.Anthropic, schema, `[{"name":"t","description":"d","input_schema":`+expected+`}]`)
	}
}

func TestGeminiSubset(t *testing.T) {
	const scalar = `{"anyOf":[{"type":"STRING"},{"type":"NUMBER"},{"type":"BOOLEAN"}]}`
	for schema, expected := range map[string]string{
		`true`:                            scalar,
		`{"type":"array"}`:                `{"type":"ARRAY","items":` + scalar + `}`,
		`{"type":["string","null"]}`:      `{"type":"STRING","nullable":true}`,
		`{"$ref":"#/$defs/id"}`:           `{"type":"INTEGER","minimum":1}`,
		`{"const":"x"}`:                   `{"type":"STRING","enum":["x"]}`,
		`{"type":"integer","enum":[1,2]}`: `{"type":"INTEGER","description":"(enum: [1,2])"}`,
		`{"type":"string","format":"uri","description":"Link."}`:                 `{"type":"STRING","description":"Link. (format: \"uri\")"}`,
		`{"type":["string","integer"],"maxLength":3}`:                            `{"anyOf":[{"type":"STRING","maxLength":3},{"type":"INTEGER"}]}`,
		`{"oneOf":[{"type":"boolean"},{"type":"null"}],"description":"Flag."}`:   `{"type":"BOOLEAN","nullable":true,"description":"Flag."}`,
		`{"properties":{"a":{"type":"number"},"no":false},"required":["a","b"]}`: `{"type":"OBJECT","properties":{"a":{"type":"NUMBER"}},"required":["a"]}`,
	} {
		want(t, provider.Gemini,
			`{"type":"object","additionalProperties":false,"$defs":{"id":{"type":"integer","minimum":1}},"properties":{"v":`+schema+`}}`,
			`[{"functionDeclarations":[{"name":"t","description":"d","parameters":{"type":"OBJECT","properties":{"v":`+expected+`}}}]}]`)
	}
}

func TestRecursiveSchemaStaysSmall(t *testing.T) {
	got, err := provider.Gemini(listing(`{"properties":{"a":{"$ref":"#"},"b":{"$ref":"#"},"c":{"anyOf":[{"$ref":"#/properties/c"}]}}}`))
	if err != nil || len(got) > 200_000 || strings.Contains(string(got), "$ref") {
		t.Errorf("got %d bytes, %v", len(got), err)
	}
}

func TestWhatCannotBeSentIsNamed(t *testing.T) {
	if _, err := provider.OpenAI(listing(`{"type":"string"}`)); err == nil || err.Error() != "tool t: its input is not an object" {
		t.Errorf("got %v", err)
	}
	if _, err := provider.Anthropic(listing(`{"properties":{"a b":{}}}`)); err == nil || !strings.Contains(err.Error(), `"a b"`) {
		t.Errorf("got %v", err)
	}
}

func TestCallsAreHeldToTheOriginalSchema(t *testing.T) {
	h, err := host.New(t.Context(), host.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer h.Close(t.Context())
	tool := spec.Tool{Name: "t", Input: json.RawMessage(`{"type":"object","additionalProperties":false,"properties":{"a":{"type":["string","null"]}}}`)}
	if err := host.AddFunc(t.Context(), h, tool, func(_ context.Context, in any) (any, error) { return in, nil }); err != nil {
		t.Fatal(err)
	}
	s, _ := h.NewSession(host.SessionOptions{})
	if defined, err := provider.Gemini(s.Tools()); err != nil || strings.Contains(string(defined), "additionalProperties") {
		t.Errorf("got %s, %v", defined, err)
	}
	if r, _ := s.Call(t.Context(), host.Request{Tool: "t", Input: json.RawMessage(`{"b":1}`)}); r.Err == nil || r.Err.Class != host.SchemaValidationFailed {
		t.Errorf("an undeclared property gave %s", r.Text())
	}
}
