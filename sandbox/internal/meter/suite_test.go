package meter_test

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

// newRuntime returns a runtime whose refuel gives the same amount each time. With
// none, every check takes its slow path.
func newRuntime(t testing.TB, config wazero.RuntimeConfig, fuel uint64) wazero.Runtime {
	t.Helper()
	rt := wazero.NewRuntimeWithConfig(t.Context(), config)
	t.Cleanup(func() { rt.Close(context.Background()) })
	refuel := api.GoFunc(func(_ context.Context, values []uint64) { values[0], values[1] = fuel, 1<<20 })
	i32 := api.ValueTypeI32
	_, err := rt.NewHostModuleBuilder(meter.RefuelModule).NewFunctionBuilder().
		WithGoFunction(refuel, []api.ValueType{i32}, []api.ValueType{i32, i32}).Export(meter.RefuelName).Instantiate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return rt
}

func instantiate(ctx context.Context, rt wazero.Runtime, binary []byte) (api.Module, error) {
	return rt.InstantiateWithConfig(ctx, binary, wazero.NewModuleConfig().WithName("").WithStartFunctions())
}

// twins are one module, plain and metered.
type twins struct{ plain, metered api.Module }

func newTwins(t *testing.T, rt wazero.Runtime, binary []byte) twins {
	t.Helper()
	plain, err := instantiate(t.Context(), rt, binary)
	if err != nil {
		t.Fatal(err)
	}
	m, err := meter.Rewrite(binary)
	if err != nil {
		t.Fatal(err)
	}
	metered, err := instantiate(t.Context(), rt, m.Binary)
	if err == nil && m.HasStart {
		_, err = metered.ExportedFunction(meter.Start).Call(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	return twins{plain, metered}
}

// agree calls both twins, and wants the same results or the same trap. It reports which.
func (tw twins) agree(t *testing.T, name string, args ...uint64) (returned bool) {
	t.Helper()
	call := func(m api.Module) ([]uint64, string) {
		f := m.ExportedFunction(name)
		results, err := f.Call(t.Context(), args...)
		if err != nil {
			reason, _, _ := strings.Cut(err.Error(), "\n")
			return nil, reason
		}
		if types := f.Definition().ResultTypes(); len(types) == len(results) {
			for i, typ := range types {
				switch typ {
				case api.ValueTypeI32, api.ValueTypeF32:
					results[i] = uint64(uint32(results[i]))
				case wasm.FuncRef: // an address
					results[i] = min(results[i], 1)
				}
			}
		}
		return results, ""
	}
	want, wantTrap := call(tw.plain)
	got, gotTrap := call(tw.metered)
	if !slices.Equal(got, want) || gotTrap != wantTrap {
		t.Fatalf("%s%v = %v %q when metered, but %v %q when not", name, args, got, gotTrap, want, wantTrap)
	}
	return gotTrap == ""
}

func (tw twins) sameMemory() bool {
	a, _ := tw.plain.Memory().Read(0, tw.plain.Memory().Size())
	b, _ := tw.metered.Memory().Read(0, tw.metered.Memory().Size())
	return bytes.Equal(a, b)
}

type suiteCommand struct {
	Type, Filename string
	Action         struct {
		Type, Module, Field string
		Args                []suiteValue
	}
}

type suiteValue struct {
	LaneType string `json:"lane_type"`
	Value    json.RawMessage
}

func (v suiteValue) words() []uint64 {
	var lanes []string
	if json.Unmarshal(v.Value, &lanes) != nil {
		n, _ := strconv.ParseUint(strings.Trim(string(v.Value), `"`), 10, 64) // "null" is zero
		return []uint64{n}
	}
	words, bits := make([]uint64, 2), 128/len(lanes)
	for i, lane := range lanes {
		n, _ := strconv.ParseUint(lane, 10, 64)
		words[i*bits/64] |= n << (i * bits % 64)
	}
	return words
}

// TestSpecificationSuite meters each self-contained module of the WebAssembly 2.0
// test suite, and makes the suite's calls. Modules that the suite holds invalid must stay so.
func TestSpecificationSuite(t *testing.T) {
	dir := filepath.Join(wasmtest.WazeroDir(t), "internal", "integration_test", "spectest", "v2", "testdata")
	scripts, _ := filepath.Glob(filepath.Join(dir, "*.json"))
	var modules, calls int
	for _, path := range scripts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var script struct{ Commands []suiteCommand }
			if err := json.Unmarshal(readFile(t, path), &script); err != nil {
				t.Fatal(err)
			}
			rt := newRuntime(t, wazero.NewRuntimeConfigCompiler(), 0)
			var current *twins
			for _, c := range script.Commands {
				switch {
				case c.Type == "module":
					current = nil
					binary := readFile(t, filepath.Join(dir, c.Filename))
					if m, err := instantiate(t.Context(), rt, binary); err == nil { // or else it has imports
						m.Close(t.Context())
						current = new(newTwins(t, rt, binary))
						modules++
					}
				case c.Type == "assert_invalid" && strings.HasSuffix(c.Filename, ".wasm") && !strings.HasPrefix(c.Filename, "ref_func"):
					if m, err := meter.Rewrite(readFile(t, filepath.Join(dir, c.Filename))); err == nil {
						if _, err := rt.CompileModule(t.Context(), m.Binary); err == nil {
							t.Errorf("%s became valid", c.Filename)
						}
					}
				case c.Type != "assert_exhaustion" && c.Action.Type == "invoke" && c.Action.Module == "" && current != nil:
					var args []uint64
					for _, arg := range c.Action.Args {
						args = append(args, arg.words()...)
					}
					current.agree(t, c.Action.Field, args...)
					calls++
				}
			}
		})
	}
	t.Logf("%d modules, %d calls", modules, calls)
	if len(scripts) == 0 {
		t.Fatalf("the suite is no longer in %s", dir)
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}
