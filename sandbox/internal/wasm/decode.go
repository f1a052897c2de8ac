package wasm

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// What a module may declare. The runtime allocates for each of these before it
// looks at anything else. They are far above what compilers emit.
const (
	MaxSize         = 64 << 20
	MaxTableEntries = 1 << 18 // of all tables together, and of all element segments
	MaxGlobals      = 1 << 12

	maxTypes     = 1 << 14
	maxArity     = 1000
	maxImports   = 1 << 12
	maxFuncs     = 1 << 18
	maxTables    = 100
	maxExports   = 1 << 16
	maxSegments  = 1 << 17
	maxLocals    = 50_000  // of one function
	maxAllLocals = 1 << 22 // with parameters
	maxNameSize  = 1 << 10 // longer ones are left out of stack traces
)

var sectionOrder = []byte{
	typeSection, importSection, functionSection, tableSection, memorySection, globalSection,
	exportSection, startSection, elementSection, dataCountSection, codeSection, dataSection,
}

type decoder struct {
	Module
	bodies, locals, refs int
	names                []byte
}

// Decode reads all of a module but its instructions, for which see Scanner. Of
// the custom sections it keeps only function names. The result aliases binary.
func Decode(binary []byte) (*Module, error) {
	switch {
	case len(binary) > MaxSize:
		return nil, fmt.Errorf("the module has %d bytes: the limit is %d", len(binary), MaxSize)
	case !bytes.HasPrefix(binary, []byte(header[:4])):
		return nil, errors.New("not a WebAssembly binary")
	case !bytes.HasPrefix(binary, []byte(header)):
		return nil, errors.New("not a version 1 core module; components are not supported")
	}
	var d decoder
	r := &reader{data: binary, pos: len(header)}
	for allowed := sectionOrder; r.more(); {
		id := r.byte()
		if i := slices.Index(allowed, id); i >= 0 {
			allowed = allowed[i+1:]
		} else if id > dataCountSection {
			r.unsupported(fmt.Sprintf("section %d", id))
		} else if id != customSection {
			r.failf("section %d is repeated or out of order", id)
		}
		r.sized(func(r *reader) { d.section(r, id) })
	}
	if d.bodies != len(d.Funcs) {
		r.failf("%d functions have %d bodies", len(d.Funcs), d.bodies)
	}
	if r.err != nil {
		return nil, r.err
	}
	d.Names = d.functionNames()
	return &d.Module, nil
}

func (d *decoder) section(r *reader, id byte) {
	switch id {
	case customSection:
		if r.name() == "name" {
			d.names = r.data[r.pos:]
		}
		r.pos = len(r.data)
	case typeSection:
		d.Types = list(r, "types", maxTypes, readFuncType)
	case importSection:
		d.Imports = list(r, "imports", maxImports, d.readImport)
	case functionSection:
		d.Funcs = list(r, "functions", maxFuncs, func(r *reader) Func { return Func{Type: r.index("type", len(d.Types))} })
	case tableSection:
		var entries uint64
		d.Tables = list(r, "tables", maxTables, func(r *reader) Table {
			t := Table{r.refType(), readLimits(r)}
			if entries += uint64(t.Min); entries > MaxTableEntries {
				r.failf("%d table entries: the limit is %d", entries, MaxTableEntries)
			}
			return t
		})
	case memorySection:
		if memories := list(r, "memories", 1, readLimits); len(memories) > 0 {
			d.Memory = &memories[0]
		}
	case globalSection:
		d.Globals = list(r, "globals", MaxGlobals, d.readGlobal)
	case exportSection:
		d.Exports = list(r, "exports", maxExports, d.readExport)
	case startSection:
		d.Start = new(d.readFuncIndex(r))
		if r.err == nil && d.Types[d.TypeOf(*d.Start)].Key() != (FuncType{}).Key() {
			r.failf("the start function has parameters or results")
		}
	case elementSection:
		d.Elements = list(r, "element segments", maxSegments, d.readElement)
	case dataCountSection:
		r.u32() // Encode writes the true count.
	case codeSection:
		d.bodies = r.count("function bodies", len(d.Funcs))
		for i := range d.bodies {
			r.sized(func(r *reader) { d.readBody(r, &d.Funcs[i]) })
		}
	case dataSection:
		d.Data = list(r, "data segments", maxSegments, readData)
	}
}

func readFuncType(r *reader) FuncType {
	if r.byte() != funcTypeTag {
		r.unsupported("garbage-collected types")
	}
	return FuncType{
		Params:  list(r, "parameters", maxArity, (*reader).valueType),
		Results: list(r, "results", maxArity, (*reader).valueType),
	}
}

func (d *decoder) readImport(r *reader) Import {
	module, name := r.name(), r.name()
	if Kind(r.byte()) != FuncKind {
		r.failf("import %q %q: only functions can be imported", module, name)
	}
	return Import{module, name, r.index("type", len(d.Types))}
}

func readLimits(r *reader) Limits {
	flags := r.byte()
	if flags > 1 {
		r.unsupported("shared or 64-bit memories and tables")
	}
	limits := Limits{Min: r.u32(), HasMax: flags == 1}
	if limits.HasMax {
		limits.Max = r.u32()
	}
	return limits
}

func (d *decoder) readGlobal(r *reader) Global {
	g := Global{Type: r.valueType(), Mutable: r.index("mutability", 2) == 1, Ref: Null}
	if IsRef(g.Type) {
		g.Ref = d.readRef(r, g.Type)
		return g
	}
	start := r.pos
	switch op := Op(r.byte()); {
	case op == I32Const:
		r.signed(32)
	case op == I64Const:
		r.signed(64)
	case op == F32Const:
		r.bytes(4)
	case op == F64Const:
		r.bytes(8)
	case op == vectorPrefix && r.byte() == byte(V128Const&0xff):
		r.bytes(16)
	default:
		r.failf("expected a constant")
	}
	g.Init = r.data[start:r.pos]
	endConstant(r)
	return g
}

func (d *decoder) readFuncIndex(r *reader) uint32 { return r.index("function", d.NumFuncs()) }

func (d *decoder) readRef(r *reader, t ValueType) Ref {
	ref := Null
	if op := Op(r.byte()); op == RefFunc && t == FuncRef {
		ref = d.readFuncIndex(r)
	} else if op != RefNull || r.refType() != t {
		r.failf("expected a constant reference of type %#x", t)
	}
	endConstant(r)
	return ref
}

func readOffset(r *reader) uint32 {
	if Op(r.byte()) != I32Const {
		r.failf("expected a constant offset")
	}
	offset := uint32(r.signed(32))
	endConstant(r)
	return offset
}

func endConstant(r *reader) {
	if Op(r.byte()) != End {
		r.unsupported("arithmetic in constant expressions")
	}
}

func (d *decoder) readExport(r *reader) Export {
	e := Export{Name: r.name(), Kind: Kind(r.byte())}
	switch e.Kind {
	case FuncKind:
		e.Index = d.readFuncIndex(r)
	case TableKind:
		e.Index = r.index("table", len(d.Tables))
	case MemoryKind:
		e.Index = r.index("memory", 1)
	case GlobalKind:
		e.Index = r.index("global", len(d.Globals))
	default:
		r.unsupported(fmt.Sprintf("export kind %d", e.Kind))
	}
	return e
}

func (d *decoder) readElement(r *reader) Element {
	flags := r.index("kind of element segment", 8)
	e := Element{Type: FuncRef}
	if flags&1 != 0 {
		e.Mode = Mode(flags & 3)
	} else {
		if flags&elementHasTable != 0 {
			e.Table = r.u32()
		}
		e.Offset = readOffset(r)
	}
	read := d.readFuncIndex
	if flags&elementHasExprs != 0 {
		read = func(r *reader) Ref { return d.readRef(r, e.Type) }
		if flags&3 != 0 {
			e.Type = r.refType()
		}
	} else if flags&3 != 0 {
		r.index("element kind", 1)
	}
	e.Refs = list(r, "more table elements", MaxTableEntries-d.refs, read)
	d.refs += len(e.Refs)
	// wazero would skip this segment and all later ones, and say nothing.
	if e.Mode == Active && (uint64(e.Table) >= uint64(len(d.Tables)) || uint64(e.Offset)+uint64(len(e.Refs)) > uint64(d.Tables[e.Table].Min)) {
		r.failf("an element segment lies outside table %d", e.Table)
	}
	return e
}

func (d *decoder) readBody(r *reader, f *Func) {
	var count uint64
	f.Locals = list(r, "groups of locals", maxLocals, func(r *reader) Locals {
		group := Locals{r.u32(), r.valueType()}
		if count += uint64(group.Count); count > maxLocals {
			r.failf("%d locals in one function: the limit is %d", count, maxLocals)
		}
		return group
	})
	if d.locals += int(count) + len(d.Types[f.Type].Params); d.locals > maxAllLocals {
		r.failf("%d locals in all: the limit is %d", d.locals, maxAllLocals)
	}
	f.Offset, f.Body = r.base+r.pos, r.data[r.pos:]
	r.pos = len(r.data)
}

func readData(r *reader) Data {
	var data Data
	switch r.index("kind of data segment", 3) {
	case 0:
		data.Offset = readOffset(r)
	case 1:
		data.Mode = Passive
	case 2:
		r.index("memory", 1)
		data.Offset = readOffset(r)
	}
	data.Bytes = r.bytes(r.u32())
	return data
}

// functionNames gives up quietly: a malformed name section does not make a module invalid.
func (d *decoder) functionNames() []Name {
	for r := (&reader{data: d.names}); r.more(); {
		id, part := r.byte(), &reader{data: r.bytes(r.u32())}
		if id != functionNames {
			continue
		}
		names := list(part, "names", d.NumFuncs(), func(r *reader) Name { return Name{d.readFuncIndex(r), r.name()} })
		if part.err == nil {
			return slices.DeleteFunc(names, func(n Name) bool { return len(n.Text) > maxNameSize })
		}
	}
	return nil
}
