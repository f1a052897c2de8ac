package host

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

const manifests = `specification: anguscopilot-tool/1.0.0
info: {name: count, description: Counts the orders.}
spec:
  implementation: javaBean
  input: {type: object}
  output: {type: integer}
  javaBean: {bean: orders, method: count}
---
specification: anguscopilot-tool/1.0.0
info: {name: broken}
spec:
  implementation: script
  input: {type: object}
  output: {}
  script:
    language: javascript
    source: |
      first
      second
---
specification: anguscopilot-tool/1.0.0
info: {name: groovy}
spec:
  implementation: script
  input: {type: object}
  output: {}
  script:
    language: groovy
    source: "1"
`

func TestAddIsAllOrNothing(t *testing.T) {
	f := newFixture(t, Options{Beans: map[string]any{"orders": &orders{}}})
	tools := f.parse(manifests)
	err := f.Add(t.Context(), tools...)
	wantError(t, err, "tools.yaml:19:9", "SyntaxError", "broken:2:3", "tools.yaml:28:", "cannot run groovy")
	if mistakes, ok := errors.AsType[*spec.Error](err); !ok || len(mistakes.Problems) != 2 || len(f.Tools()) != 0 {
		t.Errorf("got %v, and %d tools were added", err, len(f.Tools()))
	}
	wantError(t, f.Add(t.Context(), tools[0], tools[0]), "also the name of the tool count at tools.yaml:2")
	wantError(t, f.Add(t.Context(), spec.Tool{Name: "empty"}), "implementation")
	wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "t", Input: raw(`{"type":"text"}`)}, echo), "type")
	f.must(f.Add(t.Context(), tools[0]))
	f.call("count", ``).gives(`7`)
}

func TestNamesResolveAndDoNotClash(t *testing.T) {
	f := newFixture(t, Options{Beans: map[string]any{"orders": &orders{}}})
	f.fn(spec.Tool{Name: "id", Interface: spec.Interface{Name: "shown", Aliases: []string{"old"}}}, echo)
	for _, name := range []string{"id", "shown", "old"} {
		f.call(name, `1`).gives(`1`)
		wantError(t, AddFunc(t.Context(), f.Host, spec.Tool{Name: "new", Interface: spec.Interface{Aliases: []string{name}}}, echo), "already a name of the tool id")
	}
	wantListed(t, f.session(SessionOptions{}).Tools(), "shown:loaded")
	wantError(t, f.Add(t.Context(), spec.Tool{Name: "id", Bean: &spec.Bean{Name: "orders", Method: "count"}}), "Go function")

	f.fn(spec.Tool{Name: "id"}, echo)
	f.call("old", `1`).fails(UnknownTool)
	f.Remove("id", "absent")
	f.call("id", `1`).fails(UnknownTool)
}

func TestLoneInterfaceRefinesATool(t *testing.T) {
	f := newFixture(t, Options{})
	lone := f.parse(`{"schema_version":"0.2.0","interface_id":"i","tool_id":"t","aliases":["alias"],"is_destructive":true}`)[0]
	wantError(t, f.Add(t.Context(), lone), "tools.yaml:1", `no tool named "t"`)
	f.fn(spec.Tool{Name: "t"}, echo)
	wantError(t, f.Add(t.Context(), lone, lone), "another interface")
	f.must(f.Add(t.Context(), lone))
	f.call("alias", `1`).fails(PermissionDenied)
	f.fn(spec.Tool{Name: "t"}, echo) // a replacement is refined too
	f.call("alias", `1`).fails(PermissionDenied)

	f.fn(spec.Tool{Name: "t", Interface: spec.Interface{RequiresUserInteraction: true}}, echo)
	wantError(t, f.Add(t.Context(), lone), "another interface")

	f.fn(lone, echo)
	f.call("alias", `1`).fails(PermissionDenied)
}

func TestCallsUnderWayKeepTheirTool(t *testing.T) {
	onFakeTime(t, Options{Limits: Limits{MaxRunning: 1}}, func(t *testing.T, f *fixture) {
		f.fn(spec.Tool{Name: "t"}, slow(new(atomic.Int32)))
		running, queued := f.start(t.Context(), Request{Tool: "t"}), f.start(t.Context(), Request{Tool: "t"})
		f.fn(spec.Tool{Name: "t"}, func(context.Context, raw) (raw, error) { return raw(`"new"`), nil })
		replaced := f.start(t.Context(), Request{Tool: "t"})
		f.Remove("t")
		f.call("t", `1`).fails(UnknownTool)
		running().gives(`{}`)
		queued().gives(`{}`)
		replaced().gives(`"new"`)
	})
}

func TestReplacingLeavesNoGap(t *testing.T) {
	f := newFixture(t, Options{Limits: Limits{MaxRunning: 2}})
	tool := spec.Tool{Name: "t", Interface: spec.Interface{Aliases: []string{"alias"}}}
	f.fn(tool, echo)
	s := f.session(SessionOptions{})
	var wg sync.WaitGroup
	for caller := range 4 {
		wg.Go(func() {
			for i := range 300 {
				input := string(encode([]int{caller, i % 7}))
				f.call("alias", input).gives(input)
				s.Search("some alias", 1)
			}
		})
	}
	for i := range 100 {
		tool.RateLimit.Concurrency, tool.Cache.Enabled = i%3, i%2 == 0
		f.fn(tool, echo)
	}
	wg.Wait()
}

func TestAddGivesUpOnAFloodOfProblems(t *testing.T) {
	tools := make([]spec.Tool, 5*spec.MaxProblems)
	for i := range tools {
		tools[i] = spec.Tool{Name: fmt.Sprint("t", i), Bean: &spec.Bean{Name: "absent", Method: "get"}}
	}
	err := newFixture(t, Options{}).Add(t.Context(), tools...)
	wantError(t, err, `"t0"`, `"t199"`, "there may be more")
	if lines := strings.Count(err.Error(), "\n"); lines != spec.MaxProblems {
		t.Errorf("got %d problems", lines)
	}
}
