// Package wasmtest assembles small guests for tests and benchmarks.
package wasmtest

import (
	"bytes"
	"os/exec"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A Builder makes a module whose functions take and return only i32s.
type Builder struct{ wasm.Module }

// New starts a module with a memory of the given number of pages.
func New(pages uint32) *Builder { return &Builder{wasm.Module{Memory: &wasm.Limits{Min: pages}}} }

// Type adds a signature.
func (b *Builder) Type(params, results int) uint32 {
	i32 := []wasm.ValueType{wasm.I32}
	t := wasm.FuncType{Params: bytes.Repeat(i32, params), Results: bytes.Repeat(i32, results)}
	for i, have := range b.Types {
		if have.Key() == t.Key() {
			return uint32(i)
		}
	}
	b.Types = append(b.Types, t)
	return uint32(len(b.Types) - 1)
}

// Import adds a function of the module "host". It must come before any Func.
func (b *Builder) Import(name string, params, results int) uint32 {
	b.Imports = append(b.Imports, wasm.Import{Module: "host", Name: name, Type: b.Type(params, results)})
	return b.Next() - 1
}

// Next is the index that the next function will have.
func (b *Builder) Next() uint32 { return uint32(b.NumFuncs()) }

// Func adds a function with eight locals after its parameters, and exports it unless name is empty.
func (b *Builder) Func(name string, params, results int, body wasm.Code) uint32 {
	index := b.Next()
	b.Funcs = append(b.Funcs, wasm.Func{
		Type:   b.Type(params, results),
		Locals: []wasm.Locals{{Count: 8, Type: wasm.I32}},
		Body:   wasm.Code{}.Append(body).Op(wasm.End),
	})
	if name != "" {
		b.Exports = append(b.Exports, wasm.Export{Name: name, Kind: wasm.FuncKind, Index: index})
	}
	return index
}

// Global adds a mutable i32 that starts at zero.
func (b *Builder) Global() uint32 {
	b.Globals = append(b.Globals, wasm.Global{Type: wasm.I32, Mutable: true, Init: wasm.Code{}.I32(0), Ref: wasm.Null})
	return uint32(len(b.Globals) - 1)
}

// Table adds a table that holds the given functions.
func (b *Builder) Table(funcs ...uint32) {
	b.Elements = append(b.Elements, wasm.Element{Table: uint32(len(b.Tables)), Type: wasm.FuncRef, Refs: funcs})
	b.Tables = append(b.Tables, wasm.Table{Type: wasm.FuncRef, Limits: wasm.Limits{Min: uint32(len(funcs))}})
}

// Forever repeats body without end.
func Forever(body wasm.Code) wasm.Code {
	return wasm.Code{}.Open(wasm.Loop, wasm.Void).Append(body).Op(wasm.Br, 0).Op(wasm.End)
}

// Repeat runs body and counts a local down, until that is zero.
func Repeat(counter uint32, body wasm.Code) wasm.Code {
	return wasm.Code{}.Open(wasm.Loop, wasm.Void).Append(body).
		Get(counter).I32(1).Op(wasm.I32Sub).Op(wasm.LocalTee, counter).Op(wasm.BrIf, 0).Op(wasm.End)
}

// Fib adds fib(n), which recurses and has no loop.
func (b *Builder) Fib() {
	self := b.Next()
	b.Func("fib", 1, 1, wasm.Code{}.
		Get(0).I32(2).Op(wasm.I32LtU).Open(wasm.If, wasm.Void).Get(0).Op(wasm.Return).Op(wasm.End).
		Get(0).I32(1).Op(wasm.I32Sub).Op(wasm.Call, self).
		Get(0).I32(2).Op(wasm.I32Sub).Op(wasm.Call, self).Op(wasm.I32Add))
}

// WazeroDir is where wazero's source is. It has the specification's test suite,
// and guests made by real compilers.
func WazeroDir(t testing.TB) string {
	t.Helper()
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/tetratelabs/wazero").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}
