package limits

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

const (
	yamlHead = `specification: anguscopilot-tool/1.0.0
info:
  name: t
spec:
  implementation: script
  input: {}
  output: {}
  script:
    language: javascript
    source: input
x-a:
`
	headMarks = 15
	jsonHead  = `{"specification":"anguscopilot-tool/1.0.0","info":{"name":"t"},"spec":{"implementation":"script",
		"input":{},"output":{},"script":{"language":"javascript","source":"input"}},"x-a":`
	headValues = 11
)

var manifestLimits = []limit{
	{says: "Every mistake, up to", of: "mistakes in a file", most: 200, refusal: lost, try: func(t *testing.T, n int) error {
		err := parsing(func(n int) string { return yamlHead + numbered("wrong%d: 1\n", n) })(t, n)
		return whole(strings.Count(fmt.Sprint(err), "unknown field") == n)
	}},
	{says: "Every mistake, up to", of: "mistakes in an Add", most: 200, refusal: lost, try: func(t *testing.T, n int) error {
		problems, _ := errors.AsType[*spec.Error](addMany(t, n, `{"type":7}`))
		return whole(strings.Count(problems.Error(), "spec.input") == n)
	}},
	{says: "`qps` and `concurrency`", most: 7, spelt: "concurrency", refusal: lost, try: startingTogether(spec.RateLimit{Concurrency: 7})},
	{says: "`qps` and `concurrency`", of: "qps", most: 10, spelt: "qps", refusal: lost, try: onFakeTime(func(t *testing.T, n int) error {
		h, started := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t", RateLimit: spec.RateLimit{QPS: 10}}, echo), time.Now()
		_, err := crowd(t, h, slices.Repeat([]string{"t"}, n))
		must(t, err)
		return whole(time.Since(started) < milliseconds(second-1))
	})},
	{says: "`ttl` (", most: 5 * minute, spelt: "5m", slack: 1, refusal: lost, try: onFakeTime(func(t *testing.T, n int) error {
		h := addFunc(t, newHost(t, host.Options{}), spec.Tool{Name: "t", Cache: spec.Cache{Enabled: true}}, echo)
		_, err := h.Call(t.Context(), host.Request{Tool: "t"})
		must(t, err)
		time.Sleep(milliseconds(n))
		again, _ := h.Call(t.Context(), host.Request{Tool: "t"})
		return whole(again.Cached)
	})},
	{says: "for a count, past", most: math.MaxInt32, refusal: "at most 2147483647", try: parsing(func(n int) string {
		return strings.Replace(yamlHead, "x-a:", fmt.Sprintf("  rateLimit: {concurrency: %d}", n), 1)
	})},
	{says: "`memoryLimitMb` from 16 to 1024", of: "the most memory", most: 1024, refusal: "from 16 to 1024", try: askingForMemory},
	{says: "`memoryLimitMb` from 16 to 1024", of: "the least memory", most: 16, isLeast: true, refusal: "from 16 to 1024", try: askingForMemory},
	{says: "A manifest or schema file; a script", of: "a script", most: 2 * mib, refusal: "2 MiB", try: parsing(func(n int) string {
		return strings.Replace(jsonHead, `"source":"input"`, `"source":"`+repeat("x", n)+`"`, 1) + "0}"
	})},
	{says: "A manifest or schema file; a script", of: "a manifest", most: 4 * mib, refusal: "limit of 4 MiB", capMiB: 96, try: parsing(func(n int) string { return padded(yamlHead+" _", n) })},
	{says: "A manifest or schema file; a script", of: "a schema file", most: 4 * mib, refusal: "limit of 4 MiB", capMiB: 96, try: func(_ *testing.T, n int) error { return loadCopies(1, n) }},
	{says: "Nesting in a file or a value; in a schema", of: "nesting in YAML", most: 1000, refusal: "limit of 1000", try: parsing(func(n int) string { return yamlHead + " " + nest("[", "", "]", n-1) })},
	{says: "Nesting in a file or a value; in a schema", of: "nesting in JSON", most: 1000, refusal: "limit of 1000", try: parsing(func(n int) string { return jsonHead + nest("[", "", "]", n-1) + "}" })},
	{says: "Nesting in a file or a value; in a schema", of: "nesting in a schema", most: 256, refusal: "limit of 256", try: compiling(func(n int) string { return nest(`{"items":`, "{}", "}", n-1) })},
	{says: "A YAML file with its aliases expanded", most: 8, refusal: "aliases expand the file past the limit", capMiB: 96, try: parsing(func(n int) string {
		return yamlHead + " - &a " + repeat("x", mib) + repeat("\n - *a", n) // with the first, n times its size and 1 MiB
	})},
	{says: "Marks of punctuation in a YAML file", of: "marks", most: 500_000, refusal: "limit of 500000 marks", capMiB: 256, try: parsing(func(n int) string {
		return yamlHead + repeat(" - a\n", n-headMarks)
	})},
	{says: "Marks of punctuation in a YAML file", of: "marks in brackets", most: 100_000, slack: 1, refusal: "limit of 100000 marks", capMiB: 240, try: parsing(func(n int) string {
		return yamlHead + " [" + repeat(" ", 64*kib) + repeat("a,", n-1) + "]" // the count starts with the next piece that is read
	})},
	{says: "Those marks times the file's nesting", most: 20_000_000, slack: 1000, refusal: "for a YAML file with so much punctuation", try: parsing(func(n int) string {
		return yamlHead + repeat(" -", 499) + " a" + repeat("!", (n+499)/500-499-headMarks) // 500 levels
	})},
	{says: "Values in a JSON file", most: 500_000, refusal: "limit of 500000 values", capMiB: 112, try: parsing(func(n int) string {
		return jsonHead + "[" + repeat("0,", n-headValues-2) + "0]}"
	})},
	{says: "All the copies that `$ref`s to files make", most: 32, slack: 1, refusal: "32 times", capMiB: 256, try: func(_ *testing.T, n int) error { return loadCopies(n, mib+16*kib) }},
	{says: "Objects and booleans in a schema; a pattern", of: "parts of a schema", most: 10_000, refusal: "limit of 10000", try: compiling(func(n int) string {
		return `{"examples":[` + repeat("{},", n-2) + "true]}"
	})},
	{says: "Objects and booleans in a schema; a pattern", of: "a pattern", most: 16 * kib, refusal: "limit of 16384 bytes", try: compiling(func(n int) string {
		return `{"pattern":"` + repeat("a", n) + `"}`
	})},
	{says: "The paths to those objects and booleans", most: 2 * mib, refusal: "limit of 2 MiB", try: compiling(func(n int) string {
		return `{"$defs":{"` + repeat("a", n-len("/$defs"+"/$defs/")) + `":{}}}`
	})},
	{says: "Work to compile the schemas of one `Add`", most: 6, refusal: "added together", try: func(t *testing.T, n int) error {
		return addMany(t, n, `{"examples":[`+repeat("{},", 7998)+"{}]}")
	}},
	{says: "Work to compile the schemas of one `Add`", of: "the largest schemas of one Add", most: 1, spelt: "one at the two limits", refusal: "added together", try: func(t *testing.T, n int) error {
		return addMany(t, n, `{"$defs":{"`+repeat("x", 188)+`":{"examples":[`+repeat("{},", 9996)+"{}]}}}")
	}},
	{says: "Schemas that apply to one value", of: "schemas for a value", most: 10_000, refusal: "limit of 10000 schemas", try: compiling(func(n int) string {
		return `{"$defs":{"a":{"allOf":[` + repeat("{},", 97) + `{}]}},"allOf":[` + repeat(`{"$ref":"#/$defs/a"},`, 99) + repeat("{},", n-9902) + "{}]}"
	})},
	{says: "Schemas that apply to one value", of: "schemas inside one another", most: 32, refusal: "32 inside one another", try: compiling(func(n int) string {
		return nest(`{"allOf":[`, "{}", "]}", n-1)
	})},
	{says: "A number; its exponent", of: "digits", most: 315_653, refusal: "limit of 315653 digits", try: checking("{}", func(n int) string { return repeat("1", n) })},
	{says: "A number; its exponent", of: "an exponent", most: 9999, refusal: "limit of 9999", try: checking("{}", func(n int) string { return fmt.Sprint("1e-", n) })},
	{says: "A number; its exponent", of: "a positive exponent", most: 9999, refusal: "limit of 9999", try: checking("{}", func(n int) string { return fmt.Sprint("1e", n) })},
	{says: "A number that must be compared exactly", most: 1000, refusal: "limit of 1000 digits", try: checking(`{"multipleOf":3}`, func(n int) string { return repeat("9", n) })},
	{says: "Work to check one value", of: "applications", most: 400_000, slack: 8000, excess: 8000, capMiB: 128, refusal: "too much work", try: applying(0, 0)},
	{says: "Work to check one value", of: "applications for bytes", most: 400_000 + 200_000, spelt: "one for every 4 bytes", slack: 12_000, excess: 12_000, capMiB: 180, refusal: "too much work", try: applying(800_000, 0)},
	{says: "Work to check one value", of: "applications for values", most: 400_000 + 200_000, spelt: "five for each value", slack: 12_000, excess: 12_000, capMiB: 180, refusal: "too much work", try: applying(0, 36_300)},
	{says: "Work to check one value", of: "applications in all", most: 3_000_000, slack: 60_000, excess: 60_000, capMiB: 900, refusal: "too much work", try: applying(0, 600_000)},
	{says: "Work to check one value", of: "values", most: 1_000_000, spelt: "a million", refusal: "too much work", capMiB: 480, try: checking(`{"unevaluatedItems":true}`, func(n int) string {
		return "[" + repeat("true,", n-2) + "true]"
	})},
	{says: "A long list is read only until", most: 1000, refusal: lost, try: func(t *testing.T, n int) error {
		err := run(t, withInput(`{"items":{"type":"string"}}`), "["+repeat("1,", n-1)+repeat(" ", 64*kib)+"1]")
		return whole(strings.HasSuffix(fmt.Sprint(err), fmt.Sprintf("and %d more", n-20)))
	}},
	{says: "and so is an object", most: 1000, refusal: lost, try: func(t *testing.T, n int) error {
		err := run(t, withInput(`{"additionalProperties":{"type":"string"}}`), "{"+numbered(`"%d":1,`, n-1)+repeat(" ", 64*kib)+`"a":1}`)
		return whole(strings.HasSuffix(fmt.Sprint(err), fmt.Sprintf("and %d more", n-20)))
	}},
}

func askingForMemory(t *testing.T, n int) error {
	tool := script(spec.JavaScript, "1")
	tool.Script.MemoryLimitMB = n
	return run(t, tool, "{}")
}

// applying tries a value that takes n applications of a schema, beside bytes and values that take none.
func applying(bytes, values int) func(*testing.T, int) error {
	const each = 1000
	schema := `{"properties":{"checked":{"unevaluatedItems":{"allOf":[` + repeat(`{"type":"null"},`, each-2) + `{"type":"null"}]}}}}`
	return checking(schema, func(n int) string {
		return `{"checked":[` + repeat("null,", (n-1)/each) + `null],"text":"` + repeat("x", bytes) + `","list":[` + repeat("0,", values) + "0]}"
	})
}

// loadCopies loads tools that each refer to one schema file.
func loadCopies(tools, size int) error {
	manifest := strings.NewReplacer("name: t", "name: t%d", "input: {}", "input: schema", "x-a:", "---").Replace(yamlHead)
	_, err := spec.Load(tree("t.yaml", numbered(manifest, tools), "schema", padded(`{"title":"_"}`, size)))
	return err
}

func addMany(t *testing.T, n int, schema string) error {
	tools := make([]spec.Tool, n)
	for i := range tools {
		tools[i] = withInput(schema)
		tools[i].Name = fmt.Sprint("t", i)
	}
	return shared().Add(t.Context(), tools...)
}
