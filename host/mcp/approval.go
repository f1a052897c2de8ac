package mcp

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/escape"
)

// A question asks a client's user about one call, which may be a nested one.
type question struct {
	form   *sdk.ElicitParams
	answer chan answer // has room for it
}

type answer struct {
	approved bool
	err      error
}

// askClient is the approver of each client's session.
func askClient(ctx context.Context, a host.Approval) (bool, error) {
	c, ok := ctx.Value(callKey{}).(*call)
	if !ok {
		return false, errors.New("there is no client to ask")
	}
	q := question{answer: make(chan answer, 1), form: &sdk.ElicitParams{
		Mode: "form",
		Message: fmt.Sprintf("Run %s? It needs approval: %s.\nInput: %s",
			escape.Invisible(a.Tool), escape.Invisible(a.Reason), escape.Invisible(shownInput(a))),
		RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`),
	}}
	for questions := c.questions; ; {
		select {
		case questions <- q:
			questions = nil
		case given := <-q.answer:
			return given.approved, given.err
		case <-ctx.Done():
			return false, context.Cause(ctx)
		case <-c.ctx.Done(): // a cached tool's run can outlast the call that began it
			return false, context.Cause(c.ctx)
		}
	}
}

// shownInput leaves out the fields that the program supplied, which are not the client's to see.
func shownInput(a host.Approval) string {
	var shown bytes.Buffer
	encoder := json.NewEncoder(&shown)
	encoder.SetEscapeHTML(false)
	var input any = a.Input
	var fields map[string]json.RawMessage
	if hidden := a.Spec.RuntimeOnly(); len(hidden) > 0 && json.Unmarshal(a.Input, &fields) == nil {
		for _, name := range hidden {
			delete(fields, name)
		}
		input = fields
	}
	_ = encoder.Encode(input) // the host has checked it
	return strings.TrimSpace(shown.String())
}

// ask puts a question to the client. If that takes a result, the call is paused
// and ask returns the result to send.
func (c *call) ask(ctx context.Context, req *sdk.CallToolRequest, q question) *toolResult {
	can := req.ClientCapabilities()
	switch {
	case can == nil || can.Elicitation == nil || can.Elicitation.Form == nil && can.Elicitation.URL != nil:
		q.answer <- answer{err: errors.New("this MCP client cannot ask its user, since it does not support elicitation")}
	case stateless(req.Params.Meta):
		if state := c.view.server.paused.pause(c, q); state != "" {
			return &toolResult{ResultType: inputRequired, InputRequests: sdk.InputRequestMap{questionID: q.form}, RequestState: state}
		}
		q.answer <- answer{err: errors.New("too many calls are waiting for approval")}
	default:
		asking, stop := context.WithTimeout(ctx, answerTime)
		defer stop()
		go func() { // a question is withdrawn when its script runs out of time
			select {
			case <-c.done:
				stop()
			case <-asking.Done():
			}
		}()
		reply, err := req.Session.Elicit(asking, q.form)
		q.answer <- answer{err == nil && accepted(reply), err}
	}
	return nil
}

func accepted(reply sdk.InputResponse) bool {
	form, _ := reply.(*sdk.ElicitResult)
	return form != nil && form.Action == "accept"
}

const (
	questionID = "approval"
	answerTime = 10 * time.Minute
	// Paused calls hold their arguments and questions. These bound them, to 1,024 at most.
	pausedBytes, leastPausedBytes = 256 << 20, 256 << 10
)

// pausedCalls wait for a stateless client to repeat its request with an answer.
//
// The call itself is kept, so that what a script did before it asked is not done
// again. The state that the client echoes is a random key to it, good for one
// answer: an answer that nobody asked for has no call to go to.
type pausedCalls struct {
	mu      sync.Mutex
	byState map[string]*pausedCall
	bytes   int
}

type pausedCall struct {
	*call
	question question
	bytes    int
	stop     func()
}

// pause returns the request state, or nothing if there is no room.
func (p *pausedCalls) pause(c *call, q question) (state string) {
	paused := &pausedCall{call: c, question: q, bytes: max(len(c.arguments)+len(q.form.Message), leastPausedBytes)}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bytes+paused.bytes > pausedBytes {
		return ""
	}
	if p.byState == nil {
		p.byState = map[string]*pausedCall{}
	}
	state = rand.Text()
	p.byState[state], p.bytes = paused, p.bytes+paused.bytes
	waiting, stop := context.WithTimeout(c.ctx, answerTime)
	paused.stop = stop
	context.AfterFunc(waiting, func() {
		if p.take(state) != nil {
			c.cancel()
		}
	})
	return state
}

func (p *pausedCalls) take(state string) *pausedCall {
	p.mu.Lock()
	defer p.mu.Unlock()
	paused := p.byState[state]
	if paused != nil {
		delete(p.byState, state)
		p.bytes -= paused.bytes
		paused.stop()
	}
	return paused
}

// resume gives a paused call its answer, if the request is the one that it paused in.
func (p *pausedCalls) resume(v *view, params *sdk.CallToolParamsRaw) *call {
	paused := p.take(params.RequestState)
	if paused == nil {
		return nil
	}
	if paused.view != v || paused.name != params.Name || !sameJSON(paused.arguments, params.Arguments) {
		paused.cancel()
		return nil
	}
	paused.question.answer <- answer{approved: accepted(params.InputResponses[questionID])}
	return paused.call
}

// sameJSON allows for a client that orders members differently each time.
func sameJSON(a, b json.RawMessage) bool {
	decode := func(data json.RawMessage) (value any) {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.UseNumber()
		_ = decoder.Decode(&value) // absent is null
		return value
	}
	return bytes.Equal(a, b) || reflect.DeepEqual(decode(a), decode(b))
}
