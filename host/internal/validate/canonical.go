package validate

import (
	"bytes"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// Canonical appends a form of valid JSON that is the same whatever its spacing,
// escapes and order of members. Numbers stay as written: a tool can tell 1 from 1.0.
func Canonical(dst, data []byte) []byte { return canonical(dst, rawjson.Read(data)) }

func canonical(dst []byte, v rawjson.Value) []byte {
	switch v.Kind() {
	case rawjson.String:
		return append(dst, canonicalString(v)...)
	case rawjson.Array:
		dst = append(dst, '[')
		for i, item := range v.Items() {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = canonical(dst, item)
		}
		return append(dst, ']')
	case rawjson.Object:
		type member struct {
			name  []byte
			value rawjson.Value
		}
		members := make([]member, 0, 8)
		for name, value := range v.Members() {
			members = append(members, member{canonicalString(name), value})
		}
		slices.SortFunc(members, func(a, b member) int { return bytes.Compare(a.name, b.name) })
		dst = append(dst, '{')
		for i, m := range members {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = canonical(append(append(dst, m.name...), ':'), m.value)
		}
		return append(dst, '}')
	}
	return append(dst, v.Raw()...)
}

func canonicalString(v rawjson.Value) []byte {
	if bytes.IndexByte(v.Raw(), '\\') >= 0 {
		// Halves of surrogate pairs all decode to U+FFFD, and must stay apart.
		if text := v.Text(); !strings.Contains(text, "\ufffd") {
			return rawjson.Quote(nil, text)
		}
	}
	return v.Raw()
}

// SplitPath turns "input.a.b", "a.b" or "a[0]" into the path that Lookup takes.
func SplitPath(text string) []string { return spec.SplitPath(text) }

// Lookup finds a value in valid JSON by member names and array indexes.
func Lookup(data []byte, path []string) (value []byte, ok bool) {
	value = rawjson.Read(data).Get(path...).Raw()
	return value, value != nil
}
