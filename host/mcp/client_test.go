package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

var allowAll = host.Options{Rules: []host.Rule{{Effect: host.Allow}}}

func connect(t *testing.T, h *host.Host, transport sdk.Transport, opts ClientOptions) *Client {
	c := must(Connect(t.Context(), h, transport, opts))
	t.Cleanup(func() { c.Close() })
	return c
}

func callText(t *testing.T, h *host.Host, name, input string) string {
	result, _ := h.Call(t.Context(), host.Request{Tool: name, Input: raw(input)})
	return result.Text()
}

func toolNames(h *host.Host) string {
	var names []string
	for _, tool := range h.Tools() {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

// A foreign server is one of the SDK's own, with a page for each tool.
type foreign struct{ *sdk.Server }

func newForeign() foreign {
	return foreign{sdk.NewServer(&sdk.Implementation{Name: "foreign"}, &sdk.ServerOptions{
		PageSize: 1, SetCacheable: func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { c.TTLMs = 60_000 }})}
}

func (f foreign) add(tool sdk.Tool, result *sdk.CallToolResult, err error) {
	if tool.InputSchema == nil {
		tool.InputSchema = raw(`{"type":"object"}`)
	}
	f.AddTool(&tool, func(context.Context, *sdk.CallToolRequest) (*sdk.CallToolResult, error) { return result, err })
}

func (f foreign) pipe(t *testing.T) sdk.Transport {
	near, far := sdk.NewInMemoryTransports()
	must(f.Connect(t.Context(), far, nil))
	return near
}

func saying(texts ...string) *sdk.CallToolResult {
	result := new(sdk.CallToolResult)
	for _, text := range texts {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
	return result
}

func TestRemoteToolsWorkAsLocalOnes(t *testing.T) {
	for _, r := range []route{routes[0], routes[2]} {
		t.Run(r.transport, func(t *testing.T) {
			far, near := newHost(t, host.Options{}), newHost(t, allowAll)
			add(t, far, spec.Tool{Name: "echo", Streaming: true, Input: raw(`{"properties":{"id":{"const":9007199254740993}}}`)},
				func(ctx context.Context, input raw) (raw, error) {
					err := host.Report(ctx, map[string]any{"percent": 25, "message": "begun"})
					for i := range 2 * backlog {
						err = errors.Join(err, host.Emit(ctx, 9007199254740993+i))
					}
					return input, err
				})
			add(t, far, spec.Tool{Name: "erase", Safety: spec.Destructive}, echo)
			started := addBlocker(t, far)
			c := connect(t, near, r.to(t, newServer(t, far, Options{})), ClientOptions{Elicit: user(new(log)).ElicitationHandler})

			var progress log
			chunks := 0
			result := must(near.Call(t.Context(), host.Request{Tool: "echo", Input: raw(`{"id":9007199254740993}`),
				OnProgress: func(p host.Progress) { progress.add("%v %s", *p.Percent, p.Message) },
				OnChunk: func(chunk raw) error {
					equal(t, string(chunk), fmt.Sprint(9007199254740993+chunks))
					chunks++
					return nil
				}}))
			equal(t, string(result.Output), `{"id":9007199254740993}`)
			equal(t, progress.String(), "25 begun")
			equal(t, chunks, 2*backlog)
			equal(t, callText(t, near, "erase", `{"a":1}`), `{"a":1}`)
			contains(t, callText(t, near, "erase", `{"decline":1}`), `"class":"approval_rejected"`)
			testAborting(t, far, started, func(ctx context.Context, arguments string) {
				_, _ = near.Call(ctx, host.Request{Tool: "block", Input: raw(arguments)})
			})

			far.Remove("erase")
			add(t, far, spec.Tool{Name: "new"}, echo)
			eventually(t, func() bool { return toolNames(near) == "block echo new" })

			abandoned := make(chan string)
			go func() { abandoned <- callText(t, near, "block", `{}`) }()
			eventually(t, func() bool { return far.Stats().Running == 1 })
			check(t, c.Close())
			contains(t, receive(t, abandoned), "dependency_unavailable")
			equal(t, toolNames(near), "")
		})
	}
}

func TestRemoteResultsAndFailures(t *testing.T) {
	f, failure := newForeign(), saying("no such city")
	failure.IsError = true
	f.add(sdk.Tool{Name: "text"}, saying("a", "b"), nil)
	f.add(sdk.Tool{Name: "nothing"}, saying(), nil)
	f.add(sdk.Tool{Name: "image"}, &sdk.CallToolResult{Content: []sdk.Content{&sdk.ImageContent{MIMEType: "image/png", Data: []byte("a")}}}, nil)
	f.add(sdk.Tool{Name: "array"}, &sdk.CallToolResult{StructuredContent: raw(`[9007199254740993,1.10]`)}, nil)
	f.add(sdk.Tool{Name: "unfit", OutputSchema: raw(`{"required":["a"]}`)}, &sdk.CallToolResult{StructuredContent: raw(`{}`)}, nil)
	f.add(sdk.Tool{Name: "fails"}, failure, nil)
	f.add(sdk.Tool{Name: "refuses"}, nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "city is needed"})
	f.add(sdk.Tool{Name: "breaks"}, nil, errors.New("the disk is full"))
	var versions log
	for _, stateless := range []bool{true, false} {
		handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return f.Server }, &sdk.StreamableHTTPOptions{Stateless: stateless})
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			versions.add("%s", r.Header.Get(versionHeader))
			handler.ServeHTTP(w, r)
		}))
		h := newHost(t, allowAll)
		c := connect(t, h, &sdk.StreamableClientTransport{Endpoint: web.URL + "?key=private"}, ClientOptions{})
		check(t, c.Refresh(t.Context()))
		for name, want := range map[string]string{
			"text": `"a\nb"`, "nothing": `null`, "image": `[{"type":"image","mimeType":"image/png","data":"YQ=="}]`, "array": `[9007199254740993,1.10]`,
			"unfit":   `"execution_failed","message":"the output does not fit`,
			"fails":   `"execution_failed","message":"no such city"`,
			"refuses": `"invalid_arguments","message":"city is needed"`,
			"breaks":  `"execution_failed","message":"the tool's MCP server answered with error 0: the disk is full"`,
		} {
			contains(t, callText(t, h, name, `{}`), want)
		}
		web.Listener.Close()
		web.CloseClientConnections()
		lost := callText(t, h, "text", `{}`)
		contains(t, lost, "dependency_unavailable")
		equal(t, strings.Contains(lost, "private"), false)
	}
	contains(t, versions.String(), "2025-11-25 | 2025-11-25")
}

func TestArgumentsAreMirroredInHeaders(t *testing.T) {
	f, h := newForeign(), newHost(t, allowAll)
	f.add(sdk.Tool{Name: "query", InputSchema: raw(`{"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}`)}, saying("ran"), nil)
	web := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return f.Server }, &sdk.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(web.Close)
	connect(t, h, &sdk.StreamableClientTransport{Endpoint: web.URL}, ClientOptions{})
	equal(t, callText(t, h, "query", `{"region":"eu"}`), `"ran"`) // the server refuses a call without the header
}

func TestDefaultsAreTheServersToApply(t *testing.T) {
	f, h := newForeign(), newHost(t, allowAll)
	schema := raw(`{"type":"object","properties":{
		"owner":{"type":["string","null"],"default":null},"labels":{"type":"array","default":[]},"unfit":{"type":"integer","default":"none"}}}`)
	f.AddTool(&sdk.Tool{Name: "update", InputSchema: schema}, func(_ context.Context, req *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return &sdk.CallToolResult{StructuredContent: req.Params.Arguments}, nil
	})
	check(t, connect(t, h, f.pipe(t), ClientOptions{}).Skipped())
	for _, input := range []string{`{}`, `{"owner":null}`, `{"labels":["a"]}`} {
		equal(t, callText(t, h, "update", input), input)
	}
}

func TestHintsAreNotTrusted(t *testing.T) {
	f := newForeign()
	f.add(sdk.Tool{Name: "read", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}, saying("ran"), nil)
	f.add(sdk.Tool{Name: "append", Annotations: &sdk.ToolAnnotations{DestructiveHint: new(false)}}, saying("ran"), nil)
	f.add(sdk.Tool{Name: "silent"}, saying("ran"), nil)
	h := newHost(t, host.Options{})
	connect(t, h, f.pipe(t), ClientOptions{})
	connect(t, h, f.pipe(t), ClientOptions{Prefix: "trusted_", TrustHints: true})
	for _, tool := range h.Tools() {
		runs := tool.Name == "trusted_read" || tool.Name == "trusted_append"
		contains(t, callText(t, h, tool.Name, `{}`), map[bool]string{true: "ran", false: "permission_denied"}[runs])
		equal(t, tool.Trait(spec.IsReadOnly) == spec.True, tool.Name == "trusted_read")
	}
	equal(t, len(h.Tools()), 6)
}

func TestAServerCannotDisplaceTools(t *testing.T) {
	f, h := newForeign(), newHost(t, allowAll)
	add(t, h, spec.Tool{Name: "local", Interface: spec.Interface{Aliases: []string{"alias"}}}, echo)
	for _, name := range []string{"local", "alias", "fine", "unwanted"} {
		f.add(sdk.Tool{Name: name}, saying("remote"), nil)
	}
	f.add(sdk.Tool{Name: "broken", InputSchema: raw(`{"type":"object","$ref":"#/nowhere"}`)}, saying(), nil)
	c := connect(t, h, f.pipe(t), ClientOptions{Adjust: func(tool *spec.Tool) bool { return tool.Name != "unwanted" }})
	equal(t, toolNames(h), "fine local")
	contains(t, fmt.Sprint(c.Skipped()), `"local": the name is taken`, `"alias"`, `"broken"`)
	check(t, c.Close())
	equal(t, callText(t, h, "alias", `{}`), `{}`)
}

func TestAServerCannotHangItsClient(t *testing.T) {
	far, near := newHost(t, host.Options{}), newHost(t, allowAll)
	addBlocker(t, far)
	c := connect(t, near, routes[0].to(t, newServer(t, far, Options{})), ClientOptions{})
	c.opts.Timeout = 10 * time.Millisecond // only now, so that connecting has time enough
	contains(t, callText(t, near, "block", `{}`), `"timeout"`, "may have run")
	eventually(t, func() bool { return far.Stats().Running == 0 })

	f := newForeign()
	f.AddReceivingMiddleware(func(next sdk.MethodHandler) sdk.MethodHandler {
		return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
			if method == "tools/list" {
				return &sdk.ListToolsResult{NextCursor: "again"}, nil
			}
			return next(ctx, method, req)
		}
	})
	_, err := Connect(t.Context(), near, f.pipe(t), ClientOptions{})
	contains(t, fmt.Sprint(err), "circle")
}
