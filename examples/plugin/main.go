// This program serves an Extism plugin as a bean. In this folder:
//
//	GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared -o words.wasm ./words
//	go run . words.wasm
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"

	sdk "github.com/extism/go-sdk"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/spec"
)

//go:embed top_words.yaml
var manifest []byte

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run . words.wasm")
	}
	if err := run(context.Background(), os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string, out io.Writer) error {
	words, err := extism.New(ctx, sdk.Manifest{
		Wasm:   []sdk.Wasm{sdk.WasmFile{Path: path}},
		Config: map[string]string{"ignore": "a and the"},
	}, extism.Options{})
	if err != nil {
		return err
	}
	tools, err := spec.Parse("top_words.yaml", manifest)
	if err != nil {
		return err
	}
	h, err := host.New(ctx, host.Options{Beans: map[string]any{"words": words}})
	if err != nil {
		return err
	}
	defer h.Close(ctx)
	if err := h.Add(ctx, tools...); err != nil {
		return err
	}
	for _, input := range []string{`{"text": "The saw, the plane and the saw. A saw and a vise, a vise!"}`, `{"text": "?"}`} {
		result, _ := h.Call(ctx, host.Request{Tool: "top_words", Input: []byte(input)})
		fmt.Fprintln(out, result.Text()) // the output or the error, as a model is given it
	}
	return nil
}
