// Package groovy runs Groovy in the sandbox, with no JVM.
//
// A script gets the answer that Groovy 4 gives, or is refused with an error of the
// class [plugins.Unsupported]. Package syntax parses it, package lower resolves it for
// the shared compiler, and the VM runs it with the library in this package.
package groovy

import (
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/lower"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/services"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
	"github.com/toolcrib/toolcrib/sandbox"
)

// New returns the language, whose scripts run in box. It is cheap: the VM is
// prepared in the background when the first script is compiled.
func New(box *sandbox.Sandbox) plugins.Language {
	return language.New(definition(), engine.Sandboxed(box))
}

func definition() language.Definition {
	return language.Definition{
		Parse:    func(source string) (*tree.Function, error) { return lower.Script(source, library().classes) },
		Library:  func() *language.Library { return library().Library },
		Services: services.All,
		Runtime:  engine.Runtime{Groovy: true},
	}
}
