package limits

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

type raw = json.RawMessage

const loopback = "127.0.0.1"

// compiled lets the Hosts share the sandbox's machine code.
var compiled sandbox.Options

func TestMain(m *testing.M) {
	var err error
	if compiled.CacheDir, err = os.MkdirTemp("", "limits"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(compiled.CacheDir)
	m.Run()
}

// shared has the default limits but for time, and both languages ready, so that no row pays for their start.
var shared = sync.OnceValue(func() *host.Host {
	ctx := context.Background()
	h, err := host.New(ctx, host.Options{
		AllowNet: []string{loopback}, Sandbox: compiled, Limits: host.Limits{ScriptTimeout: patience, HTTPTimeout: patience},
	})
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

func newHost(t *testing.T, opts host.Options) *host.Host {
	opts.AllowNet, opts.Sandbox = []string{loopback}, compiled
	h, err := host.New(t.Context(), opts)
	must(t, err)
	t.Cleanup(func() { must(t, h.Close(context.Background())) })
	return h
}

// onFakeTime tries with a clock that moves only while everything waits. The try needs a Host of its own.
func onFakeTime(try func(*testing.T, int) error) func(*testing.T, int) error {
	return func(t *testing.T, n int) (err error) {
		synctest.Test(t, func(t *testing.T) { err = try(t, n) })
		return err
	}
}

func milliseconds(n int) time.Duration { return time.Duration(n) * time.Millisecond }

func addFunc(t *testing.T, h *host.Host, tool spec.Tool, body func(context.Context, raw) (raw, error)) *host.Host {
	tool.Input = raw(`{"type":"object"}`)
	must(t, host.AddFunc(t.Context(), h, tool, body))
	return h
}

func echo(_ context.Context, input raw) (raw, error) { return input, nil }

// sleeping is a tool's body that takes n milliseconds.
func sleeping(n int) func(context.Context, raw) (raw, error) {
	return func(ctx context.Context, input raw) (raw, error) {
		select {
		case <-time.After(milliseconds(n)):
			return input, nil
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%.300v", err)
	}
}

func script(language spec.Language, source string) spec.Tool {
	return spec.Tool{Name: "t", Script: &spec.Script{Language: language, Source: source}}
}

func callOn(t *testing.T, h *host.Host, tool spec.Tool, input string) (host.Result, error) {
	if err := h.Add(t.Context(), tool); err != nil {
		return host.Result{}, err
	}
	return h.Call(t.Context(), host.Request{Tool: tool.Name, Input: raw(input)})
}

func runOn(t *testing.T, h *host.Host, tool spec.Tool, input string) error {
	_, err := callOn(t, h, tool, input)
	return err
}

func call(t *testing.T, tool spec.Tool, input string) (host.Result, error) {
	return callOn(t, shared(), tool, input)
}

func run(t *testing.T, tool spec.Tool, input string) error { return runOn(t, shared(), tool, input) }

// waiting is running on fake time, under the default timeout.
func waiting(language spec.Language, format string) func(*testing.T, int) error {
	return onFakeTime(func(t *testing.T, n int) error {
		return runOn(t, newHost(t, host.Options{}), script(language, fmt.Sprintf(format, n)), "{}")
	})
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
