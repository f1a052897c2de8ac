package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tetratelabs/wazero/sys"
)

// The ways in which the sandbox ends a run. Test for them with errors.Is.
// A run whose context ends fails with the context's error.
var (
	ErrTimeout = errors.New("time limit exceeded")
	ErrMemory  = errors.New("memory limit exceeded")
	ErrStack   = errors.New("stack limit exceeded")
	ErrClosed  = errors.New("the sandbox is closed")
)

// A TrapError is a fault of the guest's, such as a read outside its memory.
type TrapError struct {
	Reason string   // such as "unreachable" or "integer divide by zero"
	Stack  []string // the innermost functions first, by the guest's own names for them
}

// Error gives the Reason, without the Stack.
func (e *TrapError) Error() string { return "the guest trapped: " + e.Reason }

// An ExitError says that a WASI guest called proc_exit. Its instance runs nothing more.
type ExitError struct{ Code uint32 }

// Error gives the Code.
func (e *ExitError) Error() string { return fmt.Sprintf("the guest exited with code %d", e.Code) }

// guestError translates what wazero reports. Its traps have no public type.
func guestError(err error) error {
	if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return &ExitError{exit.ExitCode()}
	}
	if err.Error() == "stack overflow" {
		return ErrStack
	}
	text, ok := strings.CutPrefix(err.Error(), "wasm error: ")
	if !ok {
		return fmt.Errorf("a host function panicked: %w", cmp.Or(errors.Unwrap(err), err)) // without the host's own stack
	}
	reason, stack, _ := strings.Cut(text, "\nwasm stack trace:\n\t")
	return &TrapError{reason, strings.Split(stack, "\n\t")}
}
