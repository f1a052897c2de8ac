package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// compiled lets the tests' Hosts share the sandbox's machine code.
var compiled string

func TestMain(m *testing.M) {
	compiled = must(os.MkdirTemp("", "toolcrib"))
	defer os.RemoveAll(compiled)
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("got %.2000s\nwant it to hold %s", got, part)
		}
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func receive[T any](t testing.TB, from <-chan T) T {
	t.Helper()
	select {
	case value := <-from:
		return value
	case <-time.After(30 * time.Second):
		t.Fatal("nothing came")
		panic("unreachable")
	}
}

func eventually(t testing.TB, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came to hold")
		}
	}
}

func newHost(t testing.TB, opts host.Options) *host.Host {
	opts.Sandbox = sandbox.Options{CacheDir: compiled}
	h := must(host.New(t.Context(), opts))
	t.Cleanup(func() { _ = h.Close(t.Context()) })
	return h
}

type raw = json.RawMessage

func add(t testing.TB, h *host.Host, tool spec.Tool, fn func(context.Context, raw) (raw, error)) {
	t.Helper()
	if tool.Input == nil {
		tool.Input = raw(`{"type":"object"}`)
	}
	check(t, host.AddFunc(t.Context(), h, tool, fn))
}

func echo(_ context.Context, input raw) (raw, error) { return input, nil }

// A log collects what goroutines tell it.
type log struct {
	mu    sync.Mutex
	lines []string
}

func (l *log) add(format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, fmt.Sprintf(format, args...))
}

func (l *log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Join(l.lines, " | ")
}

func (l *log) echo(_ context.Context, input raw) (raw, error) {
	l.add("%s", input)
	return input, nil
}

// A route is a way from a client to a server.
type route struct{ transport, version string }

var routes = []route{{"stdio", statelessVersion}, {"stdio", "2025-06-18"}, {"http", statelessVersion}, {"http", "2025-11-25"}}

func overEachRoute(t *testing.T, test func(*testing.T, route)) {
	for _, r := range routes {
		t.Run(r.transport+" "+r.version, func(t *testing.T) { test(t, r) })
	}
}

func newServer(t testing.TB, h *host.Host, opts Options) *Server {
	s := must(NewServer(h, opts))
	t.Cleanup(s.Close)
	return s
}

func listen(t testing.TB, s *Server) string {
	web := httptest.NewServer(s)
	t.Cleanup(func() {
		s.Close()
		web.CloseClientConnections()
		web.Close()
	})
	return web.URL
}

func (r route) to(t testing.TB, s *Server) sdk.Transport {
	if r.transport == "http" {
		return &sdk.StreamableClientTransport{Endpoint: listen(t, s), MaxRetries: -1}
	}
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go func() { toClient.CloseWithError(s.Serve(t.Context(), requests, toClient)) }()
	return &sdk.IOTransport{Reader: answers, Writer: toServer}
}

// A client is the SDK's.
type client struct {
	*sdk.ClientSession
	t testing.TB
}

func (r route) connect(t testing.TB, s *Server, opts *sdk.ClientOptions) client {
	return r.connectBy(t, r.to(t, s), opts)
}

func (r route) connectBy(t testing.TB, transport sdk.Transport, opts *sdk.ClientOptions) client {
	session := must(sdk.NewClient(&sdk.Implementation{Name: "test"}, opts).Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: r.version}))
	t.Cleanup(func() { session.Close() })
	equal(t, session.InitializeResult().ProtocolVersion, r.version)
	return client{session, t}
}

func (c client) result(name, arguments string) *sdk.CallToolResult {
	return must(c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: name, Arguments: raw(arguments)}))
}

// call gives the text that a model would see.
func (c client) call(name, arguments string) string { return textOf(c.result(name, arguments)) }

func textOf(result *sdk.CallToolResult) string {
	var texts []string
	if result.IsError {
		texts = append(texts, "ERROR")
	}
	for _, block := range result.Content {
		if block, ok := block.(*sdk.TextContent); ok {
			texts = append(texts, block.Text)
		}
	}
	return strings.Join(texts, " ")
}

func (c client) tools() []*sdk.Tool { return must(c.ListTools(c.t.Context(), nil)).Tools }

func (c client) names() string {
	var names []string
	for _, tool := range c.tools() {
		names = append(names, tool.Name)
	}
	return strings.Join(names, " ")
}

func marshal(value any) string { return string(must(json.Marshal(value))) }
