package host

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/host/internal/httptool"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// Network says how requests leave the program. [Options.AllowNet] holds whatever
// is set here, except as ProxyResolves says.
type Network struct {
	// TLS can add roots or a client certificate. Nil uses the system's roots.
	TLS *tls.Config

	// Proxy chooses a request's proxy, as in [http.Transport]. Nil uses none, whatever
	// the environment says. The Host still resolves each name, and asks the proxy,
	// which must be http or https, for a tunnel to an address that it has checked.
	Proxy func(*http.Request) (*url.URL, error)
	// ProxyResolves gives the proxy names instead. The Host then checks only the
	// name: keeping it from leading to a private address is up to the proxy.
	ProxyResolves bool

	// Resolve stands in for [net.Resolver.LookupNetIP].
	Resolve func(ctx context.Context, network, host string) ([]netip.Addr, error)
	// Dial stands in for [net.Dialer.DialContext]. It is given a checked address, or a proxy's.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
}

func (b *builder) compileHTTP() {
	b.timeout = b.HTTP.Timeout
	limits := httptool.Limits{MaxInput: b.limits.MaxInput, MaxOutput: b.limits.MaxOutput, MaxDepth: b.limits.MaxDepth}
	compiled, err := httptool.New(&b.Tool, b.host.network, limits)
	if err != nil {
		b.refuse(spec.FieldURL, "%v", err)
	}
	b.executor = httpTool{compiled}
}

// An httpTool is the executor of an HTTP manifest.
type httpTool struct{ *httptool.Tool }

func (t httpTool) execute(ctx context.Context, c *call) (json.RawMessage, error) {
	run := httptool.Call{Input: c.input}
	if t.Credential != nil {
		run.Secret = c.secret
	}
	if c.tool.Streaming {
		run.Emit = c.emit
	}
	output, err := t.Run(ctx, run)
	if err != nil {
		return nil, networkError(err)
	}
	if c.emptyReply = output == nil; c.emptyReply {
		return json.RawMessage("null"), nil
	}
	return output, nil
}

// compileNet prepares the net and credentials of a script's or a plugin's x-permissions.
func (b *builder) compileNet() {
	if len(b.Permissions.Net) == 0 {
		return
	}
	var err error
	if b.net, err = egress.NewPermissions(&b.Tool); err != nil {
		b.refuse(spec.FieldPermissions, "%v", err)
	}
}

// fetcher gives a guest's way to the network.
func (c *call) fetcher() func(context.Context, plugins.Request) (plugins.Response, error) {
	if c.tool.net == nil {
		return refuseFetch
	}
	fetcher := c.host.network.NewFetcher(c.tool.net, c.secret)
	return func(ctx context.Context, req plugins.Request) (plugins.Response, error) {
		resp, err := fetcher.Fetch(ctx, req)
		return resp, networkError(err)
	}
}

func refuseFetch(context.Context, plugins.Request) (plugins.Response, error) {
	return plugins.Response{}, fail(PolicyBlocked, "the tool's x-permissions.net grants no host")
}

// uncaughtClass lets a fetch that a script did not catch fail as an HTTP tool would.
// The script's own mistakes are not its caller's invalid arguments.
func uncaughtClass(thrown *plugins.ScriptError) Class {
	if e, ok := errors.AsType[*Error](thrown.Fetch); ok && e.Class != InvalidArguments {
		return e.Class
	}
	return ExecutionFailed
}

func networkError(err error) error {
	if e, ok := errors.AsType[*egress.Error](err); ok {
		return &Error{Class: Class(e.Class), Message: e.Message, RetryAfter: e.RetryAfter, Cause: e.Cause}
	}
	return err
}
