package ecmascript_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
)

func mustParseBody(t *testing.T, source string) *tree.Function {
	t.Helper()
	fn, err := ecmascript.ParseBody(source)
	if err != nil {
		t.Fatalf("%q: %v", source, err)
	}
	return fn
}

func nodesOf[T tree.Node](fn *tree.Function) (found []T) {
	walk(reflect.ValueOf(fn.Body), func(node tree.Node) {
		if node, ok := node.(T); ok {
			found = append(found, node)
		}
	})
	return found
}

var trees = [][2]string{
	{`a + b * c - d`, `Binary(- Binary(+ a Binary(* b c)) d)`},
	{`a ** b ** -c`, `Binary(** a Binary(** b Unary(- c)))`},
	{`a || b && c | d`, `Logical(|| a Logical(&& b Binary(| c d)))`},
	{`(a || b) ?? c ?? d`, `Logical(?? Logical(?? Logical(|| a b) c) d)`},
	{`a ? b : c ? .5 : e, f`, `Sequence([Conditional(a b Conditional(c 0.5 e)) f])`},
	{`a?.5:b`, `Conditional(a 0.5 b)`},
	{`a = b >>>= c ??= d`, `Assign(a Assign(>>> b Assign(?? c d)))`},
	{`(a) = function () {}`, `Assign((a) Function())`},
	{`a / b /c/ d; /=/g`, `Binary(/ Binary(/ Binary(/ a b) c) d) Regexp("=" flags=2)`},
	{`if (a) /[/]\//.test(b)`, `If(a Call(Member(Regexp("[/]\\/" flags=0) "test") [b]))`},
	{`new a.b(c).d; new new e()`, `Member(New(Member(a "b") [c]) "d") New(New(e))`},
	{`a?.b.c?.[d]?.(...e)`, `Chain(Call(Optional Index(Optional Member(Member(Optional a "b") "c") d) [Spread(e)]))`},
	{`(a?.b).c`, `Member(Chain(Member(Optional a "b")) "c")`},
	{"a\n++\nb", `a Update(++ Prefix b)`},
	{"return\na", `Return() a`},
	{"() => {}\n(a)", `Function(Kind=1) (a)`},
	{"async\nfunction f() {}", `async FunctionDecl(Function(f))`},
	{`async(a); async a => await a`, `Call(async [a]) Function(Kind=1 Async Awaits [Binding(a)] [Return(Await(a))])`},
	{`let = 1; yield: await`, `Assign(let 1) Labeled("yield" await)`},

	{`0x1F, 0o17, 0b11, 017, 019.5, 1_000.5e-1, 1e999, 0x20000000000001`, `Sequence([31 15 3 15 19.5 100.05 +Inf 9.007199254740992e+15])`},
	{`0n, 0xffn, 123456789012345678901234567890n`, `Sequence([0n 255n 123456789012345678901234567890n])`},
	{`x = '\x41\u0042\u{43}\103\0\8\q\n\400'`, `Assign(x "ABCC\x008q\n 0")`},
	{`x = "\uD83D\uDE00 \u{D83D}\` + "\r\n" + `\uDE00 \uDE00\uD83D"`, `Assign(x "😀 😀 \xed\xb8\x80\xed\xa0\xbd")`},
	{"`a\r\n${b}\\t${`${c}`}`", `Template(["a\n" "\t" ""] [b Template(["" ""] [c])])`},
	{"f`\\n\r\n${a}\\1`", `TaggedTemplate(f [TemplateString("\\n\n" "\n\n") TemplateString("\\1" "\x01" Invalid)] [a])`},
	{`\u0061b.\u{69}f, größe`, `Sequence([Member(ab "if") größe])`},
	{"\uFEFF#!/usr/bin/env node\r\na <!-- b\r\n--> c\r\n/*\u2028*/ d", `a d`},

	{`x = {a, 1: b, [c]: d, ...e, __proto__: f, __proto__, get g() {}, async *h() {}, get: i}`,
		`Assign(x Object([Property("a" a) Property(1 b) Property(c d) Property(Kind=4 e) Property(Kind=5 f) ` +
			`Property("__proto__" __proto__) Property(Kind=2 "g" Function(Kind=3)) ` +
			`Property(Kind=1 "h" Function(Kind=2 Async Generator)) Property("get" i)]))`},
	{`[a, , b.c = 1, ...[d]] = [, e]`,
		`Assign(ArrayPattern([Binding(a) Binding() Binding(Member(b "c") 1)] ArrayPattern([Binding(d)])) Array([_ e]))`},
	{`({a = 1, __proto__: b, __proto__: c, ...d} = e)`,
		`Assign(ObjectPattern([PatternProperty("a" Binding(a 1)) PatternProperty("__proto__" Binding(b)) ` +
			`PatternProperty("__proto__" Binding(c))] d) e)`},
	{`({a = 1}, [b] = c, ...d) => e`,
		`Function(Kind=1 [Binding(ObjectPattern([PatternProperty("a" Binding(a 1))])) Binding(ArrayPattern([Binding(b)]) c)] d [Return(e)])`},
	{"class A extends B { constructor() { super() } static #a = 1; get\n*b() { #a in this } static {} }",
		`ClassDecl(Class(A B Function(Kind=6 Strict [Call(Super())]) [ClassMember(Kind=3 Static PrivateName("#a") 1) ` +
			`ClassMember(Kind=3 "get") ClassMember("b" Function(Kind=2 Generator Strict [Binary(in PrivateName("#a") This())])) ` +
			`ClassMember(Kind=4 Static Function(Kind=2 Strict))]))`},
	{`function* f() { "a"; 'use strict'; yield; yield* /b/ }`, `FunctionDecl(Function(Generator Strict f [Yield() Yield(Delegate Regexp("b" flags=0))]))`},
	{`function f() { "use\x20strict"; ("use strict") }`, `FunctionDecl(Function(f ["use strict"]))`},

	{`for (let a = (b in c); ; ) ;`, `For(VarDecl(Kind=1 [Binding(a Binary(in b c))]) Block())`},
	{`for (const a of b) ; for ({c = 1} in d) ;`,
		`ForEach(Kind=1 Declares Decl=2 a b Block()) ForEach(ObjectPattern([PatternProperty("c" Binding(c 1))]) d Block())`},
	{`for (var a = 1 in b) ;`, `ForEach(Declares a Sequence([Assign(a 1) b]) Block())`},
	{`a: b: do continue a; while (c) d`, `Labeled("a" Labeled("b" DoWhile(Continue("a") c))) d`},
	{`switch (a) { case 1: b; default: break }`, `Switch(a [Case(1 [b]) Case([Break()])])`},
	{`try {} catch (e) { var e } finally {}`, `Try(Block() e Block([VarDecl([Binding(e)])]) Block())`},
	{`if (a) function f() {} else ; l: function g() {}`, `If(a Block([FunctionDecl(AlsoVar Function(f))]) Block()) FunctionDecl(Function(g))`},
}

func TestTrees(t *testing.T) {
	for _, test := range trees {
		if got := dump(mustParseBody(t, test[0]).Body); got != "["+test[1]+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", test[0], got, test[1])
		}
	}
}

func TestResultRule(t *testing.T) {
	const main = `FunctionDecl(Function(main))`
	for _, test := range [][2]string{
		{``, ``},
		{`a; b;;`, `a Return(b)`},
		{`"text"`, `Return("text")`},
		{`if (a) return; b`, `If(a Return()) b`},
		{`() => { return }`, `Return(Function(Kind=1 [Return()]))`},
		{`a; var b`, `a VarDecl([Binding(b)])`},
		{`f(); function f() {}`, `Return(Call(f)) FunctionDecl(Function(f))`},
		{`"use strict"; function f() {}`, `FunctionDecl(Function(Strict f))`},
		{`a; function main() {}`, `a ` + main + ` Return(Call(main [input]))`},
		{`function main() {} main(1)`, main + ` Return(Call(main [1]))`},
		{`function main() {} var a = main.call()`, main + ` VarDecl([Binding(a Call(Member(main "call")))])`},
		{`var main = () => main()`, `VarDecl([Binding(main Function(Kind=1 [Return(Call(main))]))]) Return(Call(main [input]))`},
		{`var main = a`, `VarDecl([Binding(main a)]) Return(Conditional(Binary(=== Unary(typeof main) "function") Call(main [input]) Undefined()))`},
	} {
		fn, err := ecmascript.Parse(test[0])
		if err != nil {
			t.Errorf("%s: %v", test[0], err)
		} else if got := dump(fn.Body); got != "["+test[1]+"]" {
			t.Errorf("%s\n got %s\nwant [%s]", test[0], got, test[1])
		}
	}
}

func TestAwaits(t *testing.T) {
	for source, want := range map[string]bool{
		`a`: false, `async () => await a`: false, `async function f() { for await (a of b); }`: false,
		`if (a) await b`: true, `for await (async of b);`: true, `class A { [await a]() {} }`: true,
	} {
		if fn, err := ecmascript.Parse(source); err != nil || fn.Awaits != want || !fn.Async {
			t.Errorf("%s: got %+v, %v; want Awaits %v", source, fn, err, want)
		}
	}
}

func TestBlockFunctionsThatAreAlsoVars(t *testing.T) {
	for source, want := range map[string][]bool{
		`{ function f() {} function f() {} }`:        {true, true},
		`{ function f() {} } { let f }`:              {true},
		`try {} catch (f) { { function f() {} } }`:   {true},
		`let f; { function f() {} }`:                 {false},
		`{ function f() {} } let f`:                  {false},
		`for (let f;;) { function f() {} }`:          {false},
		`{ function f() {} { function f() {} } }`:    {true, false},
		`{ { function f() {} } function f() {} }`:    {false, true},
		`function g(f) { { function f() {} } }`:      {false, false},
		`"use strict"; { function f() {} }`:          {false},
		`{ function* f() {} async function g() {} }`: {false, false},
	} {
		var got []bool
		for _, decl := range nodesOf[*tree.FunctionDecl](mustParseBody(t, source)) {
			got = append(got, decl.AlsoVar)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", source, got, want)
		}
	}
}

func TestSourceText(t *testing.T) {
	want := []string{`async function* f( ) { }`, `async (a) => (a)`, `b => {}`, `get [c]() {}`, `async m() {}`}
	source := fmt.Sprintf("/**/ %s ; (%s ), %s , { %s }, class { static %s }", want[0], want[1], want[2], want[3], want[4])
	var got []string
	for _, fn := range nodesOf[*tree.Function](mustParseBody(t, source)) {
		got = append(got, source[fn.Source.Start:fn.Source.End])
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPositions(t *testing.T) {
	for _, marked := range []string{
		`a.b.§c`, `a.b§[c]`, `a.§b(c)`, `§f(a)`, `a[b]§(c)`, `§new A(b)`, `a §+ b`, `a.b §= c`, "f§`a`", `for (a of §b);`, `§throw a`,
	} {
		var node tree.Node = mustParseBody(t, strings.Replace(marked, "§", "", 1)).Body[0]
		if stmt, ok := node.(*tree.ExprStmt); ok {
			node = stmt.Value
		}
		if int(node.Position()) != strings.Index(marked, "§") {
			t.Errorf("%s: got offset %d", marked, node.Position())
		}
	}
}

// Each source has a § at the place of its error.
var faults = [][2]string{
	{`const §input = 1`, "Identifier 'input' has already been declared"},
	{`let a; { var §a }`, "'a' has already been declared"},
	{`{ { var a } let §a }`, "'a' has already been declared"},
	{`function f() {} class §f {}`, "'f' has already been declared"},
	{`"use strict"; { function f() {} function §f() {} }`, "'f' has already been declared"},
	{`try {} catch (e) { let §e }`, "'e' has already been declared"},
	{`try {} catch ([e]) { var §e }`, "'e' has already been declared"},
	{`for (let a of b) { var §a }`, "'a' has already been declared"},
	{`let §let`, "let is disallowed"},
	{`const §a`, "Missing initializer in const"},
	{`var §[a]`, "Missing initializer in destructuring"},
	{`if (a) §const b = 1`, "single-statement context"},
	{`while (a) l: §function f() {}`, "Functions can only be declared"},
	{`§function () {}`, "require a function name"},

	{`§break`, "Illegal break"},
	{`for (;;) () => { §continue }`, "Illegal continue"},
	{`a: { continue §a }`, "does not denote an iteration"},
	{`a: () => { break §a }`, "Undefined label 'a'"},
	{`a: { §a: ; }`, "Label 'a' has already"},
	{`switch (a) { default: §default: }`, "More than one default"},
	{`for (§let a = 1 of b);`, "may not have an initializer"},
	{`for (§let a, b in c);`, "single binding"},
	{`for (§a + b of c);`, "Invalid left-hand side in for-loop"},
	{`try {} §a`, "Missing catch or finally"},
	{"§throw\na", "Illegal newline"},

	{`§a + b = c`, "Invalid left-hand side in assignment"},
	{`§a?.b = c`, "Invalid left-hand side in assignment"},
	{`§({a}) = b`, "Invalid left-hand side in assignment"},
	{`"use strict"; §f()++`, "postfix operation"},
	{`§f() &&= 1`, "Invalid left-hand side in assignment"},
	{`[f() §= 1] = []`, "Invalid destructuring assignment target"},
	{`[(§[a])] = b`, "Invalid destructuring"},
	{`[§...a,] = b`, "Rest element must be last"},
	{`f({a §= 1})`, "Invalid shorthand"},
	{`[{a §= 1}.b] = c`, "Invalid shorthand"},
	{`x = {__proto__: a, §"__proto__": b}`, "Duplicate __proto__"},
	{`(a.§b) => c`, "Illegal property"},
	{`((§a)) => b`, "Malformed arrow"},
	{`a + (b) §=> c`, "Malformed arrow"},
	{`(a, §a) => b`, "Duplicate parameter"},
	{`(a,§)`, "Unexpected token ')'"},
	{`a ?? b §|| c`, "needs parentheses"},
	{`a && b §?? c`, "needs parentheses"},
	{`§-a ** b`, "Unary operator"},
	{"a?.b§`c`", "tagged template on optional chain"},

	{`function f() { §await g() }`, "await is only valid in async"},
	{`a.map(b => f(§await b))`, "await is only valid in async"},
	{`() => { for §await (a of b); }`, "await is only valid in async"},
	{`(a = §await b) => c`, "not allowed in formal parameters"},
	{`function* f(a = §yield) {}`, "not allowed in formal parameters"},
	{`() => async (a = §await) => b`, "not a valid identifier name"},
	{`var §await`, "reserved word"},
	{`function f(a, §a) { "use strict" }`, "Duplicate parameter"},
	{`function §eval() { "use strict" }`, "eval or arguments"},
	{`function f(a = 1) { §"use strict" }`, "non-simple parameter list"},
	{`§"\1"; "use strict"`, "Octal escape sequences"},
	{`"use strict"; §010`, "Octal literals"},
	{`"use strict"; delete (§a)`, "unqualified identifier"},
	{`"use strict"; §package`, "strict mode reserved word 'package'"},

	{`§super.a`, "'super' keyword"},
	{`class A { constructor() { §super() } }`, "'super' keyword"},
	{`class A { constructor() {} §constructor() {} }`, "one constructor"},
	{`class A { a = () => §arguments }`, "'arguments' is not allowed"},
	{`class A { static { §return } }`, "Illegal return"},
	{`class A { get #a() {} static set §#a(b) {} }`, "'#a' has already been declared"},
	{`class A extends a.§#b { #b }`, "Private field '#b' must be declared"},
	{`class A { #a; m() { delete this?.§#a } }`, "can not be deleted"},
	{`x = { §set a() {} }`, "exactly one formal parameter"},

	{`§with (a) {}`, "not supported"},
	{`§import a from "a"`, "not supported"},
	{`await §import("a")`, "not supported"},
	{`§export default 1`, "not supported"},
	{`const a§: number = 1`, "TypeScript"},
	{`(a§: string) => a`, "TypeScript"},

	{`f(a §b)`, "missing ) after argument list"},
	{`a §b`, "Unexpected identifier 'b'"},
	{`{ a§`, "Unexpected end of input"},
	{"a = §'b\n'", "unterminated string"},
	{"a = §`b${c}", "Unterminated template"},
	{`a §/* b`, "Unterminated comment"},
	{`a = §/b`, "missing /"},
	{`a = §/(b/g`, "Invalid regular expression: /(b/g: Unterminated group"},
	{`a = §/b/gg`, "Invalid regular expression flags"},
	{`a = §“b”`, "U+201C"},
	{`a = §1b`, "a number runs into"},
	{`a = 1§__0`, "Numeric separators"},
	{`"§\u{110000}"`, "Invalid Unicode escape"},
	{"`§\\1`", "not allowed in template"},
	{`§v\u0061r a`, "escaped characters"},
	{"'é§\xE9'", "not valid UTF-8"},
}

func TestErrors(t *testing.T) {
	for _, test := range faults {
		_, err := ecmascript.Parse(strings.Replace(test[0], "§", "", 1))
		fault, ok := errors.AsType[*tree.Error](err)
		if !ok || !strings.Contains(fault.Message, test[1]) || int(fault.Pos) != strings.Index(test[0], "§") {
			t.Errorf("%s: got %#v, want %q", test[0], err, test[1])
		}
	}
}

func FuzzJavaScriptParse(f *testing.F) {
	for _, test := range slices.Concat(trees, faults) {
		f.Add(strings.Replace(test[0], "§", "", 1))
	}
	f.Fuzz(func(t *testing.T, source string) {
		fuzzing.Watch(t, fuzzing.Linear(len(source)))
		inSource := func(pos tree.Pos) {
			if pos < 0 || int(pos) > len(source) {
				t.Errorf("offset %d is outside the source", pos)
			}
		}
		fn, err := ecmascript.Parse(source)
		if fault, ok := errors.AsType[*tree.Error](err); ok {
			inSource(fault.Pos)
			return
		}
		walk(reflect.ValueOf(fn), func(node tree.Node) { inSource(node.Position()) })
	})
}

func BenchmarkParse(b *testing.B) {
	const report = `{
  const totals = new Map();
  for (const { customer, lines = [] } of input.orders) {
    const sum = lines.reduce((sum, line) => sum + line.qty * line.price, 0);
    if (sum > 0 && customer?.name) totals.set(customer.name, (totals.get(customer.name) ?? 0) + sum);
  }
  emit([...totals].map(([name, total]) => ({ name, total: total.toFixed(2), kind: 'customer' })));
}`
	for _, test := range [][2]string{
		{"add", `return { sum: input.a + input.b }`}, {"report", report}, {"large", strings.Repeat(report, 1000)},
	} {
		b.Run(test[0], func(b *testing.B) {
			b.ReportAllocs()
			b.SetBytes(int64(len(test[1])))
			for b.Loop() {
				if _, err := ecmascript.Parse(test[1]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
