package extism_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/spec"
)

func Example() {
	ctx := context.Background()
	plugin, err := extism.Open(ctx, filepath.Join(sdkDir(), "wasm", "hello.wasm"))
	if err != nil {
		log.Fatal(err)
	}
	tools, err := spec.Parse("hello.yaml", []byte(`
specification: anguscopilot-tool/1.0.0
info: { name: hello }
spec:
  implementation: javaBean
  javaBean: { bean: greeter, method: run_test }
  input: { type: object }
  output: { type: string }
`))
	if err != nil {
		log.Fatal(err)
	}
	h, err := host.New(ctx, host.Options{Beans: map[string]any{"greeter": plugin}})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	if err := h.Add(ctx, tools...); err != nil {
		log.Fatal(err)
	}
	result, _ := h.Call(ctx, host.Request{Tool: "hello"})
	fmt.Println(result.Text())
	// Output: "Hello, world!"
}
