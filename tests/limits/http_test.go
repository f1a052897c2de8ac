package limits

import (
	"compress/gzip"
	"compress/zlib"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

var httpLimits = []limit{
	{says: "and the first 2 KiB of the body", most: 2 * kib, refusal: lost, try: func(t *testing.T, n int) error {
		err := get(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(http.StatusTeapot)
			_, _ = io.WriteString(w, padded("_Z", n))
		})
		return whole(strings.Contains(fmt.Sprint(err), "xZ"))
	}},
	{says: "A GET is tried up to", most: 3, spelt: "three times", refusal: "503", try: onFakeTime(func(t *testing.T, n int) error {
		var tries atomic.Int64
		return getInMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			if tries.Add(1) < int64(n) {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
		})
	})},
	{says: "waits as `Retry-After` says", most: 5, refusal: "429", try: onFakeTime(func(t *testing.T, n int) error {
		var asked atomic.Bool
		return getInMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			if !asked.Swap(true) {
				w.Header().Set("Retry-After", strconv.Itoa(n))
				w.WriteHeader(http.StatusTooManyRequests)
			}
		})
	})},
	{says: "cover the whole stream", most: 64 * kib, spelt: "MaxOutput", slack: 16, refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/x-ndjson")
			_, _ = io.WriteString(w, padded(`"_"`+"\n", n/2)+padded(`"_"`+"\n", n-n/2))
		})
		tool := getting(url)
		tool.Streaming = true
		return runOn(t, newHost(t, host.Options{Limits: host.Limits{MaxOutput: 64 * kib}}), tool, "{}")
	}},
	{says: "A response body, decompressed", of: "a deflated body for fetch", most: 64 * kib, spelt: "MaxOutput", refusal: "MaxOutput", try: func(t *testing.T, n int) error {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "deflate")
			packed := zlib.NewWriter(w)
			_, _ = packed.Write(make([]byte, n))
			_ = packed.Close()
		})
		h := newHost(t, host.Options{Limits: host.Limits{MaxOutput: 64 * kib, ScriptTimeout: patience}})
		return runOn(t, h, fetcher("(await (await fetch(input)).arrayBuffer()).byteLength"), strconv.Quote(url))
	}},
	{says: "A response body, decompressed", most: 16 * mib, spelt: "MaxOutput", refusal: "MaxOutput", capMiB: 160, try: func(t *testing.T, n int) error {
		return get(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Encoding", "gzip")
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = io.WriteString(packed, padded(`"_"`, n))
			_ = packed.Close()
		})
	}},
	{says: "A response's headers", most: 256 * kib, slack: 256, refusal: "262144 bytes", try: func(t *testing.T, n int) error {
		return get(t, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("X-Long", repeat("x", n)) })
	}},
	{says: "| Redirects |", most: 10, refusal: "after 10 redirects", try: func(t *testing.T, n int) error {
		return get(t, func(w http.ResponseWriter, r *http.Request) {
			if made, _ := strconv.Atoi(r.URL.RawQuery); made < n {
				http.Redirect(w, r, fmt.Sprint("/?", made+1), http.StatusFound)
			}
		})
	}},
	{says: "The values in an HTTP tool's request", most: 32 * mib, spelt: "twice .MaxInput", slack: 64, refusal: "MaxInput", capMiB: 300, try: func(t *testing.T, n int) error {
		request := &spec.HTTP{Method: http.MethodPatch, URL: serve(t, drain), Body: "text " + repeat("{{a}}", 32)}
		return run(t, spec.Tool{Name: "t", Safety: spec.Safe, HTTP: request}, `{"a":"`+repeat("x", (n+31)/32)+`"}`)
	}},
	{says: "A call's fetches; those under way at once", of: "fetches", most: 1000, spelt: "MaxOperations", refusal: "MaxOperations", try: func(t *testing.T, n int) error {
		return fetching(t, serve(t, drain), fmt.Sprintf("for (let i = 0; i < %d; i++) await fetch(input)", n))
	}},
	{says: "A call's fetches; those under way at once", of: "fetches at once", most: 64, refusal: lost, try: func(t *testing.T, n int) error {
		var open atomic.Int64
		var together atomic.Bool
		url := serve(t, func(http.ResponseWriter, *http.Request) {
			defer open.Add(-1)
			if open.Add(1) == int64(n) {
				together.Store(true)
			}
			wait := 200 * time.Millisecond // for one more than may come
			if n <= 64 {
				wait = patience
			}
			for end := time.Now().Add(wait); !together.Load() && time.Now().Before(end); {
				time.Sleep(10 * time.Millisecond)
			}
		})
		must(t, fetching(t, url, fmt.Sprintf("await Promise.all(Array.from({ length: %d }, () => fetch(input)))", n)))
		return whole(together.Load())
	}},
	{says: "Requests and responses that wait outside a script", of: "waiting responses", most: 16, spelt: "its memory limit", slack: 4, refusal: "memory limit of 16 MiB", try: onFakeTime(func(t *testing.T, n int) error {
		body := make([]byte, mib)
		h := inMemory(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", strconv.Itoa(len(body)))
			_, _ = w.Write(body[1:])
			w.(http.Flusher).Flush()
			select {
			case <-time.After(time.Second): // so that they all wait at once
				_, _ = w.Write(body[:1])
			case <-r.Context().Done():
			}
		})
		must(t, h.Add(t.Context(), fetcher(fmt.Sprintf("await Promise.all(Array.from({ length: %d }, () => fetch(input).then(r => r.status)))", n))))
		_, err := h.Call(t.Context(), host.Request{Tool: "t", Input: raw(strconv.Quote("http://" + loopback))})
		return err
	})},
	{says: "Requests and responses that wait outside a script", of: "waiting requests", most: 16, spelt: "its memory limit", slack: 4, refusal: "memory limit of 16 MiB", try: func(t *testing.T, n int) error {
		url := serve(t, func(w http.ResponseWriter, r *http.Request) {
			drain(w, r)
			<-r.Context().Done()
		})
		return fetching(t, url, fmt.Sprintf(`const body = new Uint8Array(1 << 20), signal = AbortSignal.timeout(0)
			for (let i = 0; i < %d; i++) fetch(input, { method: 'POST', body, signal })`, n))
	}},
}

func serve(t *testing.T, handler http.HandlerFunc) (url string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func drain(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }

func getting(url string) spec.Tool {
	return spec.Tool{Name: "t", HTTP: &spec.HTTP{Method: http.MethodGet, URL: url}}
}

func get(t *testing.T, handler http.HandlerFunc) error {
	return run(t, getting(serve(t, handler)), "{}")
}

// inMemory gives a Host whose every connection leads to handler. Fake time stands still while anything waits on a socket.
func inMemory(t *testing.T, handler http.HandlerFunc) *host.Host {
	listener, server := make(pipes), &http.Server{Handler: handler}
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return newHost(t, host.Options{Network: host.Network{Dial: listener.dial}})
}

func getInMemory(t *testing.T, handler http.HandlerFunc) error {
	return runOn(t, inMemory(t, handler), getting("http://"+loopback), "{}")
}

// pipes is a net.Listener in memory.
type pipes chan net.Conn

func (p pipes) dial(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	p <- far
	return near, nil
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return new(net.TCPAddr) }

func fetcher(source string) spec.Tool {
	tool := script(spec.JavaScript, source)
	tool.Permissions.Net, tool.SafetyOverride, tool.Script.MemoryLimitMB = []string{loopback}, true, 16
	return tool
}

func fetching(t *testing.T, url, source string) error {
	return run(t, fetcher(source), strconv.Quote(url))
}
