package host

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func cachedTool(name string) spec.Tool {
	return spec.Tool{Name: name, Cache: spec.Cache{Enabled: true}}
}

func TestCacheGivesOnlyRightAnswers(t *testing.T) {
	onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "function"}, echo)
		down := true
		script := func(_ context.Context, call plugins.Call) (raw, error) {
			if down {
				return nil, errors.New("503")
			}
			return call.Input, nil
		}
		f.script(cachedTool("t"), script)
		const input = `{"a":1234567890123456789,"b":2}`
		f.call("t", input).fails(ExecutionFailed, "503")
		down = false
		clear(f.call("t", input).cached(false).Output) // a caller owns its output
		clear(f.call("t", `{ "b":2, "a":1234567890123456789 }`).cached(true).gives(input).Output)
		f.call("t", `{"a":1234567890123456788,"b":2}`).cached(false)
		f.check(f.Call(t.Context(), Request{Tool: "t", Input: raw(input), Tenant: "other"})).cached(false)
		f.check(f.session(SessionOptions{}).Call(t.Context(), Request{Tool: "t", Input: raw(input), Tenant: "third"})).cached(false)

		f.script(cachedTool("t"), script)
		f.call("t", input).cached(true).gives(input)
		edited := cachedTool("t")
		edited.Script = &spec.Script{Source: "edited"}
		f.script(edited, script)
		f.call("t", input).cached(false)
		f.call("function", `1`).gives(`1`)

		time.Sleep(spec.DefaultTTL - time.Nanosecond)
		f.call("t", input).cached(true)
		time.Sleep(time.Nanosecond)
		f.call("t", input).cached(false)

		for range 2 { // a new function may differ from the old in any way
			f.fn(cachedTool("function"), echo)
			f.call("function", `1`).cached(false)
		}
	})
}

func TestLongInputsAreKeyedByTheirMeaning(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(cachedTool("t"), echo)
	space := strings.Repeat(" ", shortValue)
	f.call("t", `{"a":1,"b":2}`).cached(false)
	f.call("t", `{"a":1,`+space+`"b":3}`).cached(false)
	for range 2 { // the second time, the fingerprints are remembered
		f.call("t", `{"b":2,`+space+`"a":1}`).cached(true).gives(`{"a":1,"b":2}`)
		f.call("t", `{"b":3,`+space+`"a":1}`).cached(true)
	}
}

func TestKeyTemplateKeepsValuesApart(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(spec.Tool{Name: "t", Input: raw(`{"properties":{"a":{},"b":{},"c":{}}}`), Cache: spec.Cache{Enabled: true, KeyTemplate: "{{a}}{{b}}"}}, echo)
	for _, input := range []string{`{"a":1,"b":23}`, `{"a":12,"b":3}`, `{"a":"1","b":23}`, `{"a":123}`, `{"b":123}`, `{"a":null,"b":123}`} {
		f.call("t", input).cached(false)
	}
	f.call("t", `{"a":1,"b":23,"c":true}`).cached(true).gives(`{"a":1,"b":23}`)
}

func TestWhatIsNeverCached(t *testing.T) {
	yes := func(context.Context, Invocation) (bool, error) { return true, nil }
	f := newFixture(t, Options{Rules: []Rule{{Effect: Allow}}, Classifiers: map[string]Classifier{"yes": yes}, Limits: Limits{CacheBytes: 1}})
	f.fn(cachedTool("large"), echo)
	f.call("large", `1`).cached(false)
	f.call("large", `1`).cached(false)
	for _, safety := range []spec.Safety{spec.Destructive, spec.Sensitive} {
		tool := cachedTool("t")
		tool.Safety = safety
		wantError(t, AddFunc(t.Context(), f.Host, tool, echo), string(safety))
	}

	f = newFixture(t, Options{Rules: []Rule{{Effect: Allow}}, Classifiers: map[string]Classifier{"yes": yes}})
	tool := cachedTool("destroys")
	tool.Interface.Destructive = "classifier:yes"
	f.fn(tool, echo)
	f.fn(spec.Tool{Name: "secret", Safety: spec.Sensitive}, echo)
	tool = granted("relays", "secret")
	tool.Cache.Enabled = true
	f.script(tool, forward("secret"))
	for range 2 {
		if f.call("destroys", `1`).cached(false); !f.call("relays", `1`).cached(false).Sensitive {
			t.Error("a result made from a sensitive one is not sensitive")
		}
	}
}

func TestIdenticalCallsRunOnce(t *testing.T) {
	onFakeTime(t, Options{}, func(t *testing.T, f *fixture) {
		var runs atomic.Int32
		f.fn(cachedTool("t"), slow(&runs))
		ctx, cancel := context.WithCancel(t.Context())
		first, second, third := f.start(ctx, Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"})
		cancel()
		first().fails(Canceled).took(0)
		second().gives(`{}`).cached(true)
		if third().gives(`{}`).took(time.Second); runs.Load() != 1 {
			t.Errorf("the tool ran %d times", runs.Load())
		}

		ctx, cancel = context.WithCancel(t.Context())
		alone := f.start(ctx, Request{Tool: "t", Input: raw(`2`)})
		cancel()
		if alone().fails(Canceled).took(0); f.Stats().Running != 0 {
			t.Error("the tool runs on for nobody")
		}
	})
}

func TestCachedChunksAreReplayed(t *testing.T) {
	f := newFixture(t, Options{Beans: map[string]any{"orders": &orders{}}, Limits: Limits{MaxOutput: 1000}})
	tool := bean("orders", "pages")
	tool.Streaming, tool.Cache.Enabled = true, true
	f.must(f.Add(t.Context(), tool))
	for _, hit := range []bool{false, true} {
		chunks := ""
		f.check(f.Call(t.Context(), Request{Tool: "pages", Input: raw(`3`), OnChunk: func(chunk raw) error { chunks += string(chunk); return nil }})).cached(hit)
		if chunks != "012" {
			t.Errorf("got the chunks %q", chunks)
		}
	}
	for _, input := range []string{"3", "4"} {
		f.check(f.Call(t.Context(), Request{Tool: "pages", Input: raw(input), OnChunk: func(raw) error { return errors.New("gone") }})).fails(Canceled, "gone")
	}
	f.call("pages", `1000`).fails(ResultTooLarge, "MaxOutput")
}

// A nested call that asks or destroys must happen for each caller, whatever its outcome.
func TestNestedApprovalsAndEffectsAreNotShared(t *testing.T) {
	for name, c := range map[string]struct {
		effect   Effect
		safety   spec.Safety
		approved bool
	}{
		"approved":    {Ask, spec.Safe, true},
		"rejected":    {Ask, spec.Safe, false},
		"destructive": {Allow, spec.Destructive, true},
	} {
		var asked, runs atomic.Int32
		approve := func(context.Context, Approval) (bool, error) {
			asked.Add(1)
			time.Sleep(time.Second)
			return c.approved, nil
		}
		onFakeTime(t, Options{Rules: []Rule{{Effect: c.effect, Tool: "inner"}}, Approve: approve}, func(t *testing.T, f *fixture) {
			f.fn(spec.Tool{Name: "inner", Safety: c.safety}, slow(&runs))
			f.fn(cachedTool("outer"), func(ctx context.Context, _ raw) (raw, error) {
				_, err := f.Call(ctx, Request{Tool: "inner"})
				return encode(err == nil), nil
			})
			first, second := f.start(t.Context(), Request{Tool: "outer"}), f.start(t.Context(), Request{Tool: "outer"})
			first().cached(false)
			second().cached(false)
			f.call("outer", `{}`).cached(false)
			if max(asked.Load(), runs.Load()) != 3 {
				t.Errorf("%s: 3 calls asked %d times and ran %d times", name, asked.Load(), runs.Load())
			}
		})
	}
}

func TestDeadlineOfACachedCall(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1}}, func(t *testing.T, f *fixture) {
		var runs atomic.Int32
		f.fn(cachedTool("t"), slow(&runs))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second/2)
		defer cancel()
		sooner, cancel := context.WithTimeout(ctx, time.Second/4)
		defer cancel()
		running, queued := f.start(ctx, Request{Tool: "t", Input: raw(`1`)}), f.start(sooner, Request{Tool: "t", Input: raw(`2`)})
		running().fails(Timeout)
		if r := queued().fails(RateLimited, "did not run"); r.Err.RetryAfter == 0 || r.Queued != time.Second/4 {
			t.Errorf("it was queued for %v, with the hint %v", r.Queued, r.Err.RetryAfter)
		}
	})
}

func TestWhoeverLeavesASensitiveRunIsRedacted(t *testing.T) {
	onFakeTime(t, Options{Rules: []Rule{{Effect: Allow}}}, func(t *testing.T, f *fixture) {
		var runs atomic.Int32
		f.fn(spec.Tool{Name: "secret", Safety: spec.Sensitive}, slow(&runs))
		f.fn(cachedTool("function"), func(ctx context.Context, _ raw) (raw, error) {
			child, err := f.Call(ctx, Request{Tool: "secret"})
			return child.Output, err
		})
		script := granted("script", "secret")
		script.Cache.Enabled = true
		f.script(script, forward("secret"))
		f.script(cachedTool("alone"), func(ctx context.Context, call plugins.Call) (raw, error) { return slow(&runs)(ctx, call.Input) })

		for tool, want := range map[string]bool{"function": true, "script": true, "alone": false} {
			var leavers []func() checked
			for range 3 { // the one that began the run, one that joined it, and the last
				ctx, cancel := context.WithCancel(t.Context())
				wait := f.start(ctx, Request{Tool: tool})
				leavers = append(leavers, func() checked { cancel(); return wait() })
			}
			for i, leave := range leavers {
				if got := leave().fails(Canceled).Sensitive; got != want {
					t.Errorf("caller %d of %s has Sensitive = %v", i, tool, got)
				}
			}
		}
	})
}
