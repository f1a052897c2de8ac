package egress

import (
	"context"
	"crypto/tls"
	"net"
	"net/http/httptrace"
	"sync/atomic"
)

// net/http carries on with a dial and its handshakes after the request has gone, for
// the sake of later ones. That is kept for a request that was answered over another
// connection. One that gives up takes its unfinished connection with it.

// A trip is one request, without its redirects. It is the context of that request,
// and its dials find it among their values.
type trip struct {
	context.Context
	trace               httptrace.ClientTrace
	connected, answered atomic.Bool
}

type tripKey struct{}

func newTrip(ctx context.Context) *trip {
	t := &trip{}
	t.trace.GotConn = t.gotConn
	t.Context = httptrace.WithClientTrace(ctx, &t.trace)
	return t
}

func (t *trip) Value(key any) any {
	if key == (tripKey{}) {
		return t
	}
	return t.Context.Value(key)
}

// onGivingUp calls f if the trip ends unanswered, before stop is called.
func (t *trip) onGivingUp(f func()) (stop func() bool) {
	return context.AfterFunc(t, func() {
		if !t.answered.Load() {
			f()
		}
	})
}

// A dialedConn belongs to the trip that dialled it, until any request is given it.
type dialedConn struct {
	net.Conn
	release atomic.Pointer[func() bool]
}

func (t *trip) gotConn(info httptrace.GotConnInfo) {
	t.connected.Store(true)
	conn := info.Conn
	for secure, ok := conn.(*tls.Conn); ok; secure, ok = conn.(*tls.Conn) {
		conn = secure.NetConn()
	}
	if dialed, ok := conn.(*dialedConn); ok {
		if release := dialed.release.Swap(nil); release != nil {
			(*release)()
		}
	}
}

type dialFunc = func(ctx context.Context, network, address string) (net.Conn, error)

// tiedToTrip makes dial, and the handshakes that follow it, end when their trip gives up.
func tiedToTrip(dial dialFunc) dialFunc {
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		t := ctx.Value(tripKey{}).(*trip)
		ctx, cancel := context.WithTimeout(ctx, connectTimeout)
		defer cancel()
		defer t.onGivingUp(cancel)()
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		dialed := &dialedConn{Conn: conn}
		dialed.release.Store(new(t.onGivingUp(func() { _ = conn.Close() })))
		return dialed, nil
	}
}
