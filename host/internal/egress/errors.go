package egress

import (
	"fmt"
	"time"
)

// A Class is a kind of failure, by the name that package host gives it.
type Class string

// The ways in which a request fails.
const (
	Blocked     Class = "policy_blocked"
	Invalid     Class = "invalid_arguments"
	BadSecret   Class = "credential_missing"
	Unavailable Class = "dependency_unavailable" // no answer, or a broken one
	Failed      Class = "execution_failed"
	TooLarge    Class = "result_too_large"
)

// An Error is a failed request. Neither it nor its Cause holds a secret.
type Error struct {
	Class      Class
	Message    string
	RetryAfter time.Duration
	Cause      error
	Unsent     bool // set by Do when no part of the request can have arrived
}

func (e *Error) Error() string { return e.Message }

// Unwrap returns the Cause.
func (e *Error) Unwrap() error { return e.Cause }

// Errorf makes an Error with no Cause.
func Errorf(class Class, format string, args ...any) *Error {
	return &Error{Class: class, Message: fmt.Sprintf(format, args...)}
}
