package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/toolcrib/toolcrib/host/internal/httptool"
	"github.com/toolcrib/toolcrib/spec"
)

// An executor runs one implementation of tools: scripts and plugins, HTTP, or Go code.
type executor interface {
	// execute runs c.input under the limits in c.tool, on the caller's goroutine,
	// and streams through c.emit and c.progress. An *Error keeps its class. Outside
	// the sandbox, ctx ends at the tool's timeout.
	execute(ctx context.Context, c *call) (json.RawMessage, error)
}

func (b *builder) compileExecutor(ctx context.Context) {
	switch {
	case b.source.function != nil:
		b.compileFunction(b.source.function)
	case b.Script != nil:
		b.compileScript()
	case b.Bean != nil:
		b.compileBean(ctx)
	case b.HTTP != nil:
		b.compileHTTP()
	default:
		b.refuse("spec.implementation", "is a Go function, which only AddFunc can supply")
	}
	b.compileNet()
	if grants := b.Permissions; len(grants.Tools)+len(grants.Net) > 0 && !b.sandboxed && b.executor != nil {
		b.refuse(spec.FieldPermissions, "can confine only scripts and plugins")
	}
}

// runTool is the part of the pipeline that the cache stands in for.
func (c *call) runTool(ctx context.Context) *Error {
	if err := c.schedule(ctx); err != nil {
		return err
	}
	if err := c.execute(ctx); err != nil {
		return err
	}
	return c.validateOutput(ctx)
}

func (c *call) execute(ctx context.Context) *Error {
	defer c.host.scheduler.Release(&c.ticket)
	if c.claim != nil {
		defer c.claim.Release()
	}
	if err := interrupted(ctx); err != nil {
		return err
	}
	c.started = true
	c.announce(ctx, EventStarted)
	if c.tool.uncancelable {
		ctx = context.WithoutCancel(ctx)
	}
	if c.tool.timeout > 0 && !c.tool.sandboxed {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, c.tool.timeout, &interruption{Timeout, c.tool.overtime()})
		defer cancel()
	}
	output, err := c.tool.executor.execute(ctx, c)
	if err != nil {
		return blame(ctx, toolError(err))
	}
	c.result.Output = output
	return nil
}

func (t *tool) overtime() string {
	message := fmt.Sprintf("the tool ran past its timeout of %v", t.timeout)
	if executor, ok := t.executor.(httpTool); ok && executor.Method != http.MethodGet {
		return message + httptool.MayHaveWritten
	}
	return message
}

// toolError classes an executor's error. A tool that passes on the failure of
// a nested call has failed itself: that call's class would mislead the model.
func toolError(err error) *Error {
	if classed, ok := errors.AsType[*Error](err); ok && classed != nil && !classed.reported && classed.Class != "" {
		own := *classed // the tool may return the same one again
		return &own
	}
	return fail(ExecutionFailed, "%v", err).because(err)
}
