package mcp

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
)

// A tap sits between the SDK's client and its transport, and takes results and
// progress as they were written. The SDK would round large integers, and can
// hand over a call's result ahead of its last chunks.
type tap struct {
	transport sdk.Transport
	sdk.Connection
	version atomic.Pointer[string] // of the protocol, once agreed

	open    context.Context
	abandon context.CancelFunc // ends every exchange

	byID, byToken sync.Map // to an *exchange
}

// An exchange is one request to the server, with any repeats that answer its questions.
type exchange struct {
	ctx      context.Context
	progress chan json.RawMessage
	result   atomic.Pointer[json.RawMessage]
}

type (
	exchangeKey struct{}
	methodKey   struct{}
)

var errUnusable = errors.New("the MCP server's answer cannot be used")

func newTap(transport sdk.Transport) *tap {
	t := &tap{transport: transport}
	t.open, t.abandon = context.WithCancel(context.Background())
	if streamable, ok := transport.(*sdk.StreamableClientTransport); ok {
		own, client := *streamable, *cmp.Or(streamable.HTTPClient, http.DefaultClient)
		client.Transport = versioned{cmp.Or(client.Transport, http.DefaultTransport), t}
		own.HTTPClient, t.transport = &client, &own
	}
	return t
}

// exchange has send make a request through the SDK, and returns the result as it
// was written. Progress under the token goes to the tool that was given ctx.
func (t *tap) exchange(ctx context.Context, logger *slog.Logger, send func(ctx context.Context, token string) error) (json.RawMessage, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	defer context.AfterFunc(t.open, stop)()
	e, token := &exchange{ctx: ctx, progress: make(chan json.RawMessage, backlog)}, rand.Text()
	t.byToken.Store(token, e)
	defer t.byToken.Delete(token)

	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer recovered(logger, &err) // the SDK panics on some malformed results
		err = send(context.WithValue(ctx, exchangeKey{}, e), token)
	}()
	var err error
	for waiting := true; waiting || len(e.progress) > 0; {
		select {
		case params := <-e.progress:
			if err := relay(ctx, params); err != nil {
				return nil, err
			}
		case err = <-done:
			waiting = false
		case <-ctx.Done(): // even if a write to the server is stuck
			return nil, ctx.Err()
		}
	}
	switch result := e.result.Load(); {
	case result == nil:
		return nil, cmp.Or(err, errUnusable)
	case err != nil:
		return nil, fmt.Errorf("%w: %.500w", errUnusable, err)
	default:
		return *result, nil
	}
}

// relay passes on a progress notification, as a chunk if it holds one.
func relay(ctx context.Context, params json.RawMessage) error {
	var p struct {
		Meta            map[string]json.RawMessage `json:"_meta"`
		Message         string
		Progress, Total float64
	}
	_ = json.Unmarshal(params, &p) // what cannot be read is left out
	if chunk := p.Meta[chunkKey]; chunk != nil {
		return host.Emit(ctx, chunk)
	}
	update := map[string]any{"message": p.Message}
	if p.Total > 0 {
		update["percent"] = min(max(100*p.Progress/p.Total, 0), 100)
	}
	return host.Report(ctx, update)
}

func (t *tap) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	t.Connection, err = t.transport.Connect(ctx)
	return t, err
}

func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	req, ok := message.(*jsonrpc.Request)
	if !ok {
		return t.Connection.Write(ctx, message)
	}
	if e, ok := ctx.Value(exchangeKey{}).(*exchange); ok && req.IsCall() {
		e.result.Store(nil)
		t.byID.Store(req.ID, e)
		context.AfterFunc(e.ctx, func() { t.byID.Delete(req.ID) })
	}
	return t.Connection.Write(context.WithValue(ctx, methodKey{}, req.Method), message)
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	switch m := message.(type) {
	case *jsonrpc.Response:
		if e, ok := t.byID.Load(m.ID); ok && m.Error == nil {
			e.(*exchange).result.Store(&m.Result)
		}
	case *jsonrpc.Request:
		var p struct{ ProgressToken string }
		if m.Method != "notifications/progress" || json.Unmarshal(m.Params, &p) != nil {
			break
		}
		if found, ok := t.byToken.Load(p.ProgressToken); ok {
			e := found.(*exchange)
			select {
			case e.progress <- m.Params:
			case <-e.ctx.Done():
			}
		}
	}
	return message, err
}

// observe notes the version that is agreed, and keeps lists out of the SDK's
// cache, from which they would not pass the tap.
func (t *tap) observe(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, req sdk.Request) (sdk.Result, error) {
		result, err := next(ctx, method, req)
		switch result := result.(type) {
		case *sdk.InitializeResult:
			t.version.Store(&result.ProtocolVersion)
		case *sdk.DiscoverResult:
			if slices.Contains(result.SupportedVersions, statelessVersion) {
				t.version.Store(new(statelessVersion))
			}
		case *sdk.ListToolsResult:
			result.TTLMs = 0
		}
		return result, err
	}
}

// versioned sets the headers that follow from the protocol's version, which the
// SDK's transport does not learn from behind a tap.
type versioned struct {
	next http.RoundTripper
	tap  *tap
}

func (v versioned) RoundTrip(r *http.Request) (*http.Response, error) {
	if version := v.tap.version.Load(); version != nil && r.Header.Get(versionHeader) == "" {
		r = r.Clone(r.Context())
		r.Header.Set(versionHeader, *version)
		if method, ok := r.Context().Value(methodKey{}).(string); ok && *version >= statelessVersion {
			r.Header.Set(methodHeader, method)
		}
	}
	return v.next.RoundTrip(r)
}
