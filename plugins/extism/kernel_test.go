package extism

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/sandbox"
)

const rogueMemory = 4 << 20

// asRogue lends a call with every grant, whose functions the test calls as a plugin would.
func asRogue(t *testing.T, use func(*call)) {
	box, err := sandbox.New(t.Context(), sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer box.Close(t.Context())
	m, err := sandbox.Compile(t.Context(), box, sandbox.Guest[*call]{Binary: []byte("\x00asm\x01\x00\x00\x00")})
	if err != nil {
		t.Fatal(err)
	}
	mustBeJSON := func(data json.RawMessage) json.RawMessage {
		if !json.Valid(data) {
			t.Errorf("the host passed on %.100q", data)
		}
		return data
	}
	c := &call{plugin: &Plugin{manifest: manifest{config: map[string]string{"1": "one"}, maxVars: 1 << 40, maxResponse: 1 << 40}}, Call: plugins.Call{
		MaxOutput: 64 << 10, MaxOperations: 1 << 30, MaxLog: 1000,
		Log: func(slog.Level, string) {}, Progress: func(update json.RawMessage) { mustBeJSON(update) },
		Emit: func(_ context.Context, chunk json.RawMessage) error {
			mustBeJSON(chunk)
			return nil
		},
		CallTool: func(_ context.Context, _ string, input json.RawMessage) (json.RawMessage, error) {
			return mustBeJSON(input), nil
		},
		Fetch: func(context.Context, plugins.Request) (plugins.Response, error) {
			return plugins.Response{Body: make([]byte, 1000)}, nil
		},
	}}
	if err := m.Run(t.Context(), sandbox.Limits{Timeout: time.Hour, MaxMemory: rogueMemory}, c, func(run *sandbox.Run[*call]) error {
		c.attach(run)
		use(c)
		return nil
	}); err != nil {
		t.Fatal(err)
	}
}

// The plugin carries on after each failure, which a real one cannot, and so meets more states.
func TestKernelTakesAnyArgumentsInAnyOrder(t *testing.T) {
	functions, random := slices.Concat(kernel, toolFuncs), rand.New(rand.NewPCG(1, 2))
	contents := [][]byte{[]byte("1"), []byte(`{"url":"http://api.test"}`), []byte("\xff["), make([]byte, rogueMemory/3)}
	asRogue(t, func(c *call) {
		known := []uint64{0}
		argument := func() uint64 {
			switch edges := []uint64{0, 1, 7, 8, 4096, rogueMemory, 1 << 31, 1 << 32, 1<<63 - 1, 1 << 63, 1<<64 - 8, 1<<64 - 1}; random.IntN(4) {
			case 0:
				return edges[random.IntN(len(edges))]
			case 1: // stale, or in the middle of a block
				return known[random.IntN(len(known))] + uint64(random.IntN(3))
			}
			handle, _ := c.memory.Write(contents[min(random.IntN(200)/199*3+random.IntN(3), 3)])
			known = append(known[max(len(known)-16, 0):], handle)
			return handle
		}
		for range 20_000 {
			f, stack := functions[random.IntN(len(functions))], []uint64{argument(), argument()}
			before := fuzzing.Allocated()
			_ = f.serve(c, stack)
			if used := fuzzing.Allocated() - before; used > 2*rogueMemory || c.memory.size > rogueMemory {
				t.Fatalf("%s allocated %d bytes, and blocks hold %d", f.name, used, c.memory.size)
			}
		}
	})
}

func TestWhatTheKernelKeepsIsChargedToTheCall(t *testing.T) {
	for _, f := range slices.Concat(kernel, toolFuncs) {
		asRogue(t, func(c *call) {
			before := fuzzing.Live()
			for i := range 2 * rogueMemory / 4000 {
				text := fmt.Appendf(nil, `{"url":"%4000d"}`, i)
				first, _ := c.memory.Write(text)
				second, _ := c.memory.Write(text)
				_ = f.serve(c, []uint64{first, second})
				c.memory.Free(first)
				c.memory.Free(second)
			}
			if kept := fuzzing.Live() - before; kept > rogueMemory*5/4 {
				t.Errorf("%s keeps %d bytes under a limit of %d", f.name, kept, rogueMemory)
			}
		})
	}
}

func TestWhatTheKernelCopiesIsChargedToTheCall(t *testing.T) {
	for name, text := range map[string]string{
		"toolcrib_emit":      strings.Repeat("\x01", rogueMemory/5),
		"toolcrib_progress":  strings.Repeat("a", rogueMemory*3/5),
		"toolcrib_call_tool": strings.Repeat("1", rogueMemory*4/7),
		"http_request":       `{"headers":{` + strings.Repeat(`"a":"",`, 30_000) + `"b":""}}`,
	} {
		functions := slices.Concat(kernel, toolFuncs)
		f := functions[slices.IndexFunc(functions, func(f builtin) bool { return f.name == name })]
		asRogue(t, func(c *call) {
			c.MaxOutput = 16 << 20
			handle, err := c.memory.Write([]byte(text))
			if err != nil {
				t.Fatal(err)
			}
			stack := []uint64{handle, 0}
			if name == "toolcrib_call_tool" { // whose first argument is a name
				slices.Reverse(stack)
			}
			if err := f.serve(c, stack); !errors.Is(err, sandbox.ErrMemory) {
				t.Errorf("%s gave %v", name, err)
			}
		})
	}
}
