package host

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/host/internal/gofunc"
	"github.com/toolcrib/toolcrib/spec"
)

// This file gives results, events and progress their Agent Tool shapes.

const agentToolVersion = "0.2.0"

// encode is for values of this package's making, which JSON can always hold.
func encode(value any) json.RawMessage {
	data, _ := gofunc.Marshal(value)
	return data
}

type object map[string]any

// with adds an optional member, unless value is its type's zero.
func (o object) with(name string, value any) object {
	if v := reflect.ValueOf(value); !v.IsZero() {
		o[name] = value
	}
	return o
}

// carrying adds what a tool and a request want carried along.
func (o object) carrying(t *spec.Tool, callID string) object {
	if t != nil {
		mappings := t.Interface.ExternalMappings
		if profile := t.Interface.ExecutionProfile; profile != nil {
			mappings = slices.Concat(mappings, profile.ExternalMappings)
		}
		o.with("rendering", t.Interface.Rendering).with("external_mappings", mappings)
	}
	return o.with("native_call_id", callID)
}

func stamp(t time.Time) string { return t.UTC().Format(time.RFC3339Nano) }

func exportError(e *Error) object {
	if e == nil {
		return nil
	}
	return object{"class": e.Class, "message": e.Message}.with("retry_after_ms", int64((e.RetryAfter+time.Millisecond-1)/time.Millisecond))
}

// An outcome is how a call ended, as a result's status and as an event.
type outcome struct {
	status string
	event  EventType
}

func outcomeOf(e *Error) outcome {
	if e == nil {
		return outcome{"succeeded", EventSucceeded}
	}
	switch e.Class {
	case PermissionDenied, PolicyBlocked, HookBlocked:
		return outcome{"denied", EventFailed}
	case ApprovalRejected:
		return outcome{"rejected", EventFailed}
	case ResultTooLarge:
		return outcome{"too_large", EventFailed}
	case Canceled, SiblingCanceled:
		return outcome{"canceled", EventCanceled}
	case Timeout:
		return outcome{"timed_out", EventTimedOut}
	}
	return outcome{"failed", EventFailed}
}

// MarshalJSON gives the result's Agent Tool form. Since that is made for
// transcripts and stores, it has no content if the result is Sensitive.
func (r Result) MarshalJSON() ([]byte, error) {
	o := object{
		"schema_version": agentToolVersion,
		"result_id":      fmt.Sprintf("res_%016x", uint64(r.ID)),
		"invocation_id":  r.ID.String(),
		"tool_id":        r.Tool,
		"status":         outcomeOf(r.Err).status,
		"is_error":       r.Err != nil,
		"created_at":     stamp(r.Started.Add(r.Duration)),
	}.carrying(r.Spec, r.CallID).with("cached", r.Cached)
	if r.Err != nil {
		o["error_class"], o["error"] = r.Err.Class, object{"class": r.Err.Class}
	}
	if r.Sensitive {
		return gofunc.Marshal(o.with("redaction_state", "redacted"))
	}
	o["model_facing_content"] = []object{{"type": "text", "text": r.Text()}}
	if r.Preview != nil && r.Preview.Ref != "" {
		o["persistence_refs"] = []string{r.Preview.Ref}
	}
	return gofunc.Marshal(o.with("structured_content", r.Output).with("error", exportError(r.Err)))
}

// MarshalJSON gives the event's Agent Tool form.
func (e Event) MarshalJSON() ([]byte, error) {
	data := object{}.carrying(e.Spec, e.CallID).with("tenant", e.Tenant).with("value", e.Data).with("redacted", e.Redacted).
		with("reason", e.Reason).with("behavior", e.Decision).with("ref", e.Ref).with("error", exportError(e.Err)).
		with("cached", e.Cached).with("queued_ms", e.Queued.Milliseconds()).with("duration_ms", e.Duration.Milliseconds())
	if e.Parent != 0 {
		data["parent_invocation_id"] = e.Parent.String()
	}
	return gofunc.Marshal(object{
		"schema_version": agentToolVersion,
		"event_id":       fmt.Sprintf("evt_%016x", e.serial),
		"event_type":     e.Type,
		"source":         "toolcrib",
		"time":           stamp(e.Time),
		"invocation_id":  e.ID.String(),
		"tool_id":        e.Tool,
		"data":           data,
	})
}

// MarshalJSON gives the update's Agent Tool form.
func (p Progress) MarshalJSON() ([]byte, error) {
	return gofunc.Marshal(object{
		"schema_version": agentToolVersion,
		"progress_id":    fmt.Sprintf("prog_%016x_%d", uint64(p.ID), p.Sequence),
		"invocation_id":  p.ID.String(),
		"sequence":       p.Sequence,
		"status":         "running",
		"timestamp":      stamp(p.Time),
		"elapsed_ms":     p.Elapsed.Milliseconds(),
	}.with("message", p.Message).with("percent", p.Percent).with("current_step", p.Step).with("total_steps", p.TotalSteps).with("data", p.Data))
}
