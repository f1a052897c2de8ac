package egress

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
)

// tunnel has a proxy connect to an address that was checked. Given a name, the
// proxy would resolve it again, and might come to another address.
func (c *Client) tunnel(ctx context.Context, proxy *url.URL, to netip.AddrPort) (net.Conn, error) {
	port, ok := map[string]string{"http": "80", "https": "443"}[proxy.Scheme]
	if !ok {
		return nil, Errorf(Blocked, "a %.20q proxy cannot be held to a checked address; it needs ProxyResolves", proxy.Scheme)
	}
	raw, err := c.config.Dial(ctx, "tcp", net.JoinHostPort(proxy.Hostname(), cmp.Or(proxy.Port(), port)))
	if err != nil {
		return nil, err
	}
	conn := raw
	if proxy.Scheme == "https" {
		config := cmp.Or(c.config.TLS.Clone(), &tls.Config{})
		config.ServerName, config.NextProtos = proxy.Hostname(), nil
		conn = tls.Client(raw, config)
	}
	stop := context.AfterFunc(ctx, func() { _ = raw.Close() })
	err = requestTunnel(conn, proxy.User, to.String())
	if !stop() {
		return nil, ctx.Err()
	}
	if err != nil {
		_ = raw.Close()
		return nil, err
	}
	return conn, nil
}

func requestTunnel(conn net.Conn, user *url.Userinfo, address string) error {
	req := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: address}, Host: address, Header: http.Header{}}
	if user != nil {
		req.Header.Set("Proxy-Authorization", basicAuth(user))
	}
	if err := req.Write(conn); err != nil {
		return err
	}
	// The far end speaks second, so the buffer takes nothing of the tunnel's.
	resp, err := http.ReadResponse(bufio.NewReader(io.LimitReader(conn, maxHeaderBytes)), req)
	if err == nil && resp.StatusCode/100 != 2 {
		return fmt.Errorf("the proxy refused the tunnel with status %d", resp.StatusCode)
	}
	return err
}

func basicAuth(user *url.Userinfo) string {
	password, _ := user.Password()
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
}
