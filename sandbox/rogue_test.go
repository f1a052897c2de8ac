package sandbox_test

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

// wasiCaller exports, for every function of WASI, one of the same name that calls it,
// and one with "endless " before it that calls it through a table for ever.
func wasiCaller(t *testing.T, pages uint32) (*module, map[string]api.FunctionDefinition) {
	rt := wazero.NewRuntime(t.Context())
	defer rt.Close(t.Context())
	wasi, err := wasi_snapshot_preview1.NewBuilder(rt).Compile(t.Context())
	check(t, err)
	b := wasmtest.New(pages)
	var all []uint32
	for name, f := range wasi.ExportedFunctions() {
		all = append(all, b.Next())
		b.Imports = append(b.Imports, wasm.Import{Module: wasi_snapshot_preview1.ModuleName, Name: name, Type: uint32(len(b.Types))})
		b.Types = append(b.Types, wasm.FuncType{Params: f.ParamTypes(), Results: f.ResultTypes()})
	}
	b.Table(all...)
	for i, imported := range b.Imports {
		var args code
		for param := range b.Types[i].Params {
			args = args.Get(uint32(param))
		}
		indirect := slices.Clone(args).I32(int32(i)).Op(wasm.CallIndirect, uint32(i), 0)
		for name, body := range map[string]code{
			imported.Name:              args.Op(wasm.Call, uint32(i)),
			"endless " + imported.Name: wasmtest.Forever(indirect).Op(wasm.Unreachable),
		} {
			b.Funcs[b.Func(name, 0, 0, body)-uint32(len(b.Imports))].Type = uint32(i)
		}
	}
	return compile(t, guest{Binary: b.Encode(), WASI: true}), wasi.ExportedFunctions()
}

// Memory is full of addresses and lengths too, since WASI reads lists from it.
func TestWASITakesAnyArguments(t *testing.T) {
	const size = 16 * page
	edges := []uint64{0, 0, 1, 1, 2, 3, 8, 4096, page, size - 8, size - 1, size, 1 << 28, 1<<31 - 1, 1 << 31, 1<<32 - 8, 1<<32 - 1, 1<<63 - 1, 1<<64 - 1}
	m, functions := wasiCaller(t, size/page)
	for name, f := range functions {
		random := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			args := make([]uint64, len(f.ParamTypes()))
			for i := range args {
				args[i] = edges[random.IntN(len(edges))>>random.IntN(3)]
			}
			started, before := time.Now(), fuzzing.Allocated()
			err := m.Run(t.Context(), sandbox.Limits{Timeout: 5 * time.Millisecond}, 0, func(r *run) error {
				memory, _ := r.Memory(0, 256)
				for word := range slices.Chunk(memory, 4) {
					n := edges[random.IntN(len(edges))]
					copy(word, []byte{byte(n), byte(n >> 8), byte(n >> 16), byte(n >> 24)})
				}
				results, err := r.Call(name, args...)
				opens := strings.HasPrefix(name, "path_") || strings.HasPrefix(name, "sock_")
				if err == nil && results[0] == 0 && opens {
					t.Errorf("%s%v succeeded", name, args)
				}
				return err
			})
			_, isTrap := errors.AsType[*sandbox.TrapError](err)
			_, isExit := errors.AsType[*sandbox.ExitError](err)
			if err != nil && !isTrap && !isExit && !errors.Is(err, sandbox.ErrTimeout) {
				t.Errorf("%s%v: %.300v", name, args, err)
				break
			}
			if used := fuzzing.Allocated() - before; used > 2*mib || time.Since(started) > slack {
				t.Errorf("%s%v took %v and %d bytes", name, args, time.Since(started), used)
				break
			}
		}
	}
}

func TestEndlessWASICallsTimeOutAndKeepNothing(t *testing.T) {
	m, functions := wasiCaller(t, 1)
	delete(functions, "proc_exit")
	for name, f := range functions {
		within(t, m, sandbox.Limits{Timeout: 20 * time.Millisecond}, func(r *run) {
			before := fuzzing.Live()
			_, err := r.Call("endless "+name, slices.Repeat([]uint64{1}, len(f.ParamTypes()))...)
			wantError(t, err, sandbox.ErrTimeout)
			if kept := fuzzing.Live() - before; kept > mib/4 {
				t.Errorf("%s keeps %d bytes", name, kept)
			}
		})
	}
}

func TestMemoryChecksItsBounds(t *testing.T) {
	edges := []uint32{0, 1, page - 1, page, page + 1, 1 << 31, 1<<32 - page, 1<<32 - 1}
	within(t, compile(t, guest{Binary: toolbox(1).Encode()}), patient, func(r *run) {
		for _, offset := range edges {
			for _, length := range edges {
				part, err := r.Memory(offset, length)
				if inside := uint64(offset)+uint64(length) <= page; (err == nil) != inside || inside && cap(part) != int(length) {
					t.Errorf("%d bytes at %d gave a capacity of %d, %v", length, offset, cap(part), err)
				}
			}
		}
	})
}

func TestAwaitEndsWithTheRun(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	await := func(ctx context.Context, limits sandbox.Limits, done <-chan struct{}) error {
		return m.Run(ctx, limits, 0, func(r *run) error { return r.Await(done) })
	}
	brief, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	wantError(t, await(brief, patient, nil), context.DeadlineExceeded)
	check(t, await(t.Context(), patient, brief.Done()))
	wantError(t, await(t.Context(), sandbox.Limits{Timeout: time.Millisecond}, nil), sandbox.ErrTimeout)
	time.AfterFunc(10*time.Millisecond, func() { _ = m.Close(t.Context()) })
	wantError(t, await(t.Context(), patient, nil), sandbox.ErrClosed)
}

// A random module writes all over its memory and globals, grows, and is cut off anywhere.
func TestRandomGuestsLeaveNoTrace(t *testing.T) {
	box := newSandbox(t, sandbox.Options{})
	for seed := range uint64(60) {
		random := wasmtest.Random(seed)
		random.Globals[0].Init = code{}.I32(1<<31 - 1) // so that it stops only at its timeout
		b := wasmtest.Builder{Module: *random}
		b.Func("globals", 0, 1, code{}.Op(wasm.GlobalGet, 0).Op(wasm.GlobalGet, 1).Op(wasm.I32Xor))
		m := compileIn(t, box, guest{Binary: b.Encode()})
		var first []byte
		var globals int32
		for round := range 3 {
			within(t, m, patient, func(r *run) {
				memory, _ := r.Memory(0, r.MemorySize())
				if round == 0 {
					first, globals = bytes.Clone(memory), call(t, r, "globals")
				} else if !bytes.Equal(memory, first) || call(t, r, "globals") != globals {
					t.Fatalf("module %d starts from another state", seed)
				}
			})
			args := make([]uint64, len(random.Types[random.Funcs[0].Type].Params))
			_ = once(t.Context(), m, sandbox.Limits{Timeout: 2 * time.Millisecond}, "f0", args...)
		}
	}
}

func TestAnImportCanBeTheStartFunction(t *testing.T) {
	b := wasmtest.New(1)
	b.Start = new(b.Import("start", 0, 0))
	refusal := errors.New("refused")
	m := compile(t, guest{Binary: b.Encode(), NoSnapshot: true, Funcs: []sandbox.Func[int]{hostFunc("start", 0, 0, func(*run, []uint64) error { return refusal })}})
	wantError(t, once(t.Context(), m, patient, "none"), refusal)
}
