package validate

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

func pick(r *rand.Rand, choices ...string) string { return choices[r.IntN(len(choices))] }

// A generator draws on few names and values, so that schemas and values often meet at their edges.
type generator struct{ *rand.Rand }

var numbers = strings.Fields(`0 -0 1 1.0 2 -1 0.1 0.10 1e0 1.5 0.10000000000000001 0.99999999999999999999
	9007199254740992 9007199254740993 1e-400 1e400`)

func (g generator) some(most int, one func(i int) string) string {
	var all []string
	for i := range g.IntN(most + 1) {
		all = append(all, one(i))
	}
	return strings.Join(all, pick(g.Rand, ",", " , "))
}

func (g generator) members(value func() string) string {
	names := g.Perm(3)
	return "{" + g.some(3, func(i int) string {
		return []string{`"a"`, `"b"`, pick(g.Rand, `"é"`, `"\u00e9"`)}[names[i]] + ":" + value()
	}) + "}"
}

func (g generator) value(depth int) string {
	switch kind := g.IntN(7); {
	case kind < 2 && depth > 0:
		return g.members(func() string { return g.value(depth - 1) })
	case kind == 2 && depth > 0:
		return "[" + g.some(3, func(int) string { return g.value(depth - 1) }) + "]"
	case kind < 5:
		return pick(g.Rand, numbers...)
	}
	return pick(g.Rand, `null`, `true`, `false`, `""`, `"a"`, `"\u0061"`, `"ab"`, `"😀"`, `"1"`, `"true"`, `"`+strings.Repeat("long", 20)+`"`)
}

func (g generator) schema(depth int) string {
	if depth == 0 || g.IntN(12) == 0 {
		return pick(g.Rand, `true`, `false`, `{}`, `{"type":"integer"}`, `{"type":"string"}`, `{"$ref":"#"}`, `{"$ref":"#/$defs/d"}`, `{"default":1}`)
	}
	sub := func() string { return g.schema(depth - 1) }
	list := func() string { return "[" + sub() + "," + sub() + "]" }
	kind := func() string {
		return `"` + pick(g.Rand, "null", "boolean", "integer", "number", "string", "array", "object", "object") + `"`
	}
	tagged := func(tag string) string { return `{"properties":{"a":{"const":` + tag + `},"b":` + sub() + `}}` }
	keywords := map[string]bool{}
	return "{" + g.some(3, func(int) string {
		var name, value string
		switch g.IntN(16) {
		case 0, 1:
			name, value = "type", pick(g.Rand, kind(), "["+kind()+","+kind()+"]")
		case 2, 3:
			name, value = "properties", g.members(sub)
		case 4:
			name, value = "properties", g.members(func() string {
				return pick(g.Rand, `{"default":1}`, `{"default":{},"allOf":[`+sub()+`]}`, `{"default":`+g.value(1)+`}`)
			})
		case 5:
			name, value = pick(g.Rand, "required", "enum"), pick(g.Rand, `["a"]`, `["a","é"]`, `["a","a"]`)
		case 6, 7:
			name, value = pick(g.Rand, "items", "additionalProperties"), sub()
		case 8:
			name, value = pick(g.Rand, "allOf", "anyOf", "oneOf", "prefixItems", "items"), list()
		case 9:
			name, value = pick(g.Rand, "anyOf", "oneOf"), "["+tagged(`"a"`)+","+tagged(pick(g.Rand, `"ab"`, `"a"`, `1`))+"]"
		case 10:
			name, value = pick(g.Rand, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"), pick(g.Rand, numbers...)
		case 11:
			name, value = pick(g.Rand, countKeywords...), pick(g.Rand, "0", "1", "2", "-1")
		case 12:
			name, value = pick(g.Rand, "enum", "const", "default"), pick(g.Rand, g.value(1), "["+g.value(1)+","+g.value(0)+"]")
		case 13:
			name, value = pick(g.Rand, "not", "not", "if", "if", "then", "else", "contains", "propertyNames", "unevaluatedProperties", "unevaluatedItems"), sub()
		case 14:
			name, value = pick(g.Rand, "patternProperties", "dependentSchemas", "dependencies"), g.members(sub)
		default:
			name, value, _ = strings.Cut(pick(g.Rand, `uniqueItems true`, `pattern "^a"`, `$ref "#/$defs/d"`, `format "date"`), " ")
		}
		if name == "if" && !keywords["then"] && !keywords["else"] && !keywords[name] {
			branch := pick(g.Rand, "then", "else")
			value, keywords[branch] = fmt.Sprintf("%s,%q:%s", value, branch, sub()), true
		}
		if keywords[name] {
			name = fmt.Sprint("x", len(keywords))
		}
		keywords[name] = true
		return fmt.Sprintf("%q:%s", name, value)
	}) + "}"
}

// stock compiles a schema with the library alone.
func stock(schema string) (*jsonschema.Schema, error) {
	doc, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	c := jsonschema.NewCompiler()
	if err := c.AddResource("urn:test", doc); err != nil {
		return nil, err
	}
	return c.Compile("urn:test")
}

func stockAccepts(s *jsonschema.Schema, data []byte) bool {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	return err == nil && s.Validate(value) == nil
}

func TestAgreesWithTheLibrary(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(5, 6))}
	var quick, refused, changed, filled int
	for range 2500 {
		body := g.schema(3)
		if body[0] != '{' || body == "{}" {
			continue
		}
		schema := "{" + pick(g.Rand, "", "", `"$schema":"http://json-schema.org/draft-07/schema#",`) + `"$defs":{"d":` + g.schema(1) + "}," + body[1:]
		reference, stockErr := stock(schema)
		exact, err := Compile([]byte(schema), Options{})
		if err != nil {
			if stockErr == nil && !strings.Contains(err.Error(), "refers to itself") {
				t.Fatalf("%s: %v", schema, err)
			}
			continue
		} else if stockErr != nil {
			t.Fatalf("%s compiled, but the library says %v", schema, stockErr)
		}
		opts := Input(g.IntN(3) == 0)
		input, _ := Compile([]byte(schema), opts) // a default may not fit
		for range 30 {
			data := []byte(g.value(3))
			if g.IntN(10) == 0 {
				data[g.IntN(len(data))] = `{}[],:" 1`[g.IntN(9)]
			}
			valid := rawjson.Check(data, rawjson.MaxDepth) == nil && stockAccepts(reference, data)
			m := newMeter(len(data))
			if quickly(exact.root, data, exact.opts, &m) {
				if quick++; !valid {
					t.Fatalf("the quick check accepts %s under %s", data, schema)
				}
			}
			if valid && (examiner{&m, rawjson.MaxDepth}).refutes(exact.root, rawjson.Read(data)) {
				t.Fatalf("%s is refuted under %s", data, schema)
			}
			if _, err := exact.Apply(data); (err == nil) != valid && !strings.Contains(fmt.Sprint(err), "limit") {
				t.Fatalf("%s under %s gave %v", data, schema, err)
			} else if err != nil {
				refused++
			}
			if input == nil {
				continue
			}
			if result, err := input.Apply(data); err == nil && !stockAccepts(reference, result) {
				t.Fatalf("%s under %s became %s, which is not valid", data, schema, result)
			} else if err == nil && !bytes.Equal(result, data) {
				changed++
			}
			if completed, ok := quicklyComplete(input.root, data, input.opts, &m); ok {
				if !bytes.Equal(completed, data) {
					filled++
				}
				r := run{opts: input.opts, root: input.root, meter: m}
				if result, faults := r.complete(data); faults != nil || !bytes.Equal(result, completed) {
					t.Fatalf("the quick check makes %s of %s under %s, which completes to %s, %v", completed, data, schema, result, faults)
				}
			}
		}
	}
	if quick < 5000 || refused < 5000 || changed < 100 || filled < 100 {
		t.Errorf("too few cases: %d quick, %d refused, %d changed, %d filled quickly", quick, refused, changed, filled)
	}
}
