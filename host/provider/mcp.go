package provider

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/spec"
)

// MCP gives tools for the result of tools/list. Package mcp serves them.
//
// The protocol carries only objects. So a tool that takes something else is
// listed as taking {"input": value}, and output that is not an object is
// described as {"result": value}.
func MCP(tools []host.Listing) (json.RawMessage, error) {
	all := []object{}
	for _, tool := range tools {
		if tool.Visibility != spec.Loaded {
			continue
		}
		listed := object{"name": tool.Name, "description": tool.Description, "inputSchema": mcpInput(tool.Input), "annotations": hints(tool.Spec)}
		if tool.Spec.Title != "" {
			listed["title"] = tool.Spec.Title
		}
		if output := mcpOutput(tool.Spec); output != nil {
			listed["outputSchema"] = output
		}
		all = append(all, listed)
	}
	return json.Marshal(all)
}

// TakesObject reports whether a loaded tool's input can be an object.
func TakesObject(tool host.Listing) bool {
	if rawjson.Read(tool.Input).Get("type").Text() == "object" {
		return true
	}
	_, err := plainObject(tool.Input)
	return err == nil
}

// hints gives a trait that a classifier decides its cautious value.
func hints(t *spec.Tool) object {
	destructive := t.Safety == spec.Destructive || t.Trait(spec.IsDestructive) != spec.False
	readOnly := !destructive && t.Trait(spec.IsReadOnly) == spec.True
	return object{
		"readOnlyHint":    readOnly,
		"destructiveHint": destructive,
		"idempotentHint":  readOnly || t.HTTP != nil && (t.HTTP.Method == "PUT" || t.HTTP.Method == "DELETE"),
		"openWorldHint":   t.Trait(spec.IsOpenWorld) != spec.False,
	}
}

func mcpInput(schema json.RawMessage) object {
	input, err := plainObject(schema)
	if err != nil {
		return holding("input", nested(schema, "/properties/input"))
	}
	properties := members(input["properties"])
	for name, property := range properties { // clients refuse a whole list for a true or false here
		switch property {
		case true:
			properties[name] = object{}
		case false:
			properties[name] = object{"not": object{}}
		}
	}
	return input
}

// mcpOutput describes all that a call can give, since a client throws away a
// result that does not fit: the output, or a host.Preview in its place.
func mcpOutput(t *spec.Tool) object {
	schema := t.Interface.Output
	if schema == nil {
		schema = t.Output
	}
	if schema == nil || rawjson.Read(schema).Kind() != rawjson.Object {
		return nil
	}
	var forms []any
	types := list(nested(schema, "")["type"])
	if types == nil || slices.Contains(types, "object") {
		forms = append(forms, nested(schema, "/anyOf/0"))
	}
	if len(types) != 1 || types[0] != "object" {
		forms = append(forms, holding("result", nested(schema, fmt.Sprintf("/anyOf/%d/properties/result", len(forms)))))
	}
	if t.HTTP != nil { // an empty reply
		forms = append(forms, holding("result", object{"type": "null"}))
	}
	output := object{"type": "object", "anyOf": append(forms, holding("truncated", object{"const": true}))}
	walk(output, loosen)
	dropDangling(output)
	return output
}

func holding(name string, schema object) object {
	return object{"type": "object", "properties": object{name: schema}, "required": []any{name}}
}

// nested gives a copy of a valid schema that works at a pointer within another.
func nested(schema json.RawMessage, pointer string) object {
	value, _ := decode(schema)
	walk(value, func(s object) {
		modernize(s)
		if ref, _ := s["$ref"].(string); ref == "#" || strings.HasPrefix(ref, "#/") {
			s["$ref"] = "#" + pointer + ref[1:]
		} else {
			delete(s, "$ref") // it goes by an identifier, which two copies cannot share
		}
		for _, keyword := range []string{"$schema", "$id", "$anchor", "$dynamicAnchor", "$dynamicRef"} {
			delete(s, keyword)
		}
	})
	if top := members(value); top != nil {
		return top
	}
	return object{}
}

// loosen drops what validators differ on, and what would grow stricter for that.
// The host has already held the output to the whole schema.
func loosen(s object) {
	for _, keyword := range []string{"format", "pattern", "multipleOf", "nullable", "id", "not", "if", "then", "else",
		"maxContains", "unevaluatedItems", "unevaluatedProperties"} {
		delete(s, keyword)
	}
	if s["patternProperties"] != nil {
		delete(s, "patternProperties")
		delete(s, "additionalProperties")
	}
	if s["prefixItems"] != nil {
		s["items"] = object{}
	}
	if s["oneOf"] != nil {
		s["anyOf"] = s["oneOf"]
		delete(s, "oneOf")
	}
}
