// Package services is the part of Groovy's library that runs on the host, because
// Go already does it well. The VM calls a service by its name.
package services

import (
	"errors"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	shared "github.com/toolcrib/toolcrib/plugins/internal/services"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// All returns every service.
func All() engine.Services {
	return shared.With(
		decimals,
		floatings,
		times,
		requests,
		roundedFunctions,
		texts,
		templates,
		regexes,
		digits,
		byteServices,
		gzips,
		zips,
		ciphers,
		derivations,
		yamls,
	)
}

// An exception is thrown in the script: its class's simple name, ": " and its message.
type exception string

func (e exception) Error() string { return string(e) }

// A refusal names what is not supported, and ends the script.
type refusal string

func (e refusal) Error() string { return string(e) }

// reply turns exceptions and refusals into what the library's $caught reads.
func reply(v wire.Value, err error) (wire.Value, error) {
	if e, ok := errors.AsType[exception](err); ok {
		return engine.Throw(bytecode.PlainError, "%s", e), nil
	}
	if e, ok := errors.AsType[refusal](err); ok {
		return engine.Throw(bytecode.RangeError, "%s", e), nil
	}
	return v, err
}
