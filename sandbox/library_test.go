package sandbox_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

func importFrom(b *wasmtest.Builder, module, name string, params, results int) uint32 {
	index := b.Import(name, params, results)
	b.Imports[index].Module = module
	return index
}

// proxy is a module of one page that passes the toolbox's exports on to a library.
// It also has "own", which grows its own memory, and "dive", which recurses as far
// as its first argument before it has the library descend as far as its second.
func proxy(to string) *wasmtest.Builder {
	b := wasmtest.New(1)
	exports := []struct {
		name            string
		params, results int
	}{{"descend", 1, 1}, {"nothing", 0, 0}, {"spin", 0, 0}, {"trap", 0, 0}, {"hog", 0, 0}, {"grow", 1, 1}, {"load", 1, 1}, {"swap", 1, 1}, {"fill", 3, 0}}
	for _, e := range exports {
		importFrom(b, to, e.name, e.params, e.results)
	}
	for i, e := range exports {
		b.Func(e.name, e.params, e.results, code{}.Get([]uint32{0, 1, 2}[:e.params]...).Op(wasm.Call, uint32(i)))
	}
	b.Func("own", 1, 1, code{}.Get(0).Op(wasm.MemoryGrow, 0))
	b.Func("fail", 0, 0, code{}.Op(wasm.Unreachable))
	b.Func("pester", 0, 0, wasmtest.Forever(code{}.Op(wasm.Call, 1)))
	b.Func("dive", 2, 1, code{}.Get(0).Op(wasm.I32Eqz).Open(wasm.If, wasm.Void).Get(1).Op(wasm.Call, 0).Op(wasm.Return).Op(wasm.End).
		Get(0).I32(1).Op(wasm.I32Sub).Get(1).Op(wasm.Call, b.Next()).I32(1).Op(wasm.I32Add))
	return b
}

func lib(name string, b *wasmtest.Builder) sandbox.Library {
	return sandbox.Library{Name: name, Binary: b.Encode()}
}

func linked(main *wasmtest.Builder, libraries ...sandbox.Library) guest {
	return guest{Binary: main.Encode(), Libraries: libraries}
}

// chain reaches a toolbox through two other modules. Each has one page.
func chain() guest {
	return linked(proxy("middle"), lib("middle", proxy("box")), lib("box", toolbox(1)))
}

func TestLibrariesAreNewForEachRun(t *testing.T) {
	m := compile(t, chain())
	for range 3 {
		within(t, m, patient, func(r *run) {
			equal(t, "a global", call(t, r, "swap", 7), 0)
			equal(t, "the global within a run", call(t, r, "swap", 8), 7)
			equal(t, "a byte", call(t, r, "load", 9), 0)
			call(t, r, "fill", 0, 5, page)
			equal(t, "the byte within a run", call(t, r, "load", 9), 5)
			own, err := r.Memory(9, 1)
			check(t, err)
			equal(t, "the guest's own byte", own[0], 0)
			equal(t, "pages", call(t, r, "grow", 3), 1)
		})
	}
}

func TestLibrariesShareTheTimeoutAndTheTurn(t *testing.T) {
	m := compile(t, chain())
	var group errgroup.Group
	for i := range 4 * runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			name := []string{"spin", "pester"}[i%2]
			if err := once(t.Context(), m, sandbox.Limits{Timeout: 20 * time.Millisecond}, name); !errors.Is(err, sandbox.ErrTimeout) {
				return fmt.Errorf("%s ended with: %w", name, err)
			}
			return nil
		})
	}
	check(t, group.Wait())

	// Runs that end while they queue inside a library must leave every turn as they found it.
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Millisecond)
	defer cancel()
	var canceled errgroup.Group
	for range 4 * runtime.GOMAXPROCS(0) {
		canceled.Go(func() error { return once(ctx, m, patient, "spin") })
	}
	wantError(t, canceled.Wait(), context.DeadlineExceeded)

	within(t, m, patient, func(r *run) {
		group.Go(func() error { return m.Close(t.Context()) })
		_, err := r.Call("spin")
		wantError(t, err, sandbox.ErrClosed)
	})
	check(t, group.Wait())
}

func TestLibrariesShareTheMemoryLimit(t *testing.T) {
	m, limits := compile(t, chain()), sandbox.Limits{Timeout: time.Hour, MaxMemory: 10 * page}
	for range 2 {
		within(t, m, limits, func(r *run) {
			check(t, r.Reserve(2*page))
			equal(t, "the guest's growth", call(t, r, "own", 2), 1)
			equal(t, "refused", r.GrowthRefused(), false)
			equal(t, "growth past what is left", call(t, r, "grow", 4), -1)
			equal(t, "refused", r.GrowthRefused(), true)
			equal(t, "growth into what is left", call(t, r, "grow", 3), 1)
			equal(t, "the guest's growth after it", call(t, r, "own", 1), -1)
			wantError(t, r.Reserve(1), sandbox.ErrMemory)
			r.Unreserve(page)
			equal(t, "growth into what was given back", call(t, r, "grow", 1), 4)
			_, err := r.Call("fail")
			wantError(t, err, sandbox.ErrMemory)
		})
	}
	wantError(t, once(t.Context(), m, limits, "hog"), sandbox.ErrMemory)
	wantText(t, once(t.Context(), m, sandbox.Limits{MaxMemory: 3*page - 1}, "nothing"), "needs 196608 bytes to start")
	check(t, once(t.Context(), m, sandbox.Limits{MaxMemory: 3 * page}, "nothing"))
}

func TestLibrariesGiveTheirMemoryBack(t *testing.T) {
	m, before := compile(t, chain()), resident(t)
	for range 8 {
		within(t, m, patient, func(r *run) {
			call(t, r, "grow", 16*mib/page)
			call(t, r, "fill", 0, 1, 16*mib)
		})
	}
	if grown := resident(t) - before; grown > 64*mib {
		t.Errorf("the process grew by %d MiB", grown/mib)
	}
}

func TestLibrariesShareTheStackLimit(t *testing.T) {
	g := chain()
	g.MaxStack = mib
	within(t, compile(t, g), patient, func(r *run) {
		const depth = 5000 // about two thirds of the limit
		equal(t, "depth in the guest", call(t, r, "dive", depth, 0), depth)
		equal(t, "depth in the library", call(t, r, "dive", 0, depth), depth)
		for _, args := range [][]uint64{{depth, depth}, {0, 1 << 30}} {
			_, err := r.Call("dive", args...)
			wantError(t, err, sandbox.ErrStack)
			wantText(t, err, "(1 MiB)")
		}
		equal(t, "depth in both", call(t, r, "dive", depth/2, depth/2), depth)
	})
}

func TestLibrariesDoNotKeepAStackForEachFunction(t *testing.T) {
	const functions = 400
	main, box := wasmtest.New(0), toolbox(0)
	descend := box.Exports[slices.IndexFunc(box.Exports, func(e wasm.Export) bool { return e.Name == "descend" })].Index
	var all code
	for i := range functions {
		box.Func(strconv.Itoa(i), 1, 1, code{}.Get(0).Op(wasm.Call, descend))
		all = all.Get(0).Op(wasm.Call, importFrom(main, "box", strconv.Itoa(i), 1, 1)).Op(wasm.Drop)
	}
	main.Func("all", 1, 0, all)
	within(t, compile(t, linked(main, lib("box", box))), patient, func(r *run) {
		before := fuzzing.Live()
		for _, depth := range []uint64{1500, 4000} { // within the first instalment, and past it
			call(t, r, "all", depth)
			if kept := fuzzing.Live() - before; kept > 4*mib {
				t.Errorf("calls %d deep keep %d MiB", depth, kept/mib)
			}
		}
	})
}

func TestLibrariesStartInOrderAndCallTheHost(t *testing.T) {
	// Each module's start function shows the host a memory of a different size.
	starter := func(pages uint32, imports ...string) *wasmtest.Builder {
		b := wasmtest.New(pages)
		note := b.Import("note", 0, 0)
		for _, module := range imports {
			importFrom(b, module, "f", 0, 0)
		}
		start := b.Func("f", 0, 0, code{}.Op(wasm.Call, note))
		b.Start = &start
		return b
	}
	var pages []uint32
	g := linked(starter(4, "a"), lib("a", starter(3, "b", "host")), lib("b", starter(2, "host")), lib("host", starter(1)))
	g.Funcs = []sandbox.Func[int]{hostFunc("note", 0, 0, func(r *run, _ []uint64) error {
		_, err := r.CallLibrary("a", "f")
		wantText(t, err, "cannot call back")
		pages = append(pages, r.MemorySize()/page)
		r.State++
		return errors.Join(r.Reserve(page), r.Wait(func(context.Context) error { return nil }))
	})}
	m := compile(t, g)
	equal(t, "libraries", fmt.Sprint(m.Libraries()), "[host b a]")
	within(t, m, sandbox.Limits{Timeout: time.Hour, MaxMemory: 15 * page}, func(r *run) {
		_, err := r.CallLibrary("b", "f")
		check(t, err)
		equal(t, "the memories shown", fmt.Sprint(pages, r.State, r.MemorySize()/page), "[1 2 3 4 2] 5 4")
		_, err = r.CallLibrary("b", "f")
		wantError(t, err, sandbox.ErrMemory)
		_, err = r.CallLibrary("b", "sandbox:start")
		wantText(t, err, "exports no function")
		_, err = r.CallLibrary("c", "f")
		wantText(t, err, `no library "c"`)
	})
}

func TestAnImportCanBeExportedAsItIs(t *testing.T) {
	passOn := func(from string) *wasmtest.Builder {
		b := wasmtest.New(0)
		b.Exports = append(b.Exports, wasm.Export{Name: "next", Kind: wasm.FuncKind, Index: importFrom(b, from, "next", 1, 1)})
		start := b.Import("begin", 0, 0)
		b.Start = &start
		return b
	}
	g := linked(passOn("lib"), lib("lib", passOn("host")))
	g.Funcs = []sandbox.Func[int]{
		hostFunc("begin", 0, 0, func(r *run, _ []uint64) error { r.State++; return nil }),
		hostFunc("next", 1, 1, func(r *run, stack []uint64) error { stack[0] += uint64(r.State); return nil }),
	}
	within(t, compile(t, g), patient, func(r *run) { equal(t, "result", call(t, r, "next", 40), 42) })
}

func TestAnExportedWASIFunctionActsOnItsOwnInstance(t *testing.T) {
	main, wasi := wasmtest.New(0), wasmtest.New(1)
	for _, f := range []struct {
		name            string
		params, results int
	}{{"fd_write", 4, 1}, {"fd_close", 1, 1}, {"proc_exit", 1, 0}} {
		for b, from := range map[*wasmtest.Builder]string{main: "wasi", wasi: "wasi_snapshot_preview1"} {
			b.Exports = append(b.Exports, wasm.Export{Name: f.name, Kind: wasm.FuncKind, Index: importFrom(b, from, f.name, f.params, f.results)})
		}
	}
	g := linked(main, lib("wasi", wasi))
	g.WASI = true
	m := compile(t, g)
	for range 2 {
		within(t, m, patient, func(r *run) {
			_, err := r.Call("fd_write", 1, 0, 5000, 0)
			wantText(t, err, "the limit is 4096")
			equal(t, "the errno of closing standard output", call(t, r, "fd_close", 1), 0)
			_, err = r.Call("proc_exit", 3)
			wantText(t, err, "exited with code 3")
		})
	}
}

func TestBadLinksAreRefused(t *testing.T) {
	wants := func(name string, params int) *wasmtest.Builder {
		b := wasmtest.New(0)
		importFrom(b, "box", name, params, 0)
		return b
	}
	refs, starts := wasmtest.New(0), wasmtest.New(0)
	refs.Types[refs.TypeOf(refs.Func("f", 1, 0, nil))].Params = []wasm.ValueType{wasm.FuncRef}
	start := starts.Func("", 0, 0, nil)
	starts.Start = &start
	wide, many := wasmtest.New(0), wasmtest.New(0)
	wide.Func("f", 1000, 0, nil)
	for range 66 {
		importFrom(many, "box", "f", 1000, 0)
	}
	box := lib("box", toolbox(0))
	both := linked(wants("nothing", 0), box)
	both.Funcs = []sandbox.Func[int]{{Module: "box", Name: "nothing", Call: func(*run, []uint64) error { return nil }}}

	in := newSandbox(t, sandbox.Options{})
	for want, g := range map[string]guest{
		`cycle: ["a" "a"]`:     linked(proxy("a"), lib("a", proxy("a"))),
		`cycle: ["b" "c" "b"]`: linked(proxy("a"), lib("a", proxy("b")), lib("b", proxy("c")), lib("c", proxy("b"))),
		`library "a": the guest imports "descend" from "main"`: linked(proxy("a"), lib("a", proxy("main"))),
		`"absent" from the library "box"`:                      linked(wants("absent", 0), box),
		`"sandbox:start" from the library "box"`:               linked(wants("sandbox:start", 0), lib("box", starts)),
		"as (i32) -> (), but it is () -> ()":                   linked(wants("nothing", 1), box),
		"over 65536 parameters":                                linked(many, lib("box", wide)),
		"more than numbers":                                    linked(wants("f", 1), lib("box", refs)),
		"both the host and a library":                          both,
		`library "bad": invalid WebAssembly`:                   linked(toolbox(0), box, sandbox.Library{Name: "bad"}),
		`two libraries are named "box"`:                        linked(toolbox(0), box, box),
		`cannot be named "sandbox:meter"`:                      linked(toolbox(0), lib("sandbox:meter", starts)),
		"17 libraries: the limit is 16":                        linked(toolbox(0), slices.Repeat([]sandbox.Library{box}, 17)...),
		"come to over 64 MiB":                                  linked(toolbox(0), sandbox.Library{Name: "big", Binary: make([]byte, sandbox.MaxBinary)}),
	} {
		_, err := sandbox.Compile(t.Context(), in, g)
		wantText(t, err, want)
	}
}

func BenchmarkLibraryCall(b *testing.B) {
	within(b, compile(b, linked(proxy("box"), lib("box", toolbox(1)))), patient, func(r *run) {
		for b.Loop() {
			if _, err := r.Call("nothing"); err != nil {
				b.Fatal(err)
			}
		}
	})
}
