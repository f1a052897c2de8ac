package egress

import (
	"cmp"
	"context"
	"net"
	"net/netip"
	"time"
)

const (
	// connectTimeout ends a dial, or a handshake, whose request was answered over another connection.
	connectTimeout = 30 * time.Second
	// headStart is how long one address is tried before the next joins it, as in RFC 8305.
	headStart = 250 * time.Millisecond
)

// A connectFunc connects to an address that was checked.
type connectFunc func(context.Context, netip.AddrPort) (net.Conn, error)

// guarded resolves a name once, and connects only to those of its addresses that
// the policy admits. A second answer from DNS has nothing to change.
func (c *Client) guarded(connect connectFunc) dialFunc {
	return func(ctx context.Context, _, address string) (net.Conn, error) {
		addrs, err := c.admittedAddresses(ctx, address)
		if err != nil {
			return nil, err
		}
		return race(ctx, addrs, connect)
	}
}

func (c *Client) admittedAddresses(ctx context.Context, address string) ([]netip.AddrPort, error) {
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
	return admitted, nil
}

// race gives the first connection to be made. The caller ends ctx, and the other attempts with it.
func race(ctx context.Context, addrs []netip.AddrPort, connect connectFunc) (net.Conn, error) {
	type attempt struct {
		conn net.Conn
		err  error
	}
	attempts := make(chan attempt)
	try := func(addr netip.AddrPort) {
		conn, err := connect(ctx, addr)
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
