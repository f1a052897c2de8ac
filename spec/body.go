package spec

import (
	"cmp"
	"mime"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A Body is a parsed bodyTemplate.
type Body struct {
	Format BodyFormat
	// ContentType is the manifest's Content-Type header, or else the usual one for Format.
	ContentType string

	JSON JSONTemplate // for JSONBody
	Form []Parameter  // for FormBody
	Text Template     // for XMLBody and TextBody
}

// A BodyFormat says how the values in a body are escaped. It follows from the
// Content-Type header or, without one, from how the template begins.
type BodyFormat string

// The body formats, as their usual media types.
const (
	JSONBody BodyFormat = "application/json"
	FormBody BodyFormat = "application/x-www-form-urlencoded"
	XMLBody  BodyFormat = "application/xml"
	TextBody BodyFormat = "text/plain; charset=utf-8"
)

// A JSONTemplate is one value in a JSON body, as a tree, so that an absent
// input can take its whole member with it.
type JSONTemplate struct {
	Kind     JSONKind
	Name     Template       // when the value is a member of an object
	Literal  string         // for JSONLiteral: JSON text
	Variable Variable       // for JSONVariable
	Text     Template       // for JSONString; not escaped
	Children []JSONTemplate // for JSONObject and JSONArray
}

// A JSONKind says which field of a JSONTemplate holds the value.
type JSONKind uint8

// The kinds of JSONTemplate.
const (
	JSONLiteral  JSONKind = iota // has no placeholder anywhere within
	JSONVariable                 // a placeholder outside quotes: a whole JSON value
	JSONString                   // placeholders inside quotes: string content
	JSONObject
	JSONArray
)

var bodySite = site{field: "spec.http.bodyTemplate", braces: bracesAmbiguous, styled: true}

func (p *requestParser) contentType() string {
	for _, pair := range p.HTTP.Headers {
		if strings.EqualFold(pair.Name, "Content-Type") {
			return pair.Value
		}
	}
	return ""
}

func formatOf(contentType string) (BodyFormat, bool) {
	switch media, _, _ := mime.ParseMediaType(contentType); {
	case media == "" || strings.Contains(contentType, "{"):
		return "", false
	case strings.HasSuffix(media, "/json") || strings.HasSuffix(media, "+json"):
		return JSONBody, true
	case strings.HasSuffix(media, "/xml") || strings.HasSuffix(media, "+xml"):
		return XMLBody, true
	case media == string(FormBody):
		return FormBody, true
	}
	return TextBody, true
}

var formStart = regexp.MustCompile(`^[\w.%\[\]-]+=`)

func guessFormat(template Template) BodyFormat {
	var start string
	for _, part := range template {
		if start += strings.TrimSpace(cmp.Or(part.Text, "\x00")); len(start) > 1 {
			break
		}
	}
	switch {
	case start == "" || start == "\x00" || strings.ContainsAny(start[:1], `{["`):
		return JSONBody
	case start[0] == '<':
		return XMLBody
	case formStart.MatchString(start):
		return FormBody
	}
	return TextBody
}

func (p *requestParser) body() *Body {
	if p.HTTP.Method == http.MethodGet {
		p.problemAt(bodySite, "a GET request has no body", "use queryTemplate, or POST")
	}
	before := len(p.problems)
	template, contentType := p.template(bodySite, p.HTTP.Body), p.contentType()
	format, ok := formatOf(contentType)
	if !ok {
		format = guessFormat(template)
	}
	body := &Body{Format: format, ContentType: cmp.Or(contentType, string(format))}
	if format != FormBody {
		p.checkStyle(bodySite, template)
	}
	switch {
	case len(p.problems) > before:
	case !ok && contentType != "":
		p.problemAt(bodySite, "Content-Type must be a fixed media type, because it decides how values are escaped", "")
	case format == JSONBody:
		body.JSON = p.jsonBody(template)
	case format == FormBody:
		body.Form = p.formBody(template)
		for _, field := range body.Form {
			p.checkStyle(bodySite, field.Value, styles...)
		}
	default:
		body.Text = template
		p.checkEscapable(template, format, strings.ToLower(contentType))
	}
	return body
}

// checkEscapable refuses placeholders where no escaping could keep a value from changing the structure.
func (p *requestParser) checkEscapable(template Template, format BodyFormat, contentType string) {
	inCDATA := false
	for _, part := range template {
		if open, shut := strings.LastIndex(part.Text, "<![CDATA["), strings.LastIndex(part.Text, "]]>"); open != shut {
			inCDATA = open > shut
		}
		switch {
		case part.Variables == nil:
		case format == XMLBody && inCDATA:
			p.problemAt(bodySite, "a value cannot be escaped inside CDATA", "put the placeholder in ordinary text")
			return
		case strings.HasPrefix(contentType, "multipart/") || strings.Contains(contentType, "ndjson"):
			p.problemAt(bodySite, "values cannot be escaped for this Content-Type", "send JSON, a form, XML or plain text")
			return
		}
	}
}

func (p *requestParser) formBody(template Template) []Parameter {
	var form []Parameter
	inValue := false
	unescape := func(text string) string {
		plain, err := url.QueryUnescape(text)
		if err != nil {
			p.problemAt(bodySite, err.Error(), "write a percent sign as %25")
		}
		return plain
	}
	appendValue := func(part Part) { form[len(form)-1].Value = append(form[len(form)-1].Value, part) }
	for _, part := range template {
		if part.Variables != nil {
			if !inValue {
				p.problemAt(bodySite, "in a form, a placeholder may only be part of a value", "write name={{value}}")
				return nil
			}
			appendValue(part)
			continue
		}
		// Line breaks come from writing a long form as a YAML block.
		for i, piece := range strings.Split(strings.ReplaceAll(part.Text, "\n", ""), "&") {
			if inValue = inValue && i == 0; !inValue && piece != "" {
				var name string
				name, piece, inValue = strings.Cut(piece, "=")
				form = append(form, Parameter{Name: unescape(strings.TrimSpace(name))})
			}
			if piece != "" {
				appendValue(Part{Text: unescape(piece)})
			}
		}
	}
	return form
}

// A hole is where a placeholder's stand-in lies in a JSON body.
type hole struct {
	start, end int
	part       Part
}

// jsonBody puts a stand-in for each placeholder, so that the body parses as plain JSON.
func (p *requestParser) jsonBody(template Template) JSONTemplate {
	var text []byte
	var holes []hole
	quoted, escaped := false, false
	for i, part := range template {
		for _, c := range []byte(part.Text) {
			quoted, escaped = quoted != (c == '"' && !escaped), quoted && c == '\\' && !escaped
		}
		start := len(text)
		switch {
		case part.Variables == nil:
			text = append(text, part.Text...)
			continue
		case quoted:
			text = append(strconv.AppendInt(append(text, "{{"...), int64(i), 10), "}}"...)
		default:
			text = append(text, "null"...)
		}
		holes = append(holes, hole{start, len(text), part})
	}
	if err := rawjson.Check(text, rawjson.MaxDepth); err != nil {
		line, _ := rawjson.LineColumn(text, err.Offset)
		p.problemAt(bodySite, "is not valid JSON on its line "+strconv.Itoa(line)+": "+err.Message,
			"a placeholder is a whole value or lies inside quotes; for another format, set Content-Type")
		return JSONTemplate{}
	}
	return (&jsonBuilder{text, holes}).value(rawjson.Read(text))
}

// A jsonBuilder walks a body in order, using up its holes.
type jsonBuilder struct {
	text  []byte
	holes []hole
}

func (b *jsonBuilder) holeIn(v rawjson.Value) bool {
	return len(b.holes) > 0 && b.holes[0].start < v.End
}

func (b *jsonBuilder) value(v rawjson.Value) (t JSONTemplate) {
	switch {
	case !b.holeIn(v):
		t.Literal = string(v.Raw())
	case v.Kind() == rawjson.Null:
		t.Kind, t.Variable, b.holes = JSONVariable, b.holes[0].part.Variables[0], b.holes[1:]
	case v.Kind() == rawjson.String:
		t.Kind, t.Text = JSONString, b.string(v)
	case v.Kind() == rawjson.Array:
		t.Kind = JSONArray
		for _, item := range v.Items() {
			t.Children = append(t.Children, b.value(item))
		}
	default:
		t.Kind = JSONObject
		for name, value := range v.Members() {
			text := b.string(name)
			child := b.value(value)
			child.Name = text
			t.Children = append(t.Children, child)
		}
	}
	return t
}

func (b *jsonBuilder) string(v rawjson.Value) (template Template) {
	literal := func(start, end int) {
		if start < end {
			quoted := `"` + string(b.text[start:end]) + `"`
			template = append(template, Part{Text: string(rawjson.Unquote(nil, []byte(quoted)))})
		}
	}
	start := v.Start + 1
	for ; b.holeIn(v); b.holes = b.holes[1:] {
		literal(start, b.holes[0].start)
		template, start = append(template, b.holes[0].part), b.holes[0].end
	}
	literal(start, v.End-1)
	return template
}
