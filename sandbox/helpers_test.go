package sandbox_test

import (
	"context"
	"errors"
	"os"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	code   = wasm.Code
	guest  = sandbox.Guest[int]
	module = sandbox.Module[int]
	run    = sandbox.Run[int]
)

const (
	page = wasm.PageSize
	mib  = 1 << 20
	// slack is how late something prompt may be on a busy machine. What it is told apart from takes far longer.
	slack = 2 * time.Second
)

var patient = sandbox.Limits{Timeout: time.Hour}

func newSandbox(t testing.TB, opts sandbox.Options) *sandbox.Sandbox {
	t.Helper()
	box, err := sandbox.New(t.Context(), opts)
	check(t, err)
	t.Cleanup(func() { check(t, box.Close(context.Background())) })
	return box
}

func compileIn(t testing.TB, box *sandbox.Sandbox, g guest) *module {
	t.Helper()
	m, err := sandbox.Compile(t.Context(), box, g)
	check(t, err)
	return m
}

func compile(t testing.TB, g guest) *module {
	t.Helper()
	return compileIn(t, newSandbox(t, sandbox.Options{}), g)
}

func hostFunc(name string, params, results int, call func(*run, []uint64) error) sandbox.Func[int] {
	i32s := []sandbox.ValueType{sandbox.I32, sandbox.I32}
	return sandbox.Func[int]{Module: "host", Name: name, Params: i32s[:params], Results: i32s[:results], Call: call}
}

// toolbox is a guest with one small export for each thing that a test does to it.
func toolbox(pages uint32) *wasmtest.Builder {
	b := wasmtest.New(pages)
	global := b.Global()
	b.Func("nothing", 0, 0, nil)
	b.Func("spin", 0, 0, wasmtest.Forever(nil))
	b.Func("trap", 0, 0, code{}.Op(wasm.Unreachable))
	b.Func("grow", 1, 1, code{}.Get(0).Op(wasm.MemoryGrow, 0))
	b.Func("size", 0, 1, code{}.Op(wasm.MemorySize, 0))
	b.Func("load", 1, 1, code{}.Get(0).Op(wasm.I32Load8U, 0, 0))
	b.Func("fill", 3, 0, code{}.Get(0, 1, 2).Op(wasm.MemoryFill, 0))
	b.Func("swap", 1, 1, code{}.Op(wasm.GlobalGet, global).Get(0).Op(wasm.GlobalSet, global))
	b.Func("hog", 0, 0, wasmtest.Forever(
		code{}.I32(1).Op(wasm.MemoryGrow, 0).I32(page).Op(wasm.I32Mul).I32(1).Op(wasm.I32Store8, 0, 0)))
	self := b.Next()
	b.Func("descend", 1, 1, code{}.Get(0).Op(wasm.I32Eqz).Open(wasm.If, wasm.Void).I32(0).Op(wasm.Return).Op(wasm.End).
		Get(0).I32(1).Op(wasm.I32Sub).Op(wasm.Call, self).I32(1).Op(wasm.I32Add))
	b.Fib()
	return b
}

// within does use in one run, which must succeed.
func within(t testing.TB, m *module, limits sandbox.Limits, use func(*run)) {
	t.Helper()
	check(t, m.Run(t.Context(), limits, 0, func(r *run) error { use(r); return nil }))
}

// call returns the first result, if any, of a call that must succeed.
func call(t testing.TB, r *run, name string, args ...uint64) int32 {
	t.Helper()
	results, err := r.Call(name, args...)
	if check(t, err); len(results) == 0 {
		return 0
	}
	return int32(results[0])
}

// once makes one call in a run of its own.
func once(ctx context.Context, m *module, limits sandbox.Limits, name string, args ...uint64) error {
	return m.Run(ctx, limits, 0, func(r *run) error {
		_, err := r.Call(name, args...)
		return err
	})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func wantError(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func wantText(t testing.TB, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got error %v, want one that says %q", err, want)
	}
}

// allocated measures the Go heap that f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// resident is the size of the process in memory.
func resident(t testing.TB) int {
	t.Helper()
	statm, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("resident memory is measured only on Linux")
	}
	pages, err := strconv.Atoi(strings.Fields(string(statm))[1])
	check(t, err)
	return pages * os.Getpagesize()
}
