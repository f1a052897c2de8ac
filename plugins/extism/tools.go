package extism

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// toolFuncs give a plugin what emit, progress and tools give a script. They are
// in the module from which PDKs import a host's functions.
var toolFuncs = []builtin{
	{"toolcrib_emit", types{i64}, nil, emit},
	{"toolcrib_progress", types{i64}, nil, progress},
	{"toolcrib_call_tool", types{i64, i64}, types{i64}, callTool},
}

func (c *call) takeValue(handle uint64, encoding Encoding) (json.RawMessage, error) {
	bytes, err := c.memory.take(handle)
	if err != nil {
		return nil, err
	}
	return encoding.fromPlugin(bytes, c.MaxOutput)
}

func emit(c *call, stack []uint64) error {
	if c.Emit == nil {
		return failf("the plugin emits chunks, so its manifest needs streaming: true")
	}
	chunk, err := c.takeValue(stack[0], c.plugin.output)
	if err != nil {
		return err
	}
	return c.run.Wait(func(ctx context.Context) error { return c.Emit(ctx, chunk) })
}

func progress(c *call, stack []uint64) error {
	update, err := c.takeValue(stack[0], Auto)
	if err == nil && c.Progress != nil {
		c.Progress(update)
	}
	return err
}

// callTool takes a name and an input, and gives {"output":...} or {"error":{"class":...,"message":...}}.
func callTool(c *call, stack []uint64) error {
	if c.CallTool == nil {
		return failf("the plugin calls a tool, and its x-permissions.tools grants none")
	}
	if err := c.countOperation(); err != nil {
		return err
	}
	name, err := c.memory.take(stack[0])
	if err != nil {
		return err
	}
	input, err := c.takeValue(stack[1], JSON)
	if err != nil {
		return err
	}
	var reply []byte
	if err := c.run.Wait(func(ctx context.Context) error {
		reply = toolReply(c.CallTool(ctx, cut(name, maxMessage), input))
		return nil
	}); err != nil {
		return err
	}
	stack[0], err = c.memory.adopt(reply)
	return err
}

type classedError interface {
	error
	ErrorClass() string
}

func toolReply(output json.RawMessage, err error) []byte {
	if err == nil {
		return append(append([]byte(`{"output":`), output...), '}')
	}
	var class string
	if classed, ok := errors.AsType[classedError](err); ok {
		class = classed.ErrorClass()
	}
	reply := rawjson.Quote([]byte(`{"error":{"class":`), class)
	reply = rawjson.Quote(append(reply, `,"message":`...), cut([]byte(err.Error()), maxMessage))
	return append(reply, "}}"...)
}
