package sandbox_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

// doubling adds a main that makes 2^60 calls with no loop and no recursion.
func doubling(b *wasmtest.Builder, call func(level uint32) code) {
	b.Func("", 0, 0, nil)
	for range 60 {
		b.Func("", 0, 0, call(b.Next()-1).Append(call(b.Next()-1)))
	}
	b.Func("main", 0, 0, call(b.Next()-1))
}

func TestEndlessWorkTimesOut(t *testing.T) {
	forever := func(b *wasmtest.Builder, body code) { b.Func("main", 0, 0, wasmtest.Forever(body)) }
	const large = 1000 * page
	for name, build := range map[string]func(*wasmtest.Builder){
		"loop": func(b *wasmtest.Builder) { forever(b, nil) },
		"nested loops": func(b *wasmtest.Builder) {
			forever(b, code{}.I32(3).Op(wasm.LocalSet, 0).Append(wasmtest.Repeat(0, nil)))
		},
		"loop by br_table": func(b *wasmtest.Builder) {
			b.Func("main", 0, 0, code{}.Open(wasm.Loop, wasm.Void).I32(0).Op(wasm.BrTable, 1, 0, 1).Op(wasm.End))
		},
		"loop with a parameter": func(b *wasmtest.Builder) {
			b.Func("main", 0, 0, code{}.I32(0).Open(wasm.Loop, wasm.BlockType(b.Type(1, 0))).Op(wasm.Br, 0).Op(wasm.End))
		},
		"recursion": func(b *wasmtest.Builder) {
			b.Fib()
			b.Func("main", 0, 1, code{}.I32(80).Op(wasm.Call, 0))
		},
		"call graph": func(b *wasmtest.Builder) {
			doubling(b, func(f uint32) code { return code{}.Op(wasm.Call, f) })
		},
		"call graph through a table": func(b *wasmtest.Builder) {
			doubling(b, func(f uint32) code { return code{}.I32(int32(f)).Op(wasm.CallIndirect, b.Type(0, 0), 0) })
			var all []uint32
			for f := range b.Next() {
				all = append(all, f)
			}
			b.Table(all...)
		},
		"memory.fill": func(b *wasmtest.Builder) {
			b.Memory.Min = 1000
			forever(b, code{}.I32(0).I32(1).I32(large).Op(wasm.MemoryFill, 0))
		},
		"memory.copy": func(b *wasmtest.Builder) {
			b.Memory.Min = 1000
			forever(b, code{}.I32(1).I32(0).I32(large-1).Op(wasm.MemoryCopy, 0, 0))
		},
		"memory.init": func(b *wasmtest.Builder) {
			b.Memory.Min, b.Data = 64, []wasm.Data{{Mode: wasm.Passive, Bytes: make([]byte, 4*mib)}}
			forever(b, code{}.I32(0).I32(0).I32(4*mib).Op(wasm.MemoryInit, 0, 0))
		},
		"memory.grow": func(b *wasmtest.Builder) { forever(b, code{}.I32(2000).Op(wasm.MemoryGrow, 0).Op(wasm.Drop)) },
		"table.fill": func(b *wasmtest.Builder) {
			b.Tables = []wasm.Table{{Type: wasm.FuncRef, Limits: wasm.Limits{Min: wasm.MaxTableEntries}}}
			forever(b, code{}.I32(0).Op(wasm.RefNull, uint32(wasm.FuncRef)).I32(wasm.MaxTableEntries).Op(wasm.TableFill, 0))
		},
		"slow host calls": func(b *wasmtest.Builder) { forever(b, code{}.Op(wasm.Call, b.Import("slow", 0, 0))) },
		"start function": func(b *wasmtest.Builder) {
			b.Start = new(b.Func("", 0, 0, wasmtest.Forever(nil)))
			b.Func("main", 0, 0, nil)
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := wasmtest.New(1)
			build(b)
			slow := hostFunc("slow", 0, 0, func(*run, []uint64) error { time.Sleep(time.Millisecond); return nil })
			m := compile(t, guest{Binary: b.Encode(), Funcs: []sandbox.Func[int]{slow}, NoSnapshot: true})
			const timeout = 20 * time.Millisecond
			start := time.Now()
			wantError(t, once(t.Context(), m, sandbox.Limits{Timeout: timeout}, "main"), sandbox.ErrTimeout)
			late := time.Since(start) - timeout
			if t.Logf("%v late", late); late < 0 || late > slack {
				t.Fail()
			}
		})
	}
}

func TestOneHugeFillIsInterrupted(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(0).Encode()})
	const size = 2000 * mib
	err := m.Run(t.Context(), sandbox.Limits{Timeout: 10 * time.Millisecond, MaxMemory: size}, 0, func(r *run) error {
		if _, err := r.Call("grow", size/page); err != nil {
			return err
		}
		_, err := r.Call("fill", 0, 1, size)
		last, _ := r.Memory(size-1, 1)
		equal(t, "the last byte", last[0], 0)
		return err
	})
	wantError(t, err, sandbox.ErrTimeout)
}

func TestATimeoutIsFinalAndTheNextRunWorks(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	within(t, m, sandbox.Limits{Timeout: 5 * time.Millisecond}, func(r *run) {
		for _, name := range []string{"spin", "nothing"} {
			_, err := r.Call(name)
			wantError(t, err, sandbox.ErrTimeout)
		}
		wantError(t, r.Check(), sandbox.ErrTimeout)
		equal(t, "Remaining", r.Remaining(), 0)
	})
	within(t, m, sandbox.Limits{Timeout: 1<<63 - 1}, func(r *run) { equal(t, "fib", call(t, r, "fib", 20), 6765) })
}

func TestContextEndsARun(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(5*time.Millisecond, cancel)
	wantError(t, once(ctx, m, patient, "spin"), context.Canceled)
	wantError(t, once(ctx, m, patient, "nothing"), context.Canceled)

	ctx, cancel = context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	wantError(t, once(ctx, m, patient, "spin"), context.DeadlineExceeded)
}

func block(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

func TestWait(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	wait := func(r *run) error { return r.Wait(block) }
	wantError(t, m.Run(t.Context(), sandbox.Limits{Timeout: 5 * time.Millisecond}, 0, wait), sandbox.ErrTimeout)

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(5*time.Millisecond, cancel)
	wantError(t, m.Run(ctx, patient, 0, wait), context.Canceled)

	own := errors.New("own")
	within(t, m, patient, func(r *run) {
		equal(t, "error", r.Wait(func(context.Context) error { return own }), own)
		call(t, r, "nothing")
	})
}

func TestWaitingGivesUpTheTurn(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	var nest func(depth int) error
	nest = func(depth int) error {
		return m.Run(t.Context(), sandbox.Limits{}, 0, func(r *run) error {
			if depth == 0 {
				return nil
			}
			return r.Wait(func(context.Context) error { return nest(depth - 1) })
		})
	}
	check(t, nest(runtime.GOMAXPROCS(0)+2))
}

// occupy takes every turn until release is called.
func occupy(t *testing.T, m *module) (release func()) {
	var entered, done sync.WaitGroup
	leave := make(chan struct{})
	for range runtime.GOMAXPROCS(0) {
		entered.Add(1)
		done.Go(func() { within(t, m, patient, func(*run) { entered.Done(); <-leave }) })
	}
	entered.Wait()
	return func() { close(leave); done.Wait() }
}

func TestQueueingIsNotTimed(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	const queued = 300 * time.Millisecond
	start := time.Now()
	time.AfterFunc(queued, occupy(t, m))
	within(t, m, patient, func(r *run) {
		if elapsed := time.Since(start); elapsed < queued {
			t.Fatalf("got a turn after %v, while all were taken", elapsed)
		}
		check(t, r.Wait(func(context.Context) error {
			time.AfterFunc(queued, occupy(t, m))
			return nil
		}))
		if used, total := patient.Timeout-r.Remaining(), time.Since(start); used > total-queued*3/2 {
			t.Errorf("%v of %v were timed, though most was queueing", used, total)
		}
	})
}

func TestContextEndsQueueing(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	release := occupy(t, m)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	wantError(t, once(ctx, m, patient, "nothing"), context.DeadlineExceeded)
	release()
	occupy(t, m)() // No turn was lost.
}

func TestHostStaysLiveWith64Spinning(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	ctx, cancel := context.WithCancel(t.Context())
	var spinners sync.WaitGroup
	var started atomic.Int32
	for range 64 {
		spinners.Go(func() {
			err := m.Run(ctx, patient, 0, func(r *run) error {
				started.Add(1)
				_, err := r.Call("spin")
				return err
			})
			if !errors.Is(err, context.Canceled) {
				t.Error(err)
			}
		})
	}
	defer spinners.Wait()
	defer cancel()
	for started.Load() < 64 {
		time.Sleep(time.Millisecond)
	}
	for name, work := range map[string]func(){
		"runtime.GC":   runtime.GC,
		"a short call": func() { check(t, once(ctx, m, patient, "fib", 10)) },
		"a long call":  func() { check(t, once(ctx, m, patient, "fib", 26)) },
	} {
		start := time.Now()
		work()
		if t.Logf("%s took %v", name, time.Since(start)); time.Since(start) > slack {
			t.Fail()
		}
	}
}
