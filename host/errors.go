package host

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"
)

// A Class is a kind of failure.
type Class string

// The classes of [Error].
const (
	UnknownTool            Class = "unknown_tool"
	SchemaNotLoaded        Class = "schema_not_loaded"        // a deferred tool that the session has not found yet
	SchemaValidationFailed Class = "schema_validation_failed" // the input does not fit the schema
	InvalidArguments       Class = "invalid_arguments"        // the input is not JSON, is too large, or cannot be used
	PermissionDenied       Class = "permission_denied"        // by a rule, or for want of an approver
	ApprovalRejected       Class = "approval_rejected"
	PolicyBlocked          Class = "policy_blocked" // a disabled tool, or something that the tool was not granted
	HookBlocked            Class = "hook_blocked"
	CredentialMissing      Class = "credential_missing"
	RateLimited            Class = "rate_limited" // the call never started; see Error.RetryAfter
	Timeout                Class = "timeout"
	Canceled               Class = "canceled"
	SiblingCanceled        Class = "sibling_canceled"  // another call of the batch failed
	SandboxViolation       Class = "sandbox_violation" // the memory limit, or another of the sandbox's
	DependencyUnavailable  Class = "dependency_unavailable"
	ExecutionFailed        Class = "execution_failed"
	ResultTooLarge         Class = "result_too_large"
)

// ErrClosed is the cause of what fails because the Host is closed.
var ErrClosed = errors.New("the host is closed")

// An Error is a failed call. A Go tool can return one to choose the class.
type Error struct {
	Class      Class
	Message    string        // says what went wrong in words that a model can act on
	Excerpt    string        // the line at fault and a caret, for a script given to Eval; it is not logged
	RetryAfter time.Duration // when to try again, for [RateLimited]
	Cause      error         // for the program, such as a *plugins.ScriptError; may be nil

	reported bool // it ended some call, so it is not a tool's own choice of class
}

// Error gives the Class and the Message.
func (e *Error) Error() string { return string(e.Class) + ": " + e.Message }

// Unwrap returns the Cause.
func (e *Error) Unwrap() error { return e.Cause }

// ErrorClass returns the Class. Scripts find it in e.class.
func (e *Error) ErrorClass() string { return string(e.Class) }

func fail(class Class, format string, args ...any) *Error {
	return &Error{Class: class, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) because(cause error) *Error {
	e.Cause = cause
	return e
}

// shorten keeps a message, which a tool may have chosen, from flooding a model or
// a log. Its end stays, since that is where positions and advice are.
func shorten(message string) string {
	const head, tail = 6 << 10, 2 << 10
	if len(message) <= head+tail {
		return message
	}
	return strings.ToValidUTF8(message[:head]+" [...] "+message[len(message)-tail:], "")
}

func closedError() *Error { return fail(DependencyUnavailable, "%v", ErrClosed).because(ErrClosed) }

// interrupted explains why ctx has ended, and is nil if it has not.
func interrupted(ctx context.Context) *Error {
	err := ctx.Err()
	if err == nil {
		return nil
	}
	cause := context.Cause(ctx)
	if own, ok := cause.(*interruption); ok { //nolint:errorlint // only this package's own causes count
		return fail(own.class, "%s", own.message).because(err)
	}
	if !errors.Is(cause, err) {
		err = errors.Join(err, cause)
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return fail(Timeout, "the caller's deadline passed").because(err)
	}
	return fail(Canceled, "the call was canceled").because(err)
}

// blame gives err, unless ctx has ended, which is then the likelier cause.
func blame(ctx context.Context, err *Error) *Error {
	if ended := interrupted(ctx); ended != nil {
		return ended
	}
	return err
}

// An interruption is the cause with which the host ends a context.
type interruption struct {
	class   Class
	message string
}

func (i *interruption) Error() string { return i.message }

// A PanicError is the Cause of a call in which the program's own code panicked.
type PanicError struct {
	Value any
	Stack []byte
}

// Error gives the Value, without the Stack.
func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v", e.Value) }

// recovered, when deferred, turns a panic into an error.
func recovered(err *error) {
	if value := recover(); value != nil {
		*err = &PanicError{value, debug.Stack()}
	}
}

// guard calls a function that the program supplied.
func guard[In, Out any](ctx context.Context, f func(context.Context, In) (Out, error), in In) (out Out, err error) {
	defer recovered(&err)
	return f(ctx, in)
}
