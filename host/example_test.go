package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func Example() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)

	type pair struct {
		A int `json:"a"`
		B int `json:"b" jsonschema:"What to add to a."`
	}
	add := func(_ context.Context, in pair) (int, error) { return in.A + in.B, nil }
	if err := host.AddFunc(ctx, h, spec.Tool{Name: "add", Description: "Adds two numbers."}, add); err != nil {
		log.Fatal(err)
	}

	result, err := h.Call(ctx, host.Request{Tool: "add", Input: json.RawMessage(`{"a": 2, "b": 3}`)})
	fmt.Println(result.Text(), err)

	_, err = h.Call(ctx, host.Request{Tool: "add", Input: json.RawMessage(`{"a": 2}`)})
	if failure, ok := errors.AsType[*host.Error](err); ok {
		fmt.Println(failure.Class)
	}
	// Output:
	// 5 <nil>
	// schema_validation_failed
}

func ExampleSession() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	tool := spec.Tool{Name: "forecast", Interface: spec.Interface{Visibility: spec.Deferred, SearchHint: "weather"}}
	if err := host.AddFunc(ctx, h, tool, func(context.Context, struct{}) (string, error) { return "sunny", nil }); err != nil {
		log.Fatal(err)
	}

	session, err := h.NewSession(host.SessionOptions{Tenant: "acme", SearchTool: "search_tools", ReadTool: "read_result"})
	if err != nil {
		log.Fatal(err)
	}
	turn := []host.Request{
		{CallID: "call_1", Tool: "search_tools", Input: json.RawMessage(`{"query": "weather"}`)},
		{CallID: "call_2", Tool: "forecast"},
	}
	for _, result := range session.Batch(ctx, turn, host.BatchOptions{}) {
		fmt.Println(result.CallID, result.Text())
	}
	// Output:
	// call_1 {"tools":[{"name":"forecast","input_schema":{"type":"object","additionalProperties":false}}]}
	// call_2 "sunny"
}

func ExampleRule() {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{
		Rules: []host.Rule{
			{Effect: host.Allow, Tool: "delete_file", Match: "/tmp/*"},
			{Effect: host.Deny, Tool: "delete_file", Match: "*.db", Reason: "databases are kept"},
		},
		Approve: func(_ context.Context, a host.Approval) (bool, error) {
			fmt.Printf("%s %s? %s\n", a.Tool, a.Input, a.Reason)
			return false, nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)

	type file struct {
		Path string `json:"path"`
	}
	tool := spec.Tool{Name: "delete_file", Safety: spec.Destructive, Interface: spec.Interface{ClassifierInput: []string{"input.path"}}}
	if err := host.AddFunc(ctx, h, tool, func(context.Context, file) (bool, error) { return true, nil }); err != nil {
		log.Fatal(err)
	}
	for _, input := range []string{`{"path":"/tmp/a.txt"}`, `{"path":"/tmp/a.db"}`, `{"path":"/srv/a.txt"}`} {
		_, err := h.Call(ctx, host.Request{Tool: "delete_file", Input: json.RawMessage(input)})
		fmt.Println(err)
	}
	// Output:
	// <nil>
	// permission_denied: the call is not permitted: databases are kept
	// delete_file {"path":"/srv/a.txt"}? the tool is destructive
	// approval_rejected: the call was not approved; do not repeat it unchanged
}

func ExampleBindSecrets() {
	key := "from the environment"
	secrets, err := host.BindSecrets(host.Secret{Name: "SHOP_KEY", Value: key, Hosts: []string{"api.shop.example"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range []string{"api.shop.example", "other.example"} {
		value, _ := secrets(context.Background(), host.SecretRequest{Name: "SHOP_KEY", Destination: name, Origin: "https://" + name})
		fmt.Printf("%s %q\n", name, value)
	}
	// Output:
	// api.shop.example "from the environment"
	// other.example ""
}
