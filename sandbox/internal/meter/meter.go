// Package meter rewrites a WebAssembly module so that its host can stop it.
//
// The rewritten module spends fuel, about a unit an instruction, and calls the
// host when it has none left. It counts the native stack that it uses, runs bulk
// memory operations in chunks, and cannot grow its tables without bound. It
// computes what the original does.
//
// The steps are: scan each body once (scan.go), refuse what would take too long
// to compile (effort.go, carry.go), order the functions callees first (graph.go),
// price them (price.go), and write them out again (emit.go) with calls to a few
// new functions (helpers.go, bulk.go).
package meter

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// Prefix starts every name that metering adds.
const Prefix = "sandbox:"

// The function that a metered module imports. The guest calls it when its fuel
// or its stack is below zero:
//
//	refuel(stack i32) (fuel, stack i32)
//
// It must trap or return the new counts, which are not negative.
const (
	RefuelModule = Prefix + "meter"
	RefuelName   = "refuel"
)

// What a metered module exports beside its own names. The globals are mutable i32s that start at zero.
const (
	Fuel    = Prefix + "fuel"
	Stack   = Prefix + "stack"   // bytes left; a trap leaves it too low
	Refused = Prefix + "refused" // set to 1 when memory.grow or table.grow fails
	Start   = Prefix + "start"   // the start function, if any, which no longer runs by itself
)

// A Module is the result of metering.
type Module struct {
	Binary []byte
	// MinMemory is the size in bytes at which the memory starts.
	MinMemory uint64
	HasMemory bool
	HasStart  bool
	// Restorable says that an instance's whole state is its memory and Globals,
	// and that this state means the same in another instance.
	Restorable bool
	// Globals names an export for each of the guest's mutable numeric globals.
	Globals []string
}

// A rewriter changes a module in place. Until renumber runs, function indices are the original ones.
type rewriter struct {
	module *wasm.Module
	funcs  []function // by index, and after them one for each signature: see graph.go

	imports    uint32            // how many the guest has, and so the index of refuel
	signatures map[string]uint32 // the first type with each key
	canonical  []uint32          // for each type, the first equal one
	referenced []bool            // for each function, whether a table could come to hold it
	restorable bool

	fuel, stack, refused uint32 // globals
	refGlobals           map[wasm.Ref]uint32
	helpers              map[helper]uint32
}

// Rewrite checks and meters a module.
func Rewrite(binary []byte) (*Module, error) {
	m, err := wasm.Decode(binary)
	if err != nil {
		return nil, err
	}
	if err := checkNames(m); err != nil {
		return nil, err
	}
	wrapExportedImports(m)
	w := newRewriter(m)
	if err := w.scan(); err != nil {
		return nil, err
	}
	if err := w.checkEffort(); err != nil {
		return nil, err
	}
	w.linkIndirectCalls()
	w.eachComponent(w.price)

	out := &Module{HasMemory: m.Memory != nil, HasStart: m.Start != nil}
	if out.HasMemory {
		out.MinMemory = uint64(m.Memory.Min) * wasm.PageSize
	}
	out.Globals = w.exportGlobals()
	out.Restorable = w.restorable
	w.renumber()
	w.addMeter()
	w.emit()
	if len(w.refGlobals) > wasm.MaxGlobals {
		return nil, fmt.Errorf("ref.func names %d functions: the limit is %d", len(w.refGlobals), wasm.MaxGlobals)
	}
	boundTables(m.Tables)
	out.Binary = m.Encode()
	return out, nil
}

func checkNames(m *wasm.Module) error {
	for _, i := range m.Imports {
		if strings.HasPrefix(i.Module, Prefix) {
			return fmt.Errorf("the import module name %q is reserved", i.Module)
		}
	}
	for _, e := range m.Exports {
		if strings.HasPrefix(e.Name, Prefix) {
			return fmt.Errorf("the export name %q is reserved", e.Name)
		}
	}
	return nil
}

// wrapExportedImports exports a function that calls an import, in place of the import.
// wazero would call that directly: with no listener, and on behalf of the host's
// own module, which all instances share, instead of the guest.
func wrapExportedImports(m *wasm.Module) {
	wrappers := map[uint32]uint32{}
	for i, e := range m.Exports {
		if e.Kind != wasm.FuncKind || int(e.Index) >= len(m.Imports) {
			continue
		}
		if _, ok := wrappers[e.Index]; !ok {
			t := m.TypeOf(e.Index)
			var body wasm.Code
			for param := range m.Types[t].Params {
				body = body.Get(uint32(param))
			}
			wrappers[e.Index] = uint32(m.NumFuncs())
			m.Funcs = append(m.Funcs, wasm.Func{Type: t, Body: body.Op(wasm.Call, e.Index).Op(wasm.End)})
		}
		m.Exports[i].Index = wrappers[e.Index]
	}
}

func newRewriter(m *wasm.Module) *rewriter {
	w := &rewriter{
		module:     m,
		funcs:      make([]function, m.NumFuncs()+len(m.Types)),
		imports:    uint32(len(m.Imports)),
		signatures: map[string]uint32{},
		referenced: make([]bool, m.NumFuncs()),
		restorable: true,
		refGlobals: map[wasm.Ref]uint32{},
		helpers:    map[helper]uint32{},
	}
	for i, t := range m.Types {
		key := t.Key()
		if _, ok := w.signatures[key]; !ok {
			w.signatures[key] = uint32(i)
		}
		w.canonical = append(w.canonical, w.signatures[key])
	}
	return w
}

func (w *rewriter) exportGlobals() (names []string) {
	for i, g := range w.module.Globals {
		switch {
		case !g.Mutable:
		case g.Type == wasm.V128 || wasm.IsRef(g.Type):
			w.restorable = false // The host cannot set the one, and the other points into its instance.
		default:
			names = append(names, Prefix+"global"+strconv.Itoa(i))
			w.export(names[len(names)-1], wasm.GlobalKind, uint32(i))
		}
	}
	return names
}

// moved gives a function's index once refuel has joined the imports.
func (w *rewriter) moved(function wasm.Ref) wasm.Ref {
	if function < w.imports || function == wasm.Null {
		return function
	}
	return function + 1
}

// renumber moves the function indices that lie outside code.
func (w *rewriter) renumber() {
	m := w.module
	for i, e := range m.Exports {
		if e.Kind == wasm.FuncKind {
			m.Exports[i].Index = w.moved(e.Index)
		}
	}
	for i, n := range m.Names {
		m.Names[i].Func = w.moved(n.Func)
	}
	eachRef(m, func(ref *wasm.Ref) { *ref = w.moved(*ref) })
	if m.Start != nil {
		w.export(Start, wasm.FuncKind, w.moved(*m.Start))
		m.Start = nil
	}
}

// eachRef visits the function references in globals and element segments.
func eachRef(m *wasm.Module, visit func(*wasm.Ref)) {
	for i := range m.Globals {
		if m.Globals[i].Ref != wasm.Null {
			visit(&m.Globals[i].Ref)
		}
	}
	for _, e := range m.Elements {
		for i := range e.Refs {
			if e.Refs[i] != wasm.Null {
				visit(&e.Refs[i])
			}
		}
	}
}

func (w *rewriter) addMeter() {
	counter := func(name string) uint32 {
		index := w.addGlobal(wasm.Global{Type: wasm.I32, Mutable: true, Init: wasm.Code{}.I32(0)})
		w.export(name, wasm.GlobalKind, index)
		return index
	}
	w.fuel, w.stack, w.refused = counter(Fuel), counter(Stack), counter(Refused)
	refuel := wasm.Import{Module: RefuelModule, Name: RefuelName, Type: w.typeIndex(i32s(1), i32s(2))}
	w.module.Imports = append(w.module.Imports, refuel)
}

func (w *rewriter) addGlobal(g wasm.Global) uint32 {
	w.module.Globals = append(w.module.Globals, g)
	return uint32(len(w.module.Globals) - 1)
}

func (w *rewriter) export(name string, kind wasm.Kind, index uint32) {
	w.module.Exports = append(w.module.Exports, wasm.Export{Name: name, Kind: kind, Index: index})
}

// typeIndex finds or adds a signature.
func (w *rewriter) typeIndex(params, results []wasm.ValueType) uint32 {
	t := wasm.FuncType{Params: params, Results: results}
	index, ok := w.signatures[t.Key()]
	if !ok {
		index = uint32(len(w.module.Types))
		w.signatures[t.Key()] = index
		w.module.Types = append(w.module.Types, t)
	}
	return index
}

// boundTables shares out the entries that the tables do not start with.
func boundTables(tables []wasm.Table) {
	spare := uint32(wasm.MaxTableEntries)
	for _, t := range tables {
		spare -= t.Min
	}
	for i, t := range tables {
		if limit := t.Min + spare/uint32(len(tables)); !t.HasMax || t.Max > limit {
			tables[i].Max, tables[i].HasMax = limit, true
		}
	}
}
