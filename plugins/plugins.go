// Package plugins is the contract between the host and what runs inside the
// sandbox. Its subpackages implement it, one for each language and one for Extism.
package plugins

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"time"
)

// A Language compiles scripts. It is safe for concurrent use.
type Language interface {
	// Compile checks source and prepares it to run. Positions in errors are
	// given as name:line:column. A mistake in the source is a *ScriptError.
	Compile(name, source string) (Script, error)
	// Close frees the language's idle instances. Its scripts no longer run.
	Close(ctx context.Context) error
}

// A Script is compiled code. It is safe for concurrent use, and each run
// starts from fresh state.
type Script interface {
	// Run returns the script's result as JSON. It fails with a *ScriptError when
	// the script throws, with a *LimitError, with one of package sandbox's errors,
	// with ctx's error, or with the error that Call.Emit returned.
	Run(ctx context.Context, call Call) (json.RawMessage, error)
}

// A Call is the input, the limits and the grants of one run. Every limit must be
// set. A nil function grants nothing.
type Call struct {
	Input    json.RawMessage // valid JSON
	Location *time.Location  // the script's local time zone; nil is UTC

	Timeout       time.Duration // running and awaiting, but not waiting for a core
	MaxMemory     uint64        // in bytes, with what the host allocates and holds for the run
	MaxOutput     int           // in bytes, of the result and of each chunk, update or tool input
	MaxDepth      int           // of nested function calls; deeper ones throw
	MaxOperations int           // calls of CallTool and Fetch together

	// Log receives what the script prints, cut off once MaxLog bytes have gone by.
	Log    func(level slog.Level, text string)
	MaxLog int

	// Emit receives each chunk, in order. The script waits while it blocks, and
	// the run ends with its error.
	Emit func(ctx context.Context, chunk json.RawMessage) error
	// Progress receives each update. It must not block.
	Progress func(update json.RawMessage)

	// Tools names what the script may pass to CallTool.
	Tools []string
	// CallTool runs on a goroutine of its own, so that calls overlap. Its ctx ends
	// with the run, which waits for it. The script can catch its error, and finds
	// the result of the error's ErrorClass() string method, if any, in e.class.
	CallTool func(ctx context.Context, name string, input json.RawMessage) (json.RawMessage, error)
	// Writes reports whether a call of the tool must not be cut short. Once the script has
	// its result, the run goes on until such calls end, and fetches other than GET and HEAD.
	Writes func(name string) bool

	// Fetch is the only way to the network. It blocks, may be called from several
	// goroutines, and ends with its ctx. Its errors are like those of CallTool, and
	// hold no secret. The run counts each call against MaxOperations.
	Fetch func(ctx context.Context, req Request) (Response, error)
}

// A ScriptError is a syntax error or an uncaught exception.
type ScriptError struct {
	Class   string  // such as "SyntaxError" or "TypeError"
	Message string  // without the class or the position
	Stack   []Frame // innermost first, with no library frames; one frame for a syntax error
	Hint    string  // what the message leaves out, such as what to use instead; may be empty
	Excerpt string  // the innermost frame's line, with a caret below it; may be empty
	Fetch   error   // what Call.Fetch gave, if the exception tells of that
}

// Unsupported is the Class of a ScriptError that refuses a script, at load or as it
// runs, for using what this implementation of its language lacks. Scripts cannot catch it.
const Unsupported = "Unsupported"

// A Frame is a place in a script's own source.
type Frame struct {
	Function     string // empty at the top level
	Script       string // the name given to Compile
	Line, Column int    // from 1; columns count characters
}

// String gives the frame as name:line:column.
func (f Frame) String() string { return fmt.Sprintf("%s:%d:%d", f.Script, f.Line, f.Column) }

// Error gives the Class, the Message and the innermost frame.
func (e *ScriptError) Error() string {
	text := e.Class
	if e.Message != "" {
		text += ": " + e.Message
	}
	if len(e.Stack) > 0 {
		text += " at " + e.Stack[0].String()
	}
	return text
}

// A Limit names a bound of a Call that the sandbox itself does not enforce.
type Limit string

// The limits that a LimitError can name.
const (
	OutputLimit     Limit = "output size"
	OperationsLimit Limit = "operations"
)

// A LimitError ends a run that went past a limit. Scripts cannot catch it.
type LimitError struct {
	Limit Limit
	Max   int
}

// Error names the limit and its value.
func (e *LimitError) Error() string {
	return fmt.Sprintf("the script went past its %s limit of %d", e.Limit, e.Max)
}
