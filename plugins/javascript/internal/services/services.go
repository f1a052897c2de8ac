// Package services is the part of JavaScript's library that runs on the host,
// because Go already does it well. The VM calls a service by its name.
package services

import (
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	shared "github.com/toolcrib/toolcrib/plugins/internal/services"
)

// All returns every service.
func All() engine.Services {
	return shared.With(
		texts,
		regexps,
		uris,
		fetching,
		dates,
		urls,
		encodings,
		cryptography,
		internationalization,
	)
}
