package host

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

// One site serves them all, since each compiles the VM.
func TestFetch(t *testing.T) {
	left, other := make(chan string, 2000), newMock(t, nil, (*httptest.Server).Start)
	bad := misbehave(left)
	var together sync.WaitGroup
	var stolen string
	stalled := make(chan struct{}, 2000)
	s := newSite(t, Options{Limits: Limits{MaxOperations: 100, MaxOutput: 4 << 20}}, func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/told", "/any/a|b/50%":
			asTold(w, r)
		case "/mirror":
			w.Header()["X-Echo"] = r.Header["X-Echo"]
			_, _ = io.Copy(w, r.Body)
		case "/dump":
			dump, _ := httputil.DumpRequest(r, false)
			stolen = r.Header.Get("Authorization")
			w.Header().Set("X-Echo", stolen)
			flush(w, string(dump))
		case "/later":
			flush(w, stolen)
		case "/together":
			together.Done()
			together.Wait()
		case "/move":
			http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
		case "/large":
			_, _ = io.WriteString(w, `["`+strings.Repeat("é", 1<<20)+`"]`)
		case "/arrived":
			<-stalled
		case "/left":
			<-left
		case "/hoard": // never whole, so it waits outside the VM
			flush(w, strings.Repeat("x", 1<<20))
			<-r.Context().Done()
		case "/stall":
			stalled <- struct{}{}
			fallthrough
		default:
			bad(w, r)
		}
	})
	s.guests.languages = languages(s.guests.box)
	net := spec.Permissions{Net: []string{s.Listener.Addr().String()}}
	count := 0
	runAs := func(t *testing.T, tool spec.Tool, script spec.Script) checked {
		count++
		s.take()
		script.Language, script.Source = spec.JavaScript, fmt.Sprintf("const base = %q, other = %q;\n%s", s.URL, other.URL, script.Source)
		tool.Name, tool.Script = fmt.Sprint("t", count), &script
		s.must(s.Add(t.Context(), tool))
		return checked{s.call(tool.Name, "{}").Result, t}
	}
	run := func(t *testing.T, source string) checked {
		return runAs(t, spec.Tool{Permissions: net, SafetyOverride: true}, spec.Script{Source: source, Timeout: time.Minute, MemoryLimitMB: 16})
	}

	t.Run("responses", func(t *testing.T) {
		run(t, `const r = await fetch(base + '/told?status=404&type=a/b&body=gone#top')
			return [r.ok, r.status, r.statusText, r.url.slice(base.length), r.headers.get('Content-Type'), await r.text()]`).
			gives(`[false, 404, "Not Found", "/told?status=404&type=a/b&body=gone", "a/b", "gone"]`)
		wantEqual(t, run(t, `const { id } = await (await fetch(new URL('/told?body={"id":1234567890123456789}', base))).json(); return [typeof id, id]`).Text(),
			`["bigint",1234567890123456789]`)
		run(t, `const r = await fetch(base + '/mirror', { method: 'PUT', body: new Uint8Array([0, 255, 128]), headers: { 'x-echo': 'é' } })
			return [[...await r.bytes()], r.headers.get('x-echo')]`).gives(`[[0, 255, 128], "é"]`)
		run(t, `const text = 'a\0😀'.repeat(500000); return await (await fetch(new Request(base + '/mirror', { method: 'POST', body: text }))).text() === text`).gives(`true`)
		run(t, `return (await fetch(base + '/told', { method: 'HEAD' })).body`).gives(`null`)
	})
	t.Run("the request", func(t *testing.T) {
		run(t, `return void await fetch(base + '/x/../any/a|b%2F50%?q=é', { headers: { Host: 'x', 'Accept-Encoding': 'br', Upgrade: 'y' }, signal: AbortSignal.timeout(60000) })`).gives("null")
		got := s.take()[0]
		wantEqual(t, got.RequestURI, "/any/a%7Cb%2F50%25?q=%C3%A9")
		wantEqual(t, got.Host+" "+got.Header.Get("Accept-Encoding")+got.Header.Get("Upgrade"), s.Listener.Addr().String()+" gzip")
		wantEqual(t, got.Header.Get("Accept"), "*/*")
	})
	t.Run("redirects", func(t *testing.T) {
		run(t, `const url = base + '/move?to=/told', followed = await fetch(url), manual = await fetch(url, { redirect: 'manual' })
			return [followed.redirected, followed.url === base + '/told', manual.status, manual.headers.get('location'), await fetch(url, { redirect: 'error' }).catch(e => e.name)]`).
			gives(`[true, true, 302, "/told", "TypeError"]`)
	})
	t.Run("requests overlap", func(t *testing.T) {
		together.Add(20) // none is answered until all have arrived
		run(t, `return (await Promise.all(Array.from({ length: 20 }, () => fetch(base + '/together')))).every(r => r.ok)`).gives(`true`)
	})
	t.Run("abort", func(t *testing.T) {
		run(t, `const controller = new AbortController(), stalled = fetch(base + '/stall', controller).catch(e => e.name)
			await fetch(base + '/arrived')
			controller.abort()
			await fetch(base + '/left')
			return stalled`).gives(`"AbortError"`)
	})
	t.Run("the run's end cancels its requests", func(t *testing.T) {
		run(t, `fetch(base + '/stall'); await fetch(base + '/arrived'); return 1`).gives(`1`)
		wantEqual(t, <-left, "/stall")
		runAs(t, spec.Tool{Permissions: net}, spec.Script{Source: `await fetch(base + '/stall')`, Timeout: 100 * time.Millisecond}).fails(Timeout)
		if len(s.take()) > 0 {
			wantEqual(t, <-left, "/stall")
		}
	})
	t.Run("grants", func(t *testing.T) {
		runAs(t, spec.Tool{}, spec.Script{Source: `await fetch(base)`}).fails(PolicyBlocked, "TypeError", "x-permissions.net")
		run(t, `await fetch(other)`).fails(PolicyBlocked, "x-permissions.net", ":2:")
		run(t, `return fetch(base + '/move?to=' + other).catch(e => [e instanceof TypeError, e.class, e.stack.includes('redirect')])`).gives(`[true, "policy_blocked", true]`)
		run(t, `await fetch(other).catch(() => {}); null.x`).fails(ExecutionFailed)
		for _, init := range []string{`{ method: 'POST' }`, `{ headers: { 'X-HTTP-Method-Override': 'DELETE' } }`} {
			runAs(t, spec.Tool{Permissions: net}, spec.Script{Source: `await fetch(base, ` + init + `)`}).fails(PolicyBlocked, "only GET and HEAD")
			s.wantRequests(0)
		}
		runAs(t, spec.Tool{Permissions: net, Safety: spec.Destructive}, spec.Script{Source: `return (await fetch(base + '/told', { method: 'DELETE' })).ok`}).gives("true")
		wantEqual(t, other.connections.Load(), 0)
	})
	t.Run("the script never sees a credential", func(t *testing.T) {
		tool := spec.Tool{Permissions: spec.Permissions{Net: net.Net, Credentials: map[string]spec.Credential{"127.0.0.1": {Name: "key"}}}}
		result := runAs(t, tool, spec.Script{Source: `const r = await fetch(base + '/dump', { headers: { Authorization: 'mine' } })
			return [...[r.headers.get('x-echo'), r.url, await r.text(), await (await fetch(base + '/later')).text()].join()].reverse()`})
		var reversed []string
		s.must(json.Unmarshal(result.Output, &reversed))
		slices.Reverse(reversed) // the script itself held no more than this
		wantNoKey(t, strings.Join(reversed, ""))
		wantEqual(t, strings.Count(strings.Join(reversed, ""), "Bearer [redacted]"), 3)
		wantEqual(t, s.take()[0].Header.Get("Authorization"), "Bearer "+apiKey)
		runAs(t, tool, spec.Script{Source: `await fetch(base + '/dump', { headers: { Range: 'bytes=0-3' } })`}).fails(PolicyBlocked, "Range")
	})
	t.Run("limits", func(t *testing.T) {
		run(t, `let n = 0; for (let i = 0; i < 12; i++) n += (await (await fetch(base + '/large')).json())[0].length; return n`).gives(`12582912`)
		// Garbage has grown the VM to its limit, and takes no room from a response.
		run(t, `const kept = new Uint8Array(6 << 20); for (let i = 0; i < 500; i++) new Uint8Array(100000)
			return kept.length + (await (await fetch(base + '/large')).bytes()).length`).gives(`8388612`)
		// What waits would fit the limit, but not beside what the script keeps.
		const hoard = `for (let i = 0; i < 4; i++) fetch(base + '/hoard').catch(() => {}); await new Promise(r => setTimeout(r, 3e4))`
		run(t, `globalThis.kept = new Uint8Array(10 << 20);`+hoard).fails(SandboxViolation, "memory")
		run(t, `for (let i = 0; i < 40; i++) fetch(base + '/hoard').catch(() => {}); await fetch(base + '/stall')`).fails(SandboxViolation, "memory")
		run(t, `const body = new Uint8Array(1 << 20); for (;;) fetch(base + '/stall', { method: 'POST', body })`).fails(SandboxViolation, "memory")
		// Small bodies count too, though the script never waits.
		run(t, `const kept = new Uint8Array(10 << 20), body = new Uint8Array(100000)
			for (let i = 0; i < 90; i++) fetch(base + '/stall', { method: 'POST', body }); throw kept.length`).fails(SandboxViolation, "memory")
		run(t, `for (;;) await fetch(other).catch(() => {})`).fails(SandboxViolation, "MaxOperations")
		run(t, `await fetch(base + '/bomb')`).fails(ResultTooLarge, "MaxOutput")
		run(t, `return fetch(base + '/not-http').catch(e => [e.class, e.message.length < 5000])`).gives(`["dependency_unavailable", true]`)
		run(t, `await fetch(base + '/reset-in-body')`).fails(DependencyUnavailable)
	})
}
