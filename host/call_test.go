package host

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func TestInputIsCompletedAndChecked(t *testing.T) {
	f := newFixture(t, Options{})
	schema := raw(`{"type":"object","properties":{"n":{"type":"integer"},"on":{"type":"boolean","default":true},"s":{"type":"string"}}}`)
	f.fn(spec.Tool{Name: "loose", Input: schema}, echo)
	f.fn(spec.Tool{Name: "strict", Input: schema, Interface: spec.Interface{Strict: true}}, echo)

	f.call("loose", ``).gives(`{"on":true}`)
	f.call("loose", `{"n":"42","on":"false","s":"007","x":1}`).gives(`{"n":42,"on":false,"s":"007","x":1}`)
	f.call("loose", `{"n":"4.5"}`).fails(SchemaValidationFailed, "n")
	f.call("loose", `{"n":`).fails(InvalidArguments)
	f.call("strict", `{"n":"42"}`).fails(SchemaValidationFailed, "n")
	f.call("strict", `{"extra":1}`).fails(SchemaValidationFailed, "extra")
	f.call("strict_mode", `{}`).fails(UnknownTool, "similar names: strict")
}

func TestOutputIsHeldToBothSchemas(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(spec.Tool{Name: "t", Output: raw(`{"required":["a"]}`), Interface: spec.Interface{Output: raw(`{"required":["b"]}`)}}, echo)
	f.call("t", `{"a":1,"b":2}`).gives(`{"a":1,"b":2}`)
	f.call("t", `{"a":1}`).fails(ExecutionFailed, "did run")
	f.call("t", `{"b":2}`).fails(ExecutionFailed, "did run")
}

func TestSizeLimits(t *testing.T) {
	f := newFixture(t, Options{Limits: Limits{MaxInput: 12, MaxOutput: 10, MaxDepth: 3}})
	f.fn(spec.Tool{Name: "t"}, echo)
	f.call("t", `"12345678"`).gives(`"12345678"`)
	f.call("t", `"1234567890"`).fails(ResultTooLarge, "MaxOutput", "did run")
	f.call("t", `"12345678901"`).fails(InvalidArguments, "MaxInput")
	f.call("t", `[[[]]]`).gives(`[[[]]]`)
	f.call("t", `[[[[]]]]`).fails(InvalidArguments, "3")
}

func TestBadOptionsAreRefused(t *testing.T) {
	_, err := New(t.Context(), Options{
		Limits:   Limits{MaxRunning: -1, MaxSource: 3 << 20},
		Rules:    []Rule{{Effect: "block"}},
		Policies: Policies{Rules: map[string][]Rule{"p": {{Effect: Deny, When: "is_odd"}}}},
	})
	wantError(t, err, "MaxRunning", "MaxSource", `"block"`, `"is_odd"`)
}

func TestRuntimeFieldsAreNotTheModels(t *testing.T) {
	f := newFixture(t, Options{Hooks: []Hook{{Before: func(_ context.Context, inv Invocation) (raw, error) {
		if inv.Tenant == "" {
			return nil, nil
		}
		return raw(strings.Replace(string(inv.Input), "{", `{"user":"`+inv.Tenant+`",`, 1)), nil
	}}}})
	f.fn(spec.Tool{Name: "t", Interface: spec.Interface{
		Strict:       true,
		ModelInput:   raw(`{"properties":{"q":{"type":"string"}}}`),
		RuntimeInput: raw(`{"required":["user"],"properties":{"user":{"type":"string"}}}`),
	}}, echo)
	call := func(req Request) checked {
		req.Tool, req.Input = "t", raw(`{"q":"x"}`)
		return f.check(f.Call(t.Context(), req))
	}
	call(Request{Runtime: raw(`{"user":"u1"}`)}).gives(`{"q":"x","user":"u1"}`)
	call(Request{Tenant: "u2"}).gives(`{"q":"x","user":"u2"}`)
	call(Request{}).fails(SchemaValidationFailed, "user")
	call(Request{Runtime: raw(`{"user":1}`)}).fails(SchemaValidationFailed, "user")
	call(Request{Runtime: raw(`{"q":1}`)}).fails(InvalidArguments, `"q"`)

	f.fn(spec.Tool{Name: "loose", Input: raw(`{"type":"object"}`), Interface: spec.Interface{RuntimeInput: raw(`{"properties":{"user":{}}}`)}}, echo)
	f.call("loose", `{"\u0075ser":"u3"}`).fails(SchemaValidationFailed, "set by the program")
	if shown := f.session(SessionOptions{}).Search("t", 1)[0].Input; strings.Contains(string(shown), "user") {
		t.Errorf("the model is shown %s", shown)
	}
}

func TestManifestSchemaHoldsBesideTheModels(t *testing.T) {
	f := newFixture(t, Options{})
	f.fn(spec.Tool{Name: "t", Input: raw(`{"maximum":5}`), Interface: spec.Interface{ModelInput: raw(`{"minimum":2}`)}}, echo)
	f.call("t", `3`).gives(`3`)
	f.call("t", `1`).fails(SchemaValidationFailed)
	f.call("t", `6`).fails(SchemaValidationFailed)
}

func TestHooks(t *testing.T) {
	change := func(value raw, from string) (raw, error) {
		switch string(value) {
		case `"` + from + `"`:
			return raw(`"changed"`), nil
		case `"` + from + ` spoils"`:
			return raw(`1`), nil
		case `"` + from + ` blocks"`:
			return nil, errors.New("not today")
		case `"` + from + ` panics"`:
			panic("oops")
		}
		return nil, nil
	}
	f := newFixture(t, Options{Hooks: []Hook{
		{Before: func(_ context.Context, inv Invocation) (raw, error) { return change(inv.Input, "before") }},
		{After: func(_ context.Context, _ Invocation, output raw) (raw, error) { return change(output, "after") }},
	}})
	text := raw(`{"type":"string"}`)
	f.fn(spec.Tool{Name: "t", Input: text, Output: text}, echo)
	f.call("t", `"kept"`).gives(`"kept"`)
	f.call("t", `"before"`).gives(`"changed"`)
	f.call("t", `"after"`).gives(`"changed"`)
	f.call("t", `"before spoils"`).fails(SchemaValidationFailed, "hook")
	f.call("t", `"after spoils"`).fails(ExecutionFailed, "hook")
	f.call("t", `"before blocks"`).fails(HookBlocked, "not today")
	f.call("t", `"after blocks"`).fails(HookBlocked, "not today", "did run")
	f.call("t", `"before panics"`).fails(HookBlocked, "oops")
	f.call("t", `"after panics"`).fails(HookBlocked, "oops")
}

func TestStagesRunInOrder(t *testing.T) {
	var steps []string
	step := func(name string) (raw, error) { steps = append(steps, name); return nil, nil }
	f := newFixture(t, Options{
		Hooks: []Hook{{
			Before: func(context.Context, Invocation) (raw, error) { return step("before") },
			After:  func(context.Context, Invocation, raw) (raw, error) { return step("after") },
		}},
		Approve: func(context.Context, Approval) (bool, error) { _, err := step("approve"); return true, err },
		OnEvent: func(_ context.Context, e Event) {
			_, _ = step(string(e.Type[strings.LastIndex(string(e.Type), ".")+1:]))
		},
		Rules: []Rule{{Effect: Ask}},
	})
	f.fn(spec.Tool{Name: "t", Cache: spec.Cache{Enabled: true}, Interface: spec.Interface{MaxInlineChars: 1}}, func(context.Context, raw) (raw, error) { return step("run") })
	for _, want := range []string{
		"planned before arguments_ready requested approve decided queued started run after persisted succeeded",
		"planned before arguments_ready requested approve decided after persisted succeeded",
	} {
		steps = nil
		if f.call("t", `{}`).gives(`null`); !slices.Equal(steps, strings.Fields(want)) {
			t.Errorf("got %v, want %s", steps, want)
		}
	}
}
