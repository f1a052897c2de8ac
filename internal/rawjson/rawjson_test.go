package rawjson

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
)

const sample = ` {"a": [1, -0.5e+3, true, false, null, {}], "long name, é": "tab\t \"q\" \\ \u00e9 \ud83d\ude00 \ud83d 😀", "": {"b": [[]]}} `

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range 100 {
		fmt.Fprintf(&many, `"k%02d":0,`, i)
	}
	for text, want := range map[string]string{
		``:                               "the text ends where a value should be, at byte 0",
		`{"a":1} x`:                      "unexpected text after the value, at byte 8",
		`{a:1}`:                          "found 'a' where a member name in double quotes should be, at byte 1",
		`[1,]`:                           "a comma may not come before ']', at byte 3",
		`[1 /**/]`:                       "JSON has no comments, at byte 3",
		`01`:                             "a number may not begin with 0, at byte 0",
		`1e10000`:                        "a number's exponent is past the limit of 9999, at byte 2",
		"\"a\xed\xa0\x80\"":              "invalid UTF-8 (byte 0xed), at byte 2",
		"\"a\nb\"":                       `unescaped control character '\n' in a string, at byte 2`,
		`{"a":{"a":1},"\u0061":2}`:       `duplicate key "a", at byte 13`,
		`{` + many.String() + `"k07":0}`: `duplicate key "k07", at byte 801`,
		strings.Repeat("[", 1001):        "nesting is deeper than the limit of 1000, at byte 1000",
		strings.Repeat("1", 315_654):     "a number is longer than the limit of 315653 digits, at byte 0",
	} {
		if err := Check([]byte(text), MaxDepth); err == nil || err.Error() != want {
			t.Errorf("%.40s gave %v, want %s", text, err, want)
		}
	}
	for _, text := range []string{`{` + many.String() + `"k":0}`, strings.Repeat("[", 1000) + strings.Repeat("]", 1000), `1e-9999`} {
		if err := Check([]byte(text), MaxDepth); err != nil {
			t.Errorf("%.40s gave %v", text, err)
		}
	}
}

func decode(v Value) any {
	switch v.Kind() {
	case Object:
		members := map[string]any{}
		for name, value := range v.Members() {
			members[name.Text()] = decode(value)
		}
		return members
	case Array:
		items := []any{}
		for _, item := range v.Items() {
			items = append(items, decode(item))
		}
		return items
	case String:
		return v.Text()
	case Number:
		return json.Number(v.Text())
	case Bool:
		return v.Text() == "true"
	}
	return nil
}

func agreeWithStandardLibrary(t *testing.T, data []byte) {
	err := Check(data, MaxDepth)
	if valid := json.Valid(data) && utf8.Valid(data); err != nil {
		if valid && !strings.Contains(err.Message, "limit") && !strings.Contains(err.Message, "duplicate") {
			t.Fatalf("%q: %v", data, err)
		}
		return
	} else if !valid {
		t.Fatalf("%q was accepted", data)
	}
	var want any
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	if err := decoder.Decode(&want); err != nil || !reflect.DeepEqual(decode(Read(data)), want) {
		t.Fatalf("%q reads as %v", data, decode(Read(data)))
	}
	if quoted := Quote(nil, string(data)); !json.Valid(quoted) || string(Unquote(nil, quoted)) != string(data) {
		t.Fatalf("%q is quoted as %s", data, quoted)
	}
}

func TestAgreesWithStandardLibrary(t *testing.T) {
	for at := range len(sample) {
		agreeWithStandardLibrary(t, []byte(sample[:at]))
		for c := range 256 {
			data := []byte(sample)
			data[at] = byte(c)
			agreeWithStandardLibrary(t, data)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		from, to := random.IntN(len(sample)), random.IntN(len(sample))
		agreeWithStandardLibrary(t, []byte(sample[:from]+sample[to:]))
	}
}

func FuzzRawJSON(f *testing.F) {
	f.Add([]byte(sample))
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzzing.Watch(t, fuzzing.Linear(len(data)))
		agreeWithStandardLibrary(t, data)
	})
}

func TestDeepWalksRememberEnds(t *testing.T) {
	data := []byte(strings.Repeat("[", 900) + strings.Repeat("1,", 1000) + "7" + strings.Repeat("]", 900))
	v := Read(data).Get(append(strings.Split(strings.Repeat("0", 899), ""), "1000")...)
	if v.Text() != "7" || len(v.doc.ends) == 0 || len(v.doc.ends) > len(data)/50 {
		t.Errorf("got %q, with %d ends remembered", v.Text(), len(v.doc.ends))
	}
}
