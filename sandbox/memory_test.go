package sandbox_test

import (
	"bytes"
	"errors"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

func memoryLimit(n uint64) sandbox.Limits { return sandbox.Limits{Timeout: time.Hour, MaxMemory: n} }

// bothWays runs a test with and without a snapshot.
func bothWays(t *testing.T, g guest, test func(*testing.T, *module)) {
	t.Run("snapshot", func(t *testing.T) { test(t, compile(t, g)) })
	g.NoSnapshot = true
	t.Run("new instances", func(t *testing.T) { test(t, compile(t, g)) })
}

func TestEachRunHasItsOwnMemoryLimit(t *testing.T) {
	bothWays(t, guest{Binary: toolbox(2).Encode()}, func(t *testing.T, m *module) {
		for _, limit := range []uint64{mib, 256 * mib, 16 * mib, 16*mib + 1000, 2 * page} {
			pages := limit / page
			within(t, m, memoryLimit(limit), func(r *run) {
				equal(t, "pages at the start", call(t, r, "size"), 2)
				_, err := r.Call("load", 2*page)
				wantText(t, err, "out of bounds")
				equal(t, "growth to the limit", call(t, r, "grow", pages-2), 2)
				call(t, r, "fill", pages*page-1, 1, 1)
				equal(t, "GrowthRefused", r.GrowthRefused(), false)
				equal(t, "growth past the limit", call(t, r, "grow", 1), -1)
				equal(t, "GrowthRefused", r.GrowthRefused(), true)
				equal(t, "MemorySize", uint64(r.MemorySize()), pages*page)
			})
		}
		wantError(t, once(t.Context(), m, memoryLimit(page), "nothing"), sandbox.ErrMemory)
		check(t, once(t.Context(), m, memoryLimit(1<<64-1), "nothing"))
	})
}

func TestShrinkingMakesRoom(t *testing.T) {
	bothWays(t, guest{Binary: toolbox(2).Encode()}, func(t *testing.T, m *module) {
		within(t, m, memoryLimit(10*page), func(r *run) {
			call(t, r, "grow", 8)
			call(t, r, "fill", 3*page, 1, 7*page)
			wantError(t, r.Reserve(1), sandbox.ErrMemory)
			check(t, r.Shrink(2*page+1))
			equal(t, "pages", call(t, r, "size"), 3)
			_, err := r.Call("load", 3*page)
			wantText(t, err, "out of bounds")
			check(t, r.Reserve(6*page))
			equal(t, "growth into what is left", call(t, r, "grow", 1), 3)
			equal(t, "what was cut off", call(t, r, "load", 3*page), 0)
			equal(t, "growth past it", call(t, r, "grow", 1), -1)
			check(t, r.Shrink(0))
			equal(t, "the fewest pages", call(t, r, "size"), 2)
		})
	})
}

func TestATrapAfterRefusalIsErrMemory(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	err := once(t.Context(), m, memoryLimit(16*mib), "hog")
	wantError(t, err, sandbox.ErrMemory)
	wantText(t, err, "16 MiB")

	within(t, m, patient, func(r *run) {
		if _, err := r.Call("trap"); errors.Is(err, sandbox.ErrMemory) {
			t.Errorf("an earlier run's refusal was remembered: %v", err)
		}
		call(t, r, "grow", 1<<20) // wazero refuses this without asking its allocator.
		_, err := r.Call("trap")
		wantError(t, err, sandbox.ErrMemory)
	})
}

func TestReserveSharesTheLimit(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	for range 2 {
		within(t, m, memoryLimit(4*page), func(r *run) {
			check(t, r.Reserve(2*page))
			equal(t, "growth into reserved bytes", call(t, r, "grow", 2), -1)
			equal(t, "growth beside them", call(t, r, "grow", 1), 1)
			wantError(t, r.Reserve(1), sandbox.ErrMemory)
			r.Unreserve(page)
			equal(t, "growth into freed bytes", call(t, r, "grow", 1), 2)
		})
	}
}

func TestGrowthNeitherMovesNorAllocates(t *testing.T) {
	within(t, compile(t, guest{Binary: toolbox(1).Encode()}), patient, func(r *run) {
		before, _ := r.Memory(0, 1)
		if n := allocated(func() {
			for call(t, r, "grow", 16) > 0 {
			}
		}); n > mib {
			t.Errorf("growing allocated %d bytes", n)
		}
		after, _ := r.Memory(0, 1)
		equal(t, "address", &after[0], &before[0])
	})
}

func TestStateIsFresh(t *testing.T) {
	for name, memory := range map[string]wasm.Limits{
		"unbounded":      {Min: 1},
		"empty at first": {},
		"grown to max":   {Min: 1, Max: 100, HasMax: true},
	} {
		b := toolbox(0)
		b.Memory = &memory
		g := guest{Binary: b.Encode(), Init: func(r *run) error {
			call(t, r, "grow", uint64(3-memory.Min))
			call(t, r, "fill", 5000, 7, 9000)
			call(t, r, "fill", 3*page-1, 8, 1)
			call(t, r, "swap", 42)
			return nil
		}}
		want := make([]byte, 100*page)
		copy(want[5000:], bytes.Repeat([]byte{7}, 9000))
		want[3*page-1] = 8
		t.Run(name, func(t *testing.T) {
			bothWays(t, g, func(t *testing.T, m *module) {
				for _, pages := range []uint64{3, 3, 50, 100, 4, 100, 3} {
					within(t, m, patient, func(r *run) {
						equal(t, "the global", call(t, r, "swap", 1), 42)
						equal(t, "pages", call(t, r, "grow", (pages-3)/2), 3)
						call(t, r, "grow", pages-uint64(r.MemorySize()/page))
						got, err := r.Memory(0, uint32(pages*page))
						check(t, err)
						equal(t, "memory is fresh", bytes.Equal(got, want[:len(got)]), true)
						call(t, r, "fill", 0, 0xff, pages*page)
					})
				}
			})
		})
	}
}

func TestStateIsFreshAfterShrinking(t *testing.T) {
	const kept, most = 4, 200 // the second is past the size at which the host touches pages
	g := guest{Binary: toolbox(1).Encode(), Init: func(r *run) error {
		call(t, r, "grow", kept-1)
		call(t, r, "fill", 0, 7, kept*page)
		return nil
	}}
	want := append(bytes.Repeat([]byte{7}, kept*page), make([]byte, (most-kept)*page)...)
	bothWays(t, g, func(t *testing.T, m *module) {
		for _, cut := range []uint32{0, 2, kept, 33, most - 1, 1, most} {
			within(t, m, patient, func(r *run) {
				equal(t, "pages", call(t, r, "grow", most-kept), kept)
				got, err := r.Memory(0, most*page)
				check(t, err)
				equal(t, "memory is fresh", bytes.Equal(got, want), true)
				call(t, r, "fill", 0, 0xff, most*page)
				check(t, r.Shrink(cut*page))
			})
		}
	})
}

func TestStateIsFreshAfterAnInterruptedGrowth(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode()})
	const pages = 1000
	within(t, m, patient, func(r *run) {
		call(t, r, "grow", pages)
		call(t, r, "fill", 0, 1, pages*page)
	})
	// Clearing that much takes longer than this.
	wantError(t, once(t.Context(), m, sandbox.Limits{Timeout: 100 * time.Microsecond}, "grow", pages), sandbox.ErrTimeout)
	within(t, m, patient, func(r *run) {
		equal(t, "pages", call(t, r, "grow", pages), 1)
		memory, err := r.Memory(0, pages*page)
		check(t, err)
		equal(t, "the first old byte", bytes.IndexByte(memory, 1), -1)
	})
}

func TestStateBeyondMemoryIsFresh(t *testing.T) {
	null := code{}.Op(wasm.RefNull, uint32(wasm.FuncRef))
	// Each main returns 0, and then something else or traps if it runs again in the same instance.
	for name, body := range map[string]code{
		"table.set":  code{}.I32(0).Op(wasm.TableGet, 0).Op(wasm.RefIsNull).I32(0).Append(null).Op(wasm.TableSet, 0),
		"table.grow": code{}.Append(null).I32(1).Op(wasm.TableGrow, 0).I32(1).Op(wasm.I32Sub),
		"data.drop":  code{}.I32(0).I32(0).I32(1).Op(wasm.MemoryInit, 0, 0).Op(wasm.DataDrop, 0).I32(0),
		"a reference global": code{}.Op(wasm.GlobalGet, 0).Op(wasm.RefIsNull).
			Append(null).Op(wasm.GlobalSet, 0),
	} {
		t.Run(name, func(t *testing.T) {
			b := wasmtest.New(1)
			b.Data = []wasm.Data{{Mode: wasm.Passive, Bytes: []byte{1}}}
			b.Globals = []wasm.Global{{Type: wasm.FuncRef, Mutable: name == "a reference global"}}
			b.Table(b.Func("main", 0, 1, body))
			m := compile(t, guest{Binary: b.Encode()})
			for range 2 {
				within(t, m, patient, func(r *run) { equal(t, "main", call(t, r, "main"), 0) })
			}
		})
	}
}

func TestTablesAreBounded(t *testing.T) {
	b := wasmtest.New(1)
	b.Table()
	b.Table()
	b.Func("grow", 1, 1, code{}.Op(wasm.RefNull, uint32(wasm.FuncRef)).Get(0).Op(wasm.TableGrow, 1))
	within(t, compile(t, guest{Binary: b.Encode()}), patient, func(r *run) {
		equal(t, "huge growth", call(t, r, "grow", 20_000_000), -1)
		equal(t, "growth to its share", call(t, r, "grow", wasm.MaxTableEntries/2), 0)
		equal(t, "growth past it", call(t, r, "grow", 1), -1)
	})
}

func TestRefFuncAllocatesNothing(t *testing.T) {
	b := wasmtest.New(1)
	b.Func("main", 1, 0, wasmtest.Repeat(0, code{}.Op(wasm.RefFunc, 0).Op(wasm.Drop)))
	m := compile(t, guest{Binary: b.Encode()})
	if n := allocated(func() { check(t, once(t.Context(), m, patient, "main", 1_000_000)) }); n > mib {
		t.Errorf("allocated %d bytes", n)
	}
}

func TestStackIsBounded(t *testing.T) {
	for name, build := range map[string]func(*wasmtest.Builder){
		"direct": func(b *wasmtest.Builder) { b.Func("main", 0, 0, code{}.Op(wasm.Call, 0)) },
		"mutual": func(b *wasmtest.Builder) {
			b.Func("main", 0, 0, code{}.Op(wasm.Call, 1))
			b.Func("", 0, 0, code{}.Op(wasm.Call, 0))
		},
		"through a table, by an equal type": func(b *wasmtest.Builder) {
			b.Table(b.Func("main", 0, 0, code{}.I32(0).Op(wasm.CallIndirect, 1, 0)))
			b.Types = append(b.Types, b.Types[0])
		},
		"through ref.func": func(b *wasmtest.Builder) {
			b.Table(wasm.Null)
			b.Func("main", 0, 0, code{}.I32(0).Op(wasm.RefFunc, 0).Op(wasm.TableSet, 0).I32(0).Op(wasm.CallIndirect, 0, 0))
		},
		"large frames": func(b *wasmtest.Builder) {
			var before code
			for i := range uint32(500) {
				before = before.I32(0).Op(wasm.V128Load, 0, i)
			}
			after := code{}.Append(bytes.Repeat(code{}.Op(0xfd51), 499)).Op(wasm.I32x4ExtractLane, 0) // v128.xor
			b.Func("main", 0, 1, before.Op(wasm.Call, 0).Op(wasm.Drop).Append(after))
		},
	} {
		t.Run(name, func(t *testing.T) {
			b := wasmtest.New(1)
			build(b)
			m := compile(t, guest{Binary: b.Encode()})
			before := fuzzing.Live()
			n := allocated(func() { wantError(t, once(t.Context(), m, patient, "main"), sandbox.ErrStack) })
			kept := fuzzing.Live() - before
			if t.Logf("allocated %d bytes and kept %d", n, kept); n > 48*mib || kept > mib {
				t.Fail()
			}
		})
	}
}

func TestALongChainOfCallsCountsAsStack(t *testing.T) {
	b := wasmtest.New(1)
	for range 5000 {
		b.Func("", 0, 0, code{}.Op(wasm.Call, b.Next()+1))
	}
	b.Func("", 0, 0, nil)
	b.Func("main", 0, 0, code{}.Op(wasm.Call, 0))
	wantError(t, once(t.Context(), compile(t, guest{Binary: b.Encode(), MaxStack: 64 << 10}), patient, "main"), sandbox.ErrStack)
}

func TestDepthResetsAtEachCall(t *testing.T) {
	within(t, compile(t, guest{Binary: toolbox(1).Encode()}), patient, func(r *run) {
		for range 3 {
			equal(t, "depth", call(t, r, "descend", 40_000), 40_000)
			_, err := r.Call("descend", 100_000)
			wantError(t, err, sandbox.ErrStack)
		}
	})
}

func TestIdleMemoryGoesBack(t *testing.T) {
	const size = 48 * mib
	for name, meanwhile := range map[string]func(*module){
		"unused":                  func(*module) {},
		"while small calls go on": func(m *module) { check(t, once(t.Context(), m, patient, "nothing")) },
	} {
		t.Run(name, func(t *testing.T) {
			box := newSandbox(t, sandbox.Options{IdleTimeout: 20 * time.Millisecond})
			m := compileIn(t, box, guest{Binary: toolbox(1).Encode()})
			var full int
			within(t, m, patient, func(r *run) {
				call(t, r, "grow", size/page)
				call(t, r, "fill", 0, 1, size)
				full = resident(t)
			})
			for start := time.Now(); resident(t) > full-size*3/4; time.Sleep(time.Millisecond) {
				if meanwhile(m); time.Since(start) > 5*slack {
					t.Fatalf("%d bytes are resident, of %d", resident(t), full)
				}
			}
			within(t, m, patient, func(r *run) {
				call(t, r, "grow", size/page)
				equal(t, "an old byte", call(t, r, "load", size-1), 0)
			})
		})
	}
}

func TestAGuestCannotSaveUpPageFaults(t *testing.T) {
	const size = 128 * mib
	within(t, compile(t, guest{Binary: toolbox(1).Encode()}), sandbox.Limits{Timeout: time.Hour, MaxMemory: 2 * size}, func(r *run) {
		before := resident(t)
		for range size / mib {
			call(t, r, "grow", mib/page)
		}
		equal(t, "what it grew is resident", resident(t)-before > size/2, true)
	})
}

func TestTrimSnapshotDropsOnlyTheZeroEnd(t *testing.T) {
	m := compile(t, guest{Binary: toolbox(1).Encode(), TrimSnapshot: true, Init: func(r *run) error {
		call(t, r, "grow", 9)
		call(t, r, "fill", 2*page, 7, 1)
		return nil
	}})
	want := make([]byte, 10*page)
	want[2*page] = 7
	for range 2 {
		within(t, m, patient, func(r *run) {
			equal(t, "pages", call(t, r, "grow", 7), 3)
			got, err := r.Memory(0, 10*page)
			check(t, err)
			equal(t, "memory is fresh", bytes.Equal(got, want), true)
			call(t, r, "fill", 0, 0xff, 10*page)
		})
	}
}

func TestRunsStartFromTheSnapshotThatTheyAreGiven(t *testing.T) {
	g := guest{Binary: toolbox(1).Encode()}
	m := compile(t, g)
	var later *sandbox.Snapshot
	within(t, m, patient, func(r *run) {
		call(t, r, "grow", 2)
		call(t, r, "fill", 2*page, 7, 1)
		call(t, r, "swap", 42)
		later = r.Snapshot()
	})
	from := func(m *module, s *sandbox.Snapshot, limits sandbox.Limits, pages, global int32, mark byte) error {
		want := make([]byte, 5*page)
		want[2*page] = mark
		return m.RunFrom(t.Context(), s, limits, 0, func(r *run) error {
			equal(t, "the global", call(t, r, "swap", 1), global)
			equal(t, "pages", call(t, r, "grow", uint64(5-pages)), pages)
			got, err := r.Memory(0, 5*page)
			equal(t, "memory is fresh", bytes.Equal(got, want), true)
			call(t, r, "fill", 0, 0xff, 5*page)
			return err
		})
	}
	for range 2 {
		check(t, from(m, later, patient, 3, 42, 7))
		check(t, from(m, nil, patient, 1, 0, 0))
	}
	equal(t, "it must fit the limit", errors.Is(from(m, later, sandbox.Limits{MaxMemory: 2 * page}, 3, 42, 7), sandbox.ErrMemory), true)
	equal(t, "another module refuses it", from(compile(t, g), later, patient, 3, 42, 7) != nil, true)
}
