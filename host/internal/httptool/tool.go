// Package httptool runs HTTP tools: it makes a request from a manifest's templates
// and a call's input, and makes JSON of the answer.
package httptool

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// Limits are the host's.
type Limits struct{ MaxInput, MaxOutput, MaxDepth int }

// A Tool is ready to be called. It is safe for concurrent use.
type Tool struct {
	*spec.Request
	client *egress.Client
	grant  egress.Grant
	limits Limits

	url       urlTemplate
	accept    []string
	wantsText bool // its output schema asks for a string

	lastSecret atomic.Pointer[readySecret]
}

// New prepares a tool whose templates have been checked. The error is about its URL.
func New(tool *spec.Tool, client *egress.Client, limits Limits) (*Tool, error) {
	request, err := tool.Request()
	if err != nil {
		return nil, err
	}
	t := &Tool{Request: request, client: client, limits: limits, url: splitURL(request.URL)}
	if t.grant, err = egress.OriginGrant(request.Origin); err != nil {
		return nil, err
	}
	t.Headers = slices.Clone(t.Headers)
	for i, header := range t.Headers {
		t.Headers[i].Name = http.CanonicalHeaderKey(header.Name)
	}
	if t.accept = []string{"application/json, */*;q=0.8"}; tool.Streaming {
		t.accept = []string{"text/event-stream, application/x-ndjson, application/json;q=0.9, */*;q=0.8"}
	}
	t.wantsText = tool.Output != nil && rawjson.Read(tool.Output).Get("type").Text() == "string"
	return t, nil
}

// A Call is one use of a Tool.
type Call struct {
	Input  json.RawMessage // checked JSON
	Secret egress.SecretFunc
	Emit   func(context.Context, json.RawMessage) error // nil if the tool does not stream
}

// Run gives the answer as JSON, or nil if that is empty. It fails with an
// [*egress.Error], or with the error of one of call's functions.
func (t *Tool) Run(ctx context.Context, call Call) (json.RawMessage, error) {
	req, err := t.request(ctx, call)
	if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		output, err := t.attempt(ctx, req, call)
		if err == nil || !t.awaitRetry(ctx, attempt, err) {
			return output, err
		}
		req.Header = req.Header.Clone() // the transport may still be reading it
	}
}

func (t *Tool) attempt(ctx context.Context, req egress.Request, call Call) (output json.RawMessage, err error) {
	resp, err := t.client.Do(ctx, req)
	if err != nil {
		return nil, t.explain(unanswered(err))
	}
	defer resp.Close()
	a := answer{Tool: t, Response: resp, secrets: req.Secrets}
	if resp.Status/100 != 2 {
		return nil, a.refusal()
	}
	if next := a.chunkReader(); next != nil {
		output, err = a.stream(ctx, next, call.Emit)
	} else {
		output, err = a.whole(ctx)
	}
	return output, t.explain(err)
}
