package egress

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// Permissions are a script's or a plugin's x-permissions, ready to be enforced.
type Permissions struct {
	grant       Grant
	credentials []hostCredential // the narrowest first
	readOnly    bool
}

type hostCredential struct {
	Pattern
	spec.Credential
}

// NewPermissions reads what a tool is granted.
func NewPermissions(tool *spec.Tool) (*Permissions, error) {
	hosts, err := parsePatterns(tool.Permissions.Net)
	if err != nil {
		return nil, err
	}
	p := &Permissions{grant: Grant{hosts, true}, readOnly: tool.Safety == spec.Safe && !tool.SafetyOverride}
	for _, host := range slices.Sorted(maps.Keys(tool.Permissions.Credentials)) {
		pattern, err := ParsePattern(host)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(hosts, pattern.overlaps) {
			return nil, fmt.Errorf("has a credential for %q, which net does not grant", host)
		}
		p.credentials = append(p.credentials, hostCredential{pattern, tool.Permissions.Credentials[host].WithDefaults()})
	}
	slices.SortStableFunc(p.credentials, func(a, b hostCredential) int { return b.narrowness() - a.narrowness() })
	return p, nil
}

// maxOpen is how many of one run's requests are under way at once. Each takes a socket.
const maxOpen = 64

// A Fetcher makes the requests of one run. It is safe for concurrent use.
type Fetcher struct {
	*Permissions
	client  *Client
	secret  SecretFunc
	secrets Redactor // all that the run has used, since a server may echo one later
	open    *semaphore.Weighted
}

// NewFetcher begins a run.
func (c *Client) NewFetcher(p *Permissions, secret SecretFunc) *Fetcher {
	return &Fetcher{Permissions: p, client: c, secret: secret, open: semaphore.NewWeighted(maxOpen)}
}

// Fetch is [plugins.Call.Fetch].
func (f *Fetcher) Fetch(ctx context.Context, asked plugins.Request) (plugins.Response, error) {
	req, err := f.request(ctx, asked)
	if err != nil {
		return plugins.Response{}, err
	}
	if err := f.open.Acquire(ctx, 1); err != nil {
		return plugins.Response{}, err
	}
	defer f.open.Release(1)
	resp, err := f.client.Do(ctx, req)
	if err != nil {
		return plugins.Response{}, err
	}
	defer resp.Close()
	body, err := resp.ReadAll(asked.Reserve)
	if err == nil {
		body, err = req.Secrets.Body(ctx, body)
	}
	if err != nil {
		return plugins.Response{}, err
	}
	return reply(resp, body, req.Secrets), nil
}

var token = regexp.MustCompile("^[\\w!#$%&'*+.^`|~-]+$")

func (f *Fetcher) request(ctx context.Context, asked plugins.Request) (req Request, err error) {
	req = Request{Method: strings.ToUpper(cmp.Or(asked.Method, http.MethodGet)), Body: asked.Body, Grant: f.grant, ManualRedirect: asked.ManualRedirect}
	if len(f.credentials) > 0 {
		req.Secrets = &f.secrets
	}
	if req.URL, err = parseLoosely(asked.URL); err != nil || !req.URL.IsAbs() {
		return req, Errorf(Invalid, "%.200q is not a URL", asked.URL)
	}
	t, err := f.client.Admit(f.grant, req.URL)
	if err != nil {
		return req, err
	}
	if req.Header, err = guestHeader(asked.Header); err != nil {
		return req, err
	}
	if err := f.checkMethod(&req); err != nil {
		return req, err
	}
	i := slices.IndexFunc(f.credentials, func(c hostCredential) bool { return c.Has(t) })
	if i < 0 {
		return req, nil
	}
	if req.Header["Range"] != nil {
		return req, Errorf(Blocked, "a request with a credential cannot ask for a Range, which could read an echo of the secret in pieces")
	}
	secret, err := f.secret(ctx, f.credentials[i].Name, t)
	if err == nil {
		req.Credential, err = NewCredential(f.credentials[i].Credential, secret, &f.secrets)
	}
	return req, err
}

// methodOverrides are the headers by which frameworks take a GET for another method.
var methodOverrides = []string{"X-Http-Method", "X-Http-Method-Override", "X-Method-Override"}

func (f *Fetcher) checkMethod(req *Request) error {
	reads := req.Method == http.MethodGet || req.Method == http.MethodHead
	overridden := slices.ContainsFunc(methodOverrides, func(name string) bool { return req.Header[name] != nil })
	switch {
	case !token.MatchString(req.Method):
		return Errorf(Invalid, "%.40q is not an HTTP method", req.Method)
	case req.Method == http.MethodConnect || req.Method == http.MethodTrace || req.Method == "TRACK":
		return Errorf(Blocked, "the method %s is never allowed", req.Method)
	case f.readOnly && (!reads || overridden):
		return Errorf(Blocked, "a safe tool may only GET and HEAD; to do more it needs safety: destructive, or x-safety-override: true")
	case reads && len(req.Body) > 0:
		return Errorf(Invalid, "a %s request has no body", req.Method)
	}
	return nil
}

// clientHeaders are the client's to write. As in a browser, a guest's are dropped.
var clientHeaders = []string{"Accept-Charset", "Accept-Encoding", "Connection", "Content-Length", "Expect", "Host", "Keep-Alive", "Te", "Trailer", "Transfer-Encoding", "Upgrade"}

func guestHeader(asked http.Header) (http.Header, error) {
	header := make(http.Header, len(asked)+3)
	for name, values := range asked {
		if !token.MatchString(name) || slices.ContainsFunc(values, func(v string) bool { return !IsHeaderValue(v) }) {
			return nil, Errorf(Invalid, "the header %.40q has a character that a header cannot hold", name)
		}
		if name = http.CanonicalHeaderKey(name); !slices.Contains(clientHeaders, name) && !strings.HasPrefix(name, "Proxy-") {
			header[name] = append(header[name], values...)
		}
	}
	return header, nil
}

func reply(resp *Response, body []byte, secrets *Redactor) plugins.Response {
	location := *resp.URL
	location.User = nil
	for name, values := range resp.Header {
		for i, value := range values {
			values[i] = secrets.String(value)
		}
		if secrets.Finds([]byte(name)) || secrets.Finds([]byte(strings.ToLower(name))) {
			delete(resp.Header, name)
		}
	}
	return plugins.Response{
		Status: resp.Status, StatusText: secrets.String(resp.StatusText), URL: secrets.String(location.String()),
		Redirected: resp.Redirected, Header: resp.Header, Body: body,
	}
}
