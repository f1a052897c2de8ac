package httptool

import (
	"bytes"
	"encoding/xml"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// body gives the request's body, or nil, and its usual Content-Type.
func (e *expansion) body() ([]byte, string) {
	b := e.Body
	switch {
	case e.Rest == spec.InBody:
		return e.restBody(), string(spec.JSONBody)
	case b == nil:
		return nil, ""
	case b.Format == spec.JSONBody:
		body, _ := e.json(nil, &b.JSON)
		return body, b.ContentType
	case b.Format == spec.FormBody:
		var form pairList
		e.parameters(&form, b.Form)
		return []byte(form.String()), b.ContentType
	}
	write := plain
	if b.Format == spec.XMLBody {
		write = e.xmlText
	}
	text, _ := e.text(b.Text, write)
	return []byte(text), b.ContentType
}

// restBody has the inputs that no template used.
func (e *expansion) restBody() []byte {
	if e.input.Kind() != rawjson.Object {
		return e.input.Raw()
	}
	body := append(make([]byte, 0, e.input.End-e.input.Start), '{')
	for name, value := range e.input.Members() {
		if e.IsRest(name.Text()) {
			body = append(append(append(append(body, name.Raw()...), ':'), value.Raw()...), ',')
		}
	}
	return closeWith(body, '}')
}

// closeWith ends an object or an array, each of whose members is followed by a comma.
func closeWith(out []byte, closer byte) []byte {
	return append(bytes.TrimSuffix(out, []byte(",")), closer)
}

// json appends a value. If that is absent it reports false, and the caller takes back what was appended.
func (e *expansion) json(out []byte, t *spec.JSONTemplate) ([]byte, bool) {
	switch t.Kind {
	case spec.JSONLiteral:
		return append(out, t.Literal...), true
	case spec.JSONVariable:
		if value := e.value(t.Variable); value.Kind() != 0 {
			return append(out, value.Raw()...), true
		}
		return out, false
	case spec.JSONString:
		return e.jsonString(out, t.Text)
	}
	brackets := "[]"
	if t.Kind == spec.JSONObject {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range t.Children {
		child, start, present := &t.Children[i], len(out), true
		if t.Kind == spec.JSONObject {
			out, present = e.jsonString(out, child.Name)
			out = append(out, ':')
		}
		if present {
			out, present = e.json(out, child)
		}
		if out = append(out, ','); !present {
			out = out[:start]
		}
	}
	return closeWith(out, brackets[1]), true
}

func (e *expansion) jsonString(out []byte, template spec.Template) ([]byte, bool) {
	start := len(out)
	out = append(out, '"')
	for _, part := range template {
		var quoted []byte
		if part.Variables == nil {
			quoted = rawjson.Quote(nil, part.Text)
		} else if value := e.value(part.Variables[0]); isAbsent(value) {
			return out[:start], false
		} else if quoted = value.Raw(); value.Kind() != rawjson.String {
			quoted = rawjson.Quote(nil, compact(value))
		}
		out = append(out, quoted[1:len(quoted)-1]...)
	}
	return append(out, '"'), true
}

func (e *expansion) xmlText(v spec.Variable, value rawjson.Value) string {
	text := value.Text()
	if strings.ContainsFunc(text, notInXML) {
		e.refuse("%s holds a control character, which XML cannot carry", v.Name)
	}
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder does not fail
	return b.String()
}

func notInXML(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || r == 0xFFFE || r == 0xFFFF
}
