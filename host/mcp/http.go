package mcp

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"
)

// ErrNeedsToken is the cause of a refusal to listen beyond this machine.
var ErrNeedsToken = errors.New("other machines could reach it, so it needs a token")

// Listen opens an address for [Server.ServeListener]. One without a host, such as
// ":8080" or "8080", is on loopback. Any other than loopback needs [Options.Token].
func (s *Server) Listen(address string) (net.Listener, error) {
	checked, err := listenAddress(address, s.opts.Token != "")
	if err != nil {
		return nil, err
	}
	return net.Listen("tcp", checked)
}

func listenAddress(address string, hasToken bool) (string, error) {
	if !strings.Contains(address, ":") && strings.Trim(address, "0123456789") == "" {
		address = ":" + address
	}
	name, port, err := net.SplitHostPort(address)
	if err != nil {
		return "", err
	}
	if name == "" || strings.EqualFold(name, "localhost") { // whatever a resolver would say
		name = "127.0.0.1"
	}
	address = net.JoinHostPort(name, port)
	if !hasToken && !isLoopback(address) {
		return "", fmt.Errorf("%s: %w", address, ErrNeedsToken)
	}
	return address, nil
}

// isLoopback takes a host, with or without a port.
func isLoopback(address string) bool {
	name := (&url.URL{Host: address}).Hostname()
	ip, err := netip.ParseAddr(name)
	return strings.EqualFold(name, "localhost") || err == nil && ip.IsLoopback()
}

// ServeListener serves HTTP at / and /mcp until ctx ends, and then closes the
// listener and the Server.
func (s *Server) ServeListener(ctx context.Context, listener net.Listener) error {
	defer s.Close()
	mux := http.NewServeMux()
	mux.Handle("/{$}", s)
	mux.Handle("/mcp", s)
	server := &http.Server{Handler: mux, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// ServeHTTP speaks streamable HTTP, for a program that has an HTTP server of its
// own. It makes the same checks wherever it is mounted.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	listed := origin != "" && slices.Contains(s.opts.Origins, origin)
	if w.Header().Add("Vary", "Origin"); listed {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		w.Header().Set("Access-Control-Expose-Headers", sessionHeader+", WWW-Authenticate")
	}
	switch {
	case s.opts.Token == "" && !isLoopback(r.RemoteAddr):
		http.Error(w, "a server without a token serves only its own machine", http.StatusForbidden)
	case s.opts.Token == "" && !isLoopback(r.Host): // a web page's name can be made to lead here
		http.Error(w, "a server without a token answers only to a loopback Host", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host && !listed:
		http.Error(w, "the Origin is not allowed", http.StatusForbidden)
	case listed && r.Method == http.MethodOptions: // a browser asks first, and without the token
		w.Header().Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
		w.Header()["Access-Control-Allow-Headers"] = r.Header.Values("Access-Control-Request-Headers")
		w.WriteHeader(http.StatusNoContent)
	case s.opts.Token != "" && !bears(r, s.opts.Token):
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "the bearer token is missing or wrong", http.StatusUnauthorized)
	default:
		s.serveAllowed(w, r)
	}
}

func (s *Server) serveAllowed(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, int64(s.opts.MaxMessage)))
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		http.Error(w, tooLarge(s.opts.MaxMessage), http.StatusRequestEntityTooLarge)
		return
	} else if err != nil {
		http.Error(w, "the body could not be read", http.StatusBadRequest)
		return
	}
	r = r.Clone(r.Context())
	r.Body = io.NopCloser(bytes.NewReader(setAside(body, r.Header)))
	s.sessions.serve(w, r)
}

func bears(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	a, b := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
