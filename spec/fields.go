package spec

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A value is a field of a document, being read into a Go type. When it is absent
// or of the wrong type, its methods give the zero value, so reading goes on and
// finds the other mistakes too.
type value struct {
	*node  // nil when absent
	field  string
	report *report
}

func (v value) present() bool { return v.node != nil }

func (v value) problem(message, fix string) { v.report.add(v.place, v.field, message, fix) }

func (v value) child(name string, n *node) value {
	if v.field != "" {
		name = v.field + "." + name
	}
	return value{n, name, v.report}
}

// expect reports whether the value is present and of the given kind.
func (v value) expect(kind rawjson.Kind) bool {
	if !v.present() || v.kind == kind {
		return v.present()
	}
	var fix string
	switch {
	case v.kind == rawjson.Null:
		fix = "give it a value, and check the indentation of the lines below it"
	case kind == rawjson.String && v.kind == rawjson.Object:
		fix = `put text that starts with { or holds ": " in quotes`
	case kind == rawjson.String && v.kind != rawjson.Array:
		fix = "put it in quotes"
	case v.kind == rawjson.String && plainKind(v.text) == kind:
		fix = "remove the quotes"
	case kind == rawjson.Bool:
		fix = "write true or false"
	case kind == rawjson.Array:
		fix = "put it in [ ]"
	}
	v.problem(fmt.Sprintf("must be %s, not %s", kind, v.kind), fix)
	return false
}

func (v value) string() string {
	if !v.expect(rawjson.String) {
		return ""
	}
	return v.text
}

// word is a string that may not be empty, because a Tool would take that for absence.
func (v value) word() string {
	if v.is(rawjson.String) && v.text == "" {
		v.problem("may not be empty", "")
	}
	return v.string()
}

func oneOf[S ~string](v value, choices []S) S {
	word := S(v.string())
	if v.is(rawjson.String) && !slices.Contains(choices, word) {
		v.problem(fmt.Sprintf("unknown value %.64q", word), choose(word, choices))
	}
	return word
}

func (v value) bool() bool { return v.expect(rawjson.Bool) && v.isTrue() }

func (v value) optionalBool() *bool {
	if !v.present() {
		return nil
	}
	return new(v.bool())
}

func (v value) positive() float64 {
	if !v.expect(rawjson.Number) {
		return 0
	}
	text, err := jsonNumber(v.text)
	if err != nil {
		v.problem(err.Error(), "")
		return 0
	}
	f, err := strconv.ParseFloat(text, 64)
	switch {
	case f <= 0:
		v.problem("must be more than 0", "leave it out for the default")
	case err != nil:
		v.problem("is too large", "")
	default:
		return f
	}
	return 0
}

// count is a positive integer.
func (v value) count() int {
	switch f := v.positive(); {
	case f != math.Trunc(f):
		v.problem("must be a whole number", "")
	case f > math.MaxInt32:
		v.problem(fmt.Sprintf("must be at most %d", math.MaxInt32), "")
	default:
		return int(f)
	}
	return 0
}

func (v value) duration() time.Duration {
	if !v.is(rawjson.Number) && !v.expect(rawjson.String) {
		return 0
	}
	d, err := parseDuration(v.text)
	if err != nil {
		v.problem(err.Error(), "")
	} else if d == 0 {
		v.problem("must be more than 0", "leave it out for the default")
	}
	return d
}

func listOf[T any](v value, read func(value) T) []T {
	if !v.expect(rawjson.Array) {
		return nil
	}
	var list []T
	for i, item := range v.items {
		list = append(list, read(v.child(strconv.Itoa(i), item)))
	}
	return list
}

func (v value) strings() []string { return listOf(v, value.string) }

func (v value) pairs() []Pair {
	if !v.expect(rawjson.Object) {
		return nil
	}
	pairs := make([]Pair, len(v.members))
	for i, m := range v.members {
		pairs[i] = Pair{m.name, v.child(m.name, m.value).string()}
	}
	return pairs
}

func (v value) json() json.RawMessage {
	if !v.present() {
		return nil
	}
	return slices.Clone(v.appendJSON(make([]byte, 0, 512), func(n *node, err error) {
		v.report.add(n.place, v.field, err.Error(), "")
	}))
}

func (v value) jsonObject() json.RawMessage {
	if !v.expect(rawjson.Object) {
		return nil
	}
	return v.json()
}

// An object remembers which fields were asked for, so that none of the others
// goes unnoticed: reading ends with close or rest.
type object struct {
	value
	known, missing []string
}

func (v value) object() *object {
	if !v.expect(rawjson.Object) {
		v.node = nil
	}
	return &object{value: v, known: make([]string, 0, 16)}
}

func (o *object) optional(name string) value {
	o.known = append(o.known, name)
	return o.child(name, o.get(name))
}

func (o *object) required(name string) value {
	v := o.optional(name)
	if o.present() && !v.present() {
		o.missing = append(o.missing, name)
	}
	return v
}

// close refuses the fields that were not asked for.
func (o *object) close() { o.rest(func(string) bool { return false }) }

// rest gives the fields that were not asked for and that keep accepts, and refuses the others.
func (o *object) rest(keep func(name string) bool) (kept map[string]json.RawMessage) {
	if !o.present() {
		return nil
	}
	for _, m := range o.members {
		if slices.Contains(o.known, m.name) {
			continue
		}
		v := o.child(m.name, m.value)
		if keep(m.name) {
			if kept == nil {
				kept = map[string]json.RawMessage{}
			}
			kept[v.field] = v.json()
		} else if !o.report.full() {
			o.report.add(m.at, v.field, "unknown field", o.remedy(m.name))
		}
	}
	for _, name := range o.missing {
		o.report.add(o.place, o.child(name, nil).field, "is required", "add it")
	}
	return kept
}

// remedy proposes a fix for an unknown field.
func (o *object) remedy(name string) string {
	if home, ok := homes[name]; ok && !slices.Contains(strings.Split(home, " or "), o.field) {
		return "it belongs under " + home
	}
	return choose(name, o.known)
}

func anyName(string) bool { return true }
