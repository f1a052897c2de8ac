package egress

import (
	"context"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"time"
)

const (
	maxHeaderBytes = 256 << 10
	maxIdle        = 256 // connections; as many as calls run by default
	maxProxies     = 64  // that keep connections, in case a program names a new one each time
)

// roundTrip sends one request by the route that the program chose for it.
func (c *Client) roundTrip(req *http.Request, t Target) (*http.Response, error) {
	var proxy *url.URL
	if c.config.Proxy != nil {
		var err error
		if proxy, err = c.config.Proxy(req); err != nil {
			return nil, err
		}
	}
	if proxy == nil {
		return c.direct.RoundTrip(req)
	}
	if c.config.ProxyResolves && !t.addr.IsValid() {
		if err := c.policy.admitName(t); err != nil {
			return nil, err
		}
	}
	return c.through(proxy).RoundTrip(req)
}

// through gives each proxy a pool of its own, so that no request takes another's route.
func (c *Client) through(proxy *url.URL) *http.Transport {
	key := proxy.String()
	c.mu.Lock()
	defer c.mu.Unlock()
	if transport := c.proxied[key]; transport != nil {
		return transport
	}
	if len(c.proxied) == maxProxies {
		c.dropProxied()
	}
	if proxy = new(*proxy); c.config.ProxyResolves {
		c.proxied[key] = c.transport(c.config.Dial)
		c.proxied[key].Proxy = http.ProxyURL(proxy)
	} else {
		c.proxied[key] = c.transport(c.guarded(func(ctx context.Context, to netip.AddrPort) (net.Conn, error) {
			return c.tunnel(ctx, proxy, to)
		}))
	}
	return c.proxied[key]
}

func (c *Client) transport(dial dialFunc) *http.Transport {
	return &http.Transport{
		DialContext:            tiedToTrip(dial),
		TLSClientConfig:        c.config.TLS.Clone(),
		TLSHandshakeTimeout:    connectTimeout,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 15 * time.Second}, // or one dead connection would stall a host's every call
		MaxIdleConns:           maxIdle,
		MaxIdleConnsPerHost:    maxIdle,
		IdleConnTimeout:        90 * time.Second,
		MaxResponseHeaderBytes: maxHeaderBytes,
		DisableCompression:     true, // Response decodes
	}
}

// Close drops idle connections, and the dials that no request waits for.
func (c *Client) Close() {
	c.direct.CloseIdleConnections()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.dropProxied()
}

func (c *Client) dropProxied() {
	for _, transport := range c.proxied {
		transport.CloseIdleConnections()
	}
	clear(c.proxied)
}
