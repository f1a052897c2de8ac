// Package javascript runs JavaScript in the sandbox.
//
// A script is the body of an async function whose parameter is input. Package
// ecmascript parses it, the shared compiler makes bytecode of it, and the VM runs that
// with the library in this package.
package javascript

import (
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/services"
	"github.com/toolcrib/toolcrib/sandbox"
)

// New returns the language, whose scripts run in box. It is cheap: the VM is
// prepared in the background when the first script is compiled.
func New(box *sandbox.Sandbox) plugins.Language {
	return language.New(definition(), engine.Sandboxed(box))
}

func definition() language.Definition {
	return language.Definition{Parse: ecmascript.Parse, Library: library, Services: services.All, Runtime: engine.Runtime{Hint: hint}}
}
