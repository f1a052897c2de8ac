// Package mcp connects a Host to the Model Context Protocol, in both directions.
//
// A [Server] offers a Host's tools to clients, over standard input and output
// ([Server.Serve]) or streamable HTTP ([Server.Listen], [Server.ServeHTTP]).
// [Connect] adds another server's tools to a Host.
package mcp

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
)

// Options configure a [Server]. The zero value is safe and useful.
type Options struct {
	// Name, Version and Instructions introduce the server to its clients.
	Name, Version, Instructions string

	// Session shapes each client's view of the tools. SearchTool is "search_tools"
	// by default, and ReadTool "read_result". The client is asked for approval
	// unless Approve is set, here or on the Host.
	Session host.SessionOptions

	// ScriptTool, if set, names a tool that runs a model's script over the others.
	ScriptTool string
	// ScriptTimeout bounds such a script, its waits for approval included: 1 minute.
	ScriptTimeout time.Duration

	// Token, if set, must come with each HTTP request as a bearer token. Without
	// one, only this machine is served.
	Token string
	// Origins lists the web origins, such as "https://example.com", whose pages may
	// send requests beside the server's own. They are answered with CORS headers.
	Origins []string

	MaxMessage     int           // bytes in a message from a client: 20 MiB
	MaxSessions    int           // over HTTP: 1,000
	SessionTimeout time.Duration // after which an HTTP session with no open request ends: 1 h

	// Logger is told of panics. Nil logs nothing.
	Logger *slog.Logger
}

// A Server offers a Host's tools to any number of clients, each of which has a
// [host.Session] of its own. It follows the tools as they change.
type Server struct {
	host     *host.Host
	opts     Options
	paused   pausedCalls
	sessions sessionTable
}

// NewServer returns a Server for h, which must outlive it.
func NewServer(h *host.Host, opts Options) (*Server, error) {
	if opts.MaxMessage < 0 || opts.MaxSessions < 0 || opts.SessionTimeout < 0 || opts.ScriptTimeout < 0 {
		return nil, errors.New("mcp: a limit is negative")
	}
	opts.MaxMessage = cmp.Or(opts.MaxMessage, 20<<20)
	opts.MaxSessions = cmp.Or(opts.MaxSessions, 1000)
	opts.SessionTimeout = cmp.Or(opts.SessionTimeout, time.Hour)
	opts.ScriptTimeout = cmp.Or(opts.ScriptTimeout, time.Minute)
	opts.Logger = cmp.Or(opts.Logger, slog.New(slog.DiscardHandler))
	if opts.Session.Approve == nil {
		opts.Session.Approve = askClient
	}
	s := &Server{host: h, opts: opts}
	s.sessions.server = s
	session, err := s.newSession()
	if err != nil {
		return nil, err
	}
	if _, taken := session.Lookup(opts.ScriptTool); taken {
		return nil, fmt.Errorf("mcp: the script tool cannot be named %q, which is already the name of a tool", opts.ScriptTool)
	}
	if opts.ScriptTool != "" && !portable.MatchString(opts.ScriptTool) {
		return nil, fmt.Errorf("mcp: the script tool's name %q must match %v", opts.ScriptTool, portable)
	}
	return s, nil
}

// Close ends the HTTP sessions and cancels their calls.
func (s *Server) Close() { s.sessions.close() }

// A session is a host.Session, and the names under which it searches and reads.
type session struct {
	*host.Session
	searchTool, readTool string
}

func (s *Server) newSession() (_ session, err error) {
	var taken []string
	for _, tool := range s.host.Tools() {
		taken = append(taken, tool.Names()...)
	}
	free := func(name string) string { // a default name yields to the program's own tool
		for slices.Contains(taken, name) {
			name += "_"
		}
		return name
	}
	opts := s.opts.Session
	opts.SearchTool = cmp.Or(opts.SearchTool, free("search_tools"))
	opts.ReadTool = cmp.Or(opts.ReadTool, free("read_result"))
	made, err := s.host.NewSession(opts)
	return session{made, opts.SearchTool, opts.ReadTool}, err
}

func tooLarge(limit int) string {
	return fmt.Sprintf("the message is over the limit of %d bytes (MaxMessage)", limit)
}

func implementation(name, version string) *sdk.Implementation {
	return &sdk.Implementation{Name: cmp.Or(name, "toolcrib"), Version: cmp.Or(version, "unversioned")}
}

// recovered, when deferred, turns a panic into an error. The SDK has no such guard.
func recovered(logger *slog.Logger, err *error) {
	if value := recover(); value != nil {
		panicked := &host.PanicError{Value: value, Stack: debug.Stack()}
		logger.Error("panic", "value", value, "stack", string(panicked.Stack))
		*err = panicked
	}
}
