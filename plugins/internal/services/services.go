// Package services is the part of the library that runs on the host and that all
// languages share, because the VM's own natives call it.
package services

import (
	"maps"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
)

// With returns the shared services together with a language's own families.
func With(families ...engine.Services) engine.Services {
	all := engine.Services{}
	for _, family := range append([]engine.Services{numerals, numberParsers, mathematics, bigInts, clocks}, families...) {
		maps.Copy(all, family)
	}
	return all
}
