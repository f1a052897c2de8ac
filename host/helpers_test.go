package host

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

type raw = json.RawMessage

// A fixture is a Host that fails its test when something unexpected happens.
type fixture struct {
	*Host
	t       testing.TB
	scripts stubLanguage
}

func newFixture(t testing.TB, opts Options) *fixture {
	h, err := New(t.Context(), opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := h.Close(context.WithoutCancel(t.Context())); err != nil || h.Stats() != (Stats{}) {
			t.Errorf("Close gave %v, with the load at %+v", err, h.Stats())
		}
	})
	f := &fixture{h, t, stubLanguage{}}
	h.guests.languages = map[spec.Language]plugins.Language{spec.JavaScript: f.scripts}
	return f
}

// onFakeTime runs a test in which time passes only when every goroutine waits.
func onFakeTime(t *testing.T, opts Options, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) { test(t, newFixture(t, opts)) })
}

// A stubLanguage has scripts that are Go functions, named by their source. It
// shows what the host asks of a language, and lets scripts run on fake time.
type stubLanguage map[string]stubScript

type stubScript func(context.Context, plugins.Call) (raw, error)

func (s stubScript) Run(ctx context.Context, call plugins.Call) (raw, error) { return s(ctx, call) }
func (stubLanguage) Close(context.Context) error                             { return nil }

func (l stubLanguage) Compile(name, source string) (plugins.Script, error) {
	if script, ok := l[source]; ok {
		return script, nil
	}
	return nil, &plugins.ScriptError{Class: "SyntaxError", Message: "unknown script", Stack: []plugins.Frame{{Script: name, Line: 2, Column: 3}}}
}

func (f *fixture) script(tool spec.Tool, run stubScript) {
	f.t.Helper()
	if tool.Script == nil {
		tool.Script = &spec.Script{Source: tool.Name}
	}
	tool.Script.Language = spec.JavaScript
	f.scripts[tool.Script.Source] = run
	f.must(f.Add(f.t.Context(), tool))
}

func (f *fixture) fn(tool spec.Tool, fn func(context.Context, raw) (raw, error)) {
	f.t.Helper()
	f.must(AddFunc(f.t.Context(), f.Host, tool, fn))
}

func echo(_ context.Context, input raw) (raw, error) { return input, nil }

// slow takes a second to echo, and counts its runs.
func slow(runs *atomic.Int32) func(context.Context, raw) (raw, error) {
	return func(ctx context.Context, input raw) (raw, error) {
		runs.Add(1)
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(time.Second):
			return input, nil
		}
	}
}

func (f *fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) parse(text string) []spec.Tool {
	f.t.Helper()
	tools, err := spec.Parse("tools.yaml", []byte(text))
	f.must(err)
	return tools
}
func (f *fixture) session(opts SessionOptions) *Session {
	f.t.Helper()
	s, err := f.NewSession(opts)
	f.must(err)
	return s
}

// A checked is a Result to make assertions about.
type checked struct {
	Result
	t testing.TB
}

func (f *fixture) check(r Result, err error) checked {
	f.t.Helper()
	if got, _ := errors.AsType[*Error](err); got != r.Err || (err == nil) != (r.Output != nil) || r.ID == 0 || r.Started.IsZero() {
		f.t.Errorf("the result %+v is not whole, or disagrees with the error %v", r, err)
	}
	return checked{r, f.t}
}

func (f *fixture) call(tool, input string) checked {
	f.t.Helper()
	return f.check(f.Call(f.t.Context(), Request{Tool: tool, Input: raw(input)}))
}

// start makes a call in the background, and returns once it runs or waits.
func (f *fixture) start(ctx context.Context, req Request) func() checked {
	done := make(chan checked, 1)
	go func() { done <- f.check(f.Call(ctx, req)) }()
	synctest.Wait()
	return sync.OnceValue(func() checked { return <-done })
}

func sameJSON(a []byte, b string) bool {
	return json.Valid(a) && string(validate.Canonical(nil, a)) == string(validate.Canonical(nil, []byte(b)))
}

func (c checked) gives(output string) checked {
	c.t.Helper()
	if c.Err != nil || !sameJSON(c.Output, output) {
		c.t.Errorf("%s gave %s, want %s", c.Tool, c.Text(), output)
	}
	return c
}

func (c checked) fails(class Class, words ...string) checked {
	c.t.Helper()
	if c.Err == nil || c.Err.Class != class {
		c.t.Fatalf("%s gave %s, want %s", c.Tool, c.Text(), class)
	}
	wantError(c.t, c.Err, words...)
	return c
}

func (c checked) took(want time.Duration) checked {
	c.t.Helper()
	if c.Duration != want {
		c.t.Errorf("%s took %v, want %v", c.Tool, c.Duration, want)
	}
	return c
}

func (c checked) cached(want bool) checked {
	c.t.Helper()
	if c.Err != nil || c.Cached != want {
		c.t.Errorf("%s gave %s with Cached = %v, want %v", c.Tool, c.Text(), c.Cached, want)
	}
	return c
}

func wantError(t testing.TB, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			t.Errorf("got the error %v, want one with %q", err, word)
		}
	}
}
