package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	sessionHeader = "Mcp-Session-Id"
	versionHeader = "Mcp-Protocol-Version"
	methodHeader  = "Mcp-Method"
	// requestHeader is set on the way in, to lead from a message back to its HTTP request.
	requestHeader = "Toolcrib-Request"
)

// A sessionTable has the views of the HTTP clients.
//
// A client that shakes hands gets a session. A stateless client is offered a
// session id when it discovers the server, and has a view of its own if it sends
// that back. Those that do not cannot be told apart, and share one.
type sessionTable struct {
	server   *Server
	requests sync.Map // each open request's requestHeader to its context

	mu     sync.Mutex
	byKey  map[sessionKey]*httpSession
	closed bool
}

type sessionKey struct {
	id        string
	stateless bool
}

type httpSession struct {
	*view
	key     sessionKey
	handler http.Handler

	open   int // requests
	idle   time.Time
	expiry *time.Timer
}

var (
	errNoSession = errors.New("the session has ended; start another")
	errClosed    = errors.New("the server is closed")
)

// serve may change r.
func (t *sessionTable) serve(w http.ResponseWriter, r *http.Request) {
	key := sessionKey{r.Header.Get(sessionHeader), r.Header.Get(versionHeader) >= statelessVersion}
	fresh := key == sessionKey{}
	switch {
	case len(key.id) > 128, fresh && r.Method != http.MethodPost:
		http.Error(w, "the request needs the "+sessionHeader+" that the server gave", http.StatusBadRequest)
		return
	case fresh:
		key.id = rand.Text()
	case key.id == "" && r.Header.Get(methodHeader) == "server/discover":
		w.Header().Set(sessionHeader, rand.Text())
	}
	session, err := t.enter(key, r.Method == http.MethodPost && (fresh || key.stateless))
	if errors.Is(err, errNoSession) {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	ending := r.Method == http.MethodDelete && key.id != ""
	defer func() { t.leave(session, ending) }()
	if ending {
		w.WriteHeader(http.StatusNoContent)
		return
	}

	name := rand.Text()
	t.requests.Store(name, r.Context())
	defer t.requests.Delete(name)
	r.Header.Set(requestHeader, name)
	session.handler.ServeHTTP(w, r)
	ending = fresh && slices.Collect(session.protocol.Sessions()) == nil // it was no handshake
}

// whileConnected ends ctx when the HTTP request that brought a message does. No
// stream can be resumed, so the answer would have nowhere to go.
func (t *sessionTable) whileConnected(ctx context.Context, message *sdk.RequestExtra) (_ context.Context, stop func()) {
	if message == nil || message.Header.Get(requestHeader) == "" { // stdio
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	found, _ := t.requests.Load(message.Header.Get(requestHeader))
	request, open := found.(context.Context)
	if !open || request.Err() != nil {
		cancel()
		return ctx, cancel
	}
	unhook := context.AfterFunc(request, cancel)
	return ctx, func() {
		unhook()
		cancel()
	}
}

func (t *sessionTable) enter(key sessionKey, create bool) (*httpSession, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	session := t.byKey[key]
	switch {
	case t.closed:
		return nil, errClosed
	case session == nil && !create:
		return nil, errNoSession
	case session == nil:
		var err error
		if session, err = t.create(key); err != nil {
			return nil, err
		}
	}
	session.open++
	return session, nil
}

func (t *sessionTable) create(key sessionKey) (*httpSession, error) {
	opts := &t.server.opts
	if len(t.byKey) >= opts.MaxSessions && !t.evict() {
		return nil, fmt.Errorf("all %d sessions are in use (MaxSessions)", opts.MaxSessions)
	}
	v, err := t.server.newView(key.id)
	if err != nil {
		return nil, err
	}
	session := &httpSession{view: v, key: key}
	session.handler = sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return v.protocol }, &sdk.StreamableHTTPOptions{
		Stateless:                  key.stateless,
		MaxRequestBodyBytes:        int64(opts.MaxMessage),
		DisableLocalhostProtection: true, // ServeHTTP has its own, which lets a proxy through that has the token
	})
	session.expiry = time.AfterFunc(opts.SessionTimeout, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if session.open == 0 && time.Since(session.idle) >= opts.SessionTimeout {
			t.end(session)
		}
	})
	if t.byKey == nil {
		t.byKey = map[sessionKey]*httpSession{}
	}
	t.byKey[key] = session
	return session, nil
}

// evict ends the session that has been idle longest, since many clients leave without a word.
func (t *sessionTable) evict() bool {
	var oldest *httpSession
	for _, session := range t.byKey {
		if session.open == 0 && (oldest == nil || session.idle.Before(oldest.idle)) {
			oldest = session
		}
	}
	if oldest != nil {
		t.end(oldest)
	}
	return oldest != nil
}

func (t *sessionTable) leave(session *httpSession, ending bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if session.open--; ending {
		t.end(session)
	} else if t.byKey[session.key] == session {
		session.idle = time.Now()
		session.expiry.Reset(t.server.opts.SessionTimeout)
	}
}

func (t *sessionTable) end(session *httpSession) {
	if t.byKey[session.key] == session {
		delete(t.byKey, session.key)
		session.expiry.Stop()
		session.close()
	}
}

func (t *sessionTable) close() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, session := range t.byKey {
		t.end(session)
	}
}
