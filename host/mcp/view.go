package mcp

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/provider"
	"github.com/toolcrib/toolcrib/spec"
)

// statelessVersion is the first version of the protocol without a handshake. In
// it, a server asks its client something by answering with a question.
const statelessVersion = "2026-07-28"

// A view is what one client sees. The SDK speaks the protocol, but tools/list and
// tools/call go straight to the session: the SDK's own table of tools would lag
// behind it, and knows nothing of aliases and deferred tools.
type view struct {
	session
	server   *Server
	protocol *sdk.Server

	ctx   context.Context // of its calls
	close func()

	truncated atomic.Bool // some result was, so the read tool is of use
}

func (s *Server) newView(id string) (*view, error) {
	session, err := s.newSession()
	if err != nil {
		return nil, err
	}
	v := &view{session: session, server: s}
	v.protocol = sdk.NewServer(implementation(s.opts.Name, s.opts.Version), &sdk.ServerOptions{
		Instructions: s.opts.Instructions,
		Capabilities: &sdk.ServerCapabilities{Tools: &sdk.ToolCapabilities{ListChanged: true}, Resources: &sdk.ResourceCapabilities{}},
		GetSessionID: func() string { return id },
		SetCacheable: func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { *c = private },
	})
	v.protocol.AddReceivingMiddleware(v.route)
	v.protocol.AddResourceTemplate(&sdk.ResourceTemplate{
		Name: "result", Description: "The whole of a result that was truncated.", URITemplate: resultURI + "{ref}", MIMEType: jsonType,
	}, v.readResult)

	ctx, cancel := context.WithCancel(context.Background())
	stopWatching := session.Watch(v.announceChange)
	v.ctx, v.close = ctx, func() {
		cancel()
		stopWatching()
		for connection := range v.protocol.Sessions() {
			go connection.Close() // it waits for a client that may have stopped reading
		}
	}
	return v, nil
}

// private keeps proxies from showing one client's answer to another.
var private = sdk.Cacheable{CacheScope: "private"}

func (v *view) route(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (_ sdk.Result, err error) {
		defer recovered(v.server.opts.Logger, &err)
		switch req := req.(type) {
		case *sdk.ListToolsRequest:
			return v.listTools(req)
		case *sdk.CallToolRequest:
			return v.callTool(ctx, req), nil
		}
		return next(ctx, method, req)
	}
}

// announceChange sends tools/list_changed, which the SDK does only when its own
// table changes. No client sees this entry.
func (v *view) announceChange() {
	v.protocol.AddTool(&sdk.Tool{Name: "changed", InputSchema: json.RawMessage(`{"type":"object"}`)}, nil)
}

type toolList struct {
	sdk.ResultBase
	sdk.Cacheable
	ResultType string          `json:"resultType,omitempty"`
	Tools      json.RawMessage `json:"tools"`
}

// listTools gives every tool in one page, since some clients read no other.
func (v *view) listTools(req *sdk.ListToolsRequest) (sdk.Result, error) {
	tools := v.Tools()
	var deferred []string
	for i, tool := range tools {
		if tool.Visibility == spec.Deferred {
			deferred = append(deferred, tool.Name)
		} else if tool.Name == v.server.opts.ScriptTool {
			tools[i].Visibility = spec.Internal // added later, under a name that is taken
		}
	}
	tools = slices.DeleteFunc(tools, func(tool host.Listing) bool {
		return tool.Name == v.searchTool && deferred == nil || tool.Name == v.readTool && !v.truncated.Load()
	})
	if i := slices.IndexFunc(tools, func(tool host.Listing) bool { return tool.Name == v.searchTool }); i >= 0 {
		const named = 50
		tools[i].Description += " Not yet loaded: " + strings.Join(deferred[:min(named, len(deferred))], ", ")
		if len(deferred) > named {
			tools[i].Description += fmt.Sprintf(", and %d more", len(deferred)-named)
		}
	}
	if name := v.server.opts.ScriptTool; name != "" {
		tools = append(tools, scriptListing(name))
	}
	listed, err := provider.MCP(tools)
	if err != nil {
		return nil, err
	}
	list := &toolList{Cacheable: private, Tools: listed}
	if req.Params != nil && stateless(req.Params.Meta) {
		list.ResultType = complete
	}
	return list, nil
}

// stateless reports whether a request is of statelessVersion or later.
func stateless(meta sdk.Meta) bool {
	version, _ := meta[sdk.MetaKeyProtocolVersion].(string)
	return version >= statelessVersion
}

const (
	resultURI = "toolcrib://results/"
	jsonType  = "application/json"
)

func (v *view) readResult(_ context.Context, req *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	page, err := v.Read(strings.TrimPrefix(req.Params.URI, resultURI), 0, math.MaxInt)
	if err != nil {
		return nil, sdk.ResourceNotFoundError(req.Params.URI)
	}
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{{Text: page.Text}}}, nil
}
