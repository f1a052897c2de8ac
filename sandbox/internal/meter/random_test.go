package meter_test

import (
	"fmt"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

// FuzzMeteredTwin wants the same results, traps, globals and memory from a random module
// with metering and without. It also wants each step paid for, and the stack given back.
func FuzzMeteredTwin(f *testing.F) {
	for seed := range uint64(100) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		fuzzing.Watch(t, 256<<20)
		const steps, plenty, unpaid = 2000, 1 << 30, 200 // an export leaves a small cost to its caller
		module := wasmtest.Random(seed)
		tw := newTwins(t, newRuntime(t, wazero.NewRuntimeConfigCompiler(), 0), module.Encode())
		global := func(m api.Module, name string) api.MutableGlobal { return m.ExportedGlobal(name).(api.MutableGlobal) }
		count := func(name string) int { return int(int32(global(tw.metered, name).Get())) }

		for _, fuel := range []uint64{0, plenty} { // every check takes its slow path, or none does
			for i, function := range module.Funcs {
				global(tw.plain, wasmtest.Steps).Set(steps)
				global(tw.metered, wasmtest.Steps).Set(steps)
				global(tw.metered, meter.Fuel).Set(fuel)
				global(tw.metered, meter.Stack).Set(plenty)
				args := []uint64{seed, 1, seed >> 8}[:len(module.Types[function.Type].Params)]
				returned := tw.agree(t, fmt.Sprint("f", i), args...)

				for j, g := range module.Globals {
					name, mask := fmt.Sprint("g", j), uint64(1<<64-1)
					if g.Type == api.ValueTypeI32 {
						mask >>= 32
					}
					if (global(tw.plain, name).Get()^global(tw.metered, name).Get())&mask != 0 {
						t.Fatalf("%s differs after f%d", name, i)
					}
				}
				if !tw.sameMemory() {
					t.Fatalf("memory differs after f%d", i)
				}
				if fuel == 0 || count(meter.Fuel) <= 0 { // refuel has reset the counts
					continue
				}
				if taken, spent := steps-count(wasmtest.Steps), plenty-count(meter.Fuel); taken > spent+unpaid {
					t.Fatalf("f%d took %d steps on %d fuel", i, taken, spent)
				}
				if returned && count(meter.Stack) != plenty {
					t.Fatalf("f%d kept %d bytes of stack", i, plenty-count(meter.Stack))
				}
			}
		}
	})
}
