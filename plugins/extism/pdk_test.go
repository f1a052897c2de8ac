package extism_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	sdk "github.com/extism/go-sdk"
	"github.com/tetratelabs/wazero"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/sandbox"
)

// These plugins are in C, Rust, Haskell, Go and TinyGo. None is given a real network.
func TestPluginsOfRealPDKsAnswerAsUnderTheSDK(t *testing.T) {
	config := map[string]string{"thing": "é", "greeting": "Howdy", "duration": "0", "code": "7", "path": "/etc/hosts"}
	for _, c := range []struct{ name, method, input, want, failure string }{
		{name: "alloc", method: "run_test"},
		{name: "noop", method: "run_test"},
		{name: "var", method: "run_test", want: "a: 0"},
		{name: "hello", method: "run_test", want: "Hello, world!"},
		{name: "config", method: "run_test", want: `{"config": "é"}`},
		{name: "sleep", method: "run_test", want: "slept for 0 seconds"},
		{name: "input_offset", method: "input_offset_length", input: "hello world", want: "\x0b\x00\x00\x00\x00\x00\x00\x00"},
		{name: "count_vowels", method: "count_vowels", input: strings.Repeat("hello 世界", 999), want: `{"count":1998,"total":1998,"vowels":"aeiouAEIOU"}`},
		{name: "hello_haskell", method: "testing", input: "John", want: "Howdy, John"},
		{name: "std_command", method: "_start", input: "ben", want: "hello ben"},
		{name: "fail", method: "run_test", failure: "PluginError: Some error message"},
		{name: "exit", method: "_start", failure: "failed with status 7"},
		{name: "read_write", method: "try_read", failure: "PluginError: "},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			manifest := fromSDK(c.name)
			manifest.Config = config
			got := run(t, newPlugin(manifest, text), c.method, patient(c.input))

			// The interpreter is the quicker for one short call.
			stock := must(sdk.NewPlugin(t.Context(), manifest, sdk.PluginConfig{EnableWasi: true, RuntimeConfig: wazero.NewRuntimeConfigInterpreter()}, nil))
			defer stock.Close(t.Context())
			_, want, err := stock.Call(c.method, []byte(c.input))
			if (err != nil) != (c.failure != "") || string(want) != c.want {
				t.Errorf("the SDK gives %q, %v", want, err)
			}
			if c.failure != "" {
				got.fails(c.failure)
			} else {
				got.says(c.want)
			}
		})
	}
}

func logTo(log *strings.Builder, call plugins.Call) plugins.Call {
	call.Log = func(level slog.Level, text string) { fmt.Fprintf(log, "%v %s|", level, text) }
	return call
}

func TestPDKLogs(t *testing.T) {
	var log strings.Builder
	run(t, newPlugin(fromSDK("log"), text), "run_test", logTo(&log, patient(""))).says("")
	for _, want := range []string{"DEBUG this is a trace log|", "DEBUG this is a debug log|", "INFO this is an info log|", "WARN this is a warning log|", "ERROR this is an error log|"} {
		if !strings.Contains(log.String(), want) {
			t.Errorf("the log %q lacks %q", &log, want)
		}
	}
}

func TestPDKRequests(t *testing.T) {
	var asked string
	call := patient(`{"url": "https://shop.invalid/a", "method": "PUT", "headers": {"x-one": "1"}}`)
	call.Fetch = func(_ context.Context, req plugins.Request) (plugins.Response, error) {
		asked = fmt.Sprint(req.Method, " ", req.URL, " ", req.Header)
		return plugins.Response{Status: 200, Header: http.Header{"X-Two": {"a", "b"}}, Body: []byte(`{"id": 1}`)}, nil
	}
	run(t, newPlugin(fromSDK("http_headers"), text), "http_get", call).says(`{"x-two":"a,b"}`)
	if asked != "PUT https://shop.invalid/a map[X-One:[1]]" {
		t.Errorf("the request was %s", asked)
	}
	tinyGo := newPlugin(fromSDK("http"), extism.Options{})
	run(t, tinyGo, "run_test", call).gives(`{"id":1}`)
	run(t, tinyGo, "run_test", patient("")).fails("the network is not granted")
}

func TestHostFunctions(t *testing.T) {
	handle := []sandbox.ValueType{sandbox.I64}
	refusal := errors.New("not that one")
	opts := text
	opts.Funcs = []extism.Func{{
		Module: "host", Name: "to_upper", Params: handle, Results: handle,
		Call: func(ctx context.Context, memory *extism.Memory, stack []uint64) error {
			name, err := memory.Read(stack[0])
			switch {
			case err != nil:
				return err
			case bytes.Contains(name, []byte("refuse")):
				return refusal
			case bytes.Contains(name, []byte("panic")):
				panic("oh no")
			case bytes.Contains(name, []byte("wait")):
				<-ctx.Done()
			}
			memory.Free(stack[0])
			stack[0], err = memory.Write(bytes.ToUpper(name))
			return err
		},
	}}
	p := newPlugin(fromSDK("host_memory"), opts)
	run(t, p, "run_test", patient("Frodo")).says("HELLO FRODO!")
	run(t, p, "run_test", patient("refuse")).is(refusal)
	run(t, p, "run_test", patient("panic")).fails("the host function to_upper panicked: oh no")
	run(t, p, "run_test", hurried("wait")).is(sandbox.ErrTimeout)
	run(t, newPlugin(fromSDK("host_memory"), text), "run_test", patient("")).fails(`imports "to_upper" from "host", which the host does not supply`)
}
