// Package egress is the one way out to the network, for HTTP tools, scripts and
// plugins alike. It decides what may be reached, attaches secrets, follows
// redirects, bounds responses, and takes the secrets out of all that comes back.
package egress

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
)

// Config is what the program decides. Package host documents each field.
type Config struct {
	TLS           *tls.Config
	Proxy         func(*http.Request) (*url.URL, error)
	ProxyResolves bool
	Resolve       func(ctx context.Context, network, host string) ([]netip.Addr, error)
	Dial          func(ctx context.Context, network, address string) (net.Conn, error)
}

// A Client sends requests. It is safe for concurrent use.
type Client struct {
	// Propagate, if set before the first request, may add headers to each.
	Propagate func(ctx context.Context, host string, header http.Header)

	config  Config
	policy  policy
	maxBody int

	direct  *http.Transport
	mu      sync.Mutex
	proxied map[string]*http.Transport // by the proxy's URL
}

// New makes a Client that reaches what allow lists, and reads bodies of up to maxBody
// bytes. An empty list has the public hosts that manifests name, unless listOnly is set.
func New(allow []string, listOnly bool, maxBody int, config Config) (*Client, error) {
	allowed, err := parsePatterns(allow)
	if err != nil {
		return nil, err
	}
	if config.Resolve == nil {
		config.Resolve = net.DefaultResolver.LookupNetIP
	}
	if config.Dial == nil {
		config.Dial = new(net.Dialer).DialContext
	}
	c := &Client{config: config, policy: policy{allowed, listOnly || len(allowed) > 0}, maxBody: maxBody, proxied: map[string]*http.Transport{}}
	c.direct = c.transport(c.guarded(func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
		return config.Dial(ctx, "tcp", to.String())
	}))
	return c, nil
}

// A Request is what to send, and on what terms.
type Request struct {
	Method string
	URL    *url.URL
	Header http.Header // not nil; Do adds to it
	Body   []byte

	Grant Grant
	// Credential, if any, is attached for as long as the origin is that of URL.
	Credential *Credential
	// Secrets has every secret in the request. It is nil if there can be none.
	Secrets        *Redactor
	ManualRedirect bool
}

// Do sends a request and follows its redirects. The error is an [*Error].
func (c *Client) Do(ctx context.Context, req Request) (*Response, error) {
	if req.URL.User != nil && req.Header.Get("Authorization") == "" {
		req.Header.Set("Authorization", basicAuth(req.URL.User))
	}
	setDefault(req.Header, "User-Agent", userAgent)
	setDefault(req.Header, "Accept", accept)
	if req.Header["Range"] == nil { // part of a compressed body could not be decoded
		setDefault(req.Header, "Accept-Encoding", acceptEncoding)
	}
	for redirects := 0; ; redirects++ {
		t, err := c.Admit(req.Grant, req.URL)
		if err != nil {
			return nil, req.failure(t, redirects, false, err)
		}
		trip := newTrip(ctx)
		out := req.outgoing(trip)
		if c.Propagate != nil {
			out.Header = out.Header.Clone() // what is meant for this host must not follow a redirect
			c.Propagate(ctx, t.Host, out.Header)
		}
		resp, err := c.roundTrip(out, t)
		if err != nil {
			return nil, req.failure(t, redirects, trip.connected.Load(), err)
		}
		trip.answered.Store(true)
		if req.ManualRedirect || !isRedirect(resp) {
			return c.newResponse(resp, &req, t, redirects > 0)
		}
		discard(resp)
		if err := req.follow(ctx, resp, t, redirects); err != nil {
			return nil, req.failure(t, 0, true, err)
		}
	}
}

var userAgent, accept, acceptEncoding = []string{"toolcrib"}, []string{"*/*"}, []string{"gzip"}

func setDefault(header http.Header, name string, values []string) {
	if header[name] == nil {
		header[name] = values
	}
}

func (req *Request) outgoing(ctx context.Context) *http.Request {
	out := (&http.Request{Method: req.Method, URL: req.URL, Header: req.Header}).WithContext(ctx)
	if body := req.Body; len(body) > 0 {
		out.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		out.Body, _ = out.GetBody()
		out.ContentLength = int64(len(body))
	}
	if req.Credential != nil {
		req.Credential.attach(out)
	}
	return out
}

func (req *Request) failure(t Target, redirects int, connected bool, err error) error {
	e := Errorf(Unavailable, "the request to %s failed: %s", t, describe(err))
	if own, ok := errors.AsType[*Error](err); ok {
		e = new(*own) // net/http may give one dial's error to several requests
	} else {
		e.Cause = err
	}
	e.Unsent = redirects == 0 && !connected
	if redirects > 0 && e.Class == Invalid {
		e.Class = Failed // the server's doing
	}
	if redirects > 0 {
		e.Message = "after a redirect, " + e.Message
	}
	return req.Secrets.Error(e)
}

// describe leaves out the addresses in a network error, which are the program's own business.
func describe(err error) string {
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		if dns.IsNotFound {
			return "no such host"
		}
		return "its name could not be resolved"
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Err != nil {
		return op.Err.Error()
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the server closed the connection early"
	}
	return err.Error()
}
