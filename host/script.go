package host

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/spec"
)

func (b *builder) compileScript() {
	script := b.Script
	b.sandboxed, b.timeout, b.memoryMB = true, script.Timeout, script.MemoryLimitMB
	language := b.host.guests.languages[script.Language]
	switch {
	case language == nil:
		b.refuse(spec.FieldLanguage, "this build cannot run %s scripts", script.Language)
	case len(script.Source) > b.limits.MaxSource:
		b.refuse(spec.FieldSource, "has %d bytes, and the limit is %d (MaxSource)", len(script.Source), b.limits.MaxSource)
	case b.executor == nil:
		compiled, err := language.Compile(b.Name, script.Source)
		if b.executor = (guest{compiled}); err == nil {
			return
		}
		problem := b.Problem(spec.FieldSource, err.Error())
		if mistake, ok := errors.AsType[*plugins.ScriptError](err); ok && len(mistake.Stack) > 0 {
			problem.Position = b.ScriptPosition(mistake.Stack[0].Line, mistake.Stack[0].Column)
		}
		b.problems = append(b.problems, problem)
	}
}

// A guest is the executor of a script or a plugin. The sandbox keeps its time.
type guest struct{ script plugins.Script }

func (g guest) execute(ctx context.Context, c *call) (json.RawMessage, error) {
	t, limits := c.tool, &c.host.opts.Limits
	run := plugins.Call{
		Input:         c.input,
		Location:      c.host.opts.Location,
		Timeout:       t.timeout,
		MaxMemory:     uint64(t.memoryMB) << 20,
		MaxOutput:     limits.MaxOutput,
		MaxOperations: limits.MaxOperations,
		MaxDepth:      limits.MaxCallDepth,
		Fetch:         c.fetcher(),
		Log:           c.print,
		MaxLog:        limits.MaxLog,
	}
	if t.Streaming {
		run.Emit = c.emit
	}
	if run.Progress = ignoreProgress; c.wantsProgress() {
		run.Progress = func(update json.RawMessage) { c.progress(ctx, update) }
	}
	if run.Tools = t.Permissions.Tools; len(run.Tools) > 0 {
		run.CallTool, run.Writes = c.callGranted, c.host.mayWrite
	}
	output, err := g.script.Run(ctx, run)
	if err != nil {
		return nil, c.guestError(err)
	}
	return output, nil
}

func ignoreProgress(json.RawMessage) {}

func (h *Host) mayWrite(name string) bool {
	t := h.registry.find(name)
	return t != nil && (t.sensitive || (t.traits | t.undecided).has(destructive))
}

// callGranted makes a guest's nested call.
func (c *call) callGranted(ctx context.Context, name string, input json.RawMessage) (json.RawMessage, error) {
	if !slices.Contains(c.tool.Permissions.Tools, name) {
		return nil, fail(PolicyBlocked, "%s is not granted the tool %q", c.tool.Name, name)
	}
	caller := &toolContext{Context: ctx, host: c.host, call: c}
	child := c.host.begin(caller, &Request{Tool: name, Input: input}, nil)
	// What a model writes can reach only what the model can.
	_, written := c.tool.executor.(oneOff)
	child.byModel = written && c.byModel
	result, err := child.run(ctx)
	if result.Preview != nil {
		return encode(result.Preview), nil
	}
	return result.Output, err
}
