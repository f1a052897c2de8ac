package gofunc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An InputError says why input does not fit a function's type.
type InputError struct{ Field, Message string }

func (e *InputError) Error() string { return cmp.Or(e.Field, "the input") + ": " + e.Message }

// A decoder is encoding/json with two guards. Numbers in interface types keep
// their digits. And since encoding/json ignores case, "Admin" could fill the
// field that schemas and rules know as "admin" without their having seen it, so
// such look-alikes are refused.
type decoder struct {
	root     reflect.Type
	hasAny   bool
	checked  map[string]bool
	byFolded map[string]string
}

func newDecoder(root reflect.Type, checked []string) decoder {
	d := decoder{root: root, checked: map[string]bool{}, byFolded: map[string]string{}}
	for _, name := range checked {
		d.checked[name], d.byFolded[fold(name)] = true, name
	}
	visit(root, map[reflect.Type]bool{}, func(t reflect.Type) { d.hasAny = d.hasAny || t.Kind() == reflect.Interface })
	return d
}

// fold maps the names that strings.EqualFold takes for equal to one string.
func fold(name string) string { return string(appendFolded(nil, []byte(name))) }

func appendFolded(dst, name []byte) []byte {
	for _, r := range string(name) {
		least := r
		if 'a' <= r && r <= 'z' {
			least -= 'a' - 'A'
		} else if r >= utf8.RuneSelf {
			for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
				least = min(least, other)
			}
		}
		dst = utf8.AppendRune(dst, least)
	}
	return dst
}

func (d *decoder) decode(data []byte, into any) error {
	if d.suspect(data) {
		var value any
		if err := exactly(data, &value); err != nil {
			return &InputError{Message: err.Error()}
		}
		if err := d.findLookalike(value, d.root); err != nil {
			return err
		}
	}
	unmarshal := json.Unmarshal
	if d.hasAny {
		unmarshal = exactly
	}
	err := unmarshal(data, into)
	if err == nil {
		return nil
	}
	if unfit, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if plain := plainIntegers(data); plain != nil {
			reflect.ValueOf(into).Elem().SetZero()
			return d.decode(plain, into)
		}
		return &InputError{unfit.Field, fmt.Sprintf("%.60s does not fit the tool's %v", unfit.Value, unfit.Type.Kind())}
	}
	return &InputError{Message: err.Error()}
}

func exactly(data []byte, into any) error {
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.UseNumber()
	return dec.Decode(into)
}

// suspect reports whether any member name in valid JSON might be a look-alike.
func (d *decoder) suspect(data []byte) bool {
	var last []byte // the string that came last
	var folded [64]byte
	escaped := false
	for i := 0; i < len(data); i++ {
		switch data[i] {
		case '"':
			start := i + 1
			for i, escaped = start, false; data[i] != '"'; i++ {
				if data[i] == '\\' {
					i, escaped = i+1, true
				}
			}
			last = data[start:i]
		case ':':
			if escaped || !d.checked[string(last)] && d.byFolded[string(appendFolded(folded[:0], last))] != "" {
				return true
			}
		}
	}
	return false
}

// findLookalike looks only where t has a struct: a map's keys are data.
func (d *decoder) findLookalike(value any, t reflect.Type) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	items, _ := value.([]any)
	members, _ := value.(map[string]any)
	switch t.Kind() {
	case reflect.Map, reflect.Slice, reflect.Array:
		for _, member := range members {
			items = append(items, member)
		}
		for _, item := range items {
			if err := d.findLookalike(item, t.Elem()); err != nil {
				return err
			}
		}
	case reflect.Struct:
		fields := reflect.VisibleFields(t)
		for name, member := range members {
			if known := d.byFolded[fold(name)]; known != "" && !d.checked[name] {
				return &InputError{name, fmt.Sprintf("must be spelled %q", known)}
			}
			for _, field := range fields {
				if tag, _, _ := strings.Cut(field.Tag.Get("json"), ","); strings.EqualFold(name, cmp.Or(tag, field.Name)) {
					if err := d.findLookalike(member, field.Type); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}

// PropertyNames gives the properties that schemas declare, at any depth.
func PropertyNames(schemas ...json.RawMessage) []string {
	var names []string
	var walk func(value any, declares bool)
	walk = func(value any, declares bool) {
		switch value := value.(type) {
		case map[string]any:
			for name, member := range value {
				if declares {
					names = append(names, name)
				}
				walk(member, !declares && name == "properties")
			}
		case []any:
			for _, item := range value {
				walk(item, false)
			}
		}
	}
	for _, schema := range schemas {
		var value any
		if exactly(schema, &value) == nil {
			walk(value, false)
		}
	}
	return names
}
