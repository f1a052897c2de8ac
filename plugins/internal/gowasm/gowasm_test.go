package gowasm_test

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/testdata/constructs"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/testdata/machine"
)

func generate(t testing.TB, dir string, opts gowasm.Options) []byte {
	t.Helper()
	binary, err := gowasm.Generate(dir, opts)
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// instantiate starts the package in dir, and gives the native build the same memory.
func instantiate(t testing.TB, dir string) api.Module {
	t.Helper()
	ctx := t.Context()
	runtime := wazero.NewRuntime(ctx)
	t.Cleanup(func() { runtime.Close(context.WithoutCancel(ctx)) })
	if _, err := runtime.NewHostModuleBuilder("host").NewFunctionBuilder().WithFunc(constructs.Mix).Export("mix").Instantiate(ctx); err != nil {
		t.Fatal(err)
	}
	module, err := runtime.Instantiate(ctx, generate(t, dir, gowasm.Options{Names: true}))
	if err != nil {
		t.Fatal(err)
	}
	linear.Reset(module.ExportedMemory("memory").Size()/linear.PageSize, linear.MaxPages)
	return module
}

func call(t testing.TB, fn api.Function, args ...uint64) uint64 {
	t.Helper()
	results, err := fn.Call(t.Context(), args...)
	if err != nil {
		t.Fatalf("%#x: %v", args, err)
	}
	return results[0]
}

// argument favours the values at which integers and floats change behaviour.
func argument(r *rand.Rand) uint64 {
	switch r.IntN(5) {
	case 0:
		return r.Uint64N(80) - 8
	case 1:
		return 1<<(8<<r.IntN(4)-r.IntN(2)) + r.Uint64N(3) - 1
	case 2:
		special := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 1 << 31, -1 << 63, 1 << 63}
		return math.Float64bits(special[r.IntN(len(special))]) | 8
	case 3:
		return r.Uint64() >> r.IntN(64)
	}
	return r.Uint64()
}

// native keeps the package variables of constructs from one run of the tests to the
// next, so only the first can compare them with a new instance's.
var native struct{ used bool }

func TestConstructsAgreeWithGo(t *testing.T) {
	run := instantiate(t, "testdata/constructs").ExportedFunction("run")
	for i, c := range constructs.Cases {
		t.Run(c.Name, func(t *testing.T) {
			if c.Name == "package variables" && native.used {
				t.Skip("the native variables have left their initial values")
			}
			r := rand.New(rand.NewPCG(1, uint64(i)))
			for range 3000 {
				a, b := argument(r), argument(r)
				if got, want := call(t, run, uint64(i), a, b), c.Run(a, b); got != want {
					t.Fatalf("(%#x, %#x) gives %#x, but %#x natively", a, b, got, want)
				}
			}
		})
	}
	native.used = true
}

func TestTraps(t *testing.T) {
	module := instantiate(t, "testdata/constructs")
	trap := module.ExportedFunction("trap")
	for how, want := range []string{"unreachable", "invalid table access", "out of bounds memory access", "unreachable"} {
		_, err := trap.Call(t.Context(), uint64(how))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), ".Trap(i32)") {
			t.Errorf("trap(%d): got %v, want %q in Trap", how, err, want)
		}
	}
	// The last trap left the shadow stack full.
	i := slices.IndexFunc(constructs.Cases, func(c constructs.Case) bool { return c.Name == "large values" })
	if got, want := call(t, module.ExportedFunction("run"), uint64(i), 1, 2), constructs.Cases[i].Run(1, 2); got != want {
		t.Errorf("after the traps, a call gives %#x, want %#x", got, want)
	}
}

func TestOutputIsReproducible(t *testing.T) {
	first := generate(t, "testdata/constructs", gowasm.Options{Names: true})
	t.Setenv("GOOS", "windows")
	t.Setenv("GOARCH", "386")
	t.Chdir("testdata/constructs")
	if !bytes.Equal(first, generate(t, ".", gowasm.Options{Names: true})) {
		t.Error("a second translation differs")
	}
}

func TestRejections(t *testing.T) {
	name, err := filepath.Abs("testdata/rejected/rejected.go")
	if err != nil {
		t.Fatal(err)
	}
	source, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	if _, err = gowasm.Generate(filepath.Dir(name), gowasm.Options{}); err == nil {
		t.Fatal("the package was accepted")
	}
	got := strings.Split(err.Error(), "\n")
	marker := regexp.MustCompile(`/\* (.+?) \*/\s*`)
	for _, m := range marker.FindAllSubmatchIndex(source, -1) {
		before, message := source[:m[1]], string(source[m[2]:m[3]])
		line, column := bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n')
		position := fmt.Sprintf("%s:%d:%d: ", filepath.Base(name), line, column)
		at := slices.IndexFunc(got, func(s string) bool { return strings.Contains(s, position) && strings.Contains(s, message) })
		if at < 0 {
			t.Errorf("missing: %s%s", position, message)
			continue
		}
		got = slices.Delete(got, at, at+1)
	}
	for _, s := range got {
		t.Errorf("unexpected: %s", s)
	}
}

func writeModule(t *testing.T, dir, source string) {
	t.Helper()
	for name, text := range map[string]string{"go.mod": "module p\ngo 1.26\n", "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestPackagesThatCannotBeTranslated(t *testing.T) {
	for source, want := range map[string]string{
		"package p\nfunc f() {}":              "p.go:1:9: the package has no //gowasm:export",
		"package p\nfunc f() {":               "p.go:2:11: expected",
		"package p\nvar x uint8 = 256":        "p.go:2:15: cannot use 256",
		"//go:build !gowasm\n\npackage p\n":   "build constraints exclude all Go files",
		"package p\nimport _ \"p/elsewhere\"": "p/elsewhere",
	} {
		dir := t.TempDir()
		writeModule(t, dir, source)
		if _, err := gowasm.Generate(dir, gowasm.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

var workloads = []struct {
	name    string
	program uint32
	n       int32
	want    float64
}{
	{"fib", machine.Fibonacci, 25, 75025},
	{"loop", machine.Loop, 70000, 140000},
}

func TestMachine(t *testing.T) {
	run := instantiate(t, "testdata/machine").ExportedFunction("run")
	for _, w := range workloads {
		got, native := api.DecodeF64(call(t, run, uint64(w.program), uint64(w.n))), machine.Run(w.program, w.n)
		if got != w.want || native != w.want {
			t.Errorf("%s gives %v, and %v natively; want %v", w.name, got, native, w.want)
		}
	}
}

func BenchmarkMachine(b *testing.B) {
	run := instantiate(b, "testdata/machine").ExportedFunction("run")
	for _, w := range workloads {
		b.Run(w.name+"/wazero", func(b *testing.B) {
			for b.Loop() {
				call(b, run, uint64(w.program), uint64(w.n))
			}
		})
		b.Run(w.name+"/native", func(b *testing.B) {
			for b.Loop() {
				machine.Run(w.program, w.n)
			}
		})
	}
}
