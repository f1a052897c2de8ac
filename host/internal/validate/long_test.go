package validate

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
)

// Space makes a value long, and so has it taken apart, but does not change its meaning.
func TestLongValuesGetTheAnswersOfShortOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	var schema, value func(depth int) string
	schema = func(depth int) string {
		if depth == 0 {
			return pick(`true`, `false`, `{"type":"integer"}`, `{"type":"string"}`, `{"minimum":2}`, `{"const":1}`, `{"not":{"type":"null"}}`, `{"type":"array"}`)
		}
		return fmt.Sprintf(pick(`{"items":%[1]s}`, `{"type":"array","items":%[1]s,"minItems":2}`, `{"prefixItems":[%s],"items":%s,"maxItems":2}`,
			`{"uniqueItems":true,"items":%[1]s}`, `{"items":%s,"additionalProperties":%s,"anyOf":[%[2]s,{"minItems":3}]}`,
			`{"not":%[1]s}`, `{"if":%s,"then":%s}`, `{"if":%s,"else":%s}`, `{"contains":%[1]s}`, `{"contains":%[1]s,"minContains":0,"maxContains":1}`,
			`{"anyOf":[%s,%s]}`, `{"oneOf":[%s,%s]}`, `{"allOf":[%s,%s]}`, `{"properties":{"a":%s,"b":%s},"required":["a"]}`), schema(depth-1), schema(random.IntN(depth)))
	}
	value = func(depth int) string {
		if depth == 0 {
			return pick(`1`, `3`, `"3"`, `"x"`, `null`, `""`)
		}
		return fmt.Sprintf(pick(`[%[1]s_]`, `[%s,%s_]`, `[%s,%s,%[1]s_]`, `{"a":%s,"b":%s_}`), value(depth-1), value(random.IntN(depth)))
	}
	for range 600 {
		text, data := schema(1+random.IntN(3)), value(1+random.IntN(2))
		s := mustCompile(t, text, loose)
		answer := func(space string) string {
			result, err := s.Apply([]byte(strings.ReplaceAll(data, "_", space)))
			return fmt.Sprintf("%s %v", strings.Join(strings.Fields(string(result)), ""), err)
		}
		short, long := answer(""), answer(strings.Repeat(" ", longValue))
		if strings.Contains(text, "unique") && strings.HasPrefix(short, " ") { // a repeat is told only once the items are right
			short, long = short[:1], long[:1]
		}
		if short != long {
			t.Errorf("%s on %s\ngave %s\nwant %s", text, data, long, short)
		}
	}
}

func TestConditionsOnLongValuesAreCheap(t *testing.T) {
	numbers := "[" + strings.Repeat("12345,", 300_000) + "1]"
	rows := "[" + strings.Repeat(`{"kind":"a","n":1},`, 100_000) + `{"kind":"b"}]`
	for _, c := range []struct{ schema, data, refusal string }{
		{`{"not":{"items":{"anyOf":[{"type":"string"},{"type":"null"},{"maximum":0}]}}}`, numbers, ""},
		{`{"not":{"items":{"minimum":1}}}`, numbers, "rules out"},
		{`{"items":{"not":{"enum":[0,7.0]}}}`, numbers, ""},
		{`{"not":{"contains":{"const":0}}}`, numbers, ""},
		{`{"contains":{"const":0}}`, numbers, "at least 1 matching item, not 0"},
		{`{"if":{"items":{"type":"string"}},"else":{"items":{"maximum":9}}}`, numbers, "[0] must be at most 9"},
		{`{"items":{"if":{"properties":{"kind":{"const":"a"}}},"then":{"required":["n"]}}}`, rows, ""},
		{`{"items":{"if":{"properties":{"kind":{"const":"a"}}},"else":{"required":["n"]}}}`, rows, "[100000].n is required"},
	} {
		t.Run(c.schema, func(t *testing.T) {
			s, data := mustCompile(t, c.schema, loose), []byte(c.data)
			fuzzing.Watch(t, 8*uint64(len(data)))
			if _, err := s.Apply(data); (err == nil) != (c.refusal == "") || !strings.Contains(fmt.Sprint(err), c.refusal) {
				t.Errorf("got %.200v", err)
			}
		})
	}
}

func TestConditionsThatRecurseTakeNoExponentialWork(t *testing.T) {
	for _, padding := range []int{0, longValue} {
		nested := func(core string) string {
			return strings.Repeat("[", 60) + core + strings.Repeat(" ", padding) + strings.Repeat("]", 60)
		}
		for _, schema := range []string{
			`{"contains":{"$ref":"#"},"minimum":1}`,
			`{"contains":{"$ref":"#"},"maxContains":1,"minimum":1}`,
			`{"if":{"items":{"$ref":"#"}},"else":false,"minimum":1}`,
			`{"if":{"type":"array"},"then":{"items":{"$ref":"#"}},"minimum":1}`,
			`{"not":{"not":{"items":{"$ref":"#"}}},"minimum":1}`,
		} {
			s := mustCompile(t, schema, Options{})
			for core, valid := range map[string]bool{"1": true, "1e0": true, "0": false, "0e0": false} {
				if _, err := s.Apply([]byte(nested(core))); (err == nil) != valid || strings.Contains(fmt.Sprint(err), "too much work") {
					t.Errorf("%s, padded by %d, under %s gave %.80v", core, padding, schema, err)
				}
			}
		}
	}
}

func TestManyConditionsOnOneLongValue(t *testing.T) {
	var cases []string
	for i := range 100 {
		cases = append(cases, fmt.Sprintf(`{"if":{"properties":{"kind":{"const":%d}}},"then":{"required":["text"]}}`, i))
	}
	s := mustCompile(t, `{"allOf":[`+strings.Join(cases, ",")+`]}`, Options{})
	if _, err := s.Apply([]byte(`{"text":"` + strings.Repeat("x", 2<<20) + `","kind":7}`)); err != nil {
		t.Error(err)
	}
}
