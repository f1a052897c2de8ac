package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

type orderQuery struct {
	ID    int64
	Admin bool
	Notes map[string]any
	Parts []orderQuery
}

type orders struct{}

func (*orders) GetOrder(_ context.Context, q *orderQuery) (orderQuery, error) { return *q, nil }
func (*orders) Count() int                                                    { return 7 }
func (*orders) Touch(context.Context) error                                   { return nil }
func (*orders) Crash()                                                        { panic("oops") }
func (*orders) Two(int, int)                                                  {}
func (*orders) Pipe(chan int)                                                 {}

func (*orders) Pages(n int, emit func(int) error) error {
	for i := range n {
		if err := emit(i); err != nil {
			return err
		}
	}
	return nil
}

func bean(name, method string) spec.Tool {
	return spec.Tool{Name: method, Bean: &spec.Bean{Name: name, Method: method}}
}

func TestBeans(t *testing.T) {
	f := newFixture(t, Options{Beans: map[string]any{"orders": &orders{}, "value": orders{}}})
	pages := bean("orders", "pages")
	for tool, words := range map[*spec.Tool]string{
		&pages:                      "streaming: true",
		new(bean("gone", "count")):  "Options.Beans",
		new(bean("value", "count")): "register a pointer",
		new(bean("orders", "drop")): "only Count, Crash",
		new(bean("orders", "two")):  "func(int, int)",
		new(bean("orders", "pipe")): "JSON cannot hold a chan int",
	} {
		wantError(t, f.Add(t.Context(), *tool), words)
	}
	pages.Streaming = true
	f.must(f.Add(t.Context(), pages, bean("orders", "getOrder"), bean("orders", "Count"), bean("orders", "touch"), bean("orders", "crash")))

	f.call("getOrder", `{"id":9007199254740993,"notes":{"n":1234567890123456789}}`).
		gives(`{"ID":9007199254740993,"Admin":false,"Notes":{"n":1234567890123456789},"Parts":null}`)
	f.call("getOrder", `{"id":"x"}`).fails(InvalidArguments, "int64")
	f.call("Count", ``).gives(`7`)
	f.call("touch", ``).gives(`null`)
	if panicked, ok := errors.AsType[*PanicError](f.call("crash", ``).fails(ExecutionFailed, "oops").Err); !ok || len(panicked.Stack) == 0 {
		t.Error("the panic's stack was lost")
	}
	chunks := ""
	f.check(f.Call(t.Context(), Request{Tool: "pages", Input: raw(`3`), OnChunk: func(chunk raw) error { chunks += string(chunk); return nil }})).gives(`null`)
	if chunks != "012" {
		t.Errorf("got the chunks %q", chunks)
	}
}

// encoding/json would put "ADMIN" in the field that the schema knows as "admin".
func TestOtherSpellingsDoNotEscapeTheSchema(t *testing.T) {
	f := newFixture(t, Options{Beans: map[string]any{"orders": &orders{}}})
	tool := bean("orders", "getOrder")
	tool.Input = raw(`{"properties":{"admin":{"const":false},"notes":{},"parts":{"items":{"$ref":"#"}}}}`)
	f.must(f.Add(t.Context(), tool))
	for _, input := range []string{`{"ADMIN":true}`, `{"\u0041dmin":true}`, `{"parts":[{"Admin":true}]}`, `{"partſ":[]}`} {
		f.call("getOrder", input).fails(InvalidArguments, "must be spelled")
	}
	f.call("getOrder", `{"notes":{"Admin":"a\":"}}`).gives(`{"ID":0,"Admin":false,"Notes":{"Admin":"a\":"},"Parts":null}`)
}

func TestSchemaFollowsFromTheType(t *testing.T) {
	type input struct {
		When time.Time  `json:"when"`
		Addr netip.Addr `json:"addr,omitzero"`
		Data []byte     `json:"data,omitempty"`
		Rest raw        `json:"rest,omitempty"`
	}
	f := newFixture(t, Options{})
	f.must(AddFunc(t.Context(), f.Host, spec.Tool{Name: "t"}, func(_ context.Context, in *input) (*input, error) { return in, nil }))
	const all = `{"when":"2026-01-02T03:04:05Z","addr":"192.0.2.1","data":"aGk=","rest":{"a":"<b>"}}`
	if got := f.call("t", all).gives(all); string(got.Output) != all {
		t.Errorf("the output was rewritten as %s", got.Output)
	}
	f.call("t", `{}`).fails(SchemaValidationFailed, "when")
	f.call("t", `{"when":"soon"}`).fails(InvalidArguments, "soon")

	recursive := func(context.Context, orderQuery) (int, error) { return 0, nil }
	wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "u"}, recursive), "does not follow")
	wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "u", Interface: spec.Interface{RuntimeInput: raw(`{}`)}}, echo), "model_input_schema")
	wantError(t, AddFunc(t.Context(), f.Host, bean("a", "b"), echo), "left out")
}

func TestFunctionErrors(t *testing.T) {
	f := newFixture(t, Options{})
	down := &Error{Class: DependencyUnavailable, Message: "the database is down"}
	f.must(AddFunc(t.Context(), f.Host, spec.Tool{Name: "t"}, func(ctx context.Context, how string) (float64, error) {
		switch how {
		case "plain":
			return 0, io.EOF
		case "classed":
			return 0, fmt.Errorf("query: %w", down)
		case "nested":
			_, err := f.Call(ctx, Request{Tool: "absent"})
			return 0, err
		}
		return math.NaN(), nil
	}))
	if r := f.call("t", `"plain"`).fails(ExecutionFailed); !errors.Is(r.Err, io.EOF) {
		t.Error("the cause was lost")
	}
	f.call("t", `"classed"`).fails(DependencyUnavailable, "down")
	f.call("t", `"classed"`).fails(DependencyUnavailable, "down")
	f.call("t", `"nested"`).fails(ExecutionFailed, "unknown_tool")
	f.call("t", `"nan"`).fails(ExecutionFailed, "NaN", "did run")
}

func TestEveryIntegerOfTheSchemaFitsAnInt(t *testing.T) {
	type input struct {
		N    []int64 `json:"n"`
		Text string  `json:"text,omitempty"`
	}
	f := newFixture(t, Options{})
	f.must(AddFunc(t.Context(), f.Host, spec.Tool{Name: "t"}, func(_ context.Context, in input) (input, error) { return in, nil }))
	f.call("t", `{"text":"\" 1.0","n":[5.0,"-2.00",1e2,0.0,9007199254740993.0,7]}`).gives(`{"n":[5,-2,100,0,9007199254740993,7],"text":"\" 1.0"}`)
	f.call("t", `{"n":[1.0,1e30]}`).fails(InvalidArguments, "1e30")
	f.call("t", `{"n":[1.5]}`).fails(SchemaValidationFailed, "integer")
}
