// Package validate holds tool inputs and outputs to their JSON Schemas. It takes
// and gives JSON bytes, so numbers keep their digits and members their order.
//
// jsonschema/v6 decides what a schema means, but is slow on the values that
// matter most: the valid ones. So its compiled form is turned into a plan
// (plan.go), and one pass over the bytes (quick.go) accepts what is certainly
// valid, adding the plainest defaults. Otherwise all are filled in (complete.go), and what is
// still in doubt goes to the library (library.go), whose complaints become
// coercions (repair.go) or messages (faults.go). Long values go to it in parts (long.go).
// What is certainly invalid is known without it too (refute.go). All of it runs on a budget (meter.go).
package validate

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Options say how a schema is applied. The zero value suits a tool's output.
type Options struct {
	Defaults bool // fill in the defaults of absent properties
	Coerce   bool // take "42" for 42, "false" for false, and null or "" for an absent optional
	Closed   bool // where the schema lists properties and is silent about others, refuse them
	MaxDepth int  // of nesting in a value; zero means 1,000

	Budget *Budget // for compiling it and the schemas that come with it; nil gives it one of its own
}

// Input gives the options for a tool's input.
func Input(strict bool) Options { return Options{Defaults: true, Coerce: !strict, Closed: strict} }

// A Schema is compiled and safe for concurrent use.
type Schema struct {
	opts      Options
	root      *node
	libraries libraries
}

// A SchemaError is a mistake in a schema.
type SchemaError struct {
	Path    []string // to the mistake, within the schema
	Message string
}

func (e *SchemaError) Error() string {
	if len(e.Path) == 0 {
		return e.Message
	}
	return strings.Join(e.Path, ".") + ": " + e.Message
}

// An Error says why a value was refused, in words meant for a model. It names
// fields but never quotes their values, which may be sensitive.
type Error struct {
	Malformed bool // not JSON, or past a limit, so the schema had no say
	Faults    []Fault
	More      int  // faults left out of Faults
	Partial   bool // part of the value was not looked at, and may have others
}

// A Fault is one thing wrong with a value.
type Fault struct {
	Field   string // such as "items[2].price"; empty for the whole value
	Message string // such as "must be a number, not a string"
}

func (f Fault) String() string { return cmp.Or(f.Field, "the value") + " " + f.Message }

func (e *Error) Error() string {
	texts := make([]string, len(e.Faults))
	for i, f := range e.Faults {
		texts[i] = f.String()
	}
	if e.More > 0 && e.Partial {
		texts = append(texts, fmt.Sprintf("and at least %d more", e.More))
	} else if e.More > 0 {
		texts = append(texts, fmt.Sprintf("and %d more", e.More))
	}
	return strings.Join(texts, "; ")
}

func malformed(message string) *Error {
	return &Error{Malformed: true, Faults: []Fault{{Message: message}}}
}

// Compile prepares a self-contained schema, which must not change afterwards.
// Nil accepts any JSON. The error is a *SchemaError.
func Compile(schema []byte, opts Options) (*Schema, error) {
	opts.MaxDepth = cmp.Or(opts.MaxDepth, rawjson.MaxDepth)
	if schema == nil {
		return &Schema{opts: opts, root: anything}, nil
	}
	s, err := compile(source{schema, isPlain(schema)}, opts)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Apply gives the value to pass on: data itself, unless a default was filled in
// or something was coerced. The error is an *Error.
func (s *Schema) Apply(data []byte) (result []byte, err error) {
	defer stopAtLimit(func(message string) { result, err = nil, malformed(message) })
	m := newMeter(len(data))
	if completed, ok := quicklyComplete(s.root, data, s.opts, &m); ok {
		return completed, nil
	}
	if syntax := rawjson.Check(data, s.opts.MaxDepth); syntax != nil {
		line, column := rawjson.LineColumn(data, syntax.Offset)
		return nil, malformed(fmt.Sprintf("is not valid JSON at line %d, column %d: %s", line, column, syntax.Message))
	}
	m.allowFor(data)
	r := &run{opts: s.opts, root: s.root, meter: m}
	var lib *library
	r.judge = func() (*library, *jsonschema.Schema) {
		if lib == nil {
			lib = s.libraries.get()
		}
		return lib, lib.root
	}
	defer func() { s.libraries.put(lib) }()
	return r.settle(data)
}

// A run is the work on one well-formed value that the quick check did not accept.
type run struct {
	meter
	opts  Options
	root  *node
	judge func() (*library, *jsonschema.Schema) // the library's form of root

	rechecked int  // bytes that surely has looked at
	partial   bool // some of a long value was passed over
}

// maxRepairs allows for a coercion that brings another part of the schema into play.
const maxRepairs = 8

func (r *run) settle(data []byte) ([]byte, error) {
	dropped := map[string]fault{}
	for round := 0; ; round++ {
		var faults []fault
		data, faults = r.complete(data)
		if !quickly(r.root, data, Options{MaxDepth: r.opts.MaxDepth}, &r.meter) {
			faults = append(faults, r.askLibrary(data)...)
		}
		if len(faults) == 0 {
			return data, nil
		}
		repaired := repair(data, faults, dropped)
		if repaired == nil || round == maxRepairs {
			e := refusal(data, faults, dropped)
			e.Partial = r.partial
			return nil, e
		}
		data = repaired
	}
}

// surely is the quick check on part of a value, so that slower work can pass
// over it. It gives up before nested parts make it quadratic.
func (r *run) surely(n *node, v rawjson.Value, opts Options, whole int) bool {
	if r.rechecked += v.End - v.Start; r.rechecked > 8*whole {
		return false
	}
	return quickly(n, v.Raw(), opts, &r.meter)
}
