package javascript

import (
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

func TestVariations(t *testing.T) { builds().TestVariations(t, seeds(t), oddValues) }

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
