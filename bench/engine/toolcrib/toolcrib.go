// Package toolcrib runs cases as an agent would: from a manifest, through the
// whole of Host.Call, with every limit on.
package toolcrib

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

// Fields are those of a manifest's spec, or of any object within it.
type Fields = map[string]any

// A Host has methods that are each an [engine.Engine]. Its tools have the default limit of memory.
type Host struct{ *host.Host }

// New returns a Host with no tools.
func New(opts host.Options) (Host, error) {
	h, err := host.New(context.Background(), opts)
	return Host{h}, err
}

// Prepare adds the case's script as a tool.
func (h Host) Prepare(c engine.Case) (engine.Call, error) { return h.PrepareAs(c, Script(c)) }

// PrepareAs adds a tool with the case's name and schemas, and the given fields.
func (h Host) PrepareAs(c engine.Case, fields Fields) (engine.Call, error) {
	manifest, err := Manifest(c, fields)
	if err != nil {
		return nil, err
	}
	tools, err := spec.Parse(c.Name+".json", manifest)
	if err != nil {
		return nil, err
	}
	return h.Calling(c.Name), h.Add(context.Background(), tools...)
}

// Calling gives the call of a tool that the Host has.
func (h Host) Calling(tool string) engine.Call {
	return func(input []byte) ([]byte, error) {
		result, err := h.Call(context.Background(), host.Request{Tool: tool, Input: input})
		return result.Output, err
	}
}

// Evaluate prepares nothing: each call compiles a new source, through Host.Eval.
func (h Host) Evaluate(c engine.Case) (engine.Call, error) {
	return func(input []byte) ([]byte, error) {
		script := spec.Script{Language: spec.Language(c.Language), Source: engine.NeverSeen(c.Source)}
		result, err := h.Eval(context.Background(), host.EvalRequest{Request: host.Request{Input: input}, Script: script})
		return result.Output, err
	}, nil
}

// Script gives the fields of a tool that runs the case's source.
func Script(c engine.Case) Fields {
	return Fields{"implementation": "script", "script": Fields{"language": c.Language, "source": c.Source, "timeout": "30s"}}
}

// Manifest completes fields with the case's schemas, and writes them as a manifest.
func Manifest(c engine.Case, fields Fields) ([]byte, error) {
	fields["input"], fields["output"] = orTypeOf(c.Schemas.Input, c.Input), orTypeOf(c.Schemas.Output, c.Want)
	return json.Marshal(Fields{"specification": "anguscopilot-tool/1.0.0", "info": Fields{"name": c.Name}, "spec": fields})
}

// orTypeOf gives schema, or else one that names the type of value.
func orTypeOf(schema, value json.RawMessage) json.RawMessage {
	if schema != nil {
		return schema
	}
	name, ok := map[byte]string{'{': "object", '[': "array", '"': "string", 't': "boolean", 'f': "boolean", 'n': "null"}[value[0]]
	if !ok {
		name = "number"
	}
	return fmt.Appendf(nil, `{"type":%q}`, name)
}
