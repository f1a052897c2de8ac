package intl

import "fmt"

// An Error is for the script to catch.
type Error struct {
	IsTypeError bool // or else a RangeError
	Message     string
}

func (e *Error) Error() string { return e.Message }

func rangeError(format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

func typeError(format string, args ...any) error {
	return &Error{IsTypeError: true, Message: fmt.Sprintf(format, args...)}
}

// unsupported refuses what the standard allows.
func unsupported(format string, args ...any) error { return rangeError("Unsupported "+format, args...) }
