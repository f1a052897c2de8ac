package pattern

import (
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// An assembler collects instructions and the tables that follow them.
type assembler struct {
	code, tables []uint32
	offsets      map[tableKey]uint32 // into tables
	tableUses    []use
}

// A use is a word of code, or operand A of one, that holds an address.
type use struct {
	at    uint32
	shift uint8
}

// A tableKey identifies a table in constant time. Sets with many members above
// 255 are shared, so the address of those ranges stands for them.
type tableKey struct {
	narrow  bitmap
	first   charset.Range
	others  *charset.Range
	folding *charset.Folding
}

func (a *assembler) here() uint32 { return uint32(len(a.code)) }

func (a *assembler) tooLarge() bool { return len(a.code)+len(a.tables) > MaxWords }

// emit adds an instruction. It returns the use that operand A is, for a jump.
func (a *assembler) emit(op, operand uint32, words ...uint32) use {
	at := a.here()
	a.code = append(append(a.code, op|operand<<backtrack.OperandShift), words...)
	return use{at, backtrack.OperandShift}
}

// lastWord is the use that the latest word of code is.
func (a *assembler) lastWord() use { return use{at: a.here() - 1} }

// land makes jumps, which were emitted with no target, lead here.
func (a *assembler) land(jumps ...use) {
	for _, jump := range jumps {
		a.code[jump.at] += a.here() << jump.shift
	}
}

// useTable makes u refer to a table, which write appends if it is new.
func (a *assembler) useTable(u use, key tableKey, write func()) {
	offset, found := a.offsets[key]
	if !found {
		offset = uint32(len(a.tables))
		a.offsets[key] = offset
		write()
	}
	a.code[u.at] += offset << u.shift
	a.tableUses = append(a.tableUses, u)
}

func (a *assembler) useSet(u use, set charset.Set) { a.useParts(u, bitmapOf(set), set.From(0x100)) }

// useLead makes u refer to the set of units that l allows.
func (a *assembler) useLead(u use, l lead) {
	var wide charset.Set
	if l.wide {
		wide = charset.All
	}
	a.useParts(u, l.narrow, wide)
}

func (a *assembler) useParts(u use, narrow bitmap, wide charset.Set) {
	key := tableKey{narrow: narrow}
	if len(wide) > 0 {
		key.first = charset.Range{Lo: max(wide[0].Lo, 0x100), Hi: wide[0].Hi}
	}
	if len(wide) > 1 {
		key.others = &wide[1]
	}
	a.useTable(u, key, func() {
		a.tables = append(append(a.tables, narrow[:]...), uint32(2*len(wide)))
		for _, r := range wide {
			a.tables = append(a.tables, uint32(r.Lo), uint32(r.Hi)+1)
		}
	})
}

func (a *assembler) useFolding(u use, folding *charset.Folding) {
	a.useTable(u, tableKey{folding: folding}, func() {
		count := len(a.tables)
		a.tables = append(a.tables, 0)
		for char, canonical := range folding.Canonical() {
			a.tables = append(a.tables, uint32(char), uint32(canonical))
			a.tables[count]++
		}
	})
}

// finish puts the tables after the code.
func (a *assembler) finish() []uint32 {
	a.land(a.tableUses...)
	return append(a.code, a.tables...)
}
