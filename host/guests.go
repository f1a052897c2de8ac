package host

import (
	"context"
	"errors"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/spec"
)

// guests is a Host's sandbox, and the languages that run in it.
type guests struct {
	box       *sandbox.Sandbox
	languages map[spec.Language]plugins.Language
}

func newGuests(ctx context.Context, opts sandbox.Options) (*guests, error) {
	box, err := sandbox.New(ctx, opts)
	if err != nil {
		return nil, err
	}
	return &guests{box, languages(box)}, nil
}

// close stops whatever still runs.
func (g *guests) close(ctx context.Context) error {
	var errs []error
	for _, language := range g.languages {
		errs = append(errs, language.Close(ctx))
	}
	return errors.Join(append(errs, g.box.Close(ctx))...)
}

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

// sandboxError classes the ways in which the sandbox ends a run.
func (t *tool) sandboxError(err error) error {
	_, trapped := errors.AsType[*sandbox.TrapError](err)
	plugin := t.Bean != nil // which may have lowered the tool's limits, so only the sandbox knows the figure
	switch {
	case errors.Is(err, sandbox.ErrTimeout) && plugin:
		return fail(Timeout, "%v", err).because(err)
	case errors.Is(err, sandbox.ErrTimeout):
		return fail(Timeout, "%s", t.overtime()).because(err)
	case errors.Is(err, sandbox.ErrMemory) && !plugin:
		return fail(SandboxViolation, "the tool went past its memory limit of %d MiB", t.memoryMB).because(err)
	case errors.Is(err, sandbox.ErrMemory) || errors.Is(err, sandbox.ErrStack) || trapped:
		return fail(SandboxViolation, "%v", err).because(err)
	case errors.Is(err, sandbox.ErrClosed):
		return closedError()
	}
	return err
}
