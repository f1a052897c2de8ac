package groovy

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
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

func TestVariations(t *testing.T) {
	builds().TestVariations(t, append(seeds(t), builtInCalls(t)...), oddValues)
}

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

// builtInCalls has scripts that call each method that the manual lists for the common classes.
func builtInCalls(t testing.TB) (cases []languagetest.Case) {
	const list, text, day = "[3, 1, 2]", "'a,b'", "java.time.LocalDate.ofEpochDay(1)"
	samples := map[string]string{
		"Object": text, "CharSequence": text, "String": text, "StringBuilder": "new StringBuilder('a')", "Matcher": "('a' =~ /(a)/).tap { find() }",
		"Iterable": list, "Collection": list, "List": list, "Iterator": list + ".iterator()", "Stream": list + ".stream()", "Set": "([1] as Set)", "Range": "(1..3)",
		"Map": "[a: 1]", "TreeMap": "new TreeMap(a: 1)", "Closure": "({ it })", "Number": "1.5d", "Integer": "(7)", "Long": "7L", "BigInteger": "7G", "BigDecimal": "(1.5)",
		"Date": "new Date(0)", "LocalDate": day, "ZonedDateTime": day + ".atStartOfDay(java.time.ZoneOffset.UTC)", "Duration": "java.time.Duration.ofDays(1)",
	}
	row := regexp.MustCompile("(?m)^\\| `([\\w.]+\\.(\\w+))` \\|.*\\| (.*) \\|")
	for _, class := range row.FindAllStringSubmatch(languagetest.ReadFile(t, manualPath), -1) {
		methods, statics, _ := strings.Cut(strings.ReplaceAll(class[3], "<br>", ""), "*Static:*")
		for receiver, names := range map[string]string{samples[class[2]]: methods, class[1]: statics} {
			for name := range strings.FieldsSeq(strings.ReplaceAll(names, ",", "")) {
				for _, args := range []string{"(1)", "('a', 1)", "(1, 2)", "([1]) { it }"} {
					if receiver != "" {
						cases = append(cases, languagetest.Case{Source: "String.valueOf(" + receiver + "." + name + args + ")"})
					}
				}
			}
		}
	}
	slices.SortFunc(cases, func(a, b languagetest.Case) int { return strings.Compare(a.Source, b.Source) })
	return cases
}
