package httptool

import (
	"net/url"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// A urlTemplate is a URL in pieces, so that an absent value can take its query
// pair with it. Its literal text is escaped. A fragment is never sent.
type urlTemplate struct {
	path          spec.Template   // with the scheme and the host
	pairs         []spec.Template // each is name=value, or an expression such as {?a,b}
	hasPathValues bool
}

func splitURL(template spec.Template) (u urlTemplate) {
	add := func(part spec.Part) {
		switch last := len(u.pairs) - 1; {
		case part.Variables == nil && part.Text == "":
		case last >= 0:
			u.pairs[last] = append(u.pairs[last], part)
		default:
			u.path, u.hasPathValues = append(u.path, part), u.hasPathValues || part.Variables != nil
		}
	}
	for _, part := range template {
		switch {
		case part.Operator == "#":
			return u
		case part.Operator == "?" || part.Operator == "&":
			u.pairs = append(u.pairs, spec.Template{part}, nil)
			continue
		case part.Variables != nil:
			add(part)
			continue
		}
		text, _, hasFragment := strings.Cut(egress.Escape(part.Text, true), "#")
		if path, query, ok := strings.Cut(text, "?"); ok && u.pairs == nil {
			add(spec.Part{Text: path})
			u.pairs, text = append(u.pairs, nil), query
		}
		for u.pairs != nil && strings.Contains(text, "&") {
			pair, rest, _ := strings.Cut(text, "&")
			add(spec.Part{Text: pair})
			u.pairs, text = append(u.pairs, nil), rest
		}
		if add(spec.Part{Text: text}); hasFragment {
			break
		}
	}
	return u
}

// path gives the URL up to its query.
func (e *expansion) path() string {
	var b strings.Builder
	for i, part := range e.url.path {
		if part.Variables == nil {
			b.WriteString(part.Text)
			continue
		}
		text, _ := e.expression(part)
		if part.Operator != "." && part.Operator != ";" { // which add to a segment, and so may be left out
			e.requirePathValues(part)
		}
		switch {
		case part.Operator == "" && strings.HasSuffix(b.String(), "://") && !part.Variables[0].Credential:
			text = strings.ReplaceAll(text, "%3A", ":") // a host with its port
		case part.Operator == "+":
			text = e.reservedPath(text, i == 0, i == len(e.url.path)-1)
		}
		b.WriteString(text)
	}
	return b.String()
}

// requirePathValues refuses what would send the request to another route, such as the whole collection.
func (e *expansion) requirePathValues(part spec.Part) {
	for _, v := range part.Variables {
		value := e.input.Get(v.Input...)
		switch {
		case v.Credential:
		case isAbsent(value):
			e.refuse("%s is required, since it is part of the URL's path", v.Name)
		case value.Kind() == rawjson.String && value.End-value.Start == len(`""`),
			value.Kind()&(rawjson.Array|rawjson.Object) != 0 && (texts(value) == nil || slices.Contains(texts(value), "")):
			e.refuse("%s may not be empty, since it is part of the URL's path", v.Name)
		}
	}
}

// reservedPath keeps the value of {+v} from cutting off the rest of the URL.
func (e *expansion) reservedPath(text string, isFirst, isLast bool) string {
	if !isFirst || !isLast {
		text = strings.ReplaceAll(text, "#", "%23")
	}
	if !isLast {
		text = strings.ReplaceAll(text, "?", "%3F")
	}
	path, _, _ := strings.Cut(text, "?")
	if decoded, _ := url.PathUnescape(path); hasDotSegment(strings.ReplaceAll(decoded, `\`, "/")) {
		e.refuse(`the input makes a "." or ".." segment in the URL's path`)
	}
	return text
}

func hasDotSegment(path string) bool {
	for segment := range strings.SplitSeq(path, "/") {
		segment, _, _ = strings.Cut(segment, ";") // which servlet containers drop before they resolve the path
		if len(segment) <= len("%2e%2e") {
			if segment, _ = url.PathUnescape(segment); segment == "." || segment == ".." {
				return true
			}
		}
	}
	return false
}

// A pairList builds a query or a form.
type pairList struct{ strings.Builder }

func (l *pairList) add(pair string) {
	if pair != "" && l.Len() > 0 {
		l.WriteByte('&')
	}
	l.WriteString(pair)
}

// query follows start with the pairs of the URL, of queryTemplate, and of the inputs that nothing used.
func (e *expansion) query(start string) string {
	var list pairList
	list.add(start)
	for _, pair := range e.url.pairs {
		e.urlPair(&list, pair)
	}
	e.parameters(&list, e.Query)
	if e.Rest == spec.InQuery && e.input.Kind() == rawjson.Object {
		for key, value := range e.input.Members() {
			if name := key.Text(); e.IsRest(name) {
				e.repeat(&list, egress.Escape(name, false)+"=", value)
			}
		}
	}
	return list.String()
}

func (e *expansion) urlPair(list *pairList, pair spec.Template) {
	if len(pair) == 2 && strings.HasSuffix(pair[0].Text, "=") && isBare(pair[1]) {
		e.repeat(list, pair[0].Text, e.value(pair[1].Variables[0]))
		return
	}
	var b strings.Builder
	for _, part := range pair {
		if part.Variables == nil {
			b.WriteString(part.Text)
			continue
		}
		text, defined := e.expression(part)
		if !defined {
			return
		}
		if part.Operator == "?" || part.Operator == "&" {
			text = text[1:] // the list knows which of them is due
		}
		b.WriteString(strings.ReplaceAll(text, "#", "%23"))
	}
	list.add(b.String())
}

// isBare reports whether part is one variable, with no operator or modifier.
func isBare(part spec.Part) bool {
	return len(part.Variables) == 1 && part.Operator == "" && !part.Variables[0].Explode && part.Variables[0].MaxLength == 0
}

func (e *expansion) parameters(list *pairList, parameters []spec.Parameter) {
	for _, p := range parameters {
		name := egress.Escape(p.Name, false)
		if len(p.Value) == 1 && isBare(p.Value[0]) {
			e.styled(list, name, p.Value[0].Variables[0])
		} else if text, whole := e.text(p.Value, plain); whole {
			list.add(name + "=" + egress.Escape(text, false))
		}
	}
}

// repeat adds a pair for a value, or for each item of an array. The lead is "name=".
func (e *expansion) repeat(list *pairList, lead string, value rawjson.Value) {
	switch {
	case isAbsent(value):
	case value.Kind() != rawjson.Array:
		list.add(lead + egress.Escape(compact(value), false))
	default:
		for _, item := range texts(value) {
			if e.spend(len(lead)) {
				list.add(lead + egress.Escape(item, false))
			}
		}
	}
}
