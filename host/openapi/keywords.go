package openapi

import (
	"iter"
	"slices"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

const aSchema = rawjson.Object | rawjson.Bool

// The keywords of JSON Schema 2020-12 that are carried over, with what each may hold.
var (
	valueKinds = map[string]rawjson.Kind{
		"type": rawjson.String | rawjson.Array, "enum": rawjson.Array, "const": ^rawjson.Kind(0),
		"minimum": rawjson.Number, "maximum": rawjson.Number, "multipleOf": rawjson.Number,
		"exclusiveMinimum": rawjson.Number | rawjson.Bool, "exclusiveMaximum": rawjson.Number | rawjson.Bool,
		"minLength": rawjson.Number, "maxLength": rawjson.Number, "pattern": rawjson.String, "format": rawjson.String,
		"contentEncoding": rawjson.String, "contentMediaType": rawjson.String,
		"minItems": rawjson.Number, "maxItems": rawjson.Number, "uniqueItems": rawjson.Bool,
		"minContains": rawjson.Number, "maxContains": rawjson.Number,
		"minProperties": rawjson.Number, "maxProperties": rawjson.Number,
		"required": rawjson.Array, "dependentRequired": rawjson.Object,
	}
	subschemaKinds = map[string]rawjson.Kind{
		"allOf": rawjson.Array, "anyOf": rawjson.Array, "oneOf": rawjson.Array, "prefixItems": rawjson.Array,
		"not": aSchema, "if": aSchema, "then": aSchema, "else": aSchema,
		"items": aSchema, "contains": aSchema, "unevaluatedItems": aSchema,
		"additionalProperties": aSchema, "propertyNames": aSchema, "unevaluatedProperties": aSchema,
		"properties": rawjson.Object, "patternProperties": rawjson.Object, "dependentSchemas": rawjson.Object,
	}
	kindsOfTypes = map[string]rawjson.Kind{
		"null": rawjson.Null, "boolean": rawjson.Bool, "integer": rawjson.Number, "number": rawjson.Number,
		"string": rawjson.String, "array": rawjson.Array, "object": rawjson.Object,
	}
)

func isAnnotation(keyword string) bool {
	return slices.Contains([]string{"description", "deprecated", "default", "example", "examples", "format"}, keyword)
}

// typeNames reads the value of "type", in which YAML makes a null of an unquoted null.
func typeNames(value node) (names []string) {
	for _, item := range append(value.items(), value) {
		if !item.is(rawjson.Array) {
			names = append(names, item.Text())
		}
	}
	return names
}

func typeKinds(value node) (kinds rawjson.Kind) {
	for _, name := range typeNames(value) {
		kinds |= kindsOfTypes[name]
	}
	return kinds
}

// keywords gives those that count. OpenAPI 3.0 ignores the constraints beside a $ref.
func (r *reader) keywords(schema node) iter.Seq2[string, node] {
	onlyRef := r.is30 && schema.get("$ref").present()
	return func(yield func(string, node) bool) {
		for keyword, value := range schema.members() {
			if (!onlyRef || keyword == "$ref" || isAnnotation(keyword)) && !yield(keyword, value) {
				return
			}
		}
	}
}

// parts gives a schema, and all that apply with it through $ref and allOf.
func (r *reader) parts(schema node) []node { return r.closure([]node{schema}, "allOf") }

// closure follows $ref, and the lists of schemas under some keywords.
func (r *reader) closure(schemas []node, lists ...string) []node {
	all, seen := slices.Clone(schemas), map[node]bool{}
	for i := 0; i < len(all); i++ {
		if ref := all[i].get("$ref"); ref.present() {
			if target := r.target(ref); !seen[target] {
				all, seen[target] = append(all, r.shared(target)), true
			}
		}
		for _, list := range lists {
			all = append(all, all[i].get(list).items()...)
		}
	}
	return all
}

// mayBe reports whether the schemas name one of these kinds, or name none at all.
func (r *reader) mayBe(kinds rawjson.Kind, schemas []node) bool {
	var named rawjson.Kind
	for _, part := range r.closure(schemas, "allOf", "anyOf", "oneOf") {
		if named |= typeKinds(part.get("type")); part.get("properties").present() {
			named |= rawjson.Object
		}
		for _, value := range part.get("enum").items() {
			named |= value.Kind()
		}
	}
	return named&^rawjson.Null == 0 || named&kinds != 0
}

type hiddenKey struct {
	schema node
	mark   string
}

// hiddenProperties gives those of a schema's parts that are marked readOnly, or writeOnly.
func (r *reader) hiddenProperties(schema node, mark string) map[string]bool {
	key := hiddenKey{schema, mark}
	hidden, known := r.hidden[key]
	if known {
		return hidden
	}
	hidden = map[string]bool{}
	for _, part := range r.parts(schema) {
		for name, property := range part.get("properties").members() {
			if slices.ContainsFunc(r.parts(property), func(p node) bool { return p.get(mark).isTrue() }) {
				hidden[name] = true
			}
		}
	}
	if r.err == nil {
		r.hidden[key] = hidden
	}
	return hidden
}
