package meter_test

import (
	"sort"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

var (
	branch      = code{}.Get(0).Open(wasm.If, wasm.Void).Op(wasm.End)
	emptyBlock  = code{}.Open(wasm.Block, wasm.Void).Op(wasm.End)
	loadAndDrop = code{}.Get(0).I32(1).Op(wasm.I32Add).Op(wasm.I32Load, 0, 0).Op(wasm.Drop)
)

func overLocals(b *wasmtest.Builder, n int, first code, each func(local uint32) code) {
	for local := range uint32(n) {
		first = first.Append(each(local))
	}
	b.Funcs[b.Func("", 1, 0, first)].Locals[0].Count = uint32(n)
}

func operandsAcross(middle func(n int) code) func(*wasmtest.Builder, int) {
	return func(b *wasmtest.Builder, n int) {
		b.Func("", 0, 1, repeat(code{}.Op(wasm.MemorySize, 0), n).Append(middle(n)).Append(repeat(code{}.Op(wasm.I32Add), n-1)))
	}
}

// tangles are the shapes of code that cost the compiler more than their size. Each is refused by maxTangle.
var tangles = map[string]func(b *wasmtest.Builder, n int){
	"operands across ifs": operandsAcross(func(n int) code { return repeat(branch, n) }),
	"operands across branches": operandsAcross(func(n int) code {
		return code{}.Open(wasm.Block, wasm.Void).Append(repeat(code{}.Get(0).Op(wasm.BrIf, 0), n)).Op(wasm.End)
	}),
	"operands across a table": operandsAcross(func(n int) code {
		return code{}.Open(wasm.Block, wasm.Void).Get(0).Op(wasm.BrTable, append([]uint32{uint32(n)}, make([]uint32, n+1)...)...).Op(wasm.End)
	}),
	"operands across loops": operandsAcross(func(n int) code { return repeat(wasmtest.Repeat(0, nil), n/10) }),
	"addresses across blocks": func(b *wasmtest.Builder, n int) {
		b.Func("", 0, 0, repeat(loadAndDrop, n).Append(repeat(emptyBlock, 2*n)))
	},
	"addresses past a dead end": func(b *wasmtest.Builder, n int) {
		b.Func("", 0, 0, code{}.Open(wasm.Block, wasm.Void).Open(wasm.Block, wasm.Void).Get(0).Op(wasm.BrIf, 0).
			Append(repeat(loadAndDrop, n)).Op(wasm.Br, 1).
			Op(wasm.End).Op(wasm.Unreachable).Op(wasm.End).Append(repeat(emptyBlock, 2*n)))
	},
	"addresses across calls": func(b *wasmtest.Builder, n int) {
		b.Func("", 0, 0, repeat(loadAndDrop, 10*n).Append(repeat(code{}.Op(wasm.Call, 0), 10*n)))
	},
	"loops":    func(b *wasmtest.Builder, n int) { b.Func("", 0, 0, repeat(wasmtest.Repeat(0, nil), n)) },
	"branches": func(b *wasmtest.Builder, n int) { b.Func("", 0, 0, repeat(branch, 10*n)) },
	"locals across branches": func(b *wasmtest.Builder, n int) {
		overLocals(b, n, repeat(branch, n), func(local uint32) code { return code{}.Get(local).Op(wasm.Drop) })
	},
	"globals across calls": func(b *wasmtest.Builder, n int) {
		for range n {
			b.Global()
		}
		b.Func("", 0, 0, repeat(code{}.Op(wasm.Call, 0), n))
	},
	"wide calls": func(b *wasmtest.Builder, n int) {
		wide := b.Func("", 1000, 1000, code{}.Op(wasm.Unreachable))
		b.Func("", 0, 1000, repeat(code{}.I32(0), 1000).Append(repeat(code{}.Op(wasm.Call, wide), n)))
	},
}

const maxTangle = 3000

// The largest tangle of each shape that is let through must be one that the compiler can bear.
func TestCodeThatWouldExhaustTheCompilerIsRefused(t *testing.T) {
	for name, build := range tangles {
		t.Run(name, func(t *testing.T) {
			sized := func(n int) []byte { return with(func(b *wasmtest.Builder) { build(b, n) }) }
			compiling := func(n int) func() error {
				return func() error {
					m, err := meter.Rewrite(sized(n))
					if err == nil {
						_, err = newRuntime(t, wazero.NewRuntimeConfigCompiler(), 0).CompileModule(t.Context(), m.Binary)
					}
					return err
				}
			}
			fuzzing.Refused(t, 0, compiling(maxTangle), "too complex")

			fuzzing.Heavy(t)
			most := sort.Search(maxTangle, func(n int) bool {
				_, err := meter.Rewrite(sized(n + 1))
				return err != nil
			})
			t.Log("the most is", most)
			fuzzing.BothSides(t, 600, compiling(most), compiling(most+1), "too complex")
		})
	}
}

// As many locals and branches, as inlining leaves them: each local and each address lives briefly.
func TestLongCodeThatIsNotTangledIsLetThrough(t *testing.T) {
	if _, err := meter.Rewrite(with(func(b *wasmtest.Builder) {
		overLocals(b, maxTangle, nil, func(local uint32) code {
			return code{}.I32(1).Op(wasm.LocalSet, local).Get(0).Open(wasm.If, wasm.Void).
				Append(repeat(loadAndDrop, 4)).Op(wasm.End).Get(local).Op(wasm.Drop)
		})
	})); err != nil {
		t.Error(err)
	}
}
