package validate

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
)

func mustCompile(t testing.TB, schema string, opts Options) *Schema {
	t.Helper()
	s, err := Compile([]byte(schema), opts)
	if err != nil {
		t.Fatalf("%.200s: %v", schema, err)
	}
	return s
}

// check takes pairs of a value and what becomes of it: the new value, an error's text, or "" for no change.
func check(t *testing.T, schema string, opts Options, pairs ...string) {
	t.Helper()
	s := mustCompile(t, schema, opts)
	for i := 0; i < len(pairs); i += 2 {
		data := []byte(pairs[i])
		result, err := s.Apply(data)
		got := string(result)
		if err != nil {
			got = err.Error()
		} else if &result[0] == &data[0] {
			got = ""
		}
		if got != pairs[i+1] || string(data) != pairs[i] {
			t.Errorf("%.200s\ngave %.600s\nwant %.600s", pairs[i], got, pairs[i+1])
		}
	}
}

var loose, strict = Input(false), Input(true)

func TestModelQuotesItsNumbers(t *testing.T) {
	const schema = `{"required":["n"],"properties":{"n":{"type":"integer"},"b":{"type":"boolean"},"s":{"type":"string"},
		"x":{"type":"number","maximum":1e30},"e":{"enum":[1,2]},"list":{"items":{"type":["integer","null"]}},"either":{"type":["string","integer"]}}}`
	check(t, schema, loose,
		`{"s":"007", "n":"42", "b":"false"}`, `{"s":"007", "n":42, "b":false}`,
		`{"n":"9007199254740993","x":"1.10","e":"2","list":["1",null]}`, `{"n":9007199254740993,"x":1.10,"e":2,"list":[1,null]}`,
		`{"n":1.0,"either":"7","s":""}`, "",
		`{"n":"4.5"}`, "n must be an integer, not a fraction",
		`{"n":"abc"}`, "n must be an integer, not a string",
		`{"n":"007","b":"1","x":"1 ","s":7}`, "b must be a boolean, not a string; n must be an integer, not a string; "+
			"s must be a string, not a number; x must be a number, not a string",
		`{"n":"1e1000001"}`, "n must be an integer, not a string",
	)
	check(t, schema, strict, `{"n":"42"}`, "n must be an integer, not a string", `{"n":1,"b":null}`, "b must be a boolean, not null")
}

func TestBlanksStandForAbsence(t *testing.T) {
	check(t, `{"required":["r"],"properties":{"r":{"type":"integer"},"a":{"type":"integer"},"b":{"enum":["x"]},"s":{"type":"string"},
		"n":{"type":["integer","null"]},"d":{"type":"integer","default":5},"list":{"items":{"type":"integer"}}}}`, loose,
		`{"a":null, "b":"" ,"r":0,"s":"","n":null,"d":null}`, `{"r":0,"s":"","n":null,"d":5}`,
		`{"r":0,"a":"","d":1,"s":null}`, `{"r":0,"d":1}`,
		`{"r":null}`, "r must be an integer, not null",
		`{"r":0,"list":[null]}`, "list[0] must be an integer, not null",
	)
}

func TestDefaults(t *testing.T) {
	check(t, `{"properties":{"z":{"default":{"b":1.50,"a":12345678901234567890}},"ref":{"$ref":"#/$defs/n"},"none":{"type":"string","default":null},
		"list":{"items":{"anyOf":[{"type":"null"},{"$ref":"#/$defs/o"}]}},"a/b c":{"$ref":"#/$defs/o","default":{}}},
		"$defs":{"n":{"default":1},"o":{"type":"object","required":["x"],"allOf":[{"properties":{"x":{"default":"é"}}}]}}}`, strict,
		`{ }`, `{ "a/b c":{"x":"é"},"ref":1,"z":{"b":1.50,"a":12345678901234567890}}`,
		`{"z":0,"list":[null,{},{"x":1}],"ref":2,"a/b c":{"x":0}}`, `{"z":0,"list":[null,{"x":"é"},{"x":1}],"ref":2,"a/b c":{"x":0}}`,
	)
	check(t, `{"properties":{"next":{"$ref":"#","default":{}}}}`, loose, `{}`, `{"next":{}}`)
	check(t, `{"properties":{"a":{"default":1}}}`, Options{}, `{}`, "")
}

func TestUnions(t *testing.T) {
	check(t, `{"items":{"oneOf":[
		{"type":"object","required":["kind","id"],"properties":{"kind":{"const":"a"},"id":{"type":"integer"}}},
		{"type":"object","required":["kind"],"properties":{"kind":{"const":"b"},"id":{"type":"string"},"n":{"type":"integer","default":3}}},
		{"type":"null"}]}}`, loose,
		`[{"id":"7","kind":"b","n":"1"},{"kind":"a","id":"7"},{"kind":"b"}]`, `[{"id":"7","kind":"b","n":1},{"kind":"a","id":7},{"kind":"b","n":3}]`,
		`[{"kind":"a"},{"kind":"c"},5]`, `[0].id is required; [1].kind must be "a" or "b"; [2] must be an object or null`,
	)
	check(t, `{"anyOf":[{"required":["a"]},{"required":["b"]}]}`, loose, `{}`, "the value fits none of its forms: a is required, or b is required")
	check(t, `{"properties":{"a":{"anyOf":[{"type":"integer"},{"type":"boolean"}]}}}`, loose, `{"a":"true"}`, `{"a":true}`, `{"a":""}`, `{}`)
}

func TestStrictRefusesUndeclaredProperties(t *testing.T) {
	const schema = `{"allOf":[{"properties":{"a":{"properties":{"x":{}}}}},{"properties":{"a":{"properties":{"y":{}}},"free":{"type":"object"}}}],
		"properties":{"map":{"properties":{},"additionalProperties":true},"list":{"items":{"properties":{}}}},"patternProperties":{"^x-":{}}}`
	check(t, schema, strict,
		`{"a":{"x":1,"y":2},"free":{"any":1},"map":{"any":1},"x-1":1}`, "",
		`{"a":{"z":1},"list":[{"b":1}],"q":1}`, "a.z is not allowed (the schema has x and y); list[0].b is not allowed; "+
			"q is not allowed (the schema has a, free, list and map)",
	)
	check(t, schema, loose, `{"a":{"z":1},"q":1}`, "")
	check(t, `{"contains":{},"dependentSchemas":{"a":{"items":{"properties":{}}}}}`, strict, `[{"b":1}]`, "")
}

func TestMessages(t *testing.T) {
	for _, c := range [][3]string{
		{`{"type":"object"}`, `[]`, "the value must be an object, not an array"},
		{`{"required":["a","b c"]}`, `{}`, `a is required; ["b c"] is required`},
		{`{"properties":{"city":{}},"additionalProperties":false}`, `{"ciyt":null}`, "ciyt is not allowed (the schema has city)"},
		{`{"unevaluatedProperties":false}`, `{"0":null}`, `["0"] is not allowed`},
		{`{"enum":["a",1,null]}`, `"secret"`, `the value must be "a", 1 or null`},
		{`{"minimum":0.1,"multipleOf":2}`, `0.09999999999999999999`, "the value must be a multiple of 2; the value must be at least 0.1"},
		{`{"maximum":9007199254740992}`, `9007199254740993`, "the value must be at most 9007199254740992"},
		{`{"exclusiveMinimum":0}`, `0`, "the value must be more than 0"},
		{`{"maxLength":1}`, `"é😀"`, "the value must have at most 1 character, not 2"},
		{`{"minItems":2}`, `[]`, "the value must have at least 2 items, not 0"},
		{`{"uniqueItems":true}`, `[[[]],[[],[]],{"a":1},{"a":1.0}]`, "the value must not repeat an item, but [2] and [3] are equal"},
		{`{"dependentRequired":{"a":["b"]}}`, `{"a":1}`, "b is required along with a"},
		{`{"propertyNames":{"maxLength":1}}`, `{"ab":1}`, `the value has a property "ab", whose name must have at most 1 character, not 2`},
		{`{"not":{}}`, `1`, "the value has a form that the schema rules out"},
		{`{"oneOf":[{},{}]}`, `1`, "the value fits more than one of its forms, and must fit exactly one"},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","format":"date"}`, `"1 May"`, "the value must be in the format date"},
		{`{"$schema":"http://json-schema.org/draft-07/schema#","format":"uri-template"}`, `"/x{?q}"`, ""},
		{`{"format":"date"}`, `"1 May"`, ""},
	} {
		check(t, c[0], loose, c[1], c[2])
	}
	_, err := mustCompile(t, `{"items":false}`, loose).Apply([]byte("[" + strings.Repeat("1,", 99) + "1]"))
	if !strings.HasSuffix(fmt.Sprint(err), "[18] is not allowed; [19] is not allowed; and 80 more") {
		t.Errorf("got %v", err)
	}
}

func TestMalformedValues(t *testing.T) {
	const prefix = "the value is not valid JSON at line "
	for _, schema := range []string{`true`, `{"properties":{"a":{"type":"number"}},"additionalProperties":{"$ref":"#"},"items":{"$ref":"#"}}`} {
		check(t, schema, Options{MaxDepth: 3},
			"{\n\"é\": x}", prefix+"2, column 6: found 'x' where a value should be",
			`{"a":1,"\u0061":2}`, prefix+`1, column 8: duplicate key "a"`,
			"{\"b\":\"\xff\"}", prefix+"1, column 7: invalid UTF-8 (byte 0xff)",
			`{"a":1e1000001}`, prefix+"1, column 8: a number's exponent is past the limit of 9999",
			`[{"b":[]}]`, "",
			`[{"b":[[]]}]`, prefix+"1, column 8: nesting is deeper than the limit of 3",
			`{"a":1,}`, prefix+"1, column 8: a comma may not come before '}'",
			``, prefix+"1, column 1: the text ends where a value should be",
		)
	}
}

func TestMultiplesAreExact(t *testing.T) {
	for _, step := range strings.Fields(`1 3 0.1 0.01 0.75 2.5 1e-19 1e-30 1e19 18446744073709551615`) {
		schema := `{"multipleOf":` + step + `}`
		reference, _ := stock(schema)
		s := mustCompile(t, schema, Options{})
		for _, text := range strings.Fields(`0 -0 3 -4.5 0.3 0.07 19.99 19.995 7.50 999999999999999 0.0000000000001 3e2 1e19 0.30000000000000004`) {
			if _, err := s.Apply([]byte(text)); (err == nil) != stockAccepts(reference, []byte(text)) {
				t.Errorf("%s under %s gave %v", text, schema, err)
			}
		}
	}
}

func TestWorkIsBounded(t *testing.T) {
	costly := "the value " + string(tooCostly)
	nest := func(n int) string { return strings.Repeat("[", n) + "1" + strings.Repeat("]", n) }
	check(t, `{"type":"array","anyOf":[{"items":{"$ref":"#"}},{"items":{"$ref":"#"}}]}`, loose, nest(60), costly)
	check(t, `{"allOf":[{"items":{"$ref":"#"}},{"items":{"$ref":"#"}}]}`, loose, nest(60), costly, nest(5), "")
	check(t, `{"pattern":"^(?=a)(a+)+$"}`, loose, `"`+strings.Repeat("a", 60)+`!"`, costly)
	check(t, `{"pattern":"^(a+)+$"}`, loose, `"`+strings.Repeat("a", 60)+`!"`, "the value must match the pattern /^(a+)+$/")
	check(t, `{"multipleOf":3}`, loose, `1e9999`, "the value holds a number that is past the limit of 1000 digits for comparing")
	check(t, `{"items":{"type":"integer"}}`, loose, `["1",`+strings.Repeat("9", 5000)+`]`, `[1,`+strings.Repeat("9", 5000)+`]`)
	check(t, `{"type":"array","items":{"$ref":"#"}}`, loose, nest(1000), "…"+strings.Repeat("[0]", 16)+" must be an array, not a number")
}

func TestLargeValidValuesAreAccepted(t *testing.T) {
	numbers := []byte("[" + strings.Repeat("3,", 150_000) + "1.5]")
	members := []byte(`{"k":1`)
	for i := range 1000 {
		members = fmt.Appendf(members, `,"k%d":1`, i)
	}
	members = append(members, '}')
	for schema, data := range map[string][]byte{
		`{"items":{"multipleOf":0.75}}`: numbers,
		`{"patternProperties":{"^k":{"type":"integer"},"1$":{"minimum":1}},"additionalProperties":false}`: members,
		`{"propertyNames":{"maxLength":6}}`: members,
	} {
		s, m := mustCompile(t, schema, loose), newMeter(len(data))
		if !quickly(s.root, data, s.opts, &m) {
			t.Errorf("%s needs the library", schema)
		}
	}
	if _, err := mustCompile(t, `{"items":{"if":{"minimum":0},"then":{"maximum":3}}}`, loose).Apply(numbers); err != nil {
		t.Error(err)
	}
}

func TestLibrarySeesOnlyWhatIsInDoubt(t *testing.T) {
	large := `"rows":[` + strings.Repeat(`{"a":[1]},`, 10_000) + `{}]}`
	for _, schema := range []string{
		`{"properties":{"n":{"type":"integer"},"rows":{"items":{"properties":{"a":{"items":{"minimum":1}}}}}}}`,
		`{"properties":{"n":{"type":"integer"},"rows":{"type":"array"}},"not":{"required":["x"]}}`,
	} {
		check(t, schema, loose, `{"n":"1",`+large, `{"n":1,`+large)
		s, data := mustCompile(t, schema, loose), []byte(`{"n":"1",`+large)
		if allocs := testing.AllocsPerRun(3, func() { _, _ = s.Apply(data) }); allocs > 1000 {
			t.Errorf("%s took %v allocations", schema, allocs)
		}
	}
}

func TestBadSchemas(t *testing.T) {
	doubling := `{"$ref":"#/$defs/d14","$defs":{"d0":{"type":"string"}`
	for i := 1; i <= 14; i++ {
		doubling += fmt.Sprintf(`,"d%d":{"allOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i-1)
	}
	for schema, want := range map[string]string{
		`{"properties":{"a/b":{"type":"strng"}}}`:               `properties.a/b.type: must be "array", "boolean", "integer", "null", "number", "object", "string" or an array`,
		`{"properties":{"a":{"required":true}}}`:                "properties.a.required: must be an array, not a boolean",
		`{"properties":{"a":{"pattern":"(a)\\1"}}}`:             `properties.a.pattern: the pattern /(a)\1/ cannot be used: back-references`,
		`{"properties":{"a":{"not":{},"pattern":"(a"}}}`:        `properties.a.pattern: the pattern /(a/ cannot be used: missing closing )`,
		`{"properties":{"a":{"type":"integer","default":"1"}}}`: "properties.a.default: does not fit its own schema: the value must be an integer",
		`{"$ref":"file:///schema.json"}`:                        `refers to "file:///schema.json", which is neither`,
		`{"$ref":"other.json"}`:                                 `refers to "other.json", which is neither`,
		`{"$ref":"#/$defs/none"}`:                               `json-pointer in "#/$defs/none" not found`,
		`{"anyOf":[{"$ref":"#"}]}`:                              "refers to itself without going into",
		`{"$dynamicAnchor":"a","items":{"$dynamicRef":"#a"}}`:   "items: $dynamicRef and $recursiveRef are not supported",
		`{"maximum":1e1000001}`:                                 "a number's exponent is past the limit",
		`{"maximum":1e9999}`:                                    "the schema holds a number that is past the limit",
		`{"maxLength":1e30}`:                                    "maxLength: is too large",
		`{"type":"string","type":"number"}`:                     `duplicate key "type"`,
		`7`:                                                     "must be an object or a boolean, not a number",
		doubling + "}}":                                         "$defs.d12: expands past the limit",
		strings.Repeat(`{"not":`, 300):                          "nesting is deeper than the limit of 256",
		`{"anyOf":[` + strings.Repeat("{},", 10_000) + `{}]}`:   "the schema has more parts than the limit of 10000",
	} {
		_, err := Compile([]byte(schema), loose)
		if _, ok := errors.AsType[*SchemaError](err); !ok || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.100s\ngave %v\nwant %s", schema, err, want)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	s := mustCompile(t, `{"properties":{"n":{"type":"integer"},"s":{"pattern":"^(?!x)"},"r":{"pattern":"a"}}}`, loose)
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			for range 50 {
				got, err := s.Apply(fmt.Appendf(nil, `{"n":"%d","s":"a","r":"a"}`, i))
				if string(got) != fmt.Sprintf(`{"n":%d,"s":"a","r":"a"}`, i) {
					t.Errorf("got %s, %v", got, err)
				}
			}
		})
	}
	group.Wait()
}

func TestCanonical(t *testing.T) {
	for text, want := range map[string]string{
		` {"b": [1.0, 25000000, {"y":1,"x":2}], "\u0061": "\u00e9\/\u000a"} `: `{"a":"é/\n","b":[1.0,25000000,{"x":2,"y":1}]}`,
		`["\ud83d","\ud83e","\ud83d\ude00"]`:                                  `["\ud83d","\ud83e","😀"]`,
	} {
		if got := string(Canonical(nil, []byte(text))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLookup(t *testing.T) {
	const data = `{"a": {"b": [1, "x"]}, "comm\u0061nd": "ls", "n": null}`
	for path, want := range map[string]string{"input": data, "input.command": `"ls"`, "a.b[1]": `"x"`, "n": "null", "a.b.2": "", "n.x": "", "b": ""} {
		if got, ok := Lookup([]byte(data), SplitPath(path)); string(got) != want || ok != (want != "") {
			t.Errorf("%s gave %s, %v", path, got, ok)
		}
	}
}
