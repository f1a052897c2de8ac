package provider

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Gemini takes a subset of OpenAPI 3.0: one type to a schema, no references,
// enums of strings only, and no keyword that it does not know.

var geminiKeywords = map[string][]string{
	"string":  {"minLength", "maxLength", "pattern"},
	"number":  {"minimum", "maximum"},
	"integer": {"minimum", "maximum"},
	"array":   {"minItems", "maxItems"},
	"object":  {"minProperties", "maxProperties"},
}

func toGemini(input object) object { return newResolver(input).gemini(input, 0) }

func (r *resolver) gemini(schema any, depth int) object {
	forms, nullable := r.forms(schema, depth)
	if len(forms) == 0 {
		forms = []object{{"type": "STRING"}}
	}
	if nullable {
		forms[0]["nullable"] = true
	}
	if len(forms) == 1 {
		return forms[0]
	}
	return object{"anyOf": forms} // which may have nothing beside it
}

// forms gives a schema of a single type for each kind of value that schema allows.
func (r *resolver) forms(schema any, depth int) (forms []object, nullable bool) {
	s := r.flatten(schema, depth)
	alternatives := slices.Concat(list(s["anyOf"]), list(s["oneOf"]))
	if value, ok := s["const"]; ok {
		s["enum"] = []any{value}
	}
	if len(alternatives) > 0 && s["type"] == nil && s["properties"] == nil {
		for _, alternative := range alternatives {
			more, null := r.forms(alternative, depth+1)
			forms, nullable = append(forms, more...), nullable || null
		}
		if len(forms) > 0 && s["description"] != nil {
			forms[0]["description"] = s["description"]
		}
		return forms, nullable
	}
	r.absorbAlternatives(s, alternatives)
	for _, kind := range typesOf(s) {
		if kind == "null" {
			nullable = true
		} else {
			forms = append(forms, r.form(s, kind, depth))
		}
	}
	return forms, nullable
}

// typesOf gives the types that s declares or implies. Gemini cannot say "any
// value", so that becomes any scalar.
func typesOf(s object) []string {
	var types []string
	for _, kind := range list(s["type"]) {
		types = append(types, fmt.Sprint(kind))
	}
	switch {
	case types != nil:
		return types
	case s["properties"] != nil:
		return []string{"object"}
	case s["items"] != nil:
		return []string{"array"}
	case s["enum"] == nil:
		return []string{"string", "number", "boolean"}
	}
	for _, value := range list(s["enum"]) {
		types = append(types, typeOf(value))
	}
	return slices.Compact(slices.Sorted(slices.Values(types)))
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case object:
		return "object"
	}
	return "null"
}

// form gives the schema for those values of s that have one type.
func (r *resolver) form(s object, kind string, depth int) object {
	form := object{"type": strings.ToUpper(kind)}
	for _, keyword := range geminiKeywords[kind] {
		if value, ok := s[keyword]; ok {
			form[keyword] = value
		}
	}
	switch kind {
	case "array":
		items := s["items"]
		if tuple := list(s["prefixItems"]); tuple != nil {
			items = object{"anyOf": tuple}
		}
		form["items"] = r.gemini(items, depth+1)
	case "object":
		declared, properties := members(s["properties"]), object{}
		for _, name := range slices.Sorted(maps.Keys(declared)) { // in a fixed order, as they share the budget
			if declared[name] != false {
				properties[name] = r.gemini(declared[name], depth+1)
			}
		}
		if len(properties) > 0 {
			form["properties"] = properties
		}
		required := slices.DeleteFunc(slices.Clone(list(s["required"])), func(name any) bool { return properties[fmt.Sprint(name)] == nil })
		if len(required) > 0 {
			form["required"] = required
		}
	}

	// What has no keyword here is said in words.
	description, _ := s["description"].(string)
	for _, keyword := range []string{"enum", "format", "default", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"} {
		value, ok := s[keyword]
		choices := slices.DeleteFunc(slices.Clone(list(value)), func(choice any) bool { return typeOf(choice) != "string" })
		switch {
		case !ok:
		case keyword == "enum" && kind == "string" && len(choices) > 0 && !slices.Contains(choices, ""):
			form[keyword] = choices
		case keyword == "format" && kind == "string" && value == "date-time":
			form[keyword] = value
		default:
			text, _ := json.Marshal(value) // it came from JSON
			description += fmt.Sprintf(" (%s: %s)", keyword, text)
		}
	}
	if description != "" {
		form["description"] = strings.TrimSpace(description)
	}
	return form
}
