package openapi

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/spec"
)

const (
	inBody    = "body"
	maxInputs = 1000
)

// A location is where the API expects a value.
type location struct{ in, name string }

// headerAt gives the location of a header, in a form that can be compared.
func headerAt(name string) location { return location{"header", strings.ToLower(name)} }

// An input is a top-level property of a tool's input: a parameter, a field of the body, or all of it.
type input struct {
	location
	property    string // its name, unless that is taken or unfit
	required    bool
	description string
	schemas     []node // all of which apply

	style    spec.Style // outside the URL's template
	operator string     // of RFC 6570, in a path
	explode  bool
}

// placeholder stands for the input anywhere but in the URL.
func (in *input) placeholder() string {
	if in.style == "" {
		return "{{" + in.property + "}}"
	}
	return "{{" + in.property + "|" + string(in.style) + "}}"
}

// nameInputs gives each input a property. The body's fields keep their names
// before parameters do, and any name that fits does before those that are made to.
func (c *converter) nameInputs(inputs []*input) {
	if len(inputs) > maxInputs {
		c.fail("it has more parameters and fields than the limit of %d", maxInputs)
		return
	}
	taken := map[string]bool{"credential": true} // in a placeholder, that is the secret
	claim := func(in *input, name string) {
		if in.property == "" && !taken[name] && inputName.MatchString(name) {
			in.property, taken[name] = name, true
		}
	}
	for _, place := range []string{inBody, "path", "query", "header"} {
		for _, in := range inputs {
			if in.in == place {
				claim(in, in.name)
			}
		}
	}
	for i, in := range inputs {
		claim(in, asInput(in.name))
		stem := fmt.Sprintf("%s_%.48s", in.in, asInput(in.name))
		for claim(in, stem); in.property == ""; i++ {
			claim(in, fmt.Sprintf("%s_%d", stem, i+1))
		}
	}
}

// inputSchema is closed, since a property that it does not list would never be sent.
func (c *converter) inputSchema(inputs []*input) *yaml.Node {
	t := newTranslator(c, "readOnly")
	var required []string
	properties := object()
	for _, in := range inputs {
		if in.required {
			required = append(required, in.property)
		}
		schema := t.combine("allOf", in.schemas)
		if in.description != "" && schema.Kind == yaml.MappingNode {
			remove(schema, "description")
			put(schema, "description", text(in.description))
		}
		put(properties, in.property, schema)
	}
	schema := mapping("type", text("object"))
	if required != nil {
		put(schema, "required", texts(required...))
	}
	put(schema, "properties", properties)
	put(schema, "additionalProperties", literal("false"))
	return t.finish(schema)
}
