package provider

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

type object = map[string]any

// members gives a JSON object, and nil for anything else, such as the schema true.
func members(value any) object {
	o, _ := value.(object)
	return o
}

// list gives a JSON array's items, or a lone value as one item.
func list(value any) []any {
	if items, ok := value.([]any); ok || value == nil {
		return items
	}
	return []any{value}
}

// decode keeps the digits of numbers.
func decode(schema json.RawMessage) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(schema))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// plainObject rewrites an input schema as the APIs want it: in the 2020-12
// dialect, with items for each array, and at the top an object with no combinator.
func plainObject(schema json.RawMessage) (object, error) {
	value, err := decode(schema)
	if err != nil {
		return nil, err
	}
	walk(value, modernize)
	r := newResolver(value)
	top := r.flatten(value, 0)
	for _, keyword := range []string{"anyOf", "oneOf"} {
		r.absorbAlternatives(top, list(top[keyword]))
	}
	if types := list(top["type"]); value == false || types != nil && !slices.Contains(types, "object") {
		return nil, errors.New("its input is not an object")
	}
	for _, keyword := range []string{"anyOf", "oneOf", "enum", "const", "not", "$schema"} {
		delete(top, keyword)
	}
	if top["type"] = "object"; top["properties"] == nil {
		top["properties"] = object{}
	}
	dropDangling(top)
	return top, nil
}

// dropDangling removes the references that led into a part which is gone.
func dropDangling(top object) {
	walk(top, func(s object) {
		if ref, _ := s["$ref"].(string); strings.HasPrefix(ref, "#/") && follow(top, ref) == nil {
			delete(s, "$ref")
		}
	})
}

// walk calls f for a schema and each one within it.
func walk(schema any, f func(object)) {
	s := members(schema)
	if s == nil {
		return
	}
	f(s)
	for keyword, value := range s {
		switch keyword {
		case "properties", "patternProperties", "dependentSchemas", "$defs", "definitions":
			for _, inner := range members(value) {
				walk(inner, f)
			}
		case "items", "prefixItems", "contains", "additionalProperties", "propertyNames", "unevaluatedItems",
			"unevaluatedProperties", "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
			for _, inner := range list(value) {
				walk(inner, f)
			}
		}
	}
}

func modernize(s object) {
	if tuple, ok := s["items"].([]any); ok {
		s["prefixItems"], s["items"] = tuple, s["additionalItems"]
		delete(s, "additionalItems")
	}
	if members(s["items"]) == nil && (s["prefixItems"] != nil || slices.Contains(list(s["type"]), "array")) {
		s["items"] = object{}
	}
	for _, keyword := range []string{"exclusiveMinimum", "exclusiveMaximum"} {
		if _, draft4 := s[keyword].(bool); draft4 {
			delete(s, keyword)
		}
	}
}

// follow gives what a JSON Pointer fragment refers to, or nil.
func follow(root any, ref string) any {
	pointer, err := url.PathUnescape(ref)
	steps := strings.Split(pointer, "/")
	if err != nil || steps[0] != "#" {
		return nil
	}
	for _, step := range steps[1:] {
		items, _ := root.([]any)
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(items) {
			root = items[i]
		} else {
			root = members(root)[strings.ReplaceAll(strings.ReplaceAll(step, "~1", "/"), "~0", "~")]
		}
	}
	return root
}

// A resolver inlines references. It has a budget, since they can recur or
// multiply; past that, a reference stands for any value.
type resolver struct {
	root   any
	budget int
}

const maxDepth = 16

func newResolver(root any) *resolver { return &resolver{root, 500} }

// flatten gives a copy of schema with its $ref and allOf merged into it.
func (r *resolver) flatten(schema any, depth int) object {
	flat := object{}
	maps.Copy(flat, members(schema))
	parts := list(flat["allOf"])
	if ref, ok := flat["$ref"].(string); ok && r.budget > 0 && depth < maxDepth {
		r.budget--
		parts = append(slices.Clip(parts), follow(r.root, ref))
	}
	delete(flat, "$ref")
	delete(flat, "allOf")
	for _, part := range parts {
		for keyword, value := range r.flatten(part, depth+1) {
			switch _, has := flat[keyword]; {
			case !has:
				flat[keyword] = value
			case keyword == "properties":
				flat[keyword] = joinProperties(flat[keyword], value, "allOf")
			case keyword == "required":
				flat[keyword] = union(list(flat[keyword]), list(value))
			}
		}
	}
	return flat
}

// absorbAlternatives gives s the properties of all its alternatives, and
// requires those that each of them requires.
func (r *resolver) absorbAlternatives(s object, alternatives []any) {
	var properties object
	var required []any
	for i, alternative := range alternatives {
		flat := r.flatten(alternative, 0)
		if properties = joinProperties(properties, flat["properties"], "anyOf"); i == 0 {
			required = slices.Clone(list(flat["required"]))
		}
		required = slices.DeleteFunc(required, func(name any) bool { return !slices.Contains(list(flat["required"]), name) })
	}
	if len(properties) > 0 {
		s["properties"] = joinProperties(s["properties"], properties, "allOf")
	}
	if len(required) > 0 {
		s["required"] = union(list(s["required"]), required)
	}
}

func joinProperties(a, b any, combinator string) object {
	joined := object{}
	maps.Copy(joined, members(a))
	for name, schema := range members(b) {
		if first, ok := joined[name]; ok && !reflect.DeepEqual(first, schema) {
			schema = object{combinator: []any{first, schema}}
		}
		joined[name] = schema
	}
	return joined
}

func union(a, b []any) []any {
	all := slices.Clone(a)
	for _, name := range b {
		if !slices.Contains(a, name) {
			all = append(all, name)
		}
	}
	return all
}
