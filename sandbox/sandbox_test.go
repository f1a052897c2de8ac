package sandbox_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

// relay is a guest whose main passes two numbers to the host function f.
func relay(f func(*run, []uint64) error) guest {
	b := wasmtest.New(1)
	b.Func("main", 2, 1, code{}.Get(0, 1).Op(wasm.Call, b.Import("f", 2, 1)))
	return guest{Binary: b.Encode(), Funcs: []sandbox.Func[int]{hostFunc("f", 2, 1, f)}}
}

func TestHostFunctionsSeeTheirOwnRun(t *testing.T) {
	m := compile(t, relay(func(r *run, stack []uint64) error {
		memory, err := r.Memory(uint32(stack[0]), uint32(stack[1]))
		if err == nil {
			stack[0] = uint64(r.State + int(memory[0]))
			memory[0] = 1
		}
		return err
	}))
	var runs sync.WaitGroup
	for state := range 16 {
		runs.Go(func() {
			for range 200 {
				if err := m.Run(t.Context(), patient, state, func(r *run) error {
					results, err := r.Call("main", page-1, 1)
					if err == nil && results[0] != uint64(state) {
						t.Errorf("run %d got %d", state, results[0])
					}
					return err
				}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	runs.Wait()
	for _, span := range [][]uint64{{page, 1}, {1, page}, {1<<32 - 1, 2}} {
		wantText(t, once(t.Context(), m, patient, "main", span...), "outside its memory")
	}
}

func TestAHostFunctionAbortsOneCall(t *testing.T) {
	retry := errors.New("retry")
	m := compile(t, relay(func(r *run, stack []uint64) error {
		switch stack[0] {
		case 0:
			return retry
		case 1:
			panic("broken")
		case 2:
			_, err := r.Call("main", 3, 0)
			return err
		}
		return nil
	}))
	within(t, m, patient, func(r *run) {
		_, err := r.Call("main", 0, 0)
		equal(t, "error", err, retry)
		_, err = r.Call("main", 1, 0)
		wantText(t, err, "a host function panicked: broken")
		_, err = r.Call("main", 2, 0)
		wantText(t, err, "cannot call back")
		results, err := r.Call("main", 1<<64-1, 0)
		check(t, err)
		equal(t, "an i32", results[0], 1<<32-1)
	})
}

func TestAPanicInARunLosesNoTurn(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	func() {
		defer func() { equal(t, "panic", recover(), "broken") }()
		within(t, m, patient, func(*run) { panic("broken") })
	}()
	occupy(t, m)()
}

func TestTrapsNameTheirFunctions(t *testing.T) {
	b := wasmtest.New(1)
	inner := b.Func("", 0, 0, code{}.Op(wasm.Unreachable))
	outer := b.Func("main", 0, 0, code{}.Op(wasm.Call, inner))
	b.Names = []wasm.Name{{Func: inner, Text: "inner"}, {Func: outer, Text: "outer"}}
	err := once(t.Context(), compile(t, guest{Binary: b.Encode()}), patient, "main")
	trap, ok := errors.AsType[*sandbox.TrapError](err)
	if !ok || trap.Reason != "unreachable" || !slices.Equal(trap.Stack, []string{".inner()", ".outer()"}) {
		t.Fatalf("got %#v", err)
	}
}

func TestCallChecksItsArguments(t *testing.T) {
	b := toolbox(1)
	b.Start = new(uint32)
	m := compile(t, guest{Binary: b.Encode()})
	wantText(t, once(t.Context(), m, patient, "absent"), `exports no function "absent"`)
	wantText(t, once(t.Context(), m, patient, "sandbox:start"), "exports no function")
	wantText(t, once(t.Context(), m, patient, "fib"), "takes 1 arguments, not 0")

	params, results, ok := m.Signature("fill")
	equal(t, "fill's signature", ok && len(params) == 3 && len(results) == 0, true)
	_, _, ok = m.Signature("sandbox:start")
	equal(t, "a reserved export is found", ok, false)
}

func TestStartRunsBeforeInitAndBothOnce(t *testing.T) {
	b := wasmtest.New(1)
	b.Start = new(b.Func("", 0, 0, code{}.Op(wasm.Call, b.Import("started", 0, 0))))
	var log string
	m := compile(t, guest{
		Binary: b.Encode(),
		Funcs:  []sandbox.Func[int]{hostFunc("started", 0, 0, func(*run, []uint64) error { log += "start "; return nil })},
		Init:   func(*run) error { log += "init"; return nil },
	})
	occupy(t, m)()
	equal(t, "log", log, "start init")
}

func TestCompileSaysWhatIsWrong(t *testing.T) {
	box := newSandbox(t, sandbox.Options{})
	with := func(change func(*wasmtest.Builder)) []byte {
		b := wasmtest.New(1)
		change(b)
		return b.Encode()
	}
	importsF := relay(nil).Binary
	for want, g := range map[string]guest{
		"not a WebAssembly binary":                                {Binary: []byte("(module)")},
		`imports "f" from "host", which the host does not supply`: {Binary: importsF},
		"as (i32, i32) -> (i32), but it is () -> ()":              {Binary: importsF, Funcs: []sandbox.Func[int]{hostFunc("f", 0, 0, func(*run, []uint64) error { return nil })}},
		"needs a Call":            relay(nil),
		"MaxStack":                {Binary: importsF, MaxStack: -1},
		"a block leaves 0 values": {Binary: with(func(b *wasmtest.Builder) { b.Func("f", 0, 1, nil) })},
		"unreachable":             {Binary: with(func(b *wasmtest.Builder) { b.Start = new(b.Func("", 0, 0, code{}.Op(wasm.Unreachable))) })},
		"out of bounds":           {Binary: with(func(b *wasmtest.Builder) { b.Data = []wasm.Data{{Offset: page, Bytes: []byte{1}}} })},
		"init failed":             {Binary: toolbox(1).Encode(), Init: func(*run) error { return errors.New("init failed") }},
		`"fd_write" from "wasi_snapshot_preview1", which the host`: {Binary: with(func(b *wasmtest.Builder) { importWASI(b, "fd_write", 4, 1) })},
	} {
		_, err := sandbox.Compile(t.Context(), box, g)
		wantText(t, err, want)
	}
}

func TestModulesShareCodeButNotHostFunctions(t *testing.T) {
	box := newSandbox(t, sandbox.Options{})
	modules := make([]*module, 4)
	var compiles sync.WaitGroup
	for i := range modules {
		compiles.Go(func() {
			modules[i] = compileIn(t, box, relay(func(_ *run, stack []uint64) error { stack[0] = uint64(i); return nil }))
		})
	}
	compiles.Wait()
	for i, m := range modules {
		within(t, m, patient, func(r *run) { equal(t, "result", call(t, r, "main", 0, 0), int32(i)) })
		check(t, m.Close(t.Context()))
		runtime.GC() // wazero unmaps code in finalizers.
	}
}

func TestCloseEndsRuns(t *testing.T) {
	box := newSandbox(t, sandbox.Options{})
	g := guest{Binary: toolbox(1).Encode()}
	m := compileIn(t, box, g)
	var started sync.WaitGroup
	ended := make(chan error)
	for _, work := range []func(*run) error{
		func(r *run) error { return r.Wait(block) },
		func(r *run) error { _, err := r.Call("spin"); return err },
	} {
		started.Add(1)
		go func() {
			ended <- m.Run(context.Background(), patient, 0, func(r *run) error { started.Done(); return work(r) })
		}()
	}
	started.Wait()
	check(t, box.Close(t.Context()))
	wantError(t, <-ended, sandbox.ErrClosed)
	wantError(t, <-ended, sandbox.ErrClosed)
	wantError(t, once(t.Context(), m, patient, "nothing"), sandbox.ErrClosed)
	_, err := sandbox.Compile(t.Context(), box, g)
	wantError(t, err, sandbox.ErrClosed)
}

func TestCloseFreesNothingUnderARun(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	within(t, m, patient, func(r *run) {
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		wantError(t, m.Close(ctx), context.Canceled)
		memory, err := r.Memory(0, page)
		check(t, err)
		clear(memory)
	})
}

func TestARunAllocatesNothing(t *testing.T) {
	m := compile(t, relay(func(*run, []uint64) error { return nil }))
	ctx := t.Context()
	equal(t, "allocations", testing.AllocsPerRun(100, func() { _ = once(ctx, m, patient, "main", 1, 2) }), 0)
}

func TestCacheDirSurvivesDamage(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a [cache]")
	use := func() {
		m := compileIn(t, newSandbox(t, sandbox.Options{CacheDir: dir}), guest{Binary: toolbox(1).Encode()})
		within(t, m, patient, func(r *run) { equal(t, "fib", call(t, r, "fib", 10), 55) })
	}
	use()
	use()
	var entries int
	check(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		entries++
		return os.Truncate(path, 100)
	}))
	equal(t, "entries", entries, 1)
	use()
}

func TestCacheDirMustBePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("file modes do not apply")
	}
	dir := t.TempDir()
	check(t, os.Chmod(dir, 0o777))
	_, err := sandbox.New(t.Context(), sandbox.Options{CacheDir: dir})
	wantText(t, err, "other users can write")
}
