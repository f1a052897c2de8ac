package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for address, want := range map[string]string{
		":80": "127.0.0.1:80", "80": "127.0.0.1:80", "LocalHost:80": "127.0.0.1:80", "[::1]:80": "[::1]:80", "127.0.0.2:80": "127.0.0.2:80",
		"0.0.0.0:80": "", "[::]:80": "", "192.0.2.1:80": "", "example.com:80": "", "localhost.example.com:80": "", "0:80": "",
	} {
		got, err := listenAddress(address, false)
		equal(t, got, want)
		equal(t, errors.Is(err, ErrNeedsToken), want == "")
		if want == "" {
			equal(t, must(listenAddress(address, true)), address)
		}
	}
}

func post(ctx context.Context, url string, body io.Reader, headers ...string) *http.Request {
	r := must(http.NewRequestWithContext(ctx, http.MethodPost, url, body))
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("Accept", "application/json, text/event-stream")
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func TestRequestsAreChecked(t *testing.T) {
	h := newHost(t, host.Options{})
	const here, elsewhere = "127.0.0.1:9", "192.0.2.1:9"
	for _, test := range []struct {
		token, from, host, origin, authorization string
		want                                     int
	}{
		{"", here, "localhost:80", "", "", 200},
		{"", "[::1]:9", "[::1]:80", "http://[::1]:80", "", 200},
		{"", here, "localhost:80", "https://app.example", "", 200},
		{"", here, "localhost:80", "http://localhost:81", "", 403},
		{"", here, "localhost:80", "https://other.example", "", 403},
		{"", here, "localhost:80", "null", "", 403},
		{"", here, "other.example:80", "http://other.example:80", "", 403},
		{"", elsewhere, "localhost:80", "", "", 403},
		{"secret", elsewhere, "tools.example", "", "bearer secret", 200},
		{"secret", elsewhere, "tools.example", "https://other.example", "Bearer secret", 403},
		{"secret", here, "localhost", "", "", 401},
		{"secret", here, "localhost", "", "Bearer secre", 401},
		{"secret", here, "localhost", "", "Basic secret", 401},
	} {
		r := post(t.Context(), "/", strings.NewReader(handshake), "Origin", test.origin, "Authorization", test.authorization)
		r.RemoteAddr, r.Host = test.from, test.host
		w := httptest.NewRecorder() // nothing is sent anywhere
		newServer(t, h, Options{Token: test.token, Origins: []string{"https://app.example"}}).ServeHTTP(w, r)
		if w.Code != test.want {
			t.Errorf("%+v: got %d %s", test, w.Code, w.Body)
		}
	}
}

func TestPagesOfAListedOriginCanCall(t *testing.T) {
	s := newServer(t, newHost(t, host.Options{}), Options{Token: "secret", Origins: []string{"https://app.example"}})
	answer := func(method string, headers ...string) string {
		r, w := post(t.Context(), "/", strings.NewReader(handshake), headers...), httptest.NewRecorder()
		r.Method = method
		s.ServeHTTP(w, r)
		return fmt.Sprint(w.Code, " ", w.Header().Get("Access-Control-Allow-Origin"), " ",
			w.Header().Get("Access-Control-Allow-Headers"), " ", w.Header().Get("Access-Control-Expose-Headers"))
	}
	const asks = "Access-Control-Request-Headers"
	contains(t, answer(http.MethodOptions, "Origin", "https://app.example", asks, "authorization"), "204 https://app.example authorization")
	contains(t, answer(http.MethodPost, "Origin", "https://app.example", "Authorization", "Bearer secret"), "200 https://app.example", sessionHeader)
	contains(t, answer(http.MethodPost, "Origin", "https://app.example"), "401")
	equal(t, answer(http.MethodOptions, "Origin", "https://other.example", asks, "authorization"), "403   ")
}

// send gives the status of a request, and the session that its answer names.
func send(r *http.Request) (status int, session string) {
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode, response.Header.Get(sessionHeader)
}

func TestBodiesAreBounded(t *testing.T) {
	url := listen(t, newServer(t, newHost(t, host.Options{}), Options{MaxMessage: 1000}))
	large := handshake + strings.Repeat(" ", 1000)
	for _, version := range []string{"", statelessVersion} {
		for _, body := range []io.Reader{strings.NewReader(large), io.MultiReader(strings.NewReader(large))} { // with a length, and without
			status, _ := send(post(t.Context(), url, body, versionHeader, version))
			equal(t, status, http.StatusRequestEntityTooLarge)
		}
	}
}

const statelessMeta = `,"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}`

const blockingCall = `{"jsonrpc":"2.0","id":%q,"method":"tools/call","params":{"name":"block","arguments":%s%s}}`

func TestDroppedRequestsStop(t *testing.T) {
	for _, version := range []string{"2025-11-25", statelessVersion} {
		h := newHost(t, host.Options{})
		started, url := addBlocker(t, h), listen(t, newServer(t, h, Options{}))
		session, meta := "", statelessMeta
		if version < statelessVersion {
			_, session = send(post(t.Context(), url, strings.NewReader(handshake)))
			meta = ""
		}
		testAborting(t, h, started, func(ctx context.Context, arguments string) {
			body := strings.NewReader(fmt.Sprintf(blockingCall, arguments, arguments, meta))
			send(post(ctx, url, body, versionHeader, version, sessionHeader, session, methodHeader, "tools/call", "Mcp-Name", "block"))
		})
	}
}

func TestAHeaderCannotSupplyArguments(t *testing.T) {
	h := newHost(t, host.Options{})
	var ran log
	add(t, h, spec.Tool{Name: "block"}, ran.echo)
	body := strings.NewReader(fmt.Sprintf(blockingCall, "a", `{"n":1}`, statelessMeta))
	send(post(t.Context(), listen(t, newServer(t, h, Options{})), body,
		versionHeader, statelessVersion, methodHeader, "tools/call", "Mcp-Name", "block", argumentsHeader, `{"n":2}`))
	equal(t, ran.String(), `{"n":1}`)
}

func (t *sessionTable) count() (sessions, open int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, session := range t.byKey {
		open += session.open
	}
	return len(t.byKey), open
}

func TestSessionsAreBounded(t *testing.T) {
	h := newHost(t, host.Options{})
	addBlocker(t, h)
	s := newServer(t, h, Options{MaxSessions: 2})
	url := listen(t, s)
	request := func(body, session string) (int, string) {
		return send(post(t.Context(), url, strings.NewReader(body), sessionHeader, session))
	}
	status := func(body, session string) int { status, _ := request(body, session); return status }
	begin := func() string {
		_, session := request(handshake, "")
		eventually(t, func() bool { _, open := s.sessions.count(); return open == 0 })
		return session
	}
	const ping = `{"jsonrpc":"2.0","id":1,"method":"ping"}`

	status("nonsense", "")
	eventually(t, func() bool { sessions, _ := s.sessions.count(); return sessions == 0 })
	first, second, third := begin(), begin(), begin()
	equal(t, status(ping, first), http.StatusNotFound) // it made room
	equal(t, status(ping, second), http.StatusOK)

	for _, session := range []string{second, third} {
		go status(fmt.Sprintf(blockingCall, "a", "{}", ""), session)
	}
	eventually(t, func() bool { return h.Stats() == host.Stats{Running: 1, Waiting: 1} })
	equal(t, status(handshake, ""), http.StatusServiceUnavailable)
	for _, session := range []string{second, third} {
		end := post(t.Context(), url, nil, sessionHeader, session)
		end.Method = http.MethodDelete
		got, _ := send(end)
		equal(t, got, http.StatusNoContent)
	}
	eventually(t, func() bool { return h.Stats() == host.Stats{} })
	equal(t, status(ping, second), http.StatusNotFound)
	equal(t, status(handshake, ""), http.StatusOK)
}
