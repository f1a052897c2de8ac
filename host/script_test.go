package host

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// describeCall is a script that gives the limits and grants of its run.
func describeCall(_ context.Context, c plugins.Call) (raw, error) {
	return encode(fmt.Sprint(c.Timeout, c.MaxMemory>>20, c.MaxOutput, c.MaxOperations, c.MaxLog, c.Emit != nil, c.CallTool != nil, c.Tools)), nil
}

func TestScriptsGetTheirLimitsAndGrants(t *testing.T) {
	f := newFixture(t, Options{})
	f.script(spec.Tool{Name: "plain"}, describeCall)
	f.call("plain", ``).gives(`"5s 64 16777216 1000 65536 false false []"`)
	own := granted("own", "plain")
	own.Streaming, own.Script = true, &spec.Script{Source: "own", Timeout: time.Minute, MemoryLimitMB: 16}
	f.script(own, describeCall)
	f.call("own", ``).gives(`"1m0s 16 16777216 1000 65536 true true [plain]"`)

	f = newFixture(t, Options{Limits: Limits{ScriptTimeout: time.Second, ScriptMemoryMB: 32, MaxOutput: 100, MaxOperations: 2, MaxLog: 3, MaxSource: 5}})
	f.script(spec.Tool{Name: "plain"}, describeCall)
	f.call("plain", ``).gives(`"1s 32 100 2 3 false false []"`)
	wantError(t, f.Add(t.Context(), spec.Tool{Name: "t", Script: &spec.Script{Language: spec.JavaScript, Source: "longer"}}), "MaxSource")
}

func TestScriptFailuresAreClassed(t *testing.T) {
	f := newFixture(t, Options{})
	thrown := &plugins.ScriptError{Class: "TypeError", Message: "no", Stack: []plugins.Frame{{Script: "t", Line: 3, Column: 4}, {Script: "t", Line: 9, Column: 1}}}
	for _, c := range []struct {
		err   error
		class Class
		words string
	}{
		{thrown, ExecutionFailed, "TypeError: no at t:3:4, called from t:9:1"},
		{sandbox.ErrTimeout, Timeout, "5s"},
		{sandbox.ErrMemory, SandboxViolation, "64 MiB"},
		{sandbox.ErrStack, SandboxViolation, "stack"},
		{&sandbox.TrapError{Reason: "unreachable"}, SandboxViolation, "unreachable"},
		{&plugins.LimitError{Limit: plugins.OutputLimit, Max: 1}, ResultTooLarge, "MaxOutput"},
		{&plugins.LimitError{Limit: plugins.OperationsLimit, Max: 1}, SandboxViolation, "MaxOperations"},
	} {
		f.script(spec.Tool{Name: "t"}, func(context.Context, plugins.Call) (raw, error) { return nil, c.err })
		if r := f.call("t", ``).fails(c.class, c.words); !errors.Is(r.Err, c.err) {
			t.Errorf("%v is not the cause of %v", c.err, r.Err)
		}
	}
	f.script(spec.Tool{Name: "t"}, func(context.Context, plugins.Call) (raw, error) { return raw(`{`), nil })
	f.call("t", ``).fails(ExecutionFailed, "did run")
}

func TestScriptsCannotFloodTheResult(t *testing.T) {
	f := newFixture(t, Options{Limits: Limits{MaxLog: 100}})
	f.script(spec.Tool{Name: "t"}, func(_ context.Context, call plugins.Call) (raw, error) {
		for range 1000 {
			call.Log(slog.LevelInfo, "")
		}
		return nil, &plugins.ScriptError{Class: "Error", Message: strings.Repeat("é", 1e6), Stack: []plugins.Frame{{Script: "t", Line: 1, Column: 2}}}
	})
	if r := f.call("t", ``).fails(ExecutionFailed, "Error: é", "at t:1:2"); len(r.Text()) > 10_000 || len(r.Logs) > 101 {
		t.Errorf("the result has %d bytes and %d log lines", len(r.Text()), len(r.Logs))
	}
}

func TestEvalCannotGetRoundARedaction(t *testing.T) {
	f := newFixture(t, Options{Policies: Policies{Persistence: map[string]spec.PersistencePolicy{"p": {Strategy: spec.Redact, Reason: "hidden"}}}})
	f.fn(spec.Tool{Name: "t", Interface: spec.Interface{PersistencePolicyRef: "p"}}, echo)
	f.scripts["relay"] = forward("t")
	req := EvalRequest{Script: spec.Script{Source: "relay"}, Tools: []string{"t"}}
	f.check(f.Eval(t.Context(), req)).gives(`{}`)
	f.check(f.session(SessionOptions{}).Eval(t.Context(), req)).gives(`{"truncated":true,"total_chars":2,"reason":"hidden","preview":""}`)
}

type stubPlugin struct{ box *sandbox.Sandbox }

func (p *stubPlugin) Bind(_ context.Context, box *sandbox.Sandbox, method string) (plugins.Script, error) {
	if own := map[string]error{"slow": sandbox.ErrTimeout, "large": sandbox.ErrMemory}[method]; own != nil {
		return stubScript(func(context.Context, plugins.Call) (raw, error) { return nil, fmt.Errorf("%w (its own figure)", own) }), nil
	}
	if method != "describe" {
		return nil, errors.New("no such export")
	}
	p.box = box
	return stubScript(describeCall), nil
}

func TestPluginsAreTreatedAsScripts(t *testing.T) {
	plugin := &stubPlugin{}
	f := newFixture(t, Options{Beans: map[string]any{"plugin": plugin, "orders": &orders{}}})
	tool, native := bean("plugin", "describe"), bean("orders", "count")
	tool.Permissions.Tools, native.Permissions.Tools = []string{"other"}, []string{"other"}
	f.must(f.Add(t.Context(), tool))
	if f.call("describe", ``).gives(`"5s 64 16777216 1000 65536 false true [other]"`); plugin.box != f.guests.box {
		t.Error("the plugin was not given the host's sandbox")
	}
	f.must(f.Add(t.Context(), bean("plugin", "slow"), bean("plugin", "large")))
	f.call("slow", ``).fails(Timeout, "its own figure")
	f.call("large", ``).fails(SandboxViolation, "its own figure")
	wantError(t, f.Add(t.Context(), bean("plugin", "absent")), "no such export")
	wantError(t, f.Add(t.Context(), native), "scripts and plugins")
}

func TestEvalReachesOnlyWhatItsAuthorCan(t *testing.T) {
	f := newFixture(t, Options{})
	visibilities := []spec.Visibility{spec.Loaded, spec.Deferred, spec.Internal}
	for _, v := range visibilities {
		f.fn(spec.Tool{Name: string(v), Interface: spec.Interface{Visibility: v}}, echo)
		f.scripts[string(v)] = forward(string(v))
	}
	f.scripts["describe"] = describeCall
	script := func(source string, tools ...string) EvalRequest {
		return EvalRequest{Script: spec.Script{Source: source}, Tools: slices.Clone(tools), Request: Request{Input: raw(`1`)}}
	}
	ctx, s := t.Context(), f.session(SessionOptions{})
	f.check(f.Eval(ctx, script("describe"))).gives(`"5s 64 16777216 1000 65536 true false []"`)
	f.check(s.Eval(ctx, script("describe"))).gives(`"5s 64 16777216 1000 65536 true true [loaded]"`)
	f.check(f.Eval(ctx, script("internal", "internal"))).gives(`1`)
	f.check(s.Eval(ctx, script("loaded"))).gives(`1`)
	f.check(s.Eval(ctx, script("internal", "internal"))).fails(ExecutionFailed, "unknown_tool")
	f.check(s.Eval(ctx, script("deferred", "deferred"))).fails(ExecutionFailed, "schema_not_loaded")

	f.check(f.Eval(ctx, script("nonsense"))).fails(InvalidArguments, "SyntaxError", "eval:2:3")
	f.check(f.Eval(ctx, EvalRequest{Script: spec.Script{Language: spec.Groovy, Source: "1"}})).fails(InvalidArguments, "groovy")
	barred := f.session(SessionOptions{Rules: []Rule{{Effect: Deny, Tool: "eval"}}})
	f.check(barred.Eval(ctx, script("describe"))).fails(PermissionDenied)
}
