package extism

import (
	"encoding/binary"
	"log/slog"

	"github.com/toolcrib/toolcrib/sandbox"
)

const (
	kernelModule = "extism:host/env"

	i32, i64 = sandbox.I32, sandbox.I64
)

type types = []sandbox.ValueType

// A builtin is a function that every plugin may import. It finds its arguments
// in stack, and writes its result over them.
type builtin struct {
	name            string
	params, results types
	serve           func(c *call, stack []uint64) error
}

var kernel = []builtin{
	{"alloc", types{i64}, types{i64}, alloc},
	{"free", types{i64}, nil, free},
	{"length", types{i64}, types{i64}, length},
	{"length_unsafe", types{i64}, types{i64}, length},
	{"load_u8", types{i64}, types{i32}, load(0xff)},
	{"load_u64", types{i64}, types{i64}, load(1<<64 - 1)},
	{"store_u8", types{i64, i32}, nil, store(1)},
	{"store_u64", types{i64, i64}, nil, store(8)},
	{"memory_bytes", nil, types{i64}, tell(func(c *call) uint64 { return c.memory.size })},
	{"reset", nil, nil, reset},

	{"input_load_u8", types{i64}, types{i32}, loadInput(0xff)},
	{"input_load_u64", types{i64}, types{i64}, loadInput(1<<64 - 1)},
	{"input_length", nil, types{i64}, tell(func(c *call) uint64 { return uint64(len(c.input.bytes)) })},
	{"input_offset", nil, types{i64}, tell(func(c *call) uint64 { return c.input.address })},
	{"input_set", types{i64, i64}, nil, func(c *call, stack []uint64) error { return c.memory.pin(&c.input, stack[0], stack[1]) }},
	{"output_length", nil, types{i64}, tell(func(c *call) uint64 { return uint64(len(c.output.bytes)) })},
	{"output_offset", nil, types{i64}, tell(func(c *call) uint64 { return c.output.address })},
	{"output_set", types{i64, i64}, nil, func(c *call, stack []uint64) error { return c.memory.pin(&c.output, stack[0], stack[1]) }},
	{"error_get", nil, types{i64}, tell(func(c *call) uint64 { return c.fault.address })},
	{"error_set", types{i64}, nil, setError},

	{"config_get", types{i64}, types{i64}, getConfig},
	{"var_get", types{i64}, types{i64}, getVar},
	{"var_set", types{i64, i64}, nil, setVar},

	{"http_request", types{i64, i64}, types{i64}, fetch},
	{"http_status_code", nil, types{i32}, tell(func(c *call) uint64 { return uint64(c.status) })},
	{"http_headers", nil, types{i64}, responseHeaders},

	{"get_log_level", nil, types{i32}, tell((*call).logLevel)},
	{"log_trace", types{i64}, nil, logAt(slog.LevelDebug)},
	{"log_debug", types{i64}, nil, logAt(slog.LevelDebug)},
	{"log_info", types{i64}, nil, logAt(slog.LevelInfo)},
	{"log_warn", types{i64}, nil, logAt(slog.LevelWarn)},
	{"log_error", types{i64}, nil, logAt(slog.LevelError)},
}

func tell(value func(*call) uint64) func(*call, []uint64) error {
	return func(c *call, stack []uint64) error {
		stack[0] = value(c)
		return nil
	}
}

// alloc ends the call where Extism's own gives 0, which PDKs go on to write to.
func alloc(c *call, stack []uint64) (err error) {
	stack[0], _, err = c.memory.alloc(stack[0])
	return err
}

func free(c *call, stack []uint64) error {
	c.memory.Free(stack[0])
	return nil
}

func length(c *call, stack []uint64) error {
	stack[0] = c.memory.length(stack[0])
	return nil
}

func load(mask uint64) func(*call, []uint64) error {
	return func(c *call, stack []uint64) error {
		bytes, err := c.memory.from(stack[0])
		stack[0] = word(bytes) & mask
		return err
	}
}

func loadInput(mask uint64) func(*call, []uint64) error {
	return func(c *call, stack []uint64) error {
		input := c.input.bytes
		stack[0] = word(input[min(stack[0], uint64(len(input))):]) & mask
		return nil
	}
}

// word reads 8 bytes, with zeros for those past the end.
func word(bytes []byte) uint64 {
	var padded [8]byte
	copy(padded[:], bytes)
	return binary.LittleEndian.Uint64(padded[:])
}

// store drops the part of a word that lies past the end of its block.
func store(size int) func(*call, []uint64) error {
	return func(c *call, stack []uint64) error {
		var value [8]byte
		binary.LittleEndian.PutUint64(value[:], stack[1])
		bytes, err := c.memory.from(stack[0])
		copy(bytes, value[:size])
		return err
	}
}

func setError(c *call, stack []uint64) error {
	message, err := c.memory.Read(stack[0])
	if err != nil {
		return err
	}
	return c.memory.pin(&c.fault, stack[0], uint64(len(message)))
}

func reset(c *call, _ []uint64) error {
	c.memory.unreserve(c.memory.size)
	c.memory = Memory{account: c.memory.account, end: c.memory.end}
	c.input, c.output, c.fault = region{}, region{}, region{}
	return nil
}
