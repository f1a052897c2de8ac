package groovy

import (
	"path/filepath"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

func seeds(t testing.TB) (cases []languagetest.Case) {
	paths, _ := filepath.Glob("testdata/cases/*.jsonl") // the pattern is well formed
	for _, path := range append(paths, corpusPath) {
		cases = append(cases, languagetest.ReadCases(t, path)...)
	}
	return cases
}

func FuzzGroovyCompile(f *testing.F) { builds().FuzzCompile(f, seeds(f)) }

func FuzzGroovyRun(f *testing.F) { builds().FuzzRun(f, seeds(f), oddValues) }

func TestVariations(t *testing.T) { builds().TestVariations(t, seeds(t), oddValues) }

var oddValues = []string{
	"null", "true", "0", "(-1)", "65536", "Integer.MAX_VALUE", "Integer.MIN_VALUE", "Long.MAX_VALUE", "Long.MIN_VALUE", "1L", "(2G ** 64)",
	"0.00", "1e-30", "1e400", "1e999999999", "123456789012345678901234.5", "0.5f", "(-0d)", "Double.NaN", "(1d / 0)", "(1 as byte)", "('a' as char)",
	"''", `'\ud83d'`, "'é😀'", "'%s'", `"${1}"`, `"${-> 1}"`, "('ab' * 300)", "(~/(a)|/)", "('aa' =~ /a/)", "new StringBuilder('s')",
	"[]", "[null]", "[[1.5], 'a']", "[:]", "[a: [:]]", "([1] as Set)", "([1, 2] as int[])", "'ab'.bytes", "(3..1)", "(0..<0)", "(0..Integer.MAX_VALUE)", "('a'..'c')",
	"[1].iterator()", "[1].asImmutable()", "[].tap { it << it }", "({ it })", "({ a, b -> a })", "String", "new Object()", "new Exception('e')", "new Date(0)", "input",
}

func FuzzGroovyJSON(f *testing.F) {
	builds().FuzzJSON(f, languagetest.ReadCases(f, corpusPath), "input", "")
}
