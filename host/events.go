package host

import (
	"context"
	"encoding/json"
	"log/slog"
	"math/rand/v2"
	"time"
)

// An EventType is a step in a call's life, by its Agent Tool name.
type EventType string

// The steps, in order. Every call ends with exactly one of the last four.
const (
	EventPlanned             EventType = "tool.invocation.planned"
	EventArgumentsReady      EventType = "tool.invocation.arguments_ready"
	EventPermissionRequested EventType = "tool.permission.requested"
	EventPermissionDecided   EventType = "tool.permission.decided"
	EventQueued              EventType = "tool.invocation.queued"
	EventStarted             EventType = "tool.invocation.started"
	EventProgress            EventType = "tool.invocation.progress"
	EventPartialResult       EventType = "tool.invocation.partial_result"
	EventPersisted           EventType = "tool.result.persisted"
	EventSucceeded           EventType = "tool.invocation.succeeded"
	EventFailed              EventType = "tool.invocation.failed"
	EventCanceled            EventType = "tool.invocation.canceled"
	EventTimedOut            EventType = "tool.invocation.timed_out"
)

// An Event is one step of a call. It marshals as an Agent Tool event.
type Event struct {
	Type       EventType
	Time       time.Time
	Invocation // without its Input

	// Data is the step's input, update, chunk or output. It is nil when Redacted.
	Data json.RawMessage
	// Redacted says that the call is sensitive. Err then has only its class.
	Redacted bool

	Reason   string // for a permission event
	Decision Effect // Allow or Deny, for EventPermissionDecided
	Ref      string // for EventPersisted

	// These are for the event that ends the call.
	Err              *Error
	Cached           bool
	Queued, Duration time.Duration

	serial uint64
}

func (c *call) observed() bool { return c.host.opts.OnEvent != nil }

// announce reports a step that has no details.
func (c *call) announce(ctx context.Context, step EventType) {
	if c.observed() {
		c.notify(ctx, Event{Type: step})
	}
}

func (c *call) notify(ctx context.Context, e Event) {
	if c.observed() {
		c.host.opts.OnEvent(ctx, c.stamp(e))
	}
}

// stamp completes an event, and takes a sensitive call's data out of it.
func (c *call) stamp(e Event) Event {
	e.Time, e.Invocation, e.serial = time.Now(), c.invocation(), rand.Uint64()
	e.Input = nil
	if e.Redacted = c.sensitive.Load(); e.Redacted {
		if e.Data = nil; e.Err != nil {
			e.Err = &Error{Class: e.Err.Class, Message: redacted, RetryAfter: e.Err.RetryAfter}
		}
	}
	return e
}

const redacted = "[redacted]"

// report tells of the call's end.
func (c *call) report(ctx context.Context) {
	r := &c.result
	if c.observed() || c.endTrace != nil {
		last := Event{Type: outcomeOf(r.Err).event, Data: r.Output, Err: r.Err, Cached: r.Cached, Queued: r.Queued, Duration: r.Duration}
		if c.endTrace != nil {
			defer c.endTrace(c.stamp(last))
		}
		c.notify(ctx, last)
	}
	switch {
	case c.host.opts.Logger == nil:
	case r.Err != nil:
		c.logAttrs(ctx, slog.LevelWarn, "tool call failed", slog.Duration("duration", r.Duration),
			slog.String("class", string(r.Err.Class)), c.private("error", r.Err.Message))
	default:
		c.logAttrs(ctx, slog.LevelDebug, "tool call succeeded", slog.Duration("duration", r.Duration),
			slog.Duration("queued", r.Queued), slog.Bool("cached", r.Cached))
	}
}
