package engine_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/engine/rogue"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

const memorySize = 1 << 20

var errDone = errors.New("the rogue VM has done")

func grants() plugins.Call {
	return plugins.Call{Input: []byte(`"input"`), Timeout: time.Minute, MaxMemory: memorySize, MaxOutput: 1000, MaxOperations: 10, MaxLog: 100}
}

// act has a rogue VM do something in place of a script, and fails on a write beyond its memory.
func act(t *testing.T, call plugins.Call, do func(*rogue.VM, *engine.Run) error) (json.RawMessage, error) {
	t.Helper()
	space := make([]byte, 2*memorySize)
	vm := &rogue.VM{Bytes: space[:memorySize]}
	vm.Act = func(run *engine.Run) error { return do(vm, run) }
	script := &bytecode.Unit{Functions: []*bytecode.Function{{Name: "f"}}}
	output, err := engine.New(&engine.Runtime{}, vm).Load("tool", "source", script).Run(t.Context(), call)
	if bytes.Count(space[memorySize:], []byte{0}) != memorySize {
		t.Fatal("the host wrote beyond the VM's memory")
	}
	return output, err
}

func ask(vm *rogue.VM, run *engine.Run, service string, args ...wire.Value) error {
	_, err := run.Serve(vm.Request(service, args...))
	return err
}

var edges = []uint32{0, 1, 16, memorySize - 16, memorySize - 1, memorySize, memorySize + 1, 1<<31 - 1, 1 << 31, 1<<31 + 1, 1<<32 - 16, 1<<32 - 1}

func TestImportsCheckTheirAddresses(t *testing.T) {
	_, _ = act(t, grants(), func(vm *rogue.VM, run *engine.Run) error {
		for _, what := range edges {
			for _, to := range edges {
				for _, room := range edges {
					if length, err := run.Read(what, to, room); err == nil && length <= room && length > 0 && uint64(to)+uint64(length) > memorySize {
						t.Errorf("read(%d, %d, %d) was accepted", what, to, room)
					}
					vm.Request("tools")
					if _, err := run.Serve(what, to, room); (err == nil) != (what == 0 && uint64(to)+uint64(room) <= memorySize) {
						t.Errorf("serve(%d, %d, %d) gave %v", what, to, room, err)
					}
				}
			}
		}
		return errDone
	})
}

// Each reference may have any tag, length and address, and lists may hold themselves.
func TestRequestsOfAnyBytesAreCheap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func() uint32 {
		if random.IntN(8) == 0 {
			return edges[random.IntN(len(edges))]
		}
		return random.Uint32N(8)
	}
	call := grants()
	call.MaxMemory = 64 << 20
	_, _ = act(t, call, func(vm *rogue.VM, run *engine.Run) error {
		for range 2000 {
			request, to, room := vm.Request("stack", make(wire.List, 6)...)
			for at := 2; at < 8; at++ { // the arguments
				payload := uint64(near()*wire.ReferenceSize) | uint64(random.IntN(20)/19)<<63
				vm.Refer(at*wire.ReferenceSize, wire.Reference{Tag: wire.Tag(min(random.IntN(20), random.IntN(2)+10)), Length: near(), Payload: payload})
			}
			before := fuzzing.Allocated()
			if _, err := run.Serve(request, to, room); err != nil && !errors.Is(err, wire.ErrMalformed) {
				t.Fatal(err)
			}
			if used := fuzzing.Allocated() - before; used > 8*engine.MaxRequest {
				t.Fatalf("a request took %d bytes", used)
			}
		}
		return errDone
	})
}

func TestEndlessRequestsLeaveNothingOnTheHost(t *testing.T) {
	const rounds = 10_000
	requests := map[string]func(*rogue.VM, *engine.Run){
		"read": func(_ *rogue.VM, run *engine.Run) {
			for range 10 {
				_, _ = run.Read(uint32(bytecode.NewFunctionID(bytecode.ScriptUnit, 0)), 0, memorySize)
			}
		},
	}
	for service := range engine.CommonServices {
		requests[service] = func(vm *rogue.VM, run *engine.Run) { _ = ask(vm, run, service, wire.String("tool"), wire.Bytes("{}")) }
	}
	for name, request := range requests {
		var log []string
		call := grants()
		call.Log = func(_ slog.Level, text string) { log = append(log, text) }
		call.Fetch = func(context.Context, plugins.Request) (plugins.Response, error) { return plugins.Response{}, nil }
		call.Tools, call.CallTool = []string{"tool"}, func(context.Context, string, json.RawMessage) (json.RawMessage, error) { return nil, nil }
		_, _ = act(t, call, func(vm *rogue.VM, run *engine.Run) error {
			before := fuzzing.Live()
			for range rounds {
				request(vm, run)
			}
			if kept := fuzzing.Live() - before; kept > 12*rounds {
				t.Errorf("%s keeps %d bytes", name, kept)
			}
			return errDone
		})
	}
}

func TestOperationsAreChargedToTheCall(t *testing.T) {
	call := grants()
	call.Fetch = func(ctx context.Context, _ plugins.Request) (plugins.Response, error) {
		<-ctx.Done()
		return plugins.Response{}, ctx.Err()
	}
	flood := func(size int) (started int, err error) {
		_, err = act(t, call, func(vm *rogue.VM, run *engine.Run) error {
			for ; ; started++ {
				if err := ask(vm, run, "fetch", nil, nil, nil, make(wire.Bytes, size)); err != nil {
					return err
				}
			}
		})
		return started, err
	}
	if started, err := flood(memorySize / 4); started != 3 || !errors.Is(err, sandbox.ErrMemory) {
		t.Errorf("got %v after %d large fetches", err, started)
	}
	if started, err := flood(0); started != call.MaxOperations || !strings.Contains(fmt.Sprint(err), "operations limit") {
		t.Errorf("got %v after %d small fetches", err, started)
	}
}

func TestOnlyWhatIsGrantedIsDone(t *testing.T) {
	call := grants()
	call.Tools, call.CallTool = []string{"granted"}, func(_ context.Context, name string, _ json.RawMessage) (json.RawMessage, error) {
		t.Errorf("%s was called", name)
		return nil, nil
	}
	_, err := act(t, call, func(vm *rogue.VM, run *engine.Run) error {
		return errors.Join(
			ask(vm, run, "callTool", wire.String("other"), wire.Bytes("{}")), ask(vm, run, "fetch"), ask(vm, run, "emit", wire.Bytes("1")),
			ask(vm, run, "wait"),
		)
	})
	if !strings.Contains(fmt.Sprint(err), "nothing can settle") {
		t.Errorf("got %v, so an operation had started", err)
	}
}

func TestDocumentsAreCopiedAndChecked(t *testing.T) {
	var seen []json.RawMessage
	call := grants()
	call.Progress = func(update json.RawMessage) { seen = append(seen, update) }
	call.Emit = func(_ context.Context, chunk json.RawMessage) error {
		seen = append(seen, chunk)
		return nil
	}
	output, err := act(t, call, func(vm *rogue.VM, run *engine.Run) error {
		for _, service := range []string{"emit", "progress"} {
			for _, text := range []string{"", `1,"result":2`, "\"\xff\"", "[", strings.Repeat("1", call.MaxOutput+1)} {
				if ask(vm, run, service, wire.Bytes(text)) == nil {
					t.Errorf("%s took %.20q", service, text)
				}
			}
		}
		defer clear(vm.Bytes)
		return errors.Join(
			ask(vm, run, "emit", wire.Bytes("1")), ask(vm, run, "progress", wire.Bytes("2")),
			ask(vm, run, "return", wire.Bytes("3")), ask(vm, run, "return", wire.Bytes("4")),
		)
	})
	if got := fmt.Sprintf("%s %s %v", seen, output, err); got != "[1 2] 3 <nil>" {
		t.Errorf("got %s", got)
	}
}
