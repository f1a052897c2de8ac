package javascript

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

// seeds are the corpus, and each paragraph of the test scripts with assertions that never fail.
func seeds(t testing.TB) []languagetest.Case {
	cases := slices.Concat(readCorpus(t, "javascript.jsonl"), readCorpus(t, "javascript-idioms.jsonl"))
	paths, _ := filepath.Glob("testdata/*/*.js") // the pattern is well formed
	for _, path := range paths {
		for paragraph := range strings.SplitSeq(readFile(t, path), "\n\n") {
			cases = append(cases, languagetest.Case{Source: paragraph + lenientAssertions})
		}
	}
	return cases
}

const lenientAssertions = `
;var seen; return seen;
function equal(value) { (seen ??= []).push(typeof value == 'bigint' ? String(value) : value) }
function throws(_, action) { try { equal(action()) } catch (e) { equal(String(e)) } }`

func FuzzJavaScriptCompile(f *testing.F) { builds().FuzzCompile(f, seeds(f)) }

func FuzzJavaScriptRun(f *testing.F) { builds().FuzzRun(f, seeds(f), oddValues) }

func TestVariations(t *testing.T) {
	builds().TestVariations(t, append(seeds(t), builtInCalls(t)...), oddValues)
}

var oddValues = []string{
	"undefined", "null", "NaN", "(-0)", "(-1)", "0.5", "1e21", "5e-324", "Infinity", "(-Infinity)", "255", "65536",
	"2147483647", "2147483648", "(-2147483648)", "4294967295", "4294967296", "9007199254740991", "0n", "(-(2n ** 64n))",
	"''", `'\ud83d'`, "'é😀'", "'__proto__'", "'length'", "'ab'.repeat(300)", "Symbol()", "Symbol.iterator", "/(?<a>)|b/gy",
	"[]", "[, 1, ,]", "[[1.5], 'a']", "Array(70000)", "Object.freeze([1, 2])", "({})", "Object.create(null)", "({length: 2 ** 32})",
	"({valueOf() { throw 1 }})", "({get a() { delete this.a }})", "({then(f) { f(this.then = 1) }})", "new Proxy([1], {})", "new Proxy(class {}, {})",
	"new Map([[1, 2]])", "new Set('ab')", "new Uint8Array(9)", "new ArrayBuffer(8)", "new Error('e')", "new String('s')", "new Date(0)",
	"(x => x)", "(async () => {})", "(function* () { yield 1 })()", "(function () { return arguments })(1)", "Array.prototype", "Object.prototype", "globalThis", "input",
}

func FuzzJavaScriptJSON(f *testing.F) {
	builds().FuzzJSON(f, readCorpus(f, "javascript.jsonl"), "return input", "return JSON.parse(JSON.stringify(JSON.parse(input), null, input.length % 3))")
}

// builtInCalls has a script for each built-in function, which calls it on a value that it takes.
func builtInCalls(t testing.TB) (cases []languagetest.Case) {
	output, err := evaluate(t, builds().Shipped(), "list", `
const samples = {
  Array: '[3, 1, 2]', String: "'a,b'", Number: '1.5', BigInt: '7n', RegExp: '/(a)|b/g', Function: 'Math.max', Object: '({ a: 1 })', Map: 'new Map([[1, 2]])',
  Set: 'new Set([1, 2])', Uint8Array: 'new Uint8Array([1, 2])', Float64Array: 'new Float64Array(9)', ArrayBuffer: 'new ArrayBuffer(8)', Date: 'new Date(0)',
  DataView: 'new DataView(new ArrayBuffer(16))', Promise: 'Promise.resolve(1)', Iterator: '[1, 2].values()', URL: "new URL('http://a.test/')",
};
const methods = o => o && o !== Object.prototype && o !== Function.prototype
  ? [...Object.getOwnPropertyNames(o).filter(k => typeof Object.getOwnPropertyDescriptor(o, k).value == 'function'), ...methods(Object.getPrototypeOf(o))] : [];
return Object.getOwnPropertyNames(globalThis).filter(name => name != 'globalThis' && Object(globalThis[name]) === globalThis[name]).flatMap(name => [
  name, 'new ' + name,
  ...methods(globalThis[name]).map(m => name + '.' + m),
  ...methods(globalThis[name].prototype).map(m => '(' + (samples[name] ?? 'new ' + name + '()') + ').' + m),
]).flatMap(f => [f + '(1)', f + "('a', 1)", f + '([1], 0, 1)'])`, testCall(t, []byte("{}")))
	var calls []string
	if err != nil || json.Unmarshal(output, &calls) != nil {
		t.Fatal(err)
	}
	for _, call := range calls {
		cases = append(cases, languagetest.Case{Source: "return String(await " + call + ")"})
	}
	return cases
}
