package meter_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasmtest"
)

type code = wasm.Code

const header = "\x00asm\x01\x00\x00\x00"

func withBody(body code) []byte {
	b := wasmtest.New(1)
	b.Func("main", 0, 0, body)
	return b.Encode()
}

func with(change func(*wasmtest.Builder)) []byte {
	b := wasmtest.New(1)
	b.Func("main", 0, 0, nil)
	change(b)
	return b.Encode()
}

var refusals = map[string][]byte{
	"4294967295 types declared, but only 0 bytes follow": []byte(header + "\x01\x05\xff\xff\xff\xff\x0f"),
	"4294967295 bytes declared":                          []byte(header + "\x0b\x07\x01\x01\xff\xff\xff\xff\x0f"),
	"components are not supported":                       []byte("\x00asm\x0d\x00\x01\x00"),
	"out of order":                                       []byte(header + "\x03\x01\x00\x01\x01\x00"),
	"only functions can be imported":                     []byte(header + "\x02\x08\x01\x01a\x01b\x02\x00\x01"),
	"2 memories: the limit is 1":                         []byte(header + "\x05\x05\x02\x00\x01\x00\x01"),
	"shared or 64-bit":                                   []byte(header + "\x05\x04\x01\x03\x01\x01"),

	"4000000000 locals":        with(func(b *wasmtest.Builder) { b.Funcs[0].Locals[0].Count = 4e9 }),
	"20000000 table entries":   with(func(b *wasmtest.Builder) { b.Table(); b.Tables[0].Min = 2e7 }),
	"lies outside table 0":     with(func(b *wasmtest.Builder) { b.Table(0); b.Elements[0].Offset = 1 }),
	"export name \"sandbox:":   with(func(b *wasmtest.Builder) { b.Exports[0].Name = meter.Fuel }),
	"module name \"sandbox:":   with(func(b *wasmtest.Builder) { b.Imports = []wasm.Import{{Module: meter.RefuelModule}} }),
	"exception handling":       withBody(code{0x1f, 0x40, 0, 0x0b}),
	"tail calls":               withBody(code{0x12, 0}),
	"threads":                  withBody(code{0xfe, 3, 0}),
	"opcode 0xfd 256":          withBody(code{0xfd, 0x80, 2}),
	"code after the end":       withBody(code{}.Op(wasm.End)),
	"a block leaves 1 values":  withBody(code{}.I32(1)),
	"function 0: at byte 0x29": withBody(code{}.Op(wasm.Else)),

	// Each of these would reach something that metering adds.
	"there is no global 0":   withBody(code{}.I32(1).Op(wasm.GlobalSet, 0)),
	"there is no global 1":   with(func(b *wasmtest.Builder) { b.Exports[0] = wasm.Export{Kind: wasm.GlobalKind, Index: 1} }),
	"there is no local 8":    withBody(wasmtest.Forever(code{}.I32(1).Op(wasm.LocalSet, 8))),
	"there is no label 2":    withBody(wasmtest.Forever(code{}.Op(wasm.Br, 2))),
	"there is no function 1": withBody(code{}.Op(wasm.Call, 1)),
	"there is no function 2": with(func(b *wasmtest.Builder) { b.Table(2) }),
	"there is no type 1":     withBody(code{}.Open(wasm.Block, 1).Op(wasm.End)),
}

func TestRefusals(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for want, binary := range refusals {
		if _, err := meter.Rewrite(binary); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one that says %q", err, want)
		}
	}
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 1<<20 {
		t.Errorf("refusing allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}

func TestPaddedOpcodesMeanWhatTheSpecificationSays(t *testing.T) {
	b := wasmtest.New(1)
	constant := append(code{0xfd, 0x8c, 0x00, 42}, make([]byte, 15)...) // v128.const
	b.Func("main", 0, 1, constant.Op(wasm.I32x4ExtractLane, 0))
	m, err := meter.Rewrite(b.Encode())
	if err != nil {
		t.Fatal(err)
	}
	instance, err := instantiate(t.Context(), newRuntime(t, wazero.NewRuntimeConfigCompiler(), 0), m.Binary)
	if err != nil {
		t.Fatal(err)
	}
	if results, err := instance.ExportedFunction("main").Call(t.Context()); err != nil || uint32(results[0]) != 42 {
		t.Fatalf("got %v, %v", results, err)
	}
}

func TestBulkOperationsAgree(t *testing.T) {
	const pages, size = 5, 5 * wasm.PageSize
	noise := make([]byte, size)
	source := rand.NewChaCha8([32]byte{})
	_, _ = source.Read(noise)
	random := rand.New(source)

	b := wasmtest.New(pages)
	b.Data = []wasm.Data{{Mode: wasm.Passive, Bytes: noise}}
	b.Func("copy", 3, 0, code{}.Get(0, 1, 2).Op(wasm.MemoryCopy, 0, 0))
	b.Func("fill", 3, 0, code{}.Get(0, 1, 2).Op(wasm.MemoryFill, 0))
	b.Func("init", 3, 0, code{}.Get(0, 1, 2).Op(wasm.MemoryInit, 0, 0))
	tw := newTwins(t, newRuntime(t, wazero.NewRuntimeConfigCompiler(), 0), b.Encode())

	sizes := []uint32{1<<16 - 1, 1 << 16, 1<<16 + 1, 2 << 16, 3<<16 + 77, size, size + 1, 1 << 31, 1<<32 - 1}
	for n := range uint32(300) {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		// Overlapping either way, at the edge of memory on both sides of it, and wrapping.
		near := 100 + random.Uint32N(50)
		for _, at := range [][2]uint32{{near, 125}, {125, near}, {0, 0}, {size - n, 1}, {size - n + 1, 1}, {1, size - n + 1}, {1<<32 - 1, 1}, {1, 1<<32 - 1}} {
			for _, op := range []string{"copy", "fill", "init"} {
				tw.agree(t, op, uint64(at[0]), uint64(at[1]), uint64(n))
				if !tw.sameMemory() {
					t.Fatalf("memory differs after %s(%d, %d, %d)", op, at[0], at[1], n)
				}
			}
		}
		tw.agree(t, "init", 0, 0, size)
	}
}

func repeat(c code, n int) code { return bytes.Repeat(c, n) }

func TestPassIsLinear(t *testing.T) {
	const n = 100_000 // Anything quadratic would not finish.
	b := wasmtest.New(1)
	b.Func("", 0, 0, repeat(code{}.Open(wasm.Block, wasm.Void), n).Append(repeat(code{}.Op(wasm.Br, 0).Op(wasm.End), n)))
	var all []uint32
	for range n {
		all = append(all, b.Func("", 0, 0, code{}.Op(wasm.Call, (b.Next()+1)%n).I32(0).Op(wasm.CallIndirect, 0, 0)))
	}
	b.Table(all...)
	if _, err := meter.Rewrite(b.Encode()); err != nil {
		t.Fatal(err)
	}
}

// mayPadAnOpcode holds for what wazero may misread, and so take for valid.
func mayPadAnOpcode(binary []byte) bool {
	for _, rest := range bytes.Split(binary, []byte{0xfd})[1:] {
		if len(rest) > 1 && rest[0] >= 0x80 && rest[1] != 1 {
			return true
		}
	}
	return false
}

// FuzzMeter wants no panic, and a valid result whenever the input is valid.
func FuzzMeter(f *testing.F) {
	for _, binary := range refusals {
		f.Add(binary)
	}
	f.Add(with(func(b *wasmtest.Builder) {
		b.Fib()
		b.Table(0, 1)
		b.Global()
		b.Data = []wasm.Data{{Mode: wasm.Passive, Bytes: []byte("data")}}
		b.Names = []wasm.Name{{Func: 1, Text: "fib"}}
		b.Func("", 3, 0, wasmtest.Repeat(0, code{}.Get(0, 1, 2).Op(wasm.MemoryCopy, 0, 0).Get(1).Op(wasm.CallIndirect, 0, 0).
			Open(wasm.Block, wasm.Void).Get(2).Op(wasm.BrTable, 2, 0, 1, 2).Op(wasm.End)))
	}))
	for seed := range uint64(20) {
		m := wasmtest.Random(seed)
		for i := range m.Data {
			m.Data[i].Bytes = nil // where a mutation would be wasted
		}
		f.Add(m.Encode())
	}
	rt := newRuntime(f, wazero.NewRuntimeConfigInterpreter(), 0)
	validate := func(binary []byte) error {
		compiled, err := rt.CompileModule(context.Background(), binary)
		if err != nil {
			return err
		}
		return compiled.Close(context.Background())
	}
	f.Fuzz(func(t *testing.T, binary []byte) {
		fuzzing.Watch(t, 256<<20+fuzzing.Linear(len(binary)))
		metered, err := meter.Rewrite(binary)
		if err != nil {
			return
		}
		// wazero cannot be given the input itself, whose custom sections may lie about counts.
		decoded, _ := wasm.Decode(binary)
		if err := validate(metered.Binary); err != nil && !mayPadAnOpcode(binary) && validate(decoded.Encode()) == nil {
			t.Fatal(err)
		}
	})
}

func BenchmarkRewrite(b *testing.B) {
	binary := readFile(b, filepath.Join(wasmtest.WazeroDir(b), "imports", "wasi_snapshot_preview1", "testdata", "tinygo", "wasi.wasm"))
	m, err := wasm.Decode(binary)
	if err != nil {
		b.Fatal(err)
	}
	binary = m.Encode() // without its debugging sections
	b.SetBytes(int64(len(binary)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := meter.Rewrite(binary); err != nil {
			b.Fatal(err)
		}
	}
}
