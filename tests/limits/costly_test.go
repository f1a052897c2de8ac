package limits

import (
	"fmt"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
	"github.com/toolcrib/toolcrib/spec"
)

// These are the dearest refusals known, each within the limit on its size.
func TestCostlyRefusalsAreCheap(t *testing.T) {
	shared()
	filled := func(unit string) func(int) string {
		return func(size int) string { return repeat(unit, size/len(unit)) }
	}
	numbers := func(size int) string { return "[" + filled("12345,")(size) + "1]" }
	const branches = `{"type":"string"},{"type":"boolean"},{"type":"null"},{"type":"array"},{"type":"object"}`
	for name, c := range map[string]struct {
		try     func(*testing.T, int) error
		refusal string
		capMiB  int
	}{
		"dense JavaScript": {loading(spec.JavaScript, filled("[a]=b;")), "instructions", 280},
		"dense Groovy":     {loading(spec.Groovy, filled("a;")), "tokens", 0},
		"dense JSON":       {parsing(func(size int) string { return jsonHead + "[" + filled("0,")(2*size-kib) + "0]}" }), "values", 112},
		"dense YAML":       {parsing(func(int) string { return "specification: a\nx-a:\n" + repeat(" - ["+repeat("a: ,", 20_000)+"]\n", 12) }), "is required", 400},
		"items that fit no branch": {checking(`{"properties":{"a":{"items":{"anyOf":[`+branches+`]}}}}`, func(size int) string {
			return `{"a":` + numbers(size) + "}"
		}), "a[0] must be a string, a boolean", 0},
		"a list that fits no branch": {checking(`{"anyOf":[`+repeat(`{"items":{"type":"string"}},`, 4)+`{"items":{"type":"null"}}]}`, numbers), "fits none of its forms", 0},
		"members that fit no branch": {checking(`{"additionalProperties":{"anyOf":[`+branches+`]}}`, func(size int) string {
			return "{" + numbered(`"%d":1,`, size/11) + `"a":1}`
		}), "must be a string, a boolean", 180},
		"items under several schemas": {checking(`{"maxItems":1000000,"allOf":[{"uniqueItems":true,"items":{"anyOf":[`+branches+`]}}]}`, numbers), "[0] must be a string", 0},
		"patterns of large classes": {compiling(func(int) string {
			return `{"anyOf":[` + repeat(`{"pattern":"`+repeat(`\\p{L}`, 3000)+`"},`, 100) + "{}]}"
		}), "added together", 320},
		"patterns that fold wide ranges": {compiling(func(int) string { return `{"pattern":"(?i)` + repeat(`[B-😀]`, 2000) + `"}` }), "added together", 0},
		"such patterns as input": {checking(`{"$schema":"http://json-schema.org/draft-07/schema#","items":{"format":"regex"}}`, func(int) string {
			return "[" + repeat(`"(?i)`+repeat(`[B-😀]`, 2000)+`",`, 100) + `""]`
		}), "too much work", 0},
		"long paths to many branches": {compiling(func(int) string {
			return nest(`{"properties":{"`+repeat("x", 200)+`":`, `{"anyOf":[`+repeat("{},", 9000)+"{}]}", "}}", 55)
		}), "limit of 2 MiB", 0},
		"many defaults that are slow to check": {func(t *testing.T, _ int) error {
			return addMany(t, 1000, fmt.Sprintf(`{"properties":{"a":{"not":{"pattern":"^(?=a)(a+)+$"},"default":"%sb"}}}`, repeat("a", 20)))
		}, "added together", 0},
	} {
		t.Run(name, func(t *testing.T) {
			fuzzing.Refused(t, c.capMiB, func() error { return c.try(t, 2*mib) }, c.refusal)
		})
	}
}
