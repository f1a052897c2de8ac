package httptool

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// Expressions are expanded here, because a request needs to know of each one whether it
// was defined and how much it wrote, and an object's members keep the input's order.
// yosida95/uritemplate, which checks the syntax, encodes code points where the RFC asks
// for UTF-8, drops NUL and leaves keys unescaped. std-uritemplate parses the template
// on every call, and sorts an object's members.

// An operator is a column of the table in RFC 6570, appendix A.
type operator struct {
	first, separator string
	named            bool
	ifEmpty          string
	keepsReserved    bool
}

var operators = map[string]operator{
	"":  {"", ",", false, "", false},
	"+": {"", ",", false, "", true},
	".": {".", ".", false, "", false},
	"/": {"/", "/", false, "", false},
	";": {";", ";", true, "", false},
	"?": {"?", "&", true, "=", false},
	"&": {"&", "&", true, "=", false},
	"#": {"#", ",", false, "", true},
}

// expression expands a placeholder. It reports whether any of its variables is defined.
func (e *expansion) expression(part spec.Part) (string, bool) {
	op := operators[part.Operator]
	var pieces []string
	for _, v := range part.Variables {
		pieces = append(pieces, e.variable(op, v)...)
	}
	if pieces == nil {
		return "", false
	}
	return op.first + strings.Join(pieces, op.separator), true
}

// variable gives what an operator's separator will join, which is nothing for an undefined value.
func (e *expansion) variable(op operator, v spec.Variable) (pieces []string) {
	value := e.value(v)
	named := func(name, text string) string {
		switch {
		case !op.named:
			return text
		case !e.spend(len(name)):
			return ""
		case text == "":
			return egress.Escape(name, false) + op.ifEmpty
		}
		return egress.Escape(name, false) + "=" + text
	}
	switch kind := value.Kind(); {
	case isAbsent(value):
		return nil
	case kind != rawjson.Array && kind != rawjson.Object:
		return []string{named(v.Name, egress.Escape(prefix(value.Text(), v.MaxLength), op.keepsReserved))}
	case v.MaxLength > 0:
		e.refuse("%s must be a string or a number, since the URL takes its first %d characters", v.Name, v.MaxLength)
		return nil
	}
	items := texts(value)
	for i, item := range items {
		if !v.Explode || !op.named || value.Kind() == rawjson.Array || i%2 == 1 { // named escapes a key
			items[i] = egress.Escape(item, op.keepsReserved)
		}
	}
	switch {
	case items == nil:
	case !v.Explode:
		pieces = []string{named(v.Name, strings.Join(items, ","))}
	case value.Kind() == rawjson.Array:
		for _, item := range items {
			pieces = append(pieces, named(v.Name, item))
		}
	default:
		for i := 0; i < len(items); i += 2 {
			if op.named {
				pieces = append(pieces, named(items[i], items[i+1]))
			} else {
				pieces = append(pieces, items[i]+"="+items[i+1])
			}
		}
	}
	return pieces
}

// prefix gives the first n characters of text, or all of it if n is zero.
func prefix(text string, n int) string {
	if n == 0 {
		return text
	}
	for i := range text {
		if n--; n < 0 {
			return text[:i]
		}
	}
	return text
}

// texts gives an array's items, or an object's names and values in turn, without the nulls.
func texts(v rawjson.Value) (list []string) {
	if v.Kind() == rawjson.Array {
		for _, item := range v.Items() {
			if !isAbsent(item) {
				list = append(list, compact(item))
			}
		}
		return list
	}
	for name, value := range v.Members() {
		if !isAbsent(value) {
			list = append(list, name.Text(), compact(value))
		}
	}
	return list
}

// compact gives what a string holds, and any other value as JSON on one line.
func compact(v rawjson.Value) string {
	if v.Kind()&(rawjson.Array|rawjson.Object) == 0 {
		return v.Text()
	}
	var b bytes.Buffer
	_ = json.Compact(&b, v.Raw()) // it was checked
	return b.String()
}
