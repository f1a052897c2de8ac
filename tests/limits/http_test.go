package limits

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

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
	{says: "A GET is tried up to three times", testedBy: "TestHTTPRetries"},
	{says: "waits as `Retry-After` says", most: 5, slow: true, refusal: "429", try: func(t *testing.T, n int) error {
		var asked atomic.Bool
		return get(t, func(w http.ResponseWriter, _ *http.Request) {
			if !asked.Swap(true) {
				w.Header().Set("Retry-After", strconv.Itoa(n))
				w.WriteHeader(http.StatusTooManyRequests)
			}
		})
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
	{says: "A call's fetches; those under way at once", most: 64, refusal: lost, try: func(t *testing.T, n int) error {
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
	{says: "Requests and responses that wait outside a script", most: 16, spelt: "as much again", slack: 1, refusal: "memory limit of 16 MiB", try: func(t *testing.T, n int) error {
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

func get(t *testing.T, handler http.HandlerFunc) error {
	return run(t, spec.Tool{Name: "t", HTTP: &spec.HTTP{Method: http.MethodGet, URL: serve(t, handler)}}, "{}")
}

func fetching(t *testing.T, url, source string) error {
	tool := script(spec.JavaScript, source)
	tool.Permissions.Net, tool.SafetyOverride, tool.Script.MemoryLimitMB = []string{loopback}, true, 16
	return run(t, tool, strconv.Quote(url))
}
