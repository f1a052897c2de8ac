package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

// An EvalRequest is a script to run once, such as one that a model wrote.
type EvalRequest struct {
	// Request has the script's input and callbacks. Its Tool is the name by which
	// errors, rules, hooks and events know the script: "eval" by default.
	Request
	// Script has the source and its limits. The language is JavaScript by default,
	// and a timeout is cut to MaxTimeout.
	Script spec.Script
	// Tools names what the script may call. Each call passes the whole pipeline.
	Tools []string
}

// Eval runs a script as a tool without a manifest. A script that cannot be
// compiled fails as [InvalidArguments].
func (h *Host) Eval(ctx context.Context, req EvalRequest) (Result, error) {
	req.Tool = cmp.Or(req.Tool, "eval")
	return h.begin(ctx, &req.Request, nil).eval(ctx, &req)
}

// Eval is [Host.Eval] for the model. The script can call only what the model
// can: by default, every tool that the session has loaded.
func (s *Session) Eval(ctx context.Context, req EvalRequest) (Result, error) {
	req.Tool = cmp.Or(req.Tool, "eval")
	if req.Tools == nil {
		for _, l := range s.Tools() {
			if l.Visibility == spec.Loaded {
				req.Tools = append(req.Tools, l.Name)
			}
		}
	}
	return s.begin(ctx, req.Request).eval(ctx, &req)
}

func (c *call) eval(ctx context.Context, req *EvalRequest) (Result, error) {
	req.Script.Language = cmp.Or(req.Script.Language, spec.JavaScript)
	req.Script.Timeout = min(req.Script.Timeout, c.host.opts.Limits.MaxTimeout)
	declared := &spec.Tool{Name: req.Tool, Script: &req.Script, Streaming: true, Permissions: spec.Permissions{Tools: req.Tools}}
	if t, problems := c.host.build(ctx, source{declared: declared}, oneOff{}, nil); len(problems) == 0 {
		t.queue, c.tool = &c.host.evalQueue, t
	} else if c.result.Err == nil {
		err := &spec.Error{Problems: problems}
		c.result.Err = fail(InvalidArguments, "%v", err).because(err)
	}
	return c.run(ctx)
}

// oneOff is the executor of a script that is compiled when its turn comes, so
// that compiling is bounded by the scheduler too.
type oneOff struct{}

func (oneOff) execute(ctx context.Context, c *call) (json.RawMessage, error) {
	script, err := c.host.guests.languages[c.tool.Script.Language].Compile(c.tool.Name, c.tool.Script.Source)
	if mistake, ok := errors.AsType[*plugins.ScriptError](err); ok {
		return nil, c.scriptError(InvalidArguments, mistake)
	} else if err != nil {
		return nil, fail(InvalidArguments, "%v", err).because(err)
	}
	return guest{script}.execute(ctx, c)
}
