package host

import (
	"context"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// A Plugin is a bean that runs in the Host's sandbox. Its methods take and give
// JSON, and each call brings its limits and grants, as a script's does.
type Plugin interface {
	// Bind prepares a method to run, or says why it cannot. Add calls it for each
	// tool that names the plugin, possibly for several at once. What it compiles in
	// box is freed when the Host closes.
	Bind(ctx context.Context, box *sandbox.Sandbox, method string) (plugins.Script, error)
}

func (b *builder) compilePlugin(ctx context.Context, plugin Plugin) {
	script, err := plugin.Bind(ctx, b.host.guests.box, b.Bean.Method)
	if err != nil {
		b.refuse(spec.FieldBeanMethod, "%v", err)
	}
	b.sandboxed, b.executor = true, guest{script}
}
