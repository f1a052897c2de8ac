package host

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/toolcrib/toolcrib/spec"
)

// asTold answers with the status, type and body that the query names.
func asTold(w http.ResponseWriter, r *http.Request) {
	status, _ := strconv.Atoi(r.FormValue("status"))
	reply(w, max(status, 200), r.FormValue("type"), r.FormValue("body"))
}

func TestHTTPAnswers(t *testing.T) {
	var contentType, body atomic.Value
	s := newSite(t, Options{}, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, contentType.Load().(string), body.Load().(string))
	})
	s.tool("get", "GET", "/", "", "")
	s.tool("string", "GET", "/", "", "output: {type: string}")
	answer := func(tool, media, text string) checked {
		contentType.Store(media)
		body.Store(text)
		return s.call(tool, "{}")
	}
	for _, c := range [][3]string{
		{"application/json", `{"id":1234567890123456789, "x":1.10}`, `{"id":1234567890123456789, "x":1.10}`},
		{"Application/Problem+JSON; charset=iso-8859-1", "\uFEFF \"é\"\r\n", `"é"`},
		{"application/json", "\xff\xfe[\x001\x00]\x00", `[1]`},
		{"application/json", "Created", `"Created"`},
		{"application/json", "\n", `null`},
		{"text/plain", `[1]`, `[1]`},
		{"text/plain", `007`, `"007"`},
		{"text/plain", `123`, `"123"`},
		{"text/plain", "[info] <ok>\n", `"[info] <ok>\n"`},
		{"text/html; charset=ISO-8859-1", "caf\xe9", `"café"`},
		{"text/plain; charset=gbk", "\xb1\xb1\xbe\xa9", `"北京"`},
		{"application/x-ndjson", "1\r\n\n{\"a\":2}", `[1,{"a":2}]`},
		{"text/event-stream", "\uFEFF: hi\rdata: a\r\ndata:b\r\rid: 1\n\nevent: x\n\ndata:  42\n\nevent: done\ndata: {\"n\":1}\n\ndata\n\ndata: 7",
			`["a\nb"," 42",{"event":"done","data":{"n":1}},"",7]`},
	} {
		wantEqual(t, answer("get", c[0], c[1]).Text(), c[2])
	}
	answer("string", "text/plain", "[1]").gives(`"[1]"`)
	answer("get", "image/png", "\x89PNG").fails(ExecutionFailed, "answered 200", "neither JSON nor text")
	answer("get", "application/json", `{"a":1,"a":2}`).fails(ExecutionFailed, "answered 200", "JSON")
	answer("get", "application/json", `{"a":`).fails(ExecutionFailed, "answered 200", "JSON")
	answer("get", "application/x-ndjson", "1\noops\n").fails(ExecutionFailed, "line 2", "oops")
}

func TestHTTPStatuses(t *testing.T) {
	s := newSite(t, Options{}, asTold)
	s.tool("create", "POST", "/{?status,type,body}", "", "output: {type: object, required: [id]}")
	s.call("create", `{"status": 201, "body": "{\"id\": 1}"}`).gives(`{"id": 1}`)
	s.wantRequests(1)
	s.call("create", `{"status": 204}`).gives(`null`)
	s.wantRequests(1)
	s.call("create", `{"status": 200, "body": "{}"}`).fails(ExecutionFailed, "schema")
	s.call("create", `{"status": 422, "body": "qty must be positive"}`).fails(ExecutionFailed, "422 Unprocessable Entity: qty must be positive")
	s.call("create", `{"status": 304}`).fails(ExecutionFailed, "304")
	s.call("create", `{"status": 503}`).fails(ExecutionFailed, "503")
	s.wantRequests(4)
}

func TestHTTPCache(t *testing.T) {
	s := newSite(t, Options{}, func(w http.ResponseWriter, _ *http.Request) {
		reply(w, 200, "application/json", `{"id":1234567890123456789}`)
	})
	s.tool("get", "GET", "/{id}", "", "cache: {enabled: true}")
	s.call("get", `{"id": 9007199254740993}`).cached(false)
	s.call("get", `{"id": 9007199254740992}`).cached(false)
	wantEqual(t, s.call("get", `{"id": 9007199254740993}`).cached(true).Text(), `{"id":1234567890123456789}`)
	s.wantRequests(2)
}

func TestHTTPRetries(t *testing.T) {
	var failures atomic.Int32
	s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		if failures.Add(-1) >= 0 {
			w.Header().Set("Retry-After", r.FormValue("after"))
			asTold(w, r)
		}
	})
	s.tool("get", "GET", "/", "", "")
	failures.Store(2)
	s.call("get", `{"status": 503}`).gives("null")
	s.wantRequests(3)
	failures.Store(3)
	s.call("get", `{"status": 502}`).fails(ExecutionFailed, "502")
	s.wantRequests(3)
	failures.Store(1)
	s.call("get", `{"status": 500}`).fails(ExecutionFailed, "500")
	s.wantRequests(1)

	failures.Store(1)
	if took := s.call("get", `{"status": 429, "after": 1}`).gives("null").Duration; took < time.Second {
		t.Errorf("it tried again after %v", took)
	}
	s.wantRequests(2)
	failures.Store(2)
	wantEqual(t, s.call("get", `{"status": 429, "after": 60}`).fails(ExecutionFailed, "429").Err.RetryAfter, time.Minute)
	date := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	wantEqual(t, s.call("get", `{"status": 503, "after": "`+date+`"}`).fails(ExecutionFailed, "503").Err.RetryAfter.Round(time.Hour), time.Hour)
	s.wantRequests(2)
}

func TestHTTPRedirects(t *testing.T) {
	s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		if status, err := strconv.Atoi(r.URL.Path[1:]); err == nil {
			http.Redirect(w, r, r.FormValue("to"), status)
		}
	})
	s.tool("post", "POST", "/{status}{?to}", "", "")
	for status, want := range map[int]string{301: "GET ", 302: "GET ", 303: "GET ", 307: `POST application/json{"a":1}`, 308: `POST application/json{"a":1}`} {
		s.call("post", fmt.Sprintf(`{"status": %d, "to": "/end", "a": 1}`, status)).gives("null")
		last := s.take()[1]
		wantEqual(t, last.Method+" "+last.Header.Get("Content-Type")+last.body, want)
	}
	s.call("post", `{"status": 307, "to": "/307?to=%2F307%3Fto%3D%2Fend"}`).gives("null")
	wantEqual(t, s.connections.Load(), 1)
}

func TestHTTPStreamsWithBackPressure(t *testing.T) {
	for media, format := range map[string]string{"text/event-stream": "data: %d\n\n", "application/x-ndjson": "%d\n"} {
		taken, left := make(chan struct{}, 3), make(chan struct{}, 2)
		s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", media)
			for i := range 3 {
				flush(w, fmt.Sprintf(format, 9007199254740993+i))
				select {
				case <-taken: // so each chunk must arrive before the next is made
				case <-r.Context().Done():
					left <- struct{}{}
					return
				}
			}
		})
		s.tool("feed", "GET", "/", "", "streaming: true")
		var chunks []string
		result := s.check(s.Call(t.Context(), Request{Tool: "feed", OnChunk: func(chunk raw) error {
			chunks = append(chunks, string(chunk))
			taken <- struct{}{}
			return nil
		}}))
		const want = "9007199254740993,9007199254740994,9007199254740995"
		wantEqual(t, strings.Join(chunks, ",")+result.Text(), want+"["+want+"]")

		s.check(s.Call(t.Context(), Request{Tool: "feed", OnChunk: func(raw) error { return errors.New("enough") }})).fails(Canceled, "enough")
		<-left
	}
}

func compressed[W io.WriteCloser](compressor func(io.Writer) W, text string) string {
	var b bytes.Buffer
	w := compressor(&b)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return b.String()
}

func TestHTTPCompression(t *testing.T) {
	bare := func(w io.Writer) *flate.Writer { z, _ := flate.NewWriter(w, 1); return z }
	bodies := map[string]string{"gzip": compressed(gzip.NewWriter, "[1]"), "deflate": compressed(zlib.NewWriter, "[1]"), "Deflate": compressed(bare, "[1]"), "br": "?", "x-gzip": ""}
	s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", r.FormValue("as"))
		flush(w, bodies[r.FormValue("as")])
	})
	s.tool("get", "GET", "/", "", "")
	for _, encoding := range []string{"gzip", "deflate", "Deflate"} {
		s.call("get", `{"as": "`+encoding+`"}`).gives("[1]")
	}
	s.call("get", `{"as": "x-gzip"}`).gives("null")
	wantEqual(t, s.connections.Load(), 1)
	s.call("get", `{"as": "br"}`).fails(ExecutionFailed, `"br"`)
}

// misbehave is a server at its worst. It signals left when it finds that the client has gone.
func misbehave(left chan<- string) http.HandlerFunc {
	bomb := strings.Repeat(compressed(gzip.NewWriter, strings.Repeat("0", 1<<20)), 1000) // a gigabyte
	return func(w http.ResponseWriter, r *http.Request) {
		forever := func(text string) {
			for r.Context().Err() == nil {
				flush(w, text)
			}
		}
		w.Header().Set("Content-Type", r.FormValue("type"))
		switch r.URL.Path {
		case "/stall":
		case "/stall-in-body":
			flush(w, "[1,")
		case "/reset":
			panic(http.ErrAbortHandler)
		case "/reset-in-body":
			flush(w, "1\n23")
			panic(http.ErrAbortHandler)
		case "/endless":
			forever(strings.Repeat("0", 8<<10))
		case "/endless-lines":
			forever(strings.Repeat("data: 0\n\n", 1000))
		case "/endless-error":
			w.WriteHeader(400)
			forever(strings.Repeat("no ", 1000))
		case "/huge":
			w.Header().Set("Content-Length", "1000000000000")
			flush(w, "")
		case "/huge-header":
			w.Header().Set("X-Padding", strings.Repeat("x", 1<<20))
			flush(w, "")
		case "/not-http":
			conn, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(conn, strings.Repeat("\x01", 200<<10)+"\r\n\r\n")
			_ = conn.Close()
			return
		case "/bomb":
			w.Header().Set("Content-Encoding", "gzip")
			flush(w, bomb)
		case "/corrupt":
			w.Header().Set("Content-Encoding", "gzip")
			flush(w, bomb[:20]+strings.Repeat("\xff", 100))
		case "/loop":
			http.Redirect(w, r, "/loop", http.StatusFound)
			return
		}
		<-r.Context().Done()
		left <- r.URL.Path
	}
}

func TestHTTPBadServers(t *testing.T) {
	left := make(chan string, 100)
	s := newSite(t, Options{Limits: Limits{MaxOutput: 1 << 20}}, misbehave(left))
	s.tool("post", "POST", "/{path}{?type}", "", "")
	s.tool("hasty", "GET", "/{path}", "timeout: 200ms", "")
	s.tool("hasty-post", "POST", "/{path}", "timeout: 200ms", "")
	s.tool("get", "GET", "/{path}", "", "streaming: true")
	for _, c := range []struct {
		tool, path, media string
		class             Class
		words             string
	}{
		{"hasty", "stall", "", Timeout, "200ms"},
		{"hasty", "stall-in-body", "", Timeout, "200ms"},
		{"hasty-post", "stall", "", Timeout, "may have taken effect"},
		{"post", "reset", "", DependencyUnavailable, "may have taken effect"},
		{"post", "reset-in-body", "", DependencyUnavailable, "answered 200"},
		{"post", "endless", "", ResultTooLarge, "MaxOutput"},
		{"post", "endless", "application/x-ndjson", ResultTooLarge, "MaxOutput"},
		{"post", "endless-lines", "text/event-stream", ResultTooLarge, "MaxOutput"},
		{"post", "endless-error", "", ExecutionFailed, "400 Bad Request: no no"},
		{"post", "huge", "", ResultTooLarge, "MaxOutput"},
		{"post", "huge-header", "", DependencyUnavailable, "headers exceeded"},
		{"post", "bomb", "", ResultTooLarge, "MaxOutput"},
		{"post", "corrupt", "", DependencyUnavailable, "could not be read"},
		{"post", "loop", "", ExecutionFailed, "10 redirects"},
	} {
		result := s.call(c.tool, fmt.Sprintf(`{"path": %q, "type": %q}`, c.path, c.media)).fails(c.class, c.words)
		if result.Duration > 5*time.Second {
			t.Errorf("%+v took %v", c, result.Duration)
		}
		if seen := s.take(); len(seen) == 1 && !strings.HasPrefix(c.path, "reset") {
			wantEqual(t, <-left, "/"+c.path)
		}
	}

	// A stream that has begun is not repeated, and its broken line is no chunk.
	var chunks string
	s.check(s.Call(t.Context(), Request{Tool: "get", Input: raw(`{"path": "reset-in-body", "type": "application/x-ndjson"}`), OnChunk: func(chunk raw) error {
		chunks += string(chunk)
		return nil
	}})).fails(DependencyUnavailable)
	wantEqual(t, chunks, "1")
	s.wantRequests(1)
	s.call("get", `{"path": "reset"}`).fails(DependencyUnavailable, "closed the connection")
	s.wantRequests(3)
}

func TestAFailedWriteSaysWhetherItMayHaveTakenEffect(t *testing.T) {
	s := newSite(t, Options{}, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Location", "ftp://127.0.0.1/")
		asTold(w, r)
	})
	s.tool("post", "POST", "/{?status,type,body}", "", "")
	s.must(s.Add(t.Context(), spec.Tool{Name: "no-tls", HTTP: &spec.HTTP{Method: "POST", URL: "https://" + s.Listener.Addr().String()}}))
	for _, c := range []struct {
		tool, input string
		class       Class
		warned      bool
	}{
		{"post", `{"status": 303}`, PolicyBlocked, true},
		{"post", `{"type": "application/json", "body": "{"}`, ExecutionFailed, true},
		{"post", `{"status": 422}`, ExecutionFailed, false},
		{"no-tls", `{}`, DependencyUnavailable, false},
	} {
		if message := s.call(c.tool, c.input).fails(c.class).Err.Message; strings.Contains(message, "may have taken effect") != c.warned {
			t.Errorf("%s with %s said: %s", c.tool, c.input, message)
		}
	}
}

func TestHTTPWithTheProgramsTLS(t *testing.T) {
	m := newMock(t, func(w http.ResponseWriter, r *http.Request) { flush(w, r.Proto) }, func(s *httptest.Server) {
		s.EnableHTTP2, s.Config.ErrorLog = true, log.New(io.Discard, "", 0)
		s.StartTLS()
	})
	roots := x509.NewCertPool()
	distrustful := site{newFixture(t, onLoopback(Options{Network: Network{TLS: &tls.Config{RootCAs: roots.Clone()}}})), m}
	distrustful.tool("get", "GET", "/", "", "")
	distrustful.call("get", "{}").fails(DependencyUnavailable, "certificate")
	wantEqual(t, m.connections.Load(), 1)

	roots.AddCert(m.Certificate())
	s := site{newFixture(t, onLoopback(Options{Network: Network{TLS: &tls.Config{RootCAs: roots}}})), m}
	s.tool("get", "GET", "/", "", "")
	s.call("get", "{}").gives(`"HTTP/2.0"`)
}

func TestHTTPThroughAProxy(t *testing.T) {
	m := newMock(t, func(w http.ResponseWriter, _ *http.Request) { flush(w, "far") }, (*httptest.Server).StartTLS)
	roots := x509.NewCertPool()
	roots.AddCert(m.Certificate())
	for _, start := range []func(*httptest.Server){(*httptest.Server).Start, (*httptest.Server).StartTLS} {
		proxy := newMock(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Host != m.Listener.Addr().String() {
				w.WriteHeader(http.StatusForbidden)
				return
			}
			far, err := net.Dial("tcp", r.Host)
			if err != nil {
				return
			}
			near, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n")
			go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
			_, _ = io.Copy(near, far)
			_ = near.Close()
		}, start)
		via, _ := url.Parse(proxy.URL)
		s := site{newFixture(t, onLoopback(Options{Network: Network{TLS: &tls.Config{RootCAs: roots}, Proxy: http.ProxyURL(via)}})), m}
		s.tool("get", "GET", "/", "credentialRef: key", "")
		s.call("get", "{}").gives(`"far"`)
		s.call("get", "{}").gives(`"far"`)
		seen := proxy.take()
		wantEqual(t, fmt.Sprint(len(seen), seen[0].Method, seen[0].Header["Authorization"]), "1CONNECT[]")

		s.mock = proxy
		s.tool("refused", "POST", "/", "", "")
		s.call("refused", "{}").fails(DependencyUnavailable, "proxy", "403")
	}
}

func TestAConnectionThatStallsEndsWithItsCall(t *testing.T) {
	silent, err := net.Listen("tcp", "127.0.0.1:0") // the system accepts, and nobody answers
	if err != nil {
		t.Fatal(err)
	}
	defer silent.Close()
	address := silent.Addr().String()
	via := func(scheme string) func(*http.Request) (*url.URL, error) {
		return http.ProxyURL(&url.URL{Scheme: scheme, Host: address})
	}
	for name, network := range map[string]Network{
		"the handshake":         {},
		"the dial":              {Dial: func(ctx context.Context, _, _ string) (net.Conn, error) { <-ctx.Done(); return nil, ctx.Err() }},
		"the tunnel":            {Proxy: via("http")},
		"a proxy that resolves": {Proxy: via("http"), ProxyResolves: true},
		"its handshake":         {Proxy: via("https"), ProxyResolves: true},
		"SOCKS":                 {Proxy: via("socks5"), ProxyResolves: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, onLoopback(Options{Network: network}))
			f.must(f.Add(t.Context(), spec.Tool{Name: "get", HTTP: &spec.HTTP{Method: "GET", URL: "https://" + address, Timeout: 50 * time.Millisecond}}))
			defer goleak.VerifyNone(t, goleak.IgnoreCurrent()) // while the Host is still open
			f.call("get", "{}").fails(Timeout)
		})
	}
}

func TestACallThatGivesUpLeavesASharedConnectionOpen(t *testing.T) {
	arrived, release := make(chan struct{}), make(chan struct{})
	m := newMock(t, func(_ http.ResponseWriter, r *http.Request) {
		arrived <- struct{}{}
		select {
		case <-release:
		case <-r.Context().Done():
		}
	}, func(s *httptest.Server) { s.EnableHTTP2 = true; s.StartTLS() })
	roots := x509.NewCertPool()
	roots.AddCert(m.Certificate())
	s := site{newFixture(t, onLoopback(Options{Network: Network{TLS: &tls.Config{RootCAs: roots}}})), m}
	s.tool("post", "POST", "/", "", "")

	var first, second sync.WaitGroup
	ctx, giveUp := context.WithCancel(t.Context())
	first.Go(func() { s.check(s.Call(ctx, Request{Tool: "post"})).fails(Canceled) })
	<-arrived
	second.Go(func() { s.call("post", "{}").gives("null") })
	<-arrived
	giveUp()
	first.Wait()
	close(release)
	second.Wait()
	wantEqual(t, m.connections.Load(), 1)
}

func TestAnEmptyAllowNetCanMeanNothing(t *testing.T) {
	for only, want := range map[bool]Class{false: DependencyUnavailable, true: PolicyBlocked} {
		opts := onLoopback(Options{AllowNetOnly: only})
		opts.AllowNet = nil
		f := newFixture(t, opts)
		f.must(f.Add(t.Context(), spec.Tool{Name: "post", HTTP: &spec.HTTP{Method: "POST", URL: "https://api.example/"}}))
		f.call("post", "{}").fails(want)
	}
}

func TestTheZeroOptionsReachNoPrivateHost(t *testing.T) {
	m := newMock(t, nil, (*httptest.Server).Start)
	s := site{newFixture(t, Options{}), m}
	s.tool("named", "GET", "/", "", "")
	s.must(s.Add(t.Context(), spec.Tool{Name: "chosen", HTTP: &spec.HTTP{Method: "GET", URL: "http://{host}/"}}))
	s.call("named", "{}").fails(PolicyBlocked, "private", "AllowNet")
	s.call("chosen", `{"host": "`+m.Listener.Addr().String()+`"}`).fails(PolicyBlocked, "input can choose a host only from AllowNet")
	wantEqual(t, m.connections.Load(), 0)

	_, err := New(t.Context(), Options{AllowNet: []string{m.URL}})
	wantError(t, err, "AllowNet", "leave out any scheme")
}
