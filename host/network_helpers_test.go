package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
)

// apiKey has characters that every encoding changes.
const apiKey = "k3y/with+odd=chars&more"

// A site is a loopback server, and a Host that can reach nothing else.
type site struct {
	*fixture
	*mock
}

// A mock is a loopback server that keeps what it was sent.
type mock struct {
	*httptest.Server
	connections atomic.Int32

	mu   sync.Mutex
	seen []received
}

type received struct {
	*http.Request
	body string
}

func newMock(t testing.TB, handler http.HandlerFunc, start func(*httptest.Server)) *mock {
	m := &mock{}
	m.Server = httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		m.mu.Lock()
		m.seen = append(m.seen, received{r, string(body)})
		m.mu.Unlock()
		if r.Body = io.NopCloser(strings.NewReader(string(body))); handler != nil {
			handler(w, r)
		}
	}))
	m.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			m.connections.Add(1)
		}
	}
	start(m.Server)
	t.Cleanup(m.Close)
	return m
}

// take gives the requests since it was last called.
func (m *mock) take() []received {
	m.mu.Lock()
	defer m.mu.Unlock()
	seen := m.seen
	m.seen = nil
	return seen
}

// onLoopback lets a Host reach the tests' servers. It can resolve no name.
func onLoopback(opts Options) Options {
	opts.AllowNet = []string{"127.0.0.1", "::1"}
	opts.Network.Resolve = func(context.Context, string, string) ([]netip.Addr, error) {
		return nil, errors.New("tests resolve no names")
	}
	opts.Approve = func(context.Context, Approval) (bool, error) { return true, nil }
	if opts.Secrets == nil {
		opts.Secrets = func(context.Context, SecretRequest) (string, error) { return apiKey, nil }
	}
	return opts
}

// newSite also checks that the test leaves no goroutine behind.
func newSite(t *testing.T, opts Options, handler http.HandlerFunc) site {
	before := goleak.IgnoreCurrent()
	t.Cleanup(func() { goleak.VerifyNone(t, before) })
	m := newMock(t, handler, (*httptest.Server).Start)
	return site{newFixture(t, onLoopback(opts)), m}
}

// tool adds an HTTP tool. Its url follows the server's, and the rest is YAML for spec.http and for spec.
func (s site) tool(name, method, url, inHTTP, inSpec string) {
	s.t.Helper()
	for _, field := range []string{"input", "output"} {
		if !strings.Contains(inSpec, field+":") {
			inSpec = field + ": {}, " + inSpec
		}
	}
	s.must(s.Add(s.t.Context(), s.parse(fmt.Sprintf(`
specification: anguscopilot-tool/1.0.0
info: {name: %s}
spec: {implementation: http, http: {method: %s, url: %q, %s}, %s}`, name, method, s.URL+url, inHTTP, inSpec))...))
}

// sends makes a call, which must succeed after exactly one request.
func (s site) sends(tool, input string) received {
	s.t.Helper()
	result, seen := s.call(tool, input), s.take()
	if result.Err != nil || len(seen) != 1 {
		s.t.Fatalf("%s with %s gave %s after %d requests", tool, input, result.Text(), len(seen))
	}
	return seen[0]
}

func (s site) wantRequests(want int) {
	s.t.Helper()
	wantEqual(s.t, len(s.take()), want)
}

func wantEqual[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func reply(w http.ResponseWriter, status int, contentType, body string) {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

func flush(w http.ResponseWriter, text string) {
	_, _ = io.WriteString(w, text)
	_ = http.NewResponseController(w).Flush()
}
