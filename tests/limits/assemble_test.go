package limits

import (
	"encoding/binary"
	"strings"
)

// A guest is a WebAssembly module with a memory, a table, and one function, which it exports as f.
type guest struct {
	imports []function // code names them by index, and f comes next
	locals  int
	code    string
}

// A function's parameters and results are strings of types.
type function struct{ module, name, params, results string }

const (
	i32, i64 = "\x7f", "\x7e"

	drop, end  = "\x1a", "\x0b"
	unreached  = "\x00"
	loop, then = "\x03\x40", "\x04\x40"
	memoryGrow = "\x40\x00"
)

func unsigned(n int) string { return string(binary.AppendUvarint(nil, uint64(n))) }
func sized(s string) string { return unsigned(len(s)) + s }

// signed takes a number that is not negative. A last byte of zero keeps it so.
func signed(n int) string {
	digits := []byte(unsigned(n))
	digits[len(digits)-1] |= 0x80
	return string(digits) + "\x00"
}

func const32(n int) string    { return "\x41" + signed(n) }
func const64(n int) string    { return "\x42" + signed(n) }
func invoke(index int) string { return "\x10" + unsigned(index) }

// countTo adds one to a counter in memory, and gives whether that is still below n.
func countTo(n int) string {
	counter := const32(0) + "\x28\x02\x00"
	return const32(0) + counter + const32(1) + "\x6a\x36\x02\x00" + counter + const32(n) + "\x49"
}

func times(n int, code string) string { return loop + code + countTo(n) + "\x0d\x00" + end }

// mustGrow traps if a growth gave -1.
const mustGrow = "\x41\x7f\x46" + then + unreached + end

func (g guest) assemble() []byte {
	section := func(id string, items ...string) string {
		return id + sized(unsigned(len(items))+strings.Join(items, ""))
	}
	var types, imports []string
	for i, f := range g.imports {
		types = append(types, "\x60"+sized(f.params)+sized(f.results))
		imports = append(imports, sized(f.module)+sized(f.name)+"\x00"+unsigned(i))
	}
	f := unsigned(len(g.imports))
	return []byte("\x00asm\x01\x00\x00\x00" + section("\x01", append(types, "\x60\x00\x00")...) + section("\x02", imports...) +
		section("\x03", f) + section("\x04", "\x70\x00\x00") + section("\x05", "\x00\x01") +
		section("\x07", sized("f")+"\x00"+f, sized("memory")+"\x02\x00") + section("\x0a", sized("\x01"+unsigned(g.locals)+i64+g.code+end)))
}
