package extism

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// toolFuncs give a plugin what emit, progress and tools give a script. They are
// in the module from which PDKs import a host's functions.
var toolFuncs = []builtin{
	{"toolcrib_emit", types{i64}, nil, emit},
	{"toolcrib_progress", types{i64}, nil, progress},
	{"toolcrib_call_tool", types{i64, i64}, types{i64}, callTool},
}

// withValue takes a block, and counts its JSON against the memory limit while use has it.
func (c *call) withValue(handle uint64, encoding Encoding, use func(json.RawMessage) error) error {
	bytes, err := c.memory.Read(handle)
	if err != nil {
		return err
	}
	cost := encoding.allocation(bytes, c.MaxOutput)
	if err := c.memory.reserve(cost); err != nil {
		return err
	}
	defer c.memory.unreserve(cost)
	c.memory.Free(handle)
	value, err := encoding.fromPlugin(bytes, c.MaxOutput)
	if err != nil {
		return err
	}
	return use(value)
}

func emit(c *call, stack []uint64) error {
	if c.Emit == nil {
		return failf("the plugin emits chunks, so its manifest needs streaming: true")
	}
	return c.withValue(stack[0], c.plugin.output, func(chunk json.RawMessage) error {
		return c.run.Wait(func(ctx context.Context) error { return c.Emit(ctx, chunk) })
	})
}

func progress(c *call, stack []uint64) error {
	return c.withValue(stack[0], Auto, func(update json.RawMessage) error {
		if c.Progress != nil {
			c.Progress(update)
		}
		return nil
	})
}

// callTool takes a name and an input, and gives {"output":...} or {"error":{"class":...,"message":...}}.
func callTool(c *call, stack []uint64) error {
	if c.CallTool == nil {
		return failf("the plugin calls a tool, and its x-permissions.tools grants none")
	}
	if err := c.countOperation(); err != nil {
		return err
	}
	given, err := c.memory.take(stack[0])
	if err != nil {
		return err
	}
	name := cut(given, maxMessage)
	var reply []byte
	if err := c.withValue(stack[1], JSON, func(input json.RawMessage) error {
		return c.run.Wait(func(ctx context.Context) error {
			reply = toolReply(c.CallTool(ctx, name, input))
			return nil
		})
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
		return slices.Concat([]byte(`{"output":`), output, []byte("}"))
	}
	var class string
	if classed, ok := errors.AsType[classedError](err); ok {
		class = classed.ErrorClass()
	}
	reply := rawjson.Quote([]byte(`{"error":{"class":`), class)
	reply = rawjson.Quote(append(reply, `,"message":`...), cut([]byte(err.Error()), maxMessage))
	return append(reply, "}}"...)
}
