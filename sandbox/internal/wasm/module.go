// Package wasm reads and writes the WebAssembly 2.0 binary format.
//
// Decode is safe on hostile bytes: it believes no count that the bytes cannot
// back, and checks every index that a rewriter could bring into range by adding
// to the module. Type checking is left to the runtime.
package wasm

import "math"

// PageSize is the unit in which a memory grows.
const PageSize = 64 << 10

// A ValueType is a type's byte in the binary format.
type ValueType = byte

// The value types.
const (
	I32       ValueType = 0x7f
	I64       ValueType = 0x7e
	F32       ValueType = 0x7d
	F64       ValueType = 0x7c
	V128      ValueType = 0x7b
	FuncRef   ValueType = 0x70
	ExternRef ValueType = 0x6f
)

// A Module imports only functions, which come first in the function index space.
type Module struct {
	Types    []FuncType
	Imports  []Import
	Funcs    []Func
	Tables   []Table
	Memory   *Limits
	Globals  []Global
	Exports  []Export
	Start    *uint32
	Elements []Element
	Data     []Data
	Names    []Name
}

// NumFuncs is the size of the function index space.
func (m *Module) NumFuncs() int { return len(m.Imports) + len(m.Funcs) }

// TypeOf returns the type index of a function, imported or not.
func (m *Module) TypeOf(function uint32) uint32 {
	if int(function) < len(m.Imports) {
		return m.Imports[function].Type
	}
	return m.Funcs[int(function)-len(m.Imports)].Type
}

// NumLocals is the size of a function's local index space, which starts with its parameters.
func (m *Module) NumLocals(f *Func) int {
	n := len(m.Types[f.Type].Params)
	for _, group := range f.Locals {
		n += int(group.Count)
	}
	return n
}

// A FuncType is a signature.
type FuncType struct{ Params, Results []ValueType }

// Key is equal for equal signatures.
func (t FuncType) Key() string { return string(t.Params) + ":" + string(t.Results) }

// An Import is a function that the host supplies.
type Import struct {
	Module, Name string
	Type         uint32
}

// A Func is a function with code.
type Func struct {
	Type   uint32
	Locals []Locals
	Body   []byte // with its final End
	Offset int    // of Body in the decoded binary
}

// Locals declares a run of local variables.
type Locals struct {
	Count uint32
	Type  ValueType
}

// Limits sizes a memory in pages or a table in entries.
type Limits struct {
	Min, Max uint32
	HasMax   bool
}

// A Table holds references.
type Table struct {
	Type ValueType
	Limits
}

// A Global starts as the constant instruction Init or, if it is a reference, as Ref.
type Global struct {
	Type    ValueType
	Mutable bool
	Init    []byte
	Ref     Ref
}

// A Ref is a function index or Null.
type Ref = uint32

// Null is the reference to nothing.
const Null Ref = math.MaxUint32

// IsRef reports whether t is a reference type.
func IsRef(t ValueType) bool { return t == FuncRef || t == ExternRef }

// A Kind says which index space an export is in.
type Kind byte

// The kinds of export.
const (
	FuncKind Kind = iota
	TableKind
	MemoryKind
	GlobalKind
)

// An Export gives a name to a part of the module.
type Export struct {
	Name  string
	Kind  Kind
	Index uint32
}

// A Mode says when a segment is used.
type Mode byte

// The modes, numbered as in the low bits of an element segment's flags.
const (
	Active      Mode = 0
	Passive     Mode = 1
	Declarative Mode = 3
)

// An Element is a segment of references.
type Element struct {
	Mode          Mode
	Table, Offset uint32 // if Active
	Type          ValueType
	Refs          []Ref
}

// Data is a segment of bytes.
type Data struct {
	Mode   Mode
	Offset uint32 // if Active
	Bytes  []byte
}

// A Name labels a function in stack traces.
type Name struct {
	Func uint32
	Text string
}

const header = "\x00asm\x01\x00\x00\x00"

const (
	customSection byte = iota
	typeSection
	importSection
	functionSection
	tableSection
	memorySection
	globalSection
	exportSection
	startSection
	elementSection
	codeSection
	dataSection
	dataCountSection
)

const (
	funcTypeTag   = 0x60
	functionNames = 1 // a subsection of the name section

	// Bits of an element segment's flags.
	elementHasTable = 2
	elementHasExprs = 4
)
