package gowasm_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var seed = flag.Uint64("seed", 1, "chooses the program of TestRandomProgram")

// TestRandomProgram reaches the combinations of inlining, folding and control flow
// that no one thinks of writing.
func TestRandomProgram(t *testing.T) {
	const functions, calls = 150, 12
	w := &writer{Rand: rand.New(rand.NewPCG(*seed, 0))}
	var table []string
	for i := range functions {
		w.function(i)
		table = append(table, fmt.Sprintf("func(a, b uint64) uint64 { v, ok := f%d(a, uint32(b)); return v + bit(ok) }", i))
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "gowasm/linear"), os.DirFS("linear")); err != nil {
		t.Fatal(err)
	}
	var arguments [][2]uint64
	for range functions * calls {
		arguments = append(arguments, [2]uint64{argument(w.Rand), argument(w.Rand)})
	}
	writeModule(t, dir, fmt.Sprintf(randomProgram, arguments, calls, strings.Join(table, ",\n"), w.String()))

	native := exec.CommandContext(t.Context(), "go", "run", "-gcflags=p=-N -l", ".")
	native.Dir = dir
	output, err := native.CombinedOutput()
	want := strings.Fields(string(output))
	if err != nil || len(want) != len(arguments) {
		t.Fatalf("%v\n%s", err, output)
	}
	run := instantiate(t, dir).ExportedFunction("run")
	for i, args := range arguments {
		if got := fmt.Sprint(call(t, run, uint64(i/calls), args[0], args[1])); got != want[i] {
			t.Fatalf("f%d(%#x) gives %s, but %s natively:\n%s", i/calls, args, got, want[i], w.sources[i/calls])
		}
	}
}

const randomProgram = `package main

import "p/gowasm/linear"

func main() {
	linear.Reset(1, 1)
	for i, args := range %#v {
		println(run(uint32(i/%d), args[0], args[1]))
	}
}

//gowasm:export run
func run(i uint32, a, b uint64) uint64 {
	v := table[i](a, b) + global
	for i := range uint32(4) {
		v = v*31 + cell(i).wide + uint64(cell(i).next) + uint64(cell(i).small) + uint64(static[i])
	}
	return v
}

type record struct {
	small int8
	next  uint32
	wide  uint64
}

var (
	global uint64
	static [4]uint16
	table  = [...]func(a, b uint64) uint64{%s}
)

func cell(i uint32) *record { return linear.At[record](linear.HeapBase() + i&3*16) }

func mix[T uint32 | uint64](x T, y uint64) T { return x + T(y) }

func same[T any](x T) T { return x }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

%s`

// A writer makes up functions that terminate, and whose result Go specifies: calls
// with effects are statements of their own.
type writer struct {
	*rand.Rand
	strings.Builder
	sources []string
	names   int
	reads   []string // integer expressions in scope
	writes  []string // those that can be assigned
	exits   []string // statements that leave the enclosing blocks
	callees int
}

var integerTypes = []string{"int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64", "uint32", "int"}

func (w *writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) name() string {
	w.names++
	return fmt.Sprint("v", w.names)
}

func (w *writer) function(i int) {
	start := w.Len()
	w.reads, w.writes, w.exits = []string{"a", "b"}, []string{w.pick("a", "b")}, nil
	w.callees = min(i, i/50*50) // from earlier layers only, which bounds inlining
	w.line("%s\nfunc f%d(a uint64, b uint32) (uint64, bool) {", w.pick("", "//gowasm:inline"), i)
	w.block(w.IntN(4))
	w.line("%s\n}", w.result())
	w.sources = append(w.sources, w.String()[start:])
}

func (w *writer) result() string {
	return fmt.Sprintf("return %s, %s", w.integer("uint64", 2), w.pick("true", "false", w.condition(1)))
}

func (w *writer) memory() (place, typ string) {
	index := w.pick("0", "b", "uint32(a)", "cell(b).next", "uint32(global)", "uint32("+w.pick(w.reads...)+")")
	places := [][2]string{
		{"global", "uint64"}, {"static[(" + index + "+1)&3]", "uint16"},
		{"cell(" + index + ").small", "int8"}, {"cell(" + index + ").next", "uint32"}, {"cell(" + index + ").wide", "uint64"},
	}
	p := places[w.IntN(len(places))]
	return p[0], p[1]
}

func (w *writer) integer(typ string, depth int) string {
	operand := func() string { return w.integer(typ, depth-1) }
	switch n := w.IntN(14); {
	case depth == 0 && n < 3:
		return fmt.Sprintf("%s(same(uint64(%d)))", typ, argument(w.Rand))
	case depth == 0 && n < 7:
		place, _ := w.memory()
		return fmt.Sprintf("%s(%s)", typ, place)
	case depth == 0:
		return fmt.Sprintf("%s(%s)", typ, w.pick(w.reads...))
	case n < 3:
		return fmt.Sprintf("%s(%s)", typ, w.integer(w.pick(integerTypes...), depth-1))
	case n < 6:
		return fmt.Sprintf("(%s %s %s)", operand(), w.pick("+", "-", "*", "&", "|", "^", "&^"), operand())
	case n < 10:
		return fmt.Sprintf("(%s %s %s)", operand(), w.pick("+", "+", "-", "*", "&", "|", "/", "%", "<<", ">>", ">>"),
			w.pick("1", "2", "3", "7", "8", "10", "16", "31", "32", "33", "63", "127"))
	case n < 11:
		return fmt.Sprintf("(%s %s %s)", operand(), w.pick("<<", ">>"), w.integer(w.pick("uint8", "uint64"), depth-1))
	case n < 12:
		return fmt.Sprintf("(%s %s (%s | 1))", operand(), w.pick("/", "%"), operand())
	case n < 13:
		return fmt.Sprintf("%s(%s, %s)", w.pick("min", "max"), operand(), operand())
	}
	return fmt.Sprintf("%s(bit(%s))", typ, w.condition(depth-1))
}

func (w *writer) condition(depth int) string {
	if depth > 0 && w.IntN(3) == 0 {
		return fmt.Sprintf("%s(%s %s %s)", w.pick("", "!", "same"), w.condition(depth-1), w.pick("&&", "||"), w.condition(depth-1))
	}
	typ := w.pick(integerTypes...)
	return fmt.Sprintf("%s %s %s", w.integer(typ, depth), w.pick("==", "!=", "<", "<=", ">", ">="), w.pick("0", "5", w.integer(typ, 0)))
}

// block writes statements that may also take the given ways out.
func (w *writer) block(depth int, exits ...string) {
	reads, writes, outer := w.reads, w.writes, w.exits
	w.exits = append(w.exits, exits...)
	for range 1 + w.IntN(3) {
		w.statement(depth)
	}
	w.reads, w.writes, w.exits = reads, writes, outer
}

func (w *writer) statement(depth int) {
	v := w.name()
	switch n := w.IntN(5 + 6*min(depth, 1)); n {
	case 0:
		w.line("%s := %s; _ = %[1]s", v, w.integer(w.pick("uint32", "uint64"), 2))
		if w.reads = append(w.reads, v); w.IntN(2) == 0 {
			w.writes = append(w.writes, v)
		}
	case 1:
		dst := w.pick(w.writes...)
		w.line("%s = mix(%[1]s, %s)", dst, w.integer("uint64", 2))
	case 2:
		place, typ := w.memory()
		w.line("%s %s %s", place, w.pick("=", "+=", "^="), w.integer(typ, 3))
	case 3:
		w.line("if %s { %s }", w.condition(2), w.pick(append([]string{w.result()}, w.exits...)...))
	case 4:
		if w.callees > 0 {
			w.line("%s, %[1]sok := f%d(%s, %s)", v, w.IntN(w.callees), w.integer("uint64", 1), w.integer("uint32", 0))
			w.line("if %s%sok { global += %[2]s }", w.pick("", "!"), v)
			w.reads = append(w.reads, v)
		}
	case 5, 6:
		w.line("if %s {", w.condition(2))
		w.block(depth - 1)
		if n == 6 {
			w.line("} else {")
			w.block(depth - 1)
		}
		w.line("}")
	case 7, 8:
		header := w.pick("%s := range %s & 3", "%s := uint32(0); %[1]s < %s & 3 && %[1]s < 3; %[1]s++")
		w.line("L%s: for %s { _ = %[1]s; if false { break L%[1]s }", v, fmt.Sprintf(header, v, w.integer("uint32", 1)))
		w.reads = append(w.reads, v)
		w.block(depth-1, "break L"+v, "continue L"+v)
		w.reads = w.reads[:len(w.reads)-1]
		w.line("}")
	case 9:
		w.line("switch %s & 7 {", w.integer(w.pick(integerTypes...), 1))
		for _, c := range w.Perm(7)[:w.IntN(6)] {
			w.line("case %d:", c)
			w.block(min(depth-1, 1), "break")
			w.line("%s", w.pick("", "", "", "fallthrough"))
		}
		w.line("default:\n}")
	case 10:
		w.line("{ if false { goto L%s }; {", v)
		w.block(depth-1, "goto L"+v)
		w.line("}; L%s: }", v)
	}
}
