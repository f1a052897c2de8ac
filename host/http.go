package host

import (
	"context"
	"encoding/json"

	"github.com/toolcrib/toolcrib/host/internal/httptool"
	"github.com/toolcrib/toolcrib/spec"
)

func (b *builder) compileHTTP() {
	b.timeout = b.HTTP.Timeout
	limits := httptool.Limits{MaxInput: b.limits.MaxInput, MaxOutput: b.limits.MaxOutput, MaxDepth: b.limits.MaxDepth}
	compiled, err := httptool.New(&b.Tool, b.host.network, limits)
	if err != nil {
		b.refuse(spec.FieldURL, "%v", err)
	}
	b.executor = httpTool{compiled}
}

// An httpTool is the executor of an HTTP manifest.
type httpTool struct{ *httptool.Tool }

func (t httpTool) execute(ctx context.Context, c *call) (json.RawMessage, error) {
	run := httptool.Call{Input: c.input}
	if t.Credential != nil {
		run.Secret = c.secret
	}
	if c.tool.Streaming {
		run.Emit = c.emit
	}
	output, err := t.Run(ctx, run)
	if err != nil {
		return nil, networkError(err)
	}
	if c.emptyReply = output == nil; c.emptyReply {
		return json.RawMessage("null"), nil
	}
	return output, nil
}
