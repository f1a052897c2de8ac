package ecmascript_test

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
)

// A shape is an opening, a middle and a closing, of which the outer two repeat.
type shape [3]string

func (s shape) times(n int) string { return strings.Repeat(s[0], n) + s[1] + strings.Repeat(s[2], n) }

func wantRefusal(t *testing.T, name any, source, message string) {
	t.Helper()
	if _, err := ecmascript.Parse(source); err == nil || !strings.Contains(err.Error(), message) {
		t.Errorf("%q: got %v, want %q", name, err, message)
	}
}

func TestNestingLimit(t *testing.T) {
	for _, s := range []shape{
		{"(", "a", ")"}, {"[", "", "]"}, {"{", "", "}"}, {"f(", "", ")"}, {"a[", "0", "]"}, {"x={a:", "0", "}"},
		{"`${", "a", "}`"}, {"!", "a", ""}, {"await ", "a", ""}, {"new ", "A", ""}, {"a=>", "a", ""}, {"a?", "b", ":c"},
		{"(a=", "0", ")=>0"}, {"async(", "", ")"}, {"[", "a", "]=b"}, {"[...", "a", "]"},
		{"if(a)", ";", ""}, {"if(a){", "", "}"}, {"while(a)", ";", ""}, {"try{", "", "}finally{}"},
		{"function f(){", "", "}"}, {"x=function(a=", "0", "){}"}, {"x=class{a=", "0", "}"},
	} {
		if _, err := ecmascript.Parse(s.times(tree.MaxNesting)); err != nil {
			t.Errorf("%q at the limit: %v", s, err)
		}
		wantRefusal(t, s, s.times(tree.MaxNesting+1), "nested too deeply")
	}
	wantRefusal(t, "pattern", "var "+strings.Repeat("[{a:", 1e5), "nested too deeply")
	wantRefusal(t, "heritage", "x="+strings.Repeat("class extends ", 1e5), "nested too deeply")
	wantRefusal(t, "yield", "function* f(){"+strings.Repeat("yield ", 1e5), "nested too deeply")
	wantRefusal(t, "labels", numbered("l%d:", 1e4), "nested too deeply")
}

func TestChains(t *testing.T) {
	for _, s := range []shape{
		{"", "a", "+b.c.d(e).f"}, {"", "a", "||b"}, {"", "a", ".b()"}, {"", "a", "?.[0]"}, {"", "a", "``"},
		{"if(a){}else ", ";", ""}, {"a?b:", "c", ""}, {"a.b=", "c", ""}, {"a**", "b", ""},
	} {
		if _, err := ecmascript.Parse(s.times(9000)); err != nil {
			t.Errorf("%q: %v", s, err)
		}
		wantRefusal(t, s, s.times(tree.MaxDepth+1), "too long")
	}
}

func TestDepthAddsUpAcrossChains(t *testing.T) {
	links := strings.Repeat(".a", tree.MaxDepth/10)
	for _, s := range []shape{{"(", "a", links + ")"}, {"f(", "a", ")" + links}, {"(()=>{", "", "})" + links}} {
		fn, err := ecmascript.Parse(s.times(9))
		if height := walk(reflect.ValueOf(fn), func(tree.Node) {}); err != nil || height > tree.MaxDepth {
			t.Errorf("%q: height %d, %v", s[0], height, err)
		}
		wantRefusal(t, s[0], s.times(11), "too long")
	}
}

func TestFunctionLimit(t *testing.T) {
	wantRefusal(t, "arrows", strings.Repeat("a=>a;", tree.MaxFunctions+1), "more than 65536 functions")
}

func TestBigIntLimit(t *testing.T) {
	largest := new(big.Int).Lsh(big.NewInt(1), 1<<20)
	wantRefusal(t, "one more bit", "0x"+largest.Text(16)+"n", "Maximum BigInt size")
	wantRefusal(t, "huge", strings.Repeat("9", 2<<20)+"n", "Maximum BigInt size")
	largest.Sub(largest, big.NewInt(1))
	if got := nodesOf[*tree.BigInt](mustParseBody(t, largest.String()+"n")); got[0].Value.Cmp(largest) != 0 {
		t.Error("the largest BigInt has the wrong value")
	}
}

func TestRegexpsShareOneLimit(t *testing.T) {
	mustParseBody(t, strings.Repeat(`/^[\p{L}\d_]+$/u;`, 500)+strings.Repeat(`/^(\w+)=(\d*)$/;`, 5000))
	wantRefusal(t, "tables", strings.Repeat(`/\P{L}/iu;`, 200_000), "too large, taken together")
}

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// hostile holds valid scripts that take a careless parser quadratic time or worse.
func hostile(n int) map[string]string {
	const deep = tree.MaxNesting / 4
	return map[string]string{
		"arrow defaults":  strings.Repeat(shape{"(a=", "0", ")=>0"}.times(deep)+";", n/deep),
		"nested patterns": shape{"[", numbered("a%d,", n), "]=b"}.times(deep),
		"nested heads":    "(" + shape{"[", numbered("a%d,", n), "]=b"}.times(deep) + ")=>0",
		"lets":            numbered("let a%d;", n),
		"deep vars":       shape{"{let b;", numbered("var a%d;", n), "}"}.times(deep),
		"block functions": shape{"{", strings.Repeat("{function f(){}}", n), "}"}.times(deep) + "let f",
		"parameters":      "function f(" + numbered("a%d,", n) + "){'use strict'}",
		"labels":          numbered("l%d:", deep) + "for(;;){" + strings.Repeat("continue l0;", n) + "}",
		"private names":   "class A{" + numbered("#a%d;", n) + shape{"b=class{", numbered("c=this.#a%d;", n), "}"}.times(deep) + "}",
		"commas":          strings.Repeat("a,", n) + "a",
		"lookahead":       strings.Repeat("async/*"+strings.Repeat(" ", 20)+"*/\n", n),
		"escapes":         "`" + strings.Repeat("\\uD83D\\\r\n", n) + "`",
		"digits":          strings.Repeat("1", 10*n) + "+0" + strings.Repeat("7", 10*n),
	}
}

func TestHostileScriptsParse(t *testing.T) {
	for name, source := range hostile(20_000) {
		if _, err := ecmascript.Parse(source); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

// BenchmarkHostile shows linear time as a speed that the size does not change.
func BenchmarkHostile(b *testing.B) {
	for _, n := range []int{10_000, 100_000} {
		for name, source := range hostile(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				b.SetBytes(int64(len(source)))
				for b.Loop() {
					if _, err := ecmascript.Parse(source); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
