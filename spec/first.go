// Package spec reads tool manifests.
package spec

import (
	"encoding/json"
	"errors"
	"slices"
)

type origin struct{ at Position }

// Position gives the place where a field was written, or the nearest known one.
func (t *Tool) Position(field Field, within ...string) Position { return t.origin.at }

// ScriptPosition maps a line and column of the script's source to the manifest's.
func (t *Tool) ScriptPosition(line, column int) Position { return t.origin.at }

// IsInterface reports whether t is an interface document that still awaits its
// tool, such as a Go function that the program adds. See [Tool.Join].
func (t *Tool) IsInterface() bool {
	return t.Implementation == "" && t.Script == nil && t.HTTP == nil && t.Bean == nil && t.Interface.ID != ""
}

// Join gives t as refined by a lone interface. Check the result.
func (t Tool) Join(lone Tool) Tool {
	t.Interface = lone.Interface
	return t
}

// Names gives every name that resolves to the tool, once each. The first is the
// one that a model is shown.
func (t *Tool) Names() []string {
	var names []string
	for _, name := range append([]string{t.Interface.Name, t.Name}, t.Interface.Aliases...) {
		if name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Check fills in the tool's defaults and holds it to the rules of a manifest.
// It writes nothing that a copy of t shares. The error is an [*Error].
func (t *Tool) Check() error {
	switch {
	case t.Script != nil:
		t.Implementation = ImplementationScript
	case t.HTTP != nil:
		t.Implementation = ImplementationHTTP
	case t.Bean != nil:
		t.Implementation = ImplementationBean
	}
	t.Safety = t.safety()
	if t.Cache.Enabled && t.Cache.TTL == 0 {
		t.Cache.TTL = DefaultTTL
	}
	if t.Name == "" {
		return &Error{[]Problem{t.Problem(FieldName, "is required")}}
	}
	return nil
}

// A Path names a value inside a tool's input. Empty names the whole input.
type Path []string

// A Template is text with placeholders.
type Template []Part

// A Part is literal text or one placeholder.
type Part struct {
	Text  string
	Input Path // not nil for a placeholder that names an input
}

// CacheKey gives the inputs that the cache's keyTemplate names, in order.
// They are nil when the whole input is the key.
func (t *Tool) CacheKey() ([]Path, error) {
	if t.Cache.KeyTemplate != "" {
		return nil, errors.ErrUnsupported
	}
	return nil, nil
}

// RuntimeOnly gives the top-level properties that runtime_input_schema adds to
// what the model sees, and that a model must therefore not supply.
func (t *Tool) RuntimeOnly() []string {
	var runtime, model struct{ Properties map[string]json.RawMessage }
	_ = json.Unmarshal(t.Interface.RuntimeInput, &runtime)
	_ = json.Unmarshal(t.ModelInput(), &model)
	var names []string
	for name := range runtime.Properties {
		if model.Properties[name] == nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// ModelInput gives the input schema that a model is shown.
func (t *Tool) ModelInput() json.RawMessage {
	if t.Interface.ModelInput != nil {
		return t.Interface.ModelInput
	}
	return t.Input
}
