package host

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

func TestFetchInGroovy(t *testing.T) {
	other := newMock(t, nil, (*httptest.Server).Start)
	s := newSite(t, Options{Limits: Limits{MaxOutput: 8 << 20}}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/mirror":
			w.Header()["X-Seen"] = []string{r.Method, r.Header.Get("Content-Type"), r.Header.Get("X-Mine")}
			_, _ = io.Copy(w, r.Body)
		case "/move":
			http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
		case "/large":
			_, _ = io.WriteString(w, "\uFEFF[\""+strings.Repeat("é", 2<<20)+`"]`)
		case "/stall":
			<-r.Context().Done()
		default:
			http.NotFound(w, r)
		}
	})
	s.guests.languages = languages(s.guests.box)
	net, count := spec.Permissions{Net: []string{s.Listener.Addr().String()}}, 0
	runAs := func(tool spec.Tool, timeout time.Duration, source string) checked {
		count++
		s.take()
		tool.Name = fmt.Sprint("t", count)
		tool.Script = &spec.Script{Language: spec.Groovy, Timeout: timeout, Source: fmt.Sprintf("def base = '%s', other = '%s'\n%s", s.URL, other.URL, source)}
		s.must(s.Add(t.Context(), tool))
		return checked{s.call(tool.Name, "{}").Result, t}
	}
	granted := spec.Tool{Permissions: net, SafetyOverride: true}
	run := func(source string) checked { return runAs(granted, time.Minute, source) }

	run(`def r = fetch("$base/mirror", json: [price: 19.90, id: 9007199254740993], headers: ['X-Mine': 1]); [r.ok, r.headers['x-seen'], r.json.price * 2, "${r.json.id}"]`).
		gives(`[true, "POST, application/json, 1", 39.80, "9007199254740993"]`)
	run(`def r = fetch("$base/mirror", [method: 'put', body: 'é😀', headers: ['Content-Type': 'a/b', 'X-Mine': 'c']]); [r.headers.'x-seen', r.text]`).gives(`["PUT, a/b, c", "é😀"]`)
	run(`fetch("$base/none").with { [status, ok, statusText] }`).gives(`[404, false, "Not Found"]`)
	run(`[fetch("$base/move?to=/mirror").redirected, fetch("$base/move?to=/mirror", followRedirects: false).status]`).gives(`[true, 302]`)
	run(`fetch("$base/large").json[0].size()`).gives(`2097152`)
	// Garbage grows the VM to its limit, so it has to shrink while it waits.
	run(`def kept = 'x' * 30000000; (1..3).sum { 500.times { ('y' * 100000).size() }; fetch("$base/large").status } + kept.size()`).gives(`30000600`)

	runAs(spec.Tool{}, time.Minute, `fetch(base)`).fails(PolicyBlocked, "x-permissions.net")
	run(`fetch(other)`).fails(PolicyBlocked, "x-permissions.net", ":2:")
	run(`try { fetch("$base/move?to=$other") } catch (IOException e) { e.errorClass }`).gives(`"policy_blocked"`)
	runAs(spec.Tool{Permissions: net}, time.Minute, `fetch(base, body: 'x')`).fails(PolicyBlocked, "only GET and HEAD")
	s.wantRequests(0)
	runAs(granted, 50*time.Millisecond, `fetch("$base/stall")`).fails(Timeout)

	for options, want := range map[string]string{
		`header: [:]`:             "no option header",
		`body: [a: 1]`:            "must be text",
		`method: 'GET', json: 1`:  "cannot have a body",
		`method: 'CONNECT'`:       "not an HTTP method",
		`headers: [a: 'b\r\nc:']`: "invalid value",
		`headers: ['a b': 'c']`:   "invalid header name",
	} {
		run("fetch(base, "+options+")").fails(ExecutionFailed, "IllegalArgumentException", want)
	}
}
