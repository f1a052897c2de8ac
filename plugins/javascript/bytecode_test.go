package javascript_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
)

// These tests look at what the compiler makes of JavaScript. What that code does
// is tested by the scripts in testdata/language.

func bytecodeOf(t testing.TB, source string) (*bytecode.Unit, error) {
	t.Helper()
	top, err := ecmascript.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return compile.Compile(top, compile.Options{})
}

func instructionsIn(unit *bytecode.Unit) (count int) {
	for _, f := range unit.Functions {
		count += len(f.Code)
	}
	return count
}

// numbered joins count copies of a format, in which %[1]d is the copy's number.
func numbered(format string, count int) string {
	var b strings.Builder
	for i := range count {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

func TestNoInstructionIsWasted(t *testing.T) {
	for source, want := range map[string]int{
		"return { sum: input.a + input.b }":                                     5,
		"return 60 * 60 * 1000 + -(2 ** 10)":                                    2,
		"return 3 * input":                                                      2,
		"return input < 2 ? input : -1":                                         4,
		"if (typeof input === 'string' || input == null) return input; throw 0": 5,
		"let s = 0; for (let i = 0; i < input; i++) s += i & 255; return s":     8,
		"for (const x of input) { if (!x) continue; x.n = x } return input":     8,
		"var a = input.a; return a":                                             2,
		"const k = 7; return x => x * k":                                        3 + 2,
		"const { a } = input; return () => a":                                   5 + 2,
		"function f(n) { return n < 2 ? n : f(n - 1) + f(n - 2) } return f":     2 + 8,
		"const f = n => n && f(n - 1); return f":                                2 + 5,
		"for (let i = 0; i < 9; i++) input.push(() => i); return input":         9 + 2,
	} {
		unit, err := bytecodeOf(t, source)
		if err != nil {
			t.Fatal(err)
		}
		if got := instructionsIn(unit); got != want {
			t.Errorf("%s: %d instructions, want %d", source, got, want)
		}
	}
}

func TestCodeGrowsWithTheSource(t *testing.T) {
	repeat := strings.Repeat
	for name, source := range map[string]string{
		"nested finally": "for (;;) {" + repeat("try { if (input) break; if (x) return } finally {", 300) + repeat("}", 301),
		"nested loops":   repeat("for (const x of input) { if (x) return x;", 300) + repeat("}", 300),
		"sum":            "return input" + repeat("+input.a", 15000),
		"calls":          "return input" + repeat(".a(1)[0]()", 4000),
		"ladder":         "return " + repeat("input ? 1 : ", 15000) + "0",
		"array":          "return [" + numbered("'s%d',", 70000) + "].length + input.name",
		"nested arrays":  "return " + repeat("["+repeat("0,", 60), 900) + repeat("]", 900),
		"nested calls":   "return " + repeat("f("+repeat("0,", 60), 300) + repeat(")", 300),
		"objects":        "return [" + repeat("{a:1},", 70000) + "]",
		"properties":     "return {" + numbered("k%d:1,", 30000) + "}",
		"arguments":      "f(" + repeat("1,", 70000) + ")",
		"template":       "return `" + repeat("a${input}", 20000) + "`",
		"blocks":         numbered("{ let v%[1]d = input; f(v%[1]d) }", 10000),
	} {
		unit, err := bytecodeOf(t, source)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := instructionsIn(unit); got > len(source) {
			t.Errorf("%s: %d instructions from %d bytes", name, got, len(source))
		}
	}
}

func TestCompilerLimits(t *testing.T) {
	repeat := strings.Repeat
	for want, source := range map[string]string{
		"65536 functions":          repeat("(class { static a });", 33000), // with functions that the parser does not see
		"8000 variables":           "f(); {" + numbered("let v%d;", 9000) + "}",
		"65536 different names":    numbered("input.k%d;", 66000),
		"1048576 variables in all": numbered("let v%d = f();", 4000) + repeat("() =>", 300) + "[" + numbered("v%d,", 4000) + "]",
	} {
		_, err := bytecodeOf(t, source)
		var fault *tree.Error
		if !errors.As(err, &fault) || !strings.Contains(fault.Message, want) || fault.Pos == 0 {
			t.Errorf("got %#v, want a positioned error about %s", err, want)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	top, err := ecmascript.Parse(`const rows = new Map();
		for (const order of input.orders.filter(o => o.status === 'paid')) {
			const total = order.items.reduce((sum, item) => sum + item.qty * item.price, 0);
			rows.set(order.customer, (rows.get(order.customer) ?? 0) + total);
		}
		return { top: [...rows].sort((a, b) => b[1] - a[1]).slice(0, 10) };`)
	if err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := compile.Compile(top, compile.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
