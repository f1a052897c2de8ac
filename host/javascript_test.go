package host_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// manifest writes a JavaScript tool whose source starts at line 10, column 7.
func manifest(name, source, more string) string {
	return fmt.Sprintf(`specification: anguscopilot-tool/1.0.0
info: {name: %s}
spec:
  implementation: script
  input: {type: object}
  output: {}
  script:
    language: javascript
    source: |
      %s
%s
---
`, name, strings.ReplaceAll(source, "\n", "\n      "), more)
}

func add(t testing.TB, h *host.Host, manifests ...string) error {
	tools, err := spec.Parse("tools.yaml", []byte(strings.Join(manifests, "")))
	if err != nil {
		t.Fatal(err)
	}
	return h.Add(t.Context(), tools...)
}

func newHost(t testing.TB, opts host.Options, manifests ...string) *host.Host {
	h, err := host.New(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(context.WithoutCancel(t.Context())); err != nil {
			t.Error(err)
		}
	})
	if err := add(t, h, manifests...); err != nil {
		t.Fatal(err)
	}
	return h
}

func wantText(t *testing.T, r host.Result, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(r.Text(), part) {
			t.Errorf("%s gave %s, want %s", r.Tool, r.Text(), part)
		}
	}
}

// One host serves them all, since each compiles the VM.
func TestJavaScript(t *testing.T) {
	h := newHost(t, host.Options{Limits: host.Limits{MaxRunning: 1, MaxCallDepth: 100, MaxOperations: 20}},
		manifest("double", "return input.n * 2", ""),
		manifest("drop", "return 1", "  safety: destructive"),
		manifest("fanOut", "const all = []\nfor (let n = 0; n < input.n; n++) all[n] = tools.double({n})\nfor (let n = 0; n < input.n; n++) all[n] = await all[n]\nreturn all", "  x-permissions: {tools: [double]}"),
		manifest("careful", "try { await tools.drop({}) } catch (e) { return e.class }", "  x-permissions: {tools: [drop]}"),
		manifest("throws", "function f() {\n  null.x\n}\nf()", ""),
		manifest("spins", "for (;;) {}", "    timeout: 20ms"),
		manifest("hog", "for (let all;;) all = {all}", "    memoryLimitMb: 16"),
		manifest("recurses", "const f = n => n && 1 + f(n - 1); return f(input.n)", ""),
		manifest("streams", "for (const n of [1, 2]) { progress({percent: n * 50}); await emit({n}) }\nreturn 'done'", "  streaming: true"),
		manifest("undeclared", "await emit(1)", ""),
		manifest("prints", "console.log('a', {b: 1})\nconsole.error('c')\nif (input.n) throw new Error('d')", ""),
		manifest("floods", "for (let n = 0; n < 1000; n++) console.log('x'.repeat(1000))", ""),
		manifest("stranger", "await tools.double({n: 1})", "  x-permissions: {tools: [drop]}"),
	)
	ctx := t.Context()

	t.Run("results", func(t *testing.T) {
		for _, c := range []struct {
			tool  string
			n     int
			parts []string
		}{
			{"double", 21, []string{"42"}},
			{"fanOut", 4, []string{"[0,2,4,6]"}},
			{"fanOut", 21, []string{"sandbox_violation", "MaxOperations"}},
			{"careful", 0, []string{`"permission_denied"`}},
			{"throws", 0, []string{"execution_failed", "TypeError", "throws:2:", "throws:4:"}},
			{"spins", 0, []string{`"timeout"`, "20ms"}},
			{"hog", 0, []string{"sandbox_violation", "16 MiB"}},
			{"recurses", 90, []string{"90"}},
			{"recurses", 110, []string{"RangeError"}},
			{"undeclared", 0, []string{"execution_failed"}},
			{"stranger", 0, []string{"execution_failed", "double"}},
		} {
			r, _ := h.Call(ctx, host.Request{Tool: c.tool, Input: fmt.Appendf(nil, `{"n":%d}`, c.n)})
			wantText(t, r, c.parts...)
		}
	})
	t.Run("logs", func(t *testing.T) {
		for _, input := range []string{`{"n":0}`, `{"n":1}`} { // a failure keeps them too
			r, _ := h.Call(ctx, host.Request{Tool: "prints", Input: json.RawMessage(input)})
			if got := fmt.Sprint(r.Logs); got != "[{INFO a { b: 1 }} {ERROR c}]" {
				t.Errorf("got %s", got)
			}
		}
		r, err := h.Call(ctx, host.Request{Tool: "floods"})
		if size := len(fmt.Sprint(r.Logs)); err != nil || size < 64<<10 || size > 65<<10 {
			t.Errorf("got %d bytes and the error %v", size, err)
		}
	})
	t.Run("parents at the limit", func(t *testing.T) {
		var wg sync.WaitGroup
		for range 8 {
			wg.Go(func() {
				r, _ := h.Call(ctx, host.Request{Tool: "fanOut", Input: json.RawMessage(`{"n":3}`)})
				wantText(t, r, "[0,2,4]")
			})
		}
		wg.Wait()
	})
	t.Run("streaming", func(t *testing.T) {
		var chunks []json.RawMessage
		var percents []float64
		r, _ := h.Call(ctx, host.Request{
			Tool:       "streams",
			OnChunk:    func(chunk json.RawMessage) error { chunks = append(chunks, chunk); return nil },
			OnProgress: func(p host.Progress) { percents = append(percents, *p.Percent) },
		})
		if got := fmt.Sprintf("%s %v %s", chunks, percents, r.Text()); got != `[{"n":1} {"n":2}] [50 100] "done"` {
			t.Errorf("got %s", got)
		}
		r, _ = h.Call(ctx, host.Request{Tool: "streams", OnChunk: func(json.RawMessage) error { return errors.New("gone") }})
		wantText(t, r, `"canceled"`, "gone")
	})
	t.Run("eval", func(t *testing.T) {
		s, _ := h.NewSession(host.SessionOptions{})
		r, _ := s.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "1 + await tools.double({n: 3})"}})
		wantText(t, r, "7")
		r, _ = s.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "await tools.drop({})"}})
		wantText(t, r, "needs approval")
		r, _ = s.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "let 1"}})
		wantText(t, r, "invalid_arguments", "SyntaxError", "eval:1:5", `"excerpt":"    1 | let 1\n      |     ^"`)
		r, _ = s.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "\ninput.user.name"}})
		wantText(t, r, "at eval:2:12; input.user is undefined", `"excerpt":"    2 | input.user.name\n`)
		r, _ = s.Eval(ctx, host.EvalRequest{Script: spec.Script{Source: "const all = tools.throws()\nawait all"}})
		if wantText(t, r, "ToolError", "at throws:2:8", "at eval:1:19"); strings.Contains(r.Text(), "null.x") {
			t.Errorf("a manifest's source is shown to its caller: %s", r.Text())
		}
	})
	t.Run("syntax error", func(t *testing.T) {
		err := add(t, h, manifest("bad", "let a = 1\nlet b = )", ""))
		for _, part := range []string{"tools.yaml:11:15", "SyntaxError", "bad:2:9"} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("got %v, want %s", err, part)
			}
		}
	})
	t.Run("impatient Close", func(t *testing.T) {
		began, done := make(chan struct{}), make(chan host.Result)
		go func() {
			r, _ := h.Eval(ctx, host.EvalRequest{
				Script:  spec.Script{Source: "progress(0); for (;;) {}", Timeout: time.Minute},
				Request: host.Request{OnProgress: func(host.Progress) { close(began) }},
			})
			done <- r
		}()
		<-began
		over, cancel := context.WithCancel(ctx)
		cancel()
		if err := h.Close(over); !errors.Is(err, context.Canceled) {
			t.Errorf("Close gave %v", err)
		}
		wantText(t, <-done, "dependency_unavailable")
	})
}
