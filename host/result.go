package host

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"time"

	"github.com/toolcrib/toolcrib/spec"
)

// A Request is one call of a tool.
type Request struct {
	Tool string // its name or an alias
	// Input is held to the schema that a model is shown. Empty means {}.
	Input json.RawMessage
	// Runtime is an object with the fields that only runtime_input_schema declares.
	// They are the program's to supply, and are refused in Input.
	Runtime json.RawMessage

	// CallID is the provider's id for the call. It is carried to events and the result.
	CallID string
	// Tenant says on whose behalf the call runs. Tenants take turns in the queue,
	// and share neither cached nor stored results.
	Tenant string

	// OnChunk receives the chunks of a streaming tool, in order. The tool waits
	// for it, and an error cancels the call. Without it, chunks are dropped.
	OnChunk func(chunk json.RawMessage) error
	// OnProgress receives the tool's updates, in order. It must not block.
	OnProgress func(Progress)
}

// An ID is a random number that tells one call from all others.
type ID uint64

// String gives the ID as events and logs have it.
func (id ID) String() string { return fmt.Sprintf("inv_%016x", uint64(id)) }

// An Invocation describes a call to hooks, classifiers, approvers and events,
// which must not change what it refers to.
type Invocation struct {
	ID     ID
	Parent ID     // of the call that made this one, or zero
	CallID string // from the Request
	Tenant string
	Tool   string     // the tool's own name, whichever alias was called
	Spec   *spec.Tool // nil if there is no such tool
	Input  json.RawMessage
}

// A Result is the outcome of a call. It is filled in on failure too, and
// marshals as an Agent Tool result.
type Result struct {
	// Output is the tool's bare value, always whole. It is nil on failure.
	Output json.RawMessage
	// Err is the error that was returned beside the Result, or nil.
	Err *Error
	// Preview is set when a model is not to be given Output. See [Result.Text].
	Preview *Preview

	ID     ID
	CallID string // from the Request
	Tool   string
	// Spec is the tool as it was called, or nil if there is no such tool. Its
	// Interface has the rendering hints and external mappings.
	Spec *spec.Tool

	Logs      []LogLine // what a script printed
	Cached    bool      // Output is from the cache, or from an identical call in flight
	Sensitive bool      // Output and Logs must stay out of logs and stores

	Started  time.Time
	Queued   time.Duration // the part of Duration spent waiting for a turn
	Duration time.Duration
}

// A LogLine is something that a script printed.
type LogLine struct {
	Level slog.Level
	Text  string
}

// Text is what to give the model, as JSON: the output, its preview, or
// {"error": {"class", "message"}}, with an "excerpt" if the error has one.
func (r Result) Text() string {
	switch {
	case r.Err != nil:
		return string(encode(map[string]any{"error": exportError(r.Err).with("excerpt", r.Err.Excerpt)}))
	case r.Preview != nil:
		return string(encode(r.Preview))
	}
	return string(r.Output)
}
