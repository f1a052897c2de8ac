package egress

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"net/url"
	"time"
)

const (
	// connectTimeout ends a dial that net/http carries on with after its request has gone.
	connectTimeout = 30 * time.Second
	// headStart is how long one address is tried before the next joins it, as in RFC 8305.
	headStart = 250 * time.Millisecond
)

// dial resolves a name once, and connects only to those of its addresses that the
// policy admits. A second answer from DNS has nothing to change.
func (c *Client) dial(ctx context.Context, _, address string) (net.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, err
	}
	t, err := parseTarget(host, port)
	if err != nil {
		return nil, err
	}
	addrs := []netip.Addr{t.addr}
	if !t.addr.IsValid() {
		if addrs, err = c.config.Resolve(ctx, "ip", host); err != nil {
			return nil, err
		}
	}
	var admitted []netip.AddrPort
	for _, addr := range addrs {
		if refusal := c.policy.admitAddress(t, addr.Unmap()); refusal != nil {
			err = refusal
		} else {
			admitted = append(admitted, netip.AddrPortFrom(addr.Unmap(), t.Port))
		}
	}
	if len(admitted) == 0 {
		return nil, cmp.Or(err, error(&net.DNSError{Err: "no such host", Name: host, IsNotFound: true}))
	}
	return c.race(ctx, admitted)
}

// race gives the first connection to be made. The caller ends ctx, and the other attempts with it.
func (c *Client) race(ctx context.Context, addrs []netip.AddrPort) (net.Conn, error) {
	type attempt struct {
		conn net.Conn
		err  error
	}
	attempts := make(chan attempt)
	try := func(addr netip.AddrPort) {
		conn, err := c.connect(ctx, addr)
		select {
		case attempts <- attempt{conn, err}:
		case <-ctx.Done():
			if err == nil {
				_ = conn.Close()
			}
		}
	}
	var first error
	for started, failed := 0, 0; failed < len(addrs); {
		var next <-chan time.Time
		if started < len(addrs) {
			go try(addrs[started])
			started, next = started+1, time.After(headStart)
		}
		select {
		case a := <-attempts:
			if a.err == nil {
				return a.conn, nil
			}
			failed, first = failed+1, cmp.Or(first, a.err)
		case <-next:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, first
}

func (c *Client) connect(ctx context.Context, addr netip.AddrPort) (net.Conn, error) {
	if proxy, ok := ctx.Value(proxyKey{}).(*url.URL); ok {
		return c.tunnel(ctx, proxy, addr)
	}
	return c.config.Dial(ctx, "tcp", addr.String())
}
