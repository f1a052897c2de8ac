package tests

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// Each direction is checked by itself, since two faults could cancel out.
func TestTextCrossesUnharmed(t *testing.T) {
	const units = "[97,0,98,20320,55357,56832]"
	measure := add(t, "return Array.from({ length: input.length }, (_, i) => input.charCodeAt(i))")
	measure.gives(t, `"a\u0000b你😀"`, units)
	measure.gives(t, `"a\u0000b\u4f60\ud83d\ude00"`, units)
	add(t, "return String.fromCharCode(...input)").gives(t, units, `"a\u0000b你😀"`)
	add(t, "return ['😀'.slice(0, 1), '😀'.slice(1), 'é']").gives(t, "{}", `["\ud83d","\ude00","é"]`)
}

func TestLargeIntegersKeepTheirDigits(t *testing.T) {
	const ids = "[9007199254740991,9007199254740993,-1234567890123456789,25000000]"
	add(t, "return input").gives(t, ids, ids)
	add(t, "return input.map(n => typeof n)").gives(t, ids, `["number","bigint","bigint","number"]`)
}

func TestWhatAScriptGivesBack(t *testing.T) {
	for source, want := range map[string]string{
		"return { a: input.n }":                                    `{"a":2}`,
		"const n = input.n;\nn * 2":                                "4",
		"async function main(args) { return args.n }":              "2",
		"const n = 1":                                              "null",
		"return Promise.resolve(new Date(0))":                      `"1970-01-01T00:00:00.000Z"`,
		"return await new Promise(r => setTimeout(r, 1, 'woken'))": `"woken"`,
	} {
		add(t, source).gives(t, `{"n":2}`, want)
	}
}

func TestErrorsNameTheirPlace(t *testing.T) {
	for source, want := range map[string][]string{
		"function helper() {\n\n  throw new RangeError('too far')\n}\n[1].map(helper)":    {"RangeError: too far", ":3:9"},
		"const row = {};\nawait 0;\nreturn row.a.b":                                       {"TypeError", "reading 'b'", ":3:14"},
		"class Mine extends Error {\n  name = 'Mine'\n}\nthrow new Mine('own')":           {"Mine: own", ":4:7"},
		"let n = 0;\nthrow { message: 'odd', get name() { return n++ ? null : 'Once' } }": {"Once: odd", ":2:1"},
		"\nthrow 'just text'":     {"just text", ":2:1"},
		"\n\nJSON.parse('{oops')": {"SyntaxError", ":3:6"},
	} {
		message := add(t, source).fails(t, "{}", host.ExecutionFailed)
		for _, part := range want {
			if !strings.Contains(message, part) {
				t.Errorf("%q lacks %q", message, part)
			}
		}
		if strings.Contains(message, ".js") {
			t.Errorf("%q shows the library", message)
		}
	}
}

func TestBadScriptIsRefusedAtItsPlace(t *testing.T) {
	tools, err := spec.Parse("bad.yaml", []byte(manifest("javascript", "bad", "const a = 1;\nreturn a +* 2")))
	if err != nil {
		t.Fatal(err)
	}
	err = shared().Add(t.Context(), tools...)
	for _, part := range []string{"bad.yaml:11:17", "SyntaxError", "bad:2:11"} {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%v lacks %q", err, part)
		}
	}
}
