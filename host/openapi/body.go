package openapi

import (
	"net/http"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// A body is what a request sends: its fields as inputs of their own, or else one input for the whole.
type body struct {
	content
	inputs []*input
	whole  bool
}

func (c *converter) body() body {
	declared := c.resolve(c.op.get("requestBody"))
	content, ok := bestContent(declared)
	if !ok {
		return body{}
	}
	schema, required := content.get("schema"), declared.get("required").isTrue()
	fields, listed := c.fields(schema)
	if content.kind == anyMedia && !c.isBinary(schema) {
		content.kind, content.mediaType = jsonMedia, string(spec.JSONBody)
	}
	switch {
	case listed && fields == nil && (!required || content.kind == formMedia):
		return body{}
	case c.op.method == http.MethodGet && required:
		c.fail("it needs a body, which a GET cannot have")
	case c.op.method == http.MethodGet:
		c.note("the optional body is left out, since a GET cannot have one")
		return body{}
	case content.kind == formMedia && listed:
		for _, field := range fields {
			field.style = c.fieldStyle(field, c.child(content.get("encoding"), field.name))
		}
		return body{content: content, inputs: fields}
	case content.kind == formMedia && (content.get("encoding").size() > len("{}") || !c.mayBe(rawjson.Object, []node{schema})):
		c.fail("its form is not a plain list of fields")
	case content.kind == jsonMedia && listed && (required || !slices.ContainsFunc(fields, isRequired)):
		return body{content: content, inputs: fields}
	case content.kind != jsonMedia && content.kind != formMedia && (content.kind != textMedia || !c.mayBe(rawjson.String, []node{schema})):
		c.fail("a manifest cannot write its body as %s", content.mediaType)
	}
	whole := &input{location: location{inBody, inBody}, required: required, description: prose(declared.get("description")), schemas: []node{schema}}
	return body{content: content, inputs: []*input{whole}, whole: true}
}

func isRequired(in *input) bool { return in.required }

func (c *converter) isBinary(schema node) bool {
	return slices.ContainsFunc(c.parts(schema), func(part node) bool { return part.get("format").text() == "binary" })
}

// fields gives an object's properties as inputs, if its schema says nothing else that matters.
func (c *converter) fields(schema node) (fields []*input, listed bool) {
	byName, hidden := map[string]*input{}, c.hiddenProperties(schema, "readOnly")
	field := func(name string) *input {
		if byName[name] == nil {
			if byName[name] = (&input{location: location{inBody, name}}); !hidden[name] {
				fields = append(fields, byName[name])
			}
		}
		return byName[name]
	}
	var required []string
	for _, part := range c.parts(schema) {
		for keyword, value := range c.keywords(part) {
			switch {
			case keyword == "properties":
				for name, property := range value.members() {
					field(name).schemas, listed = append(field(name).schemas, property), true
				}
			case keyword == "additionalProperties" && value.isFalse():
				listed = true
			case keyword == "type" && typeKinds(value)&^rawjson.Null == rawjson.Object:
			case keyword == "required":
				required = append(required, value.texts()...)
			case keyword == "allOf", isAnnotation(keyword):
			case keyword == "type", keyword == "discriminator", valueKinds[keyword] != 0, subschemaKinds[keyword] != 0:
				return nil, false
			}
		}
	}
	for _, name := range required {
		field(name).required = true
	}
	return fields, listed
}

// fieldStyle follows an Encoding Object. Without a style, a field is sent by its
// content type, which for an object is JSON.
func (c *converter) fieldStyle(field *input, n node) spec.Style {
	if !n.present() {
		return ""
	}
	var encoding openapi3.Encoding
	c.decode(n, "an encoding", &encoding, "contentType", "style", "explode")
	if encoding.Style != "" || encoding.Explode != nil || n.get("allowReserved").present() {
		style, known := c.pairStyle(encoding.SerializationMethod(), field.schemas)
		if !known {
			c.fail("the form field %.64q has the style %.32q, which OpenAPI does not define there", field.name, encoding.Style)
		}
		return style
	}
	if kindOf(encoding.ContentType) == jsonMedia {
		return spec.StyleJSON
	}
	if encoding.ContentType != "" && c.mayBe(rawjson.Object, field.schemas) {
		c.fail("a manifest cannot write the form field %.64q as %.64s", field.name, encoding.ContentType)
	}
	return ""
}

// placeBody writes the body's template, unless the tool sends the right JSON without one.
func (c *converter) placeBody(b body) {
	sendsRest := c.op.method != http.MethodGet && c.op.method != http.MethodDelete
	var lines []string
	switch {
	case b.mediaType == "":
		c.http.NoBody = sendsRest
		return
	case b.whole && b.kind == formMedia:
		c.http.Body = "body={{body|pairs}}"
	case b.whole:
		c.http.Body = "{{body}}"
	case b.kind == formMedia:
		for _, in := range b.inputs {
			lines = append(lines, egress.Escape(in.name, false)+"="+in.placeholder())
		}
		c.http.Body = strings.Join(lines, "&\n")
	case !sendsRest || slices.ContainsFunc(b.inputs, func(in *input) bool { return in.property != in.name }):
		for _, in := range b.inputs {
			name := strings.ReplaceAll(string(rawjson.Quote(nil, in.name)), "{", `\u007b`) // so that it stays text
			lines = append(lines, "\n  "+name+": "+in.placeholder())
		}
		c.http.Body = "{" + strings.Join(lines, ",") + "\n}"
	}
	if b.mediaType != string(spec.JSONBody) {
		c.header("Content-Type", b.mediaType)
	}
}
