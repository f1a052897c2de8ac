package spec

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// agentToolVersion is the version of the Agent Tool standard that exports follow.
const agentToolVersion = "0.2.0"

// ExportInterface describes the tool as an Agent Tool interface document, with
// what follows from its manifest written out. It fails if [Tool.Check] does.
func (t Tool) ExportInterface() (json.RawMessage, error) {
	if err := t.Check(); err != nil {
		return nil, err
	}
	in := &t.Interface
	doc := jsonObject{written: map[string]bool{}}
	doc.text("schema_version", cmp.Or(in.SchemaVersion, agentToolVersion))
	doc.text("interface_id", cmp.Or(in.ID, t.Name+".interface"))
	doc.text("tool_id", t.Name)
	doc.text("name", cmp.Or(in.Name, t.Name))
	doc.text("description", t.Description)
	put(&doc, "aliases", in.Aliases, len(in.Aliases) > 0)
	doc.text("search_hint", in.SearchHint)
	doc.schema(FieldModelInput, t.ModelInput())
	doc.schema(FieldRuntimeInput, in.RuntimeInput)
	if doc.schema(FieldOutputSchema, in.Output); in.Output == nil {
		doc.schema(FieldOutputSchema, t.Output)
	}
	put(&doc, "strict", in.Strict, true)
	doc.text("schema_visibility", string(cmp.Or(in.Visibility, Loaded)))
	for _, trait := range traits {
		flag := *in.flag(trait)
		// Written out, a false is_concurrency_safe would go further and serialise the tool.
		if derived := t.Trait(trait); flag == "" && !t.IsInterface() && (trait != IsConcurrencySafe || derived == True) {
			flag = derived
		}
		put(&doc, string(trait), flag == True, flag == True || flag == False)
		doc.text(string(trait), string(flag))
	}
	put(&doc, "requires_user_interaction", in.RequiresUserInteraction, true)
	if len(in.ClassifierInput) == 1 {
		doc.text("classifier_input", in.ClassifierInput[0])
	}
	put(&doc, "classifier_input", in.ClassifierInput, len(in.ClassifierInput) > 1)
	doc.text("permission_matcher", in.PermissionMatcher)
	doc.text("execution_profile_ref", in.ExecutionProfileRef)
	doc.text("permission_profile_ref", in.PermissionProfileRef)
	doc.text("persistence_policy_ref", in.PersistencePolicyRef)
	put(&doc, "max_inline_chars", in.MaxInlineChars, in.MaxInlineChars > 0)
	put(&doc, "rendering", in.Rendering, in.Rendering != nil)
	put(&doc, "external_mappings", in.ExternalMappings, len(in.ExternalMappings) > 0)
	for _, name := range slices.Sorted(maps.Keys(in.Extensions)) {
		put(&doc, name, in.Extensions[name], true)
	}
	doc.out.Bytes()[0] = '{'
	return append(doc.out.Bytes(), '}'), doc.err
}

// A jsonObject writes members in order, each after a comma. The first of a name wins.
type jsonObject struct {
	out     bytes.Buffer
	written map[string]bool
	err     error
}

func put[T any](o *jsonObject, name string, value T, present bool) {
	if !present || o.written[name] || o.err != nil {
		return
	}
	o.written[name] = true
	o.out.Write(append(rawjson.Quote([]byte{','}, name), ':'))
	encoder := json.NewEncoder(&o.out)
	encoder.SetEscapeHTML(false)
	if o.err = encoder.Encode(value); o.err == nil {
		o.out.Truncate(o.out.Len() - len("\n"))
	}
}

func (o *jsonObject) text(name, text string) { put(o, name, text, text != "") }

// schema spells the boolean schemas as objects, which the format demands.
func (o *jsonObject) schema(field Field, schema json.RawMessage) {
	switch string(bytes.TrimSpace(schema)) {
	case "true":
		schema = json.RawMessage(`{}`)
	case "false":
		schema = json.RawMessage(`{"not":{}}`)
	}
	put(o, string(field), schema, schema != nil)
}
