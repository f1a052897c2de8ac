package host

import (
	"errors"
	"strings"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

// guestError classes the failure of a script or a plugin.
func (c *call) guestError(err error) error {
	if _, ok := errors.AsType[*Error](err); ok {
		return err // from a chunk's reader or a nested call
	}
	if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok {
		return c.scriptError(uncaughtClass(thrown), thrown)
	}
	if limit, ok := errors.AsType[*plugins.LimitError](err); ok {
		if limit.Limit == plugins.OutputLimit {
			return fail(ResultTooLarge, "%v bytes (MaxOutput)", err).because(err)
		}
		return fail(SandboxViolation, "%v (MaxOperations)", err).because(err)
	}
	return c.tool.sandboxError(err)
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

// uncaughtClass lets a fetch that a script did not catch fail as an HTTP tool would.
// The script's own mistakes are not its caller's invalid arguments.
func uncaughtClass(thrown *plugins.ScriptError) Class {
	if e, ok := errors.AsType[*Error](thrown.Fetch); ok && e.Class != InvalidArguments {
		return e.Class
	}
	return ExecutionFailed
}

// scriptError shows the source only to its writer. A manifest's may hold what its callers should not see.
func (c *call) scriptError(class Class, e *plugins.ScriptError) *Error {
	failure := fail(class, "%s", trace(e)).because(e)
	if _, written := c.tool.executor.(oneOff); written {
		failure.Excerpt = e.Excerpt
	}
	return failure
}

// trace gives an exception with the first few frames of its stack, and its hint.
func trace(e *plugins.ScriptError) string {
	const frames = 5
	var text strings.Builder
	text.WriteString(e.Error())
	for i := 1; i < min(len(e.Stack), frames); i++ {
		text.WriteString(", called from " + e.Stack[i].String())
	}
	if e.Hint != "" {
		text.WriteString("; " + e.Hint)
	}
	return text.String()
}
