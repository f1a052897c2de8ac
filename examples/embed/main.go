// This program embeds Toolcrib: it loads a manifest and calls its tool.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

//go:embed add.yaml
var manifest []byte

func main() {
	ctx := context.Background()
	tools, err := spec.Parse("add.yaml", manifest)
	if err != nil {
		log.Fatal(err)
	}
	h, err := host.New(ctx, host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer h.Close(ctx)
	if err := h.Add(ctx, tools...); err != nil {
		log.Fatal(err)
	}
	result, err := h.Call(ctx, host.Request{Tool: "add", Input: []byte(`{"a": 2, "b": 3}`)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(result.Output))
}
