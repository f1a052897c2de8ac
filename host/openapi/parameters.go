package openapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/toolcrib/toolcrib/host/internal/egress"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

var (
	// OpenAPI says to ignore these as parameters, since the body and the responses decide them.
	ignoredHeaders = []string{"accept", "content-type"}
	clientHeaders  = []string{"accept-encoding", "connection", "content-length", "host", "trailer", "transfer-encoding", "upgrade"}

	pathOperators = map[string]string{openapi3.SerializationSimple: "", openapi3.SerializationLabel: ".", openapi3.SerializationMatrix: ";"}
)

// parameters gives the inputs for the path's parameters and the operation's, which override them.
func (c *converter) parameters() (inputs []*input) {
	type declared struct {
		openapi3.Parameter
		node
	}
	var order []location
	all := map[location]*declared{}
	for _, list := range []node{c.shared(c.op.pathParameters), c.op.get("parameters")} {
		if list.present() && !list.is(rawjson.Array) {
			c.fail("parameters must be an array, not %s", list.Kind())
		}
		for _, item := range list.items() {
			p := &declared{node: c.resolve(item)}
			if c.decode(p.node, "a parameter", &p.Parameter, "name", "in", "style", "explode", "required"); c.err != nil {
				return nil
			}
			p.Description = prose(item.get("description").or(p.get("description")))
			at := location{p.In, p.Name}
			if p.In == openapi3.ParameterInHeader {
				at = headerAt(p.Name)
			}
			if all[at] == nil {
				order = append(order, at)
			}
			all[at] = p
		}
	}
	for _, at := range order {
		if p := all[at]; c.isInput(at, &p.Parameter) {
			inputs = append(inputs, c.parameter(&p.Parameter, p.node))
		}
	}
	return inputs
}

// isInput reports whether a parameter is the caller's to give.
func (c *converter) isInput(at location, p *openapi3.Parameter) bool {
	isHeader := at.in == openapi3.ParameterInHeader
	switch {
	case p.Name == "":
		c.fail("a parameter has no name")
	case at == c.secretAt, isHeader && slices.Contains(ignoredHeaders, at.name):
	case at == headerAt("Authorization") && p.Required && c.http.Credential == nil:
		c.useSecret("authorization", at, spec.SchemeHeader, p.Name)
	case at == headerAt("Authorization"):
		c.note("the Authorization parameter is left out, since a secret is never an input")
	case isHeader && slices.Contains(clientHeaders, at.name):
		c.note("the header %s is left to the HTTP client", p.Name)
	case at.in == openapi3.ParameterInCookie && p.Required:
		c.fail("it needs the cookie %.64q, and a manifest cannot escape one", p.Name)
	case at.in == openapi3.ParameterInCookie:
		c.note("the optional cookie %.64q is left out", p.Name)
	default:
		return true
	}
	return false
}

func (c *converter) parameter(p *openapi3.Parameter, n node) *input {
	in := &input{location: location{p.In, p.Name}, required: p.Required || p.In == openapi3.ParameterInPath, description: p.Description}
	how, err := p.SerializationMethod()
	if err != nil {
		c.fail("the parameter %.64q is in %.32q, which is not path, query, header or cookie", p.Name, p.In)
		return in
	}
	for media, content := range n.get("content").members() {
		in.schemas = []node{content.get("schema")}
		if kind := kindOf(media); kind == jsonMedia && p.In != openapi3.ParameterInPath {
			in.style = spec.StyleJSON
		} else if kind != textMedia {
			c.fail("a manifest cannot write the %s parameter %.64q as %.64s", p.In, p.Name, media)
		}
		return in
	}
	in.schemas, in.explode = []node{n.get("schema")}, how.Explode
	var known bool
	switch p.In {
	case openapi3.ParameterInPath:
		in.operator, known = pathOperators[how.Style]
	case openapi3.ParameterInQuery:
		in.style, known = c.pairStyle(how, in.schemas)
	default:
		if known = how.Style == openapi3.SerializationSimple; c.mayBe(rawjson.Object, in.schemas) {
			if in.style = spec.StyleComma; how.Explode {
				in.style = spec.StylePairs
			}
		}
	}
	if !known && c.mayBe(container, in.schemas) { // any of those styles leaves a scalar as it is
		c.fail("the %s parameter %.64q has the style %.32q, which OpenAPI does not define there", p.In, p.Name, how.Style)
	}
	return in
}

// pairStyle gives the style of a query parameter or a form field, or none where that does the same.
func (c *converter) pairStyle(how *openapi3.SerializationMethod, schemas []node) (style spec.Style, known bool) {
	style, known = map[string]spec.Style{
		openapi3.SerializationForm:           spec.StyleComma,
		openapi3.SerializationSpaceDelimited: spec.StyleSpace,
		openapi3.SerializationPipeDelimited:  spec.StylePipe,
		openapi3.SerializationDeepObject:     spec.StyleBrackets,
	}[how.Style]
	affected := container
	if how.Explode && style != spec.StyleBrackets {
		style, affected = spec.StylePairs, rawjson.Object
	}
	if !c.mayBe(affected, schemas) {
		style = ""
	}
	return style, known
}

// placeParameters writes the URL, the query and the headers.
func (c *converter) placeParameters(base string, parameters []*input) {
	inPath := map[string]*input{}
	var variables []string
	for _, in := range parameters {
		switch {
		case in.in == openapi3.ParameterInPath:
			inPath[in.name] = in
		case in.in == openapi3.ParameterInHeader:
			c.header(in.name, in.placeholder())
		case in.property != in.name || !slices.Contains([]spec.Style{"", spec.StyleComma, spec.StylePairs}, in.style):
			c.http.Query = append(c.http.Query, spec.Pair{Name: in.name, Value: in.placeholder()})
		case in.explode && c.mayBe(container, in.schemas):
			variables = append(variables, in.name+"*")
		default:
			variables = append(variables, in.name)
		}
	}
	if c.http.URL = base + c.path(inPath); variables != nil {
		c.http.URL += fmt.Sprintf("{?%s}", strings.Join(variables, ","))
	}
}

func (c *converter) path(parameters map[string]*input) string {
	path, _, _ := strings.Cut(c.op.path, "#") // which only keeps two operations apart, and is never sent
	if !strings.HasPrefix(path, "/") {
		c.fail("its path does not begin with /")
	}
	var template strings.Builder
	used, end := map[string]bool{}, 0
	for _, span := range braced.FindAllStringIndex(path, -1) {
		name := path[span[0]+1 : span[1]-1]
		if parameters[name] == nil {
			c.fail("its path has {%.64s}, but it has no such path parameter", name)
			return ""
		}
		template.WriteString(urlText(path[end:span[0]]) + c.expression(parameters[name]))
		used[name], end = true, span[1]
	}
	if len(used) < len(parameters) {
		c.fail("it has a path parameter that its path does not hold")
	}
	return template.String() + urlText(path[end:])
}

func (c *converter) expression(in *input) string {
	exploded := in.explode && c.mayBe(container, in.schemas)
	switch renamed := in.operator == ";" && in.property != in.name; {
	case renamed && exploded:
		c.fail("the exploded matrix parameter %.64q cannot keep its name as an input", in.name)
	case renamed:
		return ";" + egress.Escape(in.name, false) + "={" + in.property + "}"
	case exploded:
		return "{" + in.operator + in.property + "*}"
	}
	return "{" + in.operator + in.property + "}"
}
