package host

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// wantNoKey looks for the parts of apiKey that encodings leave alone.
func wantNoKey(t testing.TB, text string) {
	t.Helper()
	for _, trace := range []string{"k3y", "odd", base64.StdEncoding.EncodeToString([]byte(apiKey[:6]))} {
		if strings.Contains(text, trace) {
			t.Errorf("the key is in %s", text)
		}
	}
}

func TestCredentialSchemes(t *testing.T) {
	var asked SecretRequest
	s := newSite(t, Options{Secrets: func(_ context.Context, req SecretRequest) (string, error) {
		asked = req
		return map[string]string{"key": apiKey + "\r\n", "login": "ann:" + apiKey, "lines": "a\nb", "binary": "\xff"}[req.Name], nil
	}}, func(w http.ResponseWriter, r *http.Request) {
		dump, _ := httputil.DumpRequest(r, true)
		_, password, _ := r.BasicAuth()
		reply(w, 200, "application/json", string(encode([]any{string(dump), password, r.URL.Query()})))
	})
	escaped := url.QueryEscape(apiKey)
	for i, c := range [][3]string{
		{"/", "credentialRef: key", "/ Bearer " + apiKey},
		{"/", "credentialRef: {name: login, scheme: basic}", "/ Basic " + base64.StdEncoding.EncodeToString([]byte("ann:"+apiKey))},
		{"/", "credentialRef: {name: key, scheme: header}", "/ " + apiKey},
		{"/?a=1", "credentialRef: {name: key, scheme: query, key: k}", "/?a=1&k=" + escaped + " "},
		{"/bot{{credential}}/x", "credentialRef: key", "/bot" + escaped + "/x "},
		{"/", `credentialRef: key, headers: {X-API-Key: "Token {{credential}}"}`, "/ Token " + apiKey},
	} {
		name := fmt.Sprint("t", i)
		s.tool(name, "GET", c[0], c[1], "")
		result := s.check(s.Call(t.Context(), Request{Tool: name, Tenant: "acme"}))
		got := s.take()[0]
		wantEqual(t, got.RequestURI+" "+got.Header.Get("Authorization")+got.Header.Get("X-API-Key"), c[2])
		wantEqual(t, strings.Contains(string(result.Output), "[redacted]"), true)
		wantNoKey(t, result.Text())
	}
	wantEqual(t, asked, SecretRequest{"key", "t5", "acme", "127.0.0.1", s.URL})

	s.tool("empty", "GET", "/", "credentialRef: other", "")
	s.tool("basic", "GET", "/", "credentialRef: {name: key, scheme: basic}", "")
	s.tool("lines", "GET", "/", "credentialRef: lines", "")
	s.tool("binary", "GET", "/", "credentialRef: binary", "")
	s.call("binary", "{}").fails(CredentialMissing, "UTF-8")
	s.call("empty", "{}").fails(CredentialMissing, `"other"`, "empty")
	s.call("basic", "{}").fails(CredentialMissing, "user:password")
	s.call("lines", "{}").fails(CredentialMissing, "line break")
	s.wantRequests(0)
}

func TestASecretIsInNoErrorLogOrEvent(t *testing.T) {
	var record bytes.Buffer
	s := newSite(t, Options{
		Logger:  slog.New(slog.NewTextHandler(&record, &slog.HandlerOptions{Level: slog.LevelDebug})),
		OnEvent: func(_ context.Context, e Event) { record.Write(encode(e)) },
	}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/stall":
			<-r.Context().Done()
		case "/error":
			reply(w, 500, "text/plain", "cannot GET "+r.RequestURI+" with "+r.FormValue("api_key"))
		case "/long-error":
			reply(w, 500, "text/plain", strings.Repeat(".", 2040)+apiKey)
		case "/bad-json":
			reply(w, 200, "application/json", fmt.Sprintf(`{%q: 1, %[1]q: 2}`, apiKey))
		case "/stream":
			reply(w, 200, "text/event-stream", "event: "+apiKey+"\ndata: "+r.RequestURI+"\n\n")
		case "/not-http":
			conn, _, _ := http.NewResponseController(w).Hijack()
			fmt.Fprintf(conn, "%s\r\n\r\n", r.RequestURI)
			conn.Close()
		}
	})
	s.tool("hasty", "GET", "/{path}", "credentialRef: {name: key, scheme: query}, timeout: 100ms", "")
	s.tool("post", "POST", "/{path}", "credentialRef: {name: key, scheme: query}", "streaming: true")
	results := []checked{s.call("hasty", `{"path": "stall"}`).fails(Timeout), s.call("post", `{"path": "error"}`).fails(ExecutionFailed, "api_key=[redacted] with [redacted]")}
	for _, path := range []string{"long-error", "bad-json", "stream", "not-http"} {
		results = append(results, s.call("post", `{"path": "`+path+`"}`))
	}
	for _, result := range results {
		record.Write(encode(result.Result))
		if result.Err != nil {
			fmt.Fprintf(&record, "%+v", result.Err.Cause)
		}
	}
	wantNoKey(t, record.String())
}

func TestASecretFollowsNoRedirectToAnotherOrigin(t *testing.T) {
	other := newMock(t, nil, (*httptest.Server).Start)
	s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, other.URL+r.RequestURI, http.StatusTemporaryRedirect)
	})
	for i, fields := range []string{
		"credentialRef: key", "credentialRef: {name: key, scheme: header}", "credentialRef: {name: key, scheme: query}",
		`credentialRef: key, headers: {X-Auth: "a {{credential}}"}`, `credentialRef: key, queryTemplate: {k: "{{credential}}"}`,
	} {
		s.tool(fmt.Sprint("t", i), "GET", "/?a=1", fields, "")
		s.sends(fmt.Sprint("t", i), "{}")
		got := other.take()[0]
		wantEqual(t, got.RequestURI, "/?a=1")
		wantNoKey(t, fmt.Sprint(got.Header))
	}
	s.tool("path", "GET", "/{{credential}}", "credentialRef: key", "")
	s.tool("body", "POST", "/", `credentialRef: key, bodyTemplate: "k={{credential}}"`, "")
	s.call("path", "{}").fails(PolicyBlocked, "another origin")
	s.call("body", "{}").fails(PolicyBlocked, "another origin")
	wantEqual(t, len(other.take()), 0)
}

func TestBindSecrets(t *testing.T) {
	resolve, err := BindSecrets(
		Secret{"key", "a", []string{"api.example", "*.cdn.example:8443", "http://plain.example", "localhost"}},
		Secret{"key", "b", []string{"other.example"}},
	)
	if err != nil {
		t.Fatal(err)
	}
	for origin, want := range map[string]string{
		"https://api.example:443": "a", "https://x.cdn.example:8443": "a", "http://plain.example:80": "a", "http://localhost:81": "a",
		"https://other.example:443": "b", "http://api.example:80": "", "https://x.cdn.example:443": "", "https://api.example.evil.example:443": "",
	} {
		if got, err := resolve(t.Context(), SecretRequest{Name: "key", Origin: origin}); got != want || (err == nil) != (want != "") {
			t.Errorf("%s was given %q and %v, want %q", origin, got, err, want)
		}
	}
	_, err = resolve(t.Context(), SecretRequest{Name: "else", Origin: "https://api.example:443"})
	wantError(t, err, "no such secret")
	_, err = BindSecrets(Secret{Name: "key", Value: "a"})
	wantError(t, err, "needs the hosts")
}

type userKey struct{}

func TestCallersWithOtherSecretsShareNoResult(t *testing.T) {
	arrived, release := make(chan struct{}, 100), make(chan struct{})
	s := newSite(t, Options{Secrets: func(ctx context.Context, _ SecretRequest) (string, error) {
		if user, _ := ctx.Value(userKey{}).(string); user != "" {
			return "token-of-" + user, nil
		}
		return "", errors.New("signed out")
	}}, func(w http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		<-release
		flush(w, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer token-of-"))
	})
	cached := spec.Cache{Enabled: true}
	s.tool("http", "GET", "/", "credentialRef: key", "cache: {enabled: true}")
	s.tool("inner", "GET", "/", "credentialRef: key", "")
	s.script(spec.Tool{Name: "nested", Cache: cached, Permissions: spec.Permissions{Tools: []string{"inner"}}},
		func(ctx context.Context, call plugins.Call) (raw, error) { return call.CallTool(ctx, "inner", nil) })
	s.script(spec.Tool{Name: "fetch", Cache: cached, Permissions: spec.Permissions{Net: []string{"*"}, Credentials: map[string]spec.Credential{"*": {Name: "key"}}}},
		func(ctx context.Context, call plugins.Call) (raw, error) {
			resp, err := call.Fetch(ctx, plugins.Request{URL: s.URL})
			return encode(string(resp.Body)), err
		})
	as := func(user, tool, input string) checked {
		return s.check(s.Call(context.WithValue(t.Context(), userKey{}, user), Request{Tool: tool, Input: raw(input)}))
	}

	var inFlight sync.WaitGroup
	inFlight.Go(func() { as("ann", "http", `{"n": 1}`).gives(`"ann"`) })
	<-arrived
	for range 10 {
		inFlight.Go(func() { as("bob", "http", `{"n": 1}`).gives(`"bob"`) })
	}
	close(release)
	inFlight.Wait()

	for _, tool := range []string{"http", "nested", "fetch"} {
		for _, hit := range []bool{false, true} {
			as("ann", tool, "{}").gives(`"ann"`).cached(hit)
			as("bob", tool, "{}").gives(`"bob"`).cached(hit)
		}
		wantError(t, as("", tool, "{}").Err, "signed out")
	}
}
