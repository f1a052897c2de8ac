package host

import (
	"context"
	"encoding/json"
)

// A Hook inspects, changes or blocks calls. Either function may be nil. Each
// returns a new value, which is validated again, or nil to keep the old one. An
// error or a panic ends the call as [HookBlocked].
type Hook struct {
	// Before runs on valid input, ahead of the permission check. It may add the
	// fields of runtime_input_schema.
	Before func(ctx context.Context, inv Invocation) (input json.RawMessage, err error)
	// After runs on valid output, whether or not that came from the cache.
	After func(ctx context.Context, inv Invocation, output json.RawMessage) (json.RawMessage, error)
}

func (c *call) preHooks(ctx context.Context) *Error {
	for _, hook := range c.host.opts.Hooks {
		if hook.Before == nil {
			continue
		}
		input, err := guard(ctx, hook.Before, c.invocation())
		if err != nil {
			return blame(ctx, fail(HookBlocked, "%v", err).because(err))
		}
		if input != nil {
			c.input = input
			if err := c.revalidateInput(); err != nil {
				err.Message = "after a hook changed the input: " + err.Message
				return err
			}
		}
	}
	return nil
}

func (c *call) postHooks(ctx context.Context) *Error {
	for _, hook := range c.host.opts.Hooks {
		if hook.After == nil {
			continue
		}
		output, err := guard(ctx, func(ctx context.Context, inv Invocation) (json.RawMessage, error) {
			return hook.After(ctx, inv, c.result.Output)
		}, c.invocation())
		if err != nil {
			return blame(ctx, fail(HookBlocked, "the output was withheld: %v. %s", err, didRun).because(err))
		}
		if output != nil {
			c.result.Output = output
			if err := c.validateOutput(ctx); err != nil {
				err.Message = "after a hook changed it, " + err.Message
				return err
			}
		}
	}
	return nil
}
