package host

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"

	"github.com/toolcrib/toolcrib/host/internal/egress"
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

func networkError(err error) error {
	if e, ok := errors.AsType[*egress.Error](err); ok {
		return &Error{Class: Class(e.Class), Message: e.Message, RetryAfter: e.RetryAfter, Cause: e.Cause}
	}
	return err
}
