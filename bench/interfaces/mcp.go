package interfaces

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http/httptest"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/host/mcp"
)

// A link gives a client's way to a server.
type link func(*mcp.Server) sdk.Transport

// overPipes is the stdio transport within one process, so that both ends keep to the same cores.
func (f *Fixture) overPipes(server *mcp.Server) sdk.Transport {
	requests, toServer := io.Pipe()
	answers, toClient := io.Pipe()
	go func() { toClient.CloseWithError(server.Serve(context.Background(), requests, toClient)) }()
	return &sdk.IOTransport{Reader: answers, Writer: toServer}
}

func (f *Fixture) overHTTP(server *mcp.Server) sdk.Transport {
	web := httptest.NewServer(server)
	f.onClose(web.Close)
	return &sdk.StreamableClientTransport{Endpoint: web.URL, HTTPClient: web.Client()}
}

// serve offers the case's script, among the Host's other tools.
func (f *Fixture) serve(c *engine.Case, connect link) (sdk.Transport, error) {
	if _, err := f.script(c); err != nil {
		return nil, err
	}
	server, err := mcp.NewServer(f.host.Host, mcp.Options{})
	if err != nil {
		return nil, err
	}
	transport := connect(server)
	f.onClose(server.Close)
	return transport, nil
}

// served calls Toolcrib's server with the SDK's client.
func (f *Fixture) served(connect link) func(*engine.Case) (engine.Call, error) {
	ctx := context.Background()
	return func(c *engine.Case) (engine.Call, error) {
		transport, err := f.serve(c, connect)
		if err != nil {
			return nil, err
		}
		session, err := sdk.NewClient(&sdk.Implementation{Name: "bench"}, nil).Connect(ctx, transport, nil)
		if err != nil {
			return nil, err
		}
		f.onClose(func() { _ = session.Close() })
		return func(input []byte) ([]byte, error) {
			result, err := session.CallTool(ctx, &sdk.CallToolParams{Name: c.Name, Arguments: json.RawMessage(input)})
			if err != nil {
				return nil, err
			}
			if result.IsError {
				content, _ := json.Marshal(result.Content) // it came as JSON
				return nil, fmt.Errorf("the tool failed: %s", content)
			}
			return json.Marshal(result.StructuredContent)
		}, nil
	}
}

// remote calls Toolcrib's server through a second Host, which has its tools as a client.
func (f *Fixture) remote(c *engine.Case) (engine.Call, error) {
	ctx := context.Background()
	transport, err := f.serve(c, f.overPipes)
	if err != nil {
		return nil, err
	}
	near, err := toolcrib.New(host.Options{})
	if err != nil {
		return nil, err
	}
	f.onClose(func() { _ = near.Close(ctx) })
	client, err := mcp.Connect(ctx, near.Host, transport, mcp.ClientOptions{TrustHints: true})
	if err != nil {
		return nil, err
	}
	f.onClose(func() { _ = client.Close() })
	return near.Calling(c.Name), nil
}
