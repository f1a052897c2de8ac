package limits

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

type raw = json.RawMessage

const loopback = "127.0.0.1"

// shared has the default limits but for time, and both languages ready, so that no row pays for their start.
var shared = sync.OnceValue(func() *host.Host {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{AllowNet: []string{loopback}, Limits: host.Limits{ScriptTimeout: patience, HTTPTimeout: patience}})
	for _, language := range []spec.Language{spec.JavaScript, spec.Groovy} {
		if err == nil {
			_, err = h.Eval(ctx, host.EvalRequest{Script: spec.Script{Language: language, Source: "1"}})
		}
	}
	if err != nil {
		panic(err)
	}
	return h
})

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%.300v", err)
	}
}

func script(language spec.Language, source string) spec.Tool {
	return spec.Tool{Name: "t", Script: &spec.Script{Language: language, Source: source}}
}

func call(t *testing.T, tool spec.Tool, input string) (host.Result, error) {
	if err := shared().Add(t.Context(), tool); err != nil {
		return host.Result{}, err
	}
	return shared().Call(t.Context(), host.Request{Tool: tool.Name, Input: raw(input)})
}

func run(t *testing.T, tool spec.Tool, input string) error {
	_, err := call(t, tool, input)
	return err
}

// running tries a script whose format takes n.
func running(language spec.Language, format string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error { return run(t, script(language, fmt.Sprintf(format, n)), "{}") }
}

func loading(language spec.Language, source func(n int) string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error { return shared().Add(t.Context(), script(language, source(n))) }
}

func withInput(schema string) spec.Tool {
	tool := script(spec.JavaScript, "1")
	tool.Input = raw(schema)
	return tool
}

func compiling(schema func(n int) string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error { return shared().Add(t.Context(), withInput(schema(n))) }
}

func checking(schema string, input func(n int) string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error { return run(t, withInput(schema), input(n)) }
}

func parsing(text func(n int) string) func(*testing.T, int) error {
	return func(_ *testing.T, n int) error {
		_, err := spec.Parse("t.yaml", []byte(text(n)))
		return err
	}
}

// tree takes names and texts in turn.
func tree(files ...string) fstest.MapFS {
	all := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		all[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return all
}
