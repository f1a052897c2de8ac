package validate

import (
	"sync"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// plainSchemas accepts only schemas that drafts 7 and 2020-12 both accept.
const plainSchemas = `{
	"type": ["object", "boolean"],
	"additionalProperties": false,
	"properties": {
		"$schema": {"enum": ["https://json-schema.org/draft/2020-12/schema", "http://json-schema.org/draft-07/schema#"]},
		"$ref": {"type": "string", "pattern": "^#[\\w/$.-]*$"},
		"$defs": {"$ref": "#/$defs/schemas"}, "definitions": {"$ref": "#/$defs/schemas"}, "properties": {"$ref": "#/$defs/schemas"},
		"additionalProperties": {"$ref": "#"}, "items": {"$ref": "#"},
		"allOf": {"$ref": "#/$defs/list"}, "anyOf": {"$ref": "#/$defs/list"}, "oneOf": {"$ref": "#/$defs/list"},
		"type": {"anyOf": [{"$ref": "#/$defs/type"}, {"type": "array", "minItems": 1, "uniqueItems": true, "items": {"$ref": "#/$defs/type"}}]},
		"required": {"type": "array", "uniqueItems": true, "items": {"type": "string"}},
		"enum": {"type": "array", "minItems": 1, "uniqueItems": true},
		"const": true, "default": true, "examples": {"type": "array"},
		"title": {"type": "string"}, "description": {"type": "string"}, "$comment": {"type": "string"},
		"format": {"type": "string"}, "pattern": {"type": "string"},
		"uniqueItems": {"type": "boolean"}, "deprecated": {"type": "boolean"},
		"minimum": {"type": "number"}, "maximum": {"type": "number"},
		"exclusiveMinimum": {"type": "number"}, "exclusiveMaximum": {"type": "number"},
		"minLength": {"$ref": "#/$defs/count"}, "maxLength": {"$ref": "#/$defs/count"},
		"minItems": {"$ref": "#/$defs/count"}, "maxItems": {"$ref": "#/$defs/count"}
	},
	"$defs": {
		"schemas": {"type": "object", "additionalProperties": {"$ref": "#"}},
		"list": {"type": "array", "minItems": 1, "items": {"$ref": "#"}},
		"type": {"enum": ["null", "boolean", "integer", "number", "string", "array", "object"]},
		"count": {"type": "integer", "minimum": 0}
	}
}`

var plainPlan = sync.OnceValue(func() *node {
	s, err := compile(source{text: []byte(plainSchemas), plain: true}, Options{})
	if err != nil {
		panic(err)
	}
	return s.root
})

// isPlain reports whether a schema is certainly valid, which spares the library
// most of the time that it takes to compile one.
func isPlain(schema []byte) (plain bool) {
	defer stopAtLimit(func(string) { plain = false })
	m := newMeter(len(schema))
	return quickly(plainPlan(), schema, Options{MaxDepth: rawjson.MaxDepth}, &m)
}
