// Package services is the part of JavaScript's library that runs on the host,
// because Go already does it well. The VM calls a service by its name.
package services

import (
	"maps"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
)

// All returns every service.
func All() engine.Services {
	all := engine.Services{}
	for _, family := range []engine.Services{
		texts,
		regexps,
		uris,
		numerals,
		numberParsers,
		mathematics,
		bigInts,
		dates,
		clocks,
	} {
		maps.Copy(all, family)
	}
	return all
}
