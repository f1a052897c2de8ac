package limits

import (
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/spec"
)

func js(format string) func(*testing.T, int) error { return running(spec.JavaScript, format) }

func jsSource(source func(n int) string) func(*testing.T, int) error {
	return loading(spec.JavaScript, source)
}

const outOfMemory = "memory limit of 16 MiB"

// keeping tries a script that holds n KiB while it makes garbage. Half of its limit must fit, and the whole cannot.
func keeping(format string) func(*testing.T, int) error {
	return func(t *testing.T, n int) error {
		tool := script(spec.JavaScript, "let keep = "+fmt.Sprintf(format, n)+"; for (let i = 0; i < 3000; i++) new Array(1000).fill(i); return !!keep")
		tool.Script.MemoryLimitMB = 16
		return run(t, tool, "{}")
	}
}

var javaScriptLimits = []limit{
	{says: "for up to 100 of them", most: 100, refusal: lost, try: func(t *testing.T, n int) error {
		result, err := call(t, script(spec.JavaScript, "for (let i = 0; i < input; i++) Promise.reject('stray'); return 1"), fmt.Sprint(n))
		must(t, err)
		return whole(strings.Count(fmt.Sprint(result.Logs), "stray") == n)
	}},
	{says: "can be live data", of: "live rows", most: 16 * kib, spelt: "live data", slack: 8 * kib, refusal: outOfMemory, try: keeping("[]; for (let i = 0; i < %d; i++) keep.push('x'.repeat(1000) + i)")},
	{says: "can be live data", of: "a live array", most: 16 * kib, spelt: "live data", slack: 8 * kib, refusal: outOfMemory, try: keeping("new Array(%d * 1024 / 8).fill(0.5)")},
	{says: "can be live data", of: "a live list", most: 16 * kib, spelt: "live data", slack: 8 * kib, refusal: outOfMemory, try: keeping("null; for (let i = 0; i < %d * 1024 / 40; i++) keep = { next: keep, i }")},
	{says: "can be live data", of: "a live string", most: 16 * kib, spelt: "live data", slack: 8 * kib, refusal: outOfMemory, try: keeping("'x'.repeat(%d * 1024)")},
	{says: "Nesting; links in a chain", of: "nesting", most: 1000, refusal: "limit is 1000 levels", try: jsSource(func(n int) string { return nest("[", "", "]", n) })},
	{says: "Nesting; links in a chain", of: "links", most: 20_000, slack: 8, refusal: "limit is 20000 links", try: jsSource(func(n int) string { return "a" + repeat("+a", n) })},
	{says: "A script's functions; its instructions", of: "functions", most: 65_536, slack: 1, refusal: "65536 functions", capMiB: 256, try: jsSource(func(n int) string { return repeat("f(a=>a);", n) })},
	{says: "A script's functions; its instructions", of: "instructions", most: 1_048_576, slack: 16, refusal: "1048576 instructions", capMiB: 300, try: jsSource(func(n int) string {
		return repeat("-a;", (n+1)/2) // two each
	})},
	{says: "A function's variables and intermediate values", of: "variables", most: 8000, slack: 16, refusal: "8000 variables", try: jsSource(func(n int) string { return numbered("let v%d = f();", n) })},
	{says: "A function's variables and intermediate values", of: "outer variables", most: 8000, refusal: "8000", try: jsSource(func(n int) string {
		return numbered("let a%d = f();", 4000) + "() => {" + numbered("let b%d = f();", n-4000) + "return () => [" + numbered("a%d,", 4000) + numbered("b%d,", n-4000) + "] }"
	})},
	{says: "The property names and globals", most: 65_536, refusal: "65536 different names", capMiB: 64, try: jsSource(func(n int) string { return numbered("input.k%d;", n) })},
	{says: "The outer variables that all functions use", most: 1_048_576, refusal: "1048576 variables in all", capMiB: 200, try: jsSource(func(n int) string {
		return numbered("let v%d = f();", 4096) + repeat("() =>", (n+4095)/4096) + "[" + numbered("v%d,", 4096) + "]"
	})},

	{says: "| A BigInt |", most: 1_048_576, refusal: "limit is 1048576 bits", try: js("(1n << BigInt(%d - 1)) > 0")},
	{says: "A call's arguments", most: 131_072, refusal: "131072", try: js("((...all) => all.length)(...Array(%d).fill(0))")},
	{says: "Nesting in JSON", most: 1000, refusal: "1000", try: js("JSON.parse('['.repeat(%d) + ']'.repeat(%[1]d)).length")},
	{says: "A regular expression's source; its nesting", of: "a regular expression", most: 256 * kib, refusal: "256 KiB", try: js("new RegExp(`(?<${'字'.repeat(87_000)}${'a'.repeat(%d - 3 * 87_000 - 6)}>a)`).test('a')")},
	{says: "A regular expression's source; its nesting", of: "its nesting", most: 1000, refusal: "1000", try: js("new RegExp('(?:'.repeat(%d) + ')'.repeat(%[1]d)).test('a')")},
	{says: "A regular expression's source; its nesting", of: "its cost", most: 195, spelt: "a few milliseconds", slack: 10, excess: 10, refusal: "too large", try: js(`new RegExp('[\\p{L}]'.repeat(%d), 'u').test('a')`)},
	{says: "Text that is read as a number", of: "a number", most: 2 * mib, slack: 256, refusal: "2 MiB", try: js("Number('0.'.padEnd(%d, '1'))")},
	{says: "Text that is read as a number", of: "a BigInt's text", most: 2 * mib, slack: 256, refusal: "2 MiB", try: js("BigInt('1'.padStart(%d))")},
	{says: "Text that is read as a number", of: "a date", most: 2 * mib, slack: 256, refusal: "2 MiB", try: js("Date.parse('1 May 2020'.padStart(%d))")},
	{says: "Text that is read as a number", of: "a query", most: 2 * mib, slack: 256, refusal: "2 MiB", try: js("new URLSearchParams('a'.repeat(%d)).size")},
	{says: "A URL; its part before the query", of: "a URL", most: 128 * kib, refusal: "131072 bytes", try: js("new URL('http://a.example/?'.padEnd(%d, 'a')).host")},
	{says: "A URL; its part before the query", of: "before its query", most: 4 * kib, refusal: "4096 before its query", try: js("new URL('http://a.example/'.padEnd(%d, 'a')).host")},
	{says: "A URL; its part before the query", of: "a data URL", most: 128 * kib, refusal: "131072 bytes", try: js("new URL('data:,'.padEnd(%d, 'a')).protocol")},
	{says: "A query's parameters", most: 16_384, refusal: "16384 parameters", try: js("new URLSearchParams('a=1&'.repeat(%d)).size")},
	{says: "Combining marks in a row", most: 30, refusal: "limit is 30", try: js(`('x' + '\u0301'.repeat(%d)).normalize().length`)},
	{says: "One call of `getRandomValues`", most: 65_536, refusal: "65,536", try: js("crypto.getRandomValues(new Uint8Array(%d)).length")},
}

var intlLimits = []limit{
	{says: "Numbers of over", most: 20_000, refusal: "20000 digits", try: js("(10n ** BigInt(%d - 1)).toLocaleString().length")},
	{says: "Texts over", most: 16 * kib, refusal: "16 KiB", try: js("'ж'.padEnd(%d - 1, 'a').localeCompare('я')")},
}
