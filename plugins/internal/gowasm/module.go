package gowasm

import (
	"bytes"
	encoding "encoding/binary"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

const memoryExport = "memory"

// Section ids, and the codes used within sections.
const (
	sectionCustom   = 0
	sectionType     = 1
	sectionImport   = 2
	sectionFunction = 3
	sectionTable    = 4
	sectionMemory   = 5
	sectionGlobal   = 6
	sectionExport   = 7
	sectionElement  = 9
	sectionCode     = 10
	sectionData     = 11

	kindFunction      = 0
	kindMemory        = 2
	subsectionNames   = 1
	limitsMin         = 0
	limitsMinAndMax   = 1
	mutableGlobal     = 1
	activeSegment     = 0
	functionType      = 0x60
	functionReference = 0x70
)

// A module numbers the functions, types and globals that the code refers to.
type module struct {
	*generator
	functionIndex map[*function]int
	signatures    []string // encoded
	usedGlobals   []*variable
}

// indexIn returns the index of x in the list, to which it adds x if need be.
func indexIn[T comparable](list *[]T, x T) int {
	if !slices.Contains(*list, x) {
		*list = append(*list, x)
	}
	return slices.Index(*list, x)
}

func (m *module) globalIndex(v *variable) int { return indexIn(&m.usedGlobals, v) }

func (m *module) typeIndex(params, results []valType) int {
	sig := buffer{functionType}
	for _, list := range [][]valType{params, results} {
		sig.number(len(list))
		for _, t := range list {
			sig.bytes(byte(t))
		}
	}
	return indexIn(&m.signatures, string(sig))
}

// reachable returns the functions that are still called after inlining.
func (g *generator) reachable() (imported, defined []*function) {
	seen := map[*function]bool{}
	for queue := slices.Concat(g.exports, g.table); len(queue) > 0; queue = queue[1:] {
		fn := queue[0]
		switch {
		case seen[fn]:
			continue
		case fn.has("import"):
			imported = append(imported, fn)
		default:
			defined = append(defined, fn)
		}
		seen[fn] = true
		for _, in := range fn.code {
			if in.do == doCall {
				queue = append(queue, in.fn)
			}
		}
	}
	return imported, defined
}

func (g *generator) initialPages() uint64 {
	return max(g.pages, alignUp(g.heapBase, linear.PageSize)/linear.PageSize)
}

func (g *generator) encodeModule(opts Options) []byte {
	m := &module{generator: g, functionIndex: map[*function]int{}}
	imported, defined := g.reachable()
	var imports, functions, tables, memories, globals, exports, elements, bodies, names vector
	for i, fn := range slices.Concat(imported, defined) {
		m.functionIndex[fn] = i
		names.next().number(i).text(fn.name)
	}
	signature := func(fn *function) int { return m.typeIndex(typesOfVariables(fn.params), fn.results) }
	for _, fn := range imported {
		from := fn.directives["import"]
		imports.next().text(from[0]).text(from[1]).indexed(kindFunction, signature(fn))
	}
	for _, fn := range defined {
		functions.next().number(signature(fn))
		bodies.next().text(string(m.encodeBody(fn)))
	}
	for _, v := range m.usedGlobals {
		globals.next().bytes(byte(v.typ), mutableGlobal).constant(konst(v.typ, v.initial)).bytes(end)
	}
	for _, fn := range g.exports {
		exports.next().text(fn.name).indexed(kindFunction, m.functionIndex[fn])
	}
	exports.next().text(memoryExport).indexed(kindMemory, 0)
	memories.next().indexed(limitsMin, int(g.initialPages()))

	// Slot 0 stays empty, so that calling nil traps.
	tables.next().bytes(functionReference, limitsMinAndMax).number(len(g.table) + 1).number(len(g.table) + 1)
	if len(g.table) > 0 {
		elements.next().bytes(activeSegment).constant(const32(1)).bytes(end).number(len(g.table))
		for _, fn := range g.table {
			elements.number(m.functionIndex[fn])
		}
	}
	var signatures vector
	for _, sig := range m.signatures {
		signatures.next().bytes([]byte(sig)...)
	}

	out := buffer("\x00asm\x01\x00\x00\x00")
	out.section(sectionType, signatures)
	out.section(sectionImport, imports)
	out.section(sectionFunction, functions)
	out.section(sectionTable, tables)
	out.section(sectionMemory, memories)
	out.section(sectionGlobal, globals)
	out.section(sectionExport, exports)
	out.section(sectionElement, elements)
	out.section(sectionCode, bodies)
	out.section(sectionData, dataSegments(g.data))
	if opts.Names {
		var custom buffer
		custom.text("name").section(subsectionNames, names)
		out.bytes(sectionCustom).text(string(custom))
	}
	return out
}

// dataSegments covers the memory, leaving out runs of zeros longer than a header.
func dataSegments(memory []byte) (segments vector) {
	gap := make([]byte, 16)
	for rest := memory; ; {
		if rest = bytes.TrimLeft(rest, "\x00"); len(rest) == 0 {
			return segments
		}
		segment, _, _ := bytes.Cut(rest, gap)
		segments.next().bytes(activeSegment).constant(const32(len(memory) - len(rest))).bytes(end).text(string(segment))
		rest = rest[len(segment):]
	}
}

// A buffer accumulates the binary format.
type buffer []byte

func (b *buffer) bytes(data ...byte) *buffer {
	*b = append(*b, data...)
	return b
}

func (b *buffer) number(n int) *buffer { return b.bytes(encoding.AppendUvarint(nil, uint64(n))...) }

func (b *buffer) text(s string) *buffer { return b.number(len(s)).bytes([]byte(s)...) }

func (b *buffer) indexed(code byte, index int) *buffer { return b.bytes(code).number(index) }

func (b *buffer) opcode(code uint64) {
	if code > 0xff {
		b.bytes(byte(code >> 8))
	}
	b.bytes(byte(code))
}

func (b *buffer) constant(n *node) *buffer {
	b.bytes(constI32 + byte(i32-n.typ))
	if n.typ.isFloat() {
		return b.bytes(encoding.LittleEndian.AppendUint64(nil, n.k)[:n.typ.bits()/8]...)
	}
	v := n.signed()
	for ; v < -64 || v > 63; v >>= 7 {
		b.bytes(byte(v) | 0x80)
	}
	return b.bytes(byte(v) & 0x7f)
}

func (b *buffer) section(id byte, v vector) {
	if v.count > 0 {
		var content buffer
		content.number(v.count).bytes(v.buffer...)
		b.bytes(id).text(string(content))
	}
}

// A vector is a counted sequence of entries.
type vector struct {
	buffer
	count int
}

// next begins an entry.
func (v *vector) next() *buffer {
	v.count++
	return &v.buffer
}
