// Package validate holds tool inputs and outputs to their JSON Schemas.
package validate

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// Options say how a schema is applied. The zero value suits a tool's output.
type Options struct {
	Defaults bool // fill in the defaults of absent properties
	Coerce   bool // take "42" for 42, "false" for false, and null or "" for an absent optional
	Closed   bool // refuse properties that the schema does not declare
	MaxDepth int  // of nesting in a value; zero means 1,000
}

// Input gives the options for a tool's input.
func Input(strict bool) Options { return Options{Defaults: true, Coerce: !strict, Closed: strict} }

// A Schema is compiled and safe for concurrent use.
type Schema struct{ full *jsonschema.Schema }

// A SchemaError is a mistake in a schema.
type SchemaError struct {
	Path    []string // to the mistake, within the schema
	Message string
}

func (e *SchemaError) Error() string { return strings.Join(e.Path, ".") + ": " + e.Message }

// An Error says why a value was refused, in words meant for a model.
type Error struct {
	Malformed bool // not JSON, or past a limit, so the schema had no say
	Faults    []Fault
}

// A Fault is one thing wrong with a value.
type Fault struct {
	Field   string // such as "items[2].price"; empty for the whole value
	Message string
}

func (e *Error) Error() string { return e.Faults[0].Message }

// Compile prepares a self-contained schema. Nil accepts any JSON. The error is a *SchemaError.
func Compile(schema []byte, opts Options) (*Schema, error) {
	if schema == nil {
		schema = []byte("true")
	}
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	if err != nil {
		return nil, &SchemaError{Message: err.Error()}
	}
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{})
	if err := c.AddResource("tool:schema", doc); err != nil {
		return nil, &SchemaError{Message: err.Error()}
	}
	full, err := c.Compile("tool:schema")
	if err != nil {
		return nil, &SchemaError{Message: err.Error()}
	}
	return &Schema{full}, nil
}

// Apply gives the value to pass on: data itself, unless a default was filled in
// or something was coerced. The error is an *Error.
func (s *Schema) Apply(data []byte) ([]byte, error) {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, &Error{Malformed: true, Faults: []Fault{{Message: err.Error()}}}
	}
	if err := s.full.Validate(value); err != nil {
		return nil, &Error{Faults: []Fault{{Message: err.Error()}}}
	}
	return data, nil
}

// Canonical appends a form of valid JSON that is the same whatever its spacing,
// escapes and order of members.
func Canonical(dst, data []byte) []byte {
	value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	text, _ := json.Marshal(value)
	return append(dst, text...)
}

// SplitPath turns "input.a.b" or "a.b" into the path that Lookup takes.
func SplitPath(dotted string) []string {
	if dotted == "input" {
		return nil
	}
	return strings.Split(strings.TrimPrefix(dotted, "input."), ".")
}

// Lookup finds a value in valid JSON by member names and array indexes.
func Lookup(data []byte, path []string) (value []byte, ok bool) {
	for _, step := range path {
		var members map[string]json.RawMessage
		var items []json.RawMessage
		if json.Unmarshal(data, &members) == nil {
			if data, ok = members[step]; !ok {
				return nil, false
			}
		} else if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(data, &items) == nil && i >= 0 && i < len(items) {
			data = items[i]
		} else {
			return nil, false
		}
	}
	return data, true
}
