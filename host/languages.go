package host

import (
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/groovy"
	"github.com/toolcrib/toolcrib/plugins/javascript"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// languages gives the script languages of this build. Add refuses all others.
func languages(box *sandbox.Sandbox) map[spec.Language]plugins.Language {
	return map[spec.Language]plugins.Language{spec.JavaScript: javascript.New(box), spec.Groovy: groovy.New(box)}
}
