package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func TestLargeIntegersKeepTheirDigits(t *testing.T) {
	var seen log
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		seen.add("%s", r.URL.Path)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"id":%s}`, r.URL.Path[1:])
	}))
	defer api.Close()
	h := newHost(t, host.Options{AllowNet: []string{"127.0.0.1"}})
	check(t, h.Add(t.Context(), spec.Tool{
		Name: "order", HTTP: &spec.HTTP{Method: "GET", URL: api.URL + "/{id}"},
		Input: raw(`{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}}}`),
	}))
	overEachRoute(t, func(t *testing.T, r route) {
		var wire wireLog
		seen.lines = nil
		c := r.connectBy(t, &sdk.LoggingTransport{Transport: r.to(t, newServer(t, h, Options{})), Writer: &wire}, nil)
		equal(t, c.call("order", `{"id":9007199254740993}`), `{"id":9007199254740993}`)
		c.tools()
		equal(t, seen.String(), "/9007199254740993")
		contains(t, wire.String(), `"structuredContent":{"id":9007199254740993}`, `"maximum":9223372036854775807`)
	})
}

type wireLog struct{ log }

func (w *wireLog) Write(p []byte) (int, error) {
	w.add("%s", p)
	return len(p), nil
}

func TestAnnotationsFollowSafety(t *testing.T) {
	h := newHost(t, host.Options{Classifiers: map[string]host.Classifier{"maybe": func(context.Context, host.Invocation) (bool, error) { return false, nil }}})
	check(t, h.Add(t.Context(),
		spec.Tool{Name: "get", HTTP: &spec.HTTP{Method: "GET", URL: "https://example.com/"}},
		spec.Tool{Name: "delete", HTTP: &spec.HTTP{Method: "DELETE", URL: "https://example.com/"}},
		spec.Tool{Name: "pure", Script: &spec.Script{Language: spec.JavaScript, Source: "1"}}))
	add(t, h, spec.Tool{Name: "func"}, echo)
	add(t, h, spec.Tool{Name: "shell", Interface: spec.Interface{Destructive: "classifier:maybe", ReadOnly: "classifier:maybe"}}, echo)
	want := map[string]string{"get": "read idempotent open", "delete": "destructive idempotent open", "pure": "read idempotent", "func": "open", "shell": "destructive open"}
	tools := routes[0].connect(t, newServer(t, h, Options{}), nil).tools()
	equal(t, len(tools), len(want))
	for _, tool := range tools {
		var got []string
		a := tool.Annotations
		for i, holds := range []bool{a.ReadOnlyHint, *a.DestructiveHint, a.IdempotentHint, *a.OpenWorldHint} {
			if holds {
				got = append(got, []string{"read", "destructive", "idempotent", "open"}[i])
			}
		}
		equal(t, strings.Join(got, " "), want[tool.Name])
	}
}

func fits(t *testing.T, schema any, value string) bool {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	check(t, compiler.AddResource("schema.json", schema))
	return must(compiler.Compile("schema.json")).Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(value)))) == nil
}

func TestAnyValueFitsTheListedSchemas(t *testing.T) {
	const tree = `{"$id":"urn:tree","type":"array","items":{"anyOf":[{"$ref":"#"},{"$ref":"#/$defs/leaf"}]},"$defs":{"leaf":{"type":"integer"}}}`
	for _, test := range []struct{ schema, arguments, text, structured, unfit string }{
		{`{"type":"object","properties":{"a":true,"b":{"format":"date"}},"required":["a"]}`, `{"a":1,"b":"soon"}`, `{"a":1,"b":"soon"}`, `{"a":1,"b":"soon"}`, `{}`},
		{`{"type":"object"}`, `{"input":1}`, `{"input":1}`, `{"input":1}`, `1`},
		{`{"type":"string"}`, `{"input":"a\n\"b\""}`, "a\n\"b\"", `{"result":"a\n\"b\""}`, `{"result":1}`},
		{`{"type":"string"}`, `{"input":""}`, "", `{"result":""}`, `{}`},
		{`{"type":["null","number"]}`, `{"input":null}`, `null`, `{"result":null}`, `{"result":"a"}`},
		{tree, `{"input":[1,[2]]}`, `[1,[2]]`, `{"result":[1,[2]]}`, `{"result":[["a"]]}`},
		{`{"oneOf":[{"type":"object"},{"type":"array"}]}`, `{}`, `{}`, `{}`, `1`},
	} {
		h := newHost(t, host.Options{})
		add(t, h, spec.Tool{Name: "echo", Input: raw(test.schema), Output: raw(test.schema)}, echo)
		c := routes[1].connect(t, newServer(t, h, Options{}), nil)
		tool, result := c.tools()[0], c.result("echo", test.arguments)
		equal(t, textOf(result), test.text)
		equal(t, marshal(result.StructuredContent), test.structured)
		input := tool.InputSchema.(map[string]any)
		if input["type"] != "object" || strings.Contains(marshal(input["properties"]), `"a":true`) || !fits(t, input, strings.Replace(test.arguments, "soon", "2020-01-01", 1)) {
			t.Errorf("%s: the input schema is %s", test.schema, marshal(input))
		}
		if !fits(t, tool.OutputSchema, test.structured) || fits(t, tool.OutputSchema, test.unfit) {
			t.Errorf("%s: the output schema is %s", test.schema, marshal(tool.OutputSchema))
		}
	}
}

func TestFailuresAreResults(t *testing.T) {
	h := newHost(t, host.Options{OnEvent: func(_ context.Context, e host.Event) {
		if e.Tool == "observed" && e.Type == host.EventPlanned {
			panic("in an observer")
		}
	}})
	add(t, h, spec.Tool{Name: "get_order", Input: raw(`{"required":["id"],"properties":{"id":{"type":"integer"}}}`)}, echo)
	add(t, h, spec.Tool{Name: "sum", Input: raw(`{"type":"array"}`)}, echo)
	add(t, h, spec.Tool{Name: "panics"}, func(context.Context, raw) (raw, error) { panic("in a tool") })
	add(t, h, spec.Tool{Name: "observed"}, echo)
	overEachRoute(t, func(t *testing.T, r route) {
		c := r.connect(t, newServer(t, h, Options{}), nil)
		contains(t, c.call("get_order", `{"id":"x"}`), "ERROR", "schema_validation_failed", "id")
		contains(t, c.call("get_order", `null`), "ERROR", "id is required")
		contains(t, c.call("get_order", `{"id":1,"id":2}`), "ERROR", "invalid_arguments")
		contains(t, c.call("order", `{}`), "ERROR", "unknown_tool", "get_order")
		contains(t, c.call("changed", `{}`), "ERROR", "unknown_tool")
		contains(t, c.call("run_script", `{"source":"1"}`), "ERROR", "unknown_tool")
		contains(t, c.call("sum", `{"numbers":[1]}`), "ERROR", `{\"input\"`)
		contains(t, c.call("panics", `{}`), "ERROR", "execution_failed", "in a tool")
		contains(t, c.call("observed", `{}`), "ERROR", "execution_failed", "in an observer")
		equal(t, c.call("get_order", `{"id":"7"}`), `{"id":7}`)
	})
}

func TestAPanicInListingFailsOneRequest(t *testing.T) {
	h := newHost(t, host.Options{})
	s := newServer(t, h, Options{Session: host.SessionOptions{Visibility: func(*spec.Tool) spec.Visibility { panic("in Visibility") }}})
	c := routes[0].connect(t, s, nil)
	add(t, h, spec.Tool{Name: "a"}, echo)
	_, err := c.ListTools(t.Context(), nil)
	contains(t, fmt.Sprint(err), "in Visibility")
	h.Remove("a")
	equal(t, c.names(), "")
}

func TestNamesSuitEveryProvider(t *testing.T) {
	h := newHost(t, host.Options{})
	names := []string{"crm.find", "crm_find", strings.Repeat("n", 90), strings.Repeat("n", 91), "search_tools"}
	for _, name := range names {
		add(t, h, spec.Tool{Name: name, Description: name}, func(context.Context, raw) (raw, error) { return raw(marshal(name)), nil })
	}
	c := routes[2].connect(t, newServer(t, h, Options{}), nil)
	equal(t, len(c.tools()), len(names))
	equal(t, c.names(), routes[1].connect(t, newServer(t, h, Options{}), nil).names())
	for _, tool := range c.tools() {
		equal(t, portable.MatchString(tool.Name), true)
		equal(t, c.call(tool.Name, `{}`), tool.Description)
	}
	for _, name := range []string{"crm_find", "run script"} {
		if _, err := NewServer(h, Options{ScriptTool: name}); err == nil {
			t.Errorf("the script tool took the name %q", name)
		}
	}
}

func TestChunksAndProgressComeInOrder(t *testing.T) {
	overEachRoute(t, func(t *testing.T, r route) {
		h := newHost(t, host.Options{})
		updates, proceed := make(chan *sdk.ProgressNotificationParams, 10), make(chan struct{})
		add(t, h, spec.Tool{Name: "stream", Streaming: true}, func(ctx context.Context, _ raw) (raw, error) {
			_, _, _ = host.Emit(ctx, "first"), host.Report(ctx, 50), host.Report(ctx, map[string]any{"percent": 20, "message": "back"})
			err := host.Emit(ctx, raw(`{"id":9007199254740993}`))
			<-proceed
			return raw(`"done"`), err
		})
		c := r.connect(t, newServer(t, h, Options{}), &sdk.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, req *sdk.ProgressNotificationClientRequest) { updates <- req.Params },
		})
		result := make(chan string)
		go func() {
			result <- textOf(must(c.CallTool(t.Context(), &sdk.CallToolParams{Name: "stream", Meta: sdk.Meta{"progressToken": 7}})))
		}()
		last := 0.0
		for _, want := range []string{"1/0 first first", "50/100  <nil>", "50/100 back <nil>", `50/100 {"id":9007199254740993} map[`} {
			u := receive(t, updates)
			contains(t, fmt.Sprintf("%.0f/%v %s %v", u.Progress, u.Total, u.Message, u.Meta[chunkKey]), want)
			equal(t, u.Progress > last, true)
			last = u.Progress
		}
		close(proceed)
		equal(t, receive(t, result), "done")
		equal(t, c.call("stream", `{}`), "done") // without a token
		equal(t, len(updates), 0)
	})
}

// addBlocker adds a tool that runs one call at a time, until that is canceled.
func addBlocker(t *testing.T, h *host.Host) *log {
	var started log
	add(t, h, spec.Tool{Name: "block", RateLimit: spec.RateLimit{Concurrency: 1}}, func(ctx context.Context, input raw) (raw, error) {
		started.add("%s", input)
		<-ctx.Done()
		return nil, ctx.Err()
	})
	return &started
}

// testAborting aborts a queued call and then a running one, which begin starts.
func testAborting(t *testing.T, h *host.Host, started *log, begin func(ctx context.Context, arguments string)) {
	load := func(want host.Stats) { t.Helper(); eventually(t, func() bool { return h.Stats() == want }) }
	running, abortRunning := context.WithCancel(t.Context())
	queued, abortQueued := context.WithCancel(t.Context())
	go begin(running, `{"n":1}`)
	eventually(t, func() bool { return started.String() != "" })
	go begin(queued, `{"n":2}`)
	load(host.Stats{Running: 1, Waiting: 1})
	abortQueued()
	load(host.Stats{Running: 1})
	abortRunning()
	load(host.Stats{})
	equal(t, started.String(), `{"n":1}`)
}

func TestAbortedCallsStop(t *testing.T) {
	overEachRoute(t, func(t *testing.T, r route) {
		h := newHost(t, host.Options{})
		started, c := addBlocker(t, h), r.connect(t, newServer(t, h, Options{}), nil)
		testAborting(t, h, started, func(ctx context.Context, arguments string) {
			_, _ = c.CallTool(ctx, &sdk.CallToolParams{Name: "block", Arguments: raw(arguments)})
		})
	})
}

func TestEachClientFindsItsOwnTools(t *testing.T) {
	overEachRoute(t, func(t *testing.T, r route) {
		h := newHost(t, host.Options{})
		add(t, h, spec.Tool{Name: "plain"}, echo)
		add(t, h, spec.Tool{Name: "forecast", Description: "Gives the weather.", Interface: spec.Interface{Visibility: spec.Deferred}}, echo)
		add(t, h, spec.Tool{Name: "hidden", Interface: spec.Interface{Visibility: spec.Internal}}, echo)
		s, changed := newServer(t, h, Options{}), make(chan struct{}, 100)
		c := r.connect(t, s, &sdk.ClientOptions{ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { changed <- struct{}{} }})
		other := r.connect(t, s, nil)

		equal(t, c.names(), "plain search_tools")
		contains(t, c.tools()[1].Description, "Not yet loaded: forecast")
		contains(t, c.call("forecast", `{}`), "ERROR", "schema_not_loaded")
		contains(t, c.call("hidden", `{}`), "ERROR", "unknown_tool")
		contains(t, c.call("search_tools", `{"query":"weather"}`), `"forecast"`)
		receive(t, changed)
		equal(t, c.names(), "forecast plain")
		equal(t, c.call("forecast", `{}`), `{}`)
		equal(t, other.names(), "plain search_tools")
		contains(t, other.call("forecast", `{}`), "schema_not_loaded")

		h.Remove("plain")
		receive(t, changed)
		equal(t, c.names(), "forecast")
		equal(t, must(c.ListTools(t.Context(), nil)).CacheScope, "private")
	})
}

func TestLargeResultsBecomeResources(t *testing.T) {
	h := newHost(t, host.Options{Limits: host.Limits{MaxInlineChars: 200}})
	add(t, h, spec.Tool{Name: "echo", Output: raw(`{"type":"object","required":["text"]}`)}, echo)
	large := `{"id":9007199254740993,"text":"` + strings.Repeat("é", 1000) + `"}`
	overEachRoute(t, func(t *testing.T, r route) {
		c := r.connect(t, newServer(t, h, Options{}), nil)
		result := c.result("echo", large)
		contains(t, textOf(result), `"truncated":true`, "read_result")
		equal(t, fits(t, c.tools()[0].OutputSchema, marshal(result.StructuredContent)), true)
		link := result.Content[2].(*sdk.ResourceLink)
		equal(t, must(c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: link.URI})).Contents[0].Text, large)
		equal(t, c.names(), "echo read_result")
		contains(t, c.call("read_result", `{"ref":"`+link.Name+`","offset":1030}`), `"text":"é\"}"`)

		stranger := r.connect(t, newServer(t, h, Options{Session: host.SessionOptions{Tenant: "other"}}), nil)
		if _, err := stranger.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: link.URI}); err == nil {
			t.Error("another tenant read the result")
		}
	})
	old := route{"stdio", "2024-11-05"}.connect(t, newServer(t, h, Options{}), nil)
	equal(t, len(old.result("echo", large).Content), 2) // it knows no links
}

func TestScriptsReachOnlyWhatTheModelCan(t *testing.T) {
	h := newHost(t, host.Options{})
	for _, tool := range []spec.Tool{{Name: "echo"}, {Name: "denied"}, {Name: "risky", Safety: spec.Destructive},
		{Name: "hidden", Interface: spec.Interface{Visibility: spec.Internal}}, {Name: "later", Interface: spec.Interface{Visibility: spec.Deferred}}} {
		add(t, h, tool, echo)
	}
	s := newServer(t, h, Options{ScriptTool: "run_script", Session: host.SessionOptions{Rules: []host.Rule{{Effect: host.Deny, Tool: "denied"}}}})
	c := routes[0].connect(t, s, nil)
	run := func(source string) string { return c.call("run_script", marshal(map[string]string{"source": source})) }
	equal(t, c.names(), "echo risky search_tools run_script")
	equal(t, run("console.log('hi'); return (await tools.echo({id: 9007199254740993n})).id"), "9007199254740993 The script printed:\nhi")
	for _, name := range []string{"denied", "hidden", "later", "run_script"} {
		contains(t, run("await tools."+name+"({})"), "ERROR", name)
	}
	contains(t, run("await tools.risky({})"), "ERROR", "does not support elicitation")
	contains(t, run("1 +* 2"), "ERROR", "SyntaxError", "excerpt")
	contains(t, c.call("run_script", `{"code":"1"}`), "ERROR", "source")
	c.call("search_tools", `{"query":"later"}`)
	equal(t, run("tools.later({})"), "{}")
}

const handshake = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}`

func TestABadLineFailsOnlyItself(t *testing.T) {
	h := newHost(t, host.Options{})
	add(t, h, spec.Tool{Name: "echo"}, echo)
	call := func(id int, arguments string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"echo","arguments":%s}}`, id, arguments)
	}
	in := "\ufeff" + strings.Join([]string{handshake, "", "{", "7", `{"id":1}`, `{"id":{}}`, "[" + call(2, "{}") + "]",
		call(3, `{"a":"`+strings.Repeat("x", 200_000)+`"}`), call(4, strings.Repeat("[", 2000)+strings.Repeat("]", 2000)), call(5, `{"a":1}`)}, "\r\n")
	var out wireLog
	check(t, newServer(t, h, Options{MaxMessage: 100_000}).Serve(t.Context(), strings.NewReader(in), &out))
	var got []string
	for _, line := range out.lines {
		var answer struct {
			ID    raw
			Error struct{ Code int }
		}
		check(t, json.Unmarshal(bytes.TrimSpace([]byte(line)), &answer))
		got = append(got, fmt.Sprintf("%s:%d", answer.ID, answer.Error.Code))
	}
	equal(t, len(got), 9)
	contains(t, strings.Join(got, " "), "0:0", "null:-32700", "1:-32600", "null:-32600", "3:-32600", "4:-32600", "5:0")
	equal(t, strings.Contains(strings.Join(got, " "), "{}"), false) // which cannot be an id
}

func TestTheEndOfInputCancelsCalls(t *testing.T) {
	h := newHost(t, host.Options{})
	started := addBlocker(t, h)
	in := handshake + "\n" + `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"block"}}`
	check(t, newServer(t, h, Options{}).Serve(t.Context(), strings.NewReader(in), new(wireLog)))
	eventually(t, func() bool { return h.Stats() == host.Stats{} })
	equal(t, started.String(), "{}")
}
