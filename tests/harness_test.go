package tests

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// shared is one host for all tests, so that each meets instances that others have used.
var shared = sync.OnceValue(func() *host.Host {
	h, err := host.New(context.Background(), host.Options{})
	if err != nil {
		panic(err)
	}
	return h
})

// manifest writes a script tool. Each setting is a line of its script section.
func manifest(language, name, source string, settings ...string) string {
	const indent = "\n    "
	return fmt.Sprintf(`specification: anguscopilot-tool/1.0.0
info: { name: %s }
spec:
  implementation: script
  input: {}
  output: {}
  script:
    language: %s
    source: |%s  %s%s%s
`, name, language, indent, strings.ReplaceAll(source, "\n", indent+"  "), indent, strings.Join(settings, indent))
}

type tool string

var toolCount atomic.Int64

func add(t testing.TB, source string, settings ...string) tool {
	t.Helper()
	return addIn(t, "javascript", source, settings...)
}

func addIn(t testing.TB, language, source string, settings ...string) tool {
	t.Helper()
	name := fmt.Sprint("tool", toolCount.Add(1))
	tools, err := spec.Parse(name+".yaml", []byte(manifest(language, name, source, settings...)))
	if err == nil {
		err = shared().Add(t.Context(), tools...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tool(name)
}

func (name tool) call(ctx context.Context, input string) (host.Result, error) {
	return shared().Call(ctx, host.Request{Tool: string(name), Input: json.RawMessage(input)})
}

func (name tool) output(t testing.TB, input string) string {
	t.Helper()
	result, err := name.call(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return string(result.Output)
}

func (name tool) gives(t testing.TB, input, want string) {
	t.Helper()
	if got := name.output(t, input); got != want {
		t.Errorf("got %.200s, want %.200s", got, want)
	}
}

// fails returns the error's message.
func (name tool) fails(t testing.TB, input string, want host.Class) string {
	t.Helper()
	result, err := name.call(t.Context(), input)
	failure, _ := errors.AsType[*host.Error](err)
	if failure == nil || failure.Class != want {
		t.Fatalf("got %.200s, %v; want %s", result.Output, err, want)
	}
	return failure.Message
}
