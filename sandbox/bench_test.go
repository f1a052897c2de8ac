package sandbox_test

import (
	"bytes"
	"context"
	"fmt"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/toolcrib/toolcrib/sandbox"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

func BenchmarkRun(b *testing.B) {
	for _, c := range []struct {
		name       string
		pages      uint32
		noSnapshot bool
	}{{"no memory", 0, false}, {"3 pages", 3, false}, {"new instance", 3, true}} {
		b.Run(c.name, func(b *testing.B) {
			tb := toolbox(c.pages)
			tb.Data = []wasm.Data{{Bytes: bytes.Repeat([]byte{1}, int(c.pages)*page/3)}}
			m, ctx := compile(b, guest{Binary: tb.Encode(), NoSnapshot: c.noSnapshot}), b.Context()
			b.ReportAllocs()
			for b.Loop() {
				if err := once(ctx, m, patient, "nothing"); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkGrowingRun(b *testing.B) {
	for _, size := range []uint32{256 << 10, mib, 8 * mib} {
		b.Run(fmt.Sprint(size>>10, "KiB"), func(b *testing.B) {
			m, ctx := compile(b, guest{Binary: toolbox(2).Encode()}), b.Context()
			b.ReportAllocs()
			for b.Loop() {
				if err := m.Run(ctx, patient, 0, func(r *run) (err error) {
					for r.MemorySize() < size && err == nil {
						_, err = r.Call("grow", uint64(r.MemorySize()/page))
					}
					return err
				}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkHostCall(b *testing.B) {
	g := wasmtest.New(1)
	g.Func("main", 1, 0, wasmtest.Repeat(0, code{}.Op(wasm.Call, g.Import("f", 0, 0))))
	f := hostFunc("f", 0, 0, func(*run, []uint64) error { return nil })
	m := compile(b, guest{Binary: g.Encode(), Funcs: []sandbox.Func[int]{f}})
	b.ResetTimer()
	check(b, once(b.Context(), m, patient, "main", uint64(b.N)))
}

// interpreter adds a register machine whose main runs n instructions. Two of its
// opcodes, which the program does not use, are long and make calls.
func interpreter(b *wasmtest.Builder) {
	const n, pc, word, opcodes, registers = 0, 1, 2, 16, 1024
	slow := b.Func("", 1, 1, wasmtest.Repeat(0, nil).Get(0))
	register := func(c code, shift int32) code {
		return c.Get(word).I32(shift).Op(0x76).I32(0xff).Op(wasm.I32And) // i32.shr_u
	}
	c := code{}.Open(wasm.Loop, wasm.Void)
	labels := []uint32{opcodes - 1}
	for op := range uint32(opcodes) {
		c, labels = c.Open(wasm.Block, wasm.Void), append(labels, op)
	}
	c = c.Get(pc).Op(wasm.I32Load, 0, 0).Op(wasm.LocalSet, word).Get(pc).I32(4).Op(wasm.I32Add).Op(wasm.LocalSet, pc)
	c = register(c, 0).Op(wasm.BrTable, labels...)
	for op := range uint32(opcodes) {
		c = c.Op(wasm.End)
		switch {
		case op == 0: // back to the start
			c = c.I32(0).Op(wasm.LocalSet, pc).Get(n).I32(8).Op(wasm.I32Sub).Op(wasm.LocalTee, n).
				I32(0).Op(wasm.I32LtS).Op(wasm.BrIf, opcodes-op)
		case op >= opcodes-2:
			c = c.Append(bytes.Repeat(code{}.Get(word).Op(wasm.Call, slow).Op(wasm.LocalSet, word), 30))
		default:
			c = register(register(c, 8), 16).Op(wasm.I32Load, 0, registers)
			c = register(c, 24).Op(wasm.I32Load, 0, registers).Op([]wasm.Op{wasm.I32Add, wasm.I32Xor}[op%2]).Op(wasm.I32Store, 0, registers)
		}
		c = c.Op(wasm.Br, opcodes-1-op)
	}
	b.Func("main", 1, 0, c.Op(wasm.End))
	var program []byte
	for op := byte(7); op > 0; op-- {
		program = append(program, op, 4*op, 4*op+4, 64)
	}
	b.Data = []wasm.Data{{Bytes: program}}
}

// BenchmarkMetering sets each kind of code, per iteration, beside the same under plain wazero.
func BenchmarkMetering(b *testing.B) {
	repeat := func(body code) func(*wasmtest.Builder) {
		return func(g *wasmtest.Builder) { g.Func("main", 1, 1, wasmtest.Repeat(0, body).Get(1)) }
	}
	bulk := func(op code, size int32) func(*wasmtest.Builder) {
		return repeat(code{}.I32(8192).I32(0).Get(0).I32(3).Op(wasm.I32And).I32(size).Op(wasm.I32Add).Append(op))
	}
	copying, filling := code{}.Op(wasm.MemoryCopy, 0, 0), code{}.Op(wasm.MemoryFill, 0)
	for _, c := range []struct {
		name  string
		build func(*wasmtest.Builder)
	}{
		{"dispatch", interpreter},
		{"bytes", repeat(code{}.Get(0).I32(0xfff).Op(wasm.I32And).Op(wasm.I32Load8U, 0, 0).Get(1).Op(wasm.I32Add).Op(wasm.LocalSet, 1))},
		{"fib(10)", func(g *wasmtest.Builder) {
			g.Fib()
			repeat(code{}.I32(10).Op(wasm.Call, 0).Op(wasm.Drop))(g)
		}},
		{"copy 10", bulk(copying, 10)}, {"copy 40", bulk(copying, 40)}, {"copy 100", bulk(copying, 100)}, {"copy 1000", bulk(copying, 1000)},
		{"fill 10", bulk(filling, 10)}, {"fill 100", bulk(filling, 100)}, {"fill 200", bulk(filling, 200)}, {"fill 1000", bulk(filling, 1000)},
	} {
		g := wasmtest.New(1)
		c.build(g)
		b.Run(c.name+"/plain", func(b *testing.B) {
			rt := wazero.NewRuntime(b.Context())
			defer rt.Close(context.Background())
			m, err := rt.Instantiate(b.Context(), g.Encode())
			check(b, err)
			b.ResetTimer()
			_, err = m.ExportedFunction("main").Call(b.Context(), uint64(b.N))
			check(b, err)
		})
		b.Run(c.name+"/metered", func(b *testing.B) {
			m := compile(b, guest{Binary: g.Encode()})
			b.ResetTimer()
			check(b, once(b.Context(), m, patient, "main", uint64(b.N)))
		})
	}
}
