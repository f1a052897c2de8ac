package host

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func granted(name string, tools ...string) spec.Tool {
	return spec.Tool{Name: name, Permissions: spec.Permissions{Tools: tools}}
}

// forward is a script that passes its input to a tool.
func forward(tool string) stubScript {
	return func(ctx context.Context, call plugins.Call) (raw, error) { return call.CallTool(ctx, tool, call.Input) }
}

func TestParentsHoldingEverySlotStillFinish(t *testing.T) {
	for _, limit := range []int{1, 3} {
		for _, parent := range []string{"script", "function", "cached"} {
			onFakeTime(t, Options{Limits: Limits{MaxRunning: limit}}, func(t *testing.T, f *fixture) {
				f.fn(spec.Tool{Name: "child", Cache: spec.Cache{Enabled: parent == "cached"}}, echo)
				script := func(ctx context.Context, call plugins.Call) (raw, error) {
					time.Sleep(time.Second)
					return forward("child")(ctx, call)
				}
				f.script(granted("script", "child"), script)
				f.script(granted("cached", "child"), script)
				f.fn(spec.Tool{Name: "function"}, func(ctx context.Context, in raw) (raw, error) {
					time.Sleep(time.Second)
					r, err := f.Call(ctx, Request{Tool: "child", Input: in})
					return r.Output, err
				})
				var calls []func() checked
				for range limit {
					calls = append(calls, f.start(t.Context(), Request{Tool: parent}))
				}
				// The same call as the parents are about to make waits behind them.
				for _, result := range append(calls, f.start(t.Context(), Request{Tool: "child"})) {
					result().gives(`{}`).took(time.Second)
				}
			})
		}
	}
}

func TestNestedCallsPassTheWholePipeline(t *testing.T) {
	var asked []Approval
	f := newFixture(t, Options{Approve: func(_ context.Context, a Approval) (bool, error) {
		asked = append(asked, a)
		return string(a.Input) == "1", nil
	}})
	f.fn(spec.Tool{Name: "drop", Safety: spec.Destructive, Input: raw(`{"type":"integer"}`), Interface: spec.Interface{Visibility: spec.Internal}}, echo)
	parent := granted("parent", "drop")
	parent.Cache.Enabled = true
	f.script(parent, forward("drop"))
	f.script(granted("stranger", "other"), forward("drop"))

	s := f.session(SessionOptions{Tenant: "acme"})
	r := f.check(s.Call(t.Context(), Request{Tool: "parent", Input: raw(`1`)})).gives(`1`)
	if len(asked) != 1 || asked[0].Parent != r.ID || asked[0].Tenant != "acme" {
		t.Errorf("the approver was asked %+v", asked)
	}
	f.check(s.Call(t.Context(), Request{Tool: "parent", Input: raw(`1`)})).cached(false)
	f.call("parent", `2`).fails(ExecutionFailed, "approval_rejected")
	f.call("parent", `[]`).fails(ExecutionFailed, "schema_validation_failed")
	f.call("stranger", `1`).fails(PolicyBlocked, "not granted")
}

func TestSessionRulesReachNestedCalls(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(spec.Tool{Name: "child"}, echo)
	parent := granted("parent", "child")
	parent.Cache.Enabled = true
	f.script(parent, forward("child"))
	f.call("parent", `{}`).gives(`{}`)
	strict := f.session(SessionOptions{Rules: []Rule{{Effect: Deny, Tool: "child"}}})
	f.check(strict.Call(t.Context(), Request{Tool: "parent"})).fails(ExecutionFailed, "permission_denied")
}

func TestRecursionEnds(t *testing.T) {
	f := newFixture(t, Options{})
	var runs atomic.Int32
	tool := granted("self", "self")
	tool.Cache.Enabled = true
	f.script(tool, func(ctx context.Context, call plugins.Call) (raw, error) {
		runs.Add(1)
		return forward("self")(ctx, call)
	})
	if f.call("self", `1`).fails(ExecutionFailed, "MaxNesting"); runs.Load() != 9 {
		t.Errorf("it ran %d times, want once and 8 deep", runs.Load())
	}
	tool.RateLimit.Concurrency = 1
	f.script(tool, forward("self"))
	f.call("self", `1`).fails(ExecutionFailed, "rate_limited", "concurrency of 1")
}

func TestContextKeptPastTheCall(t *testing.T) {
	f := newFixture(t, Options{})
	var kept context.Context
	f.fn(spec.Tool{Name: "t", Streaming: true}, func(ctx context.Context, in raw) (raw, error) {
		kept = ctx
		return in, nil
	})
	f.call("t", `1`).gives(`1`)
	wantError(t, Emit(kept, 1), "running tool")
	for range 20 {
		f.check(f.Call(kept, Request{Tool: "t"})).gives(`{}`)
	}
}

func TestGrantsFollowToolsAsTheyChange(t *testing.T) {
	f := newFixture(t, Options{})
	parent := granted("parent", "child")
	parent.Cache.Enabled = true
	f.script(parent, forward("child"))
	f.call("parent", `1`).fails(ExecutionFailed, "unknown_tool")
	f.fn(spec.Tool{Name: "child"}, echo)
	f.call("parent", `1`).gives(`1`)
	f.call("parent", `1`).cached(true)
	f.fn(spec.Tool{Name: "child"}, func(context.Context, raw) (raw, error) { return raw(`"edited"`), nil })
	f.call("parent", `1`).gives(`"edited"`)
	f.Remove("child")
	f.call("parent", `1`).fails(ExecutionFailed, "unknown_tool")
}
