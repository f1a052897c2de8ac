package spec_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/spec"
)

// stricter has a phrase from each refusal that docs/manifests.md lists as going beyond the schemas.
var stricter = []string{
	"may not be empty", "must be more than 0", "is not supported", "has no effect", "cannot be cached", "never stored",
	"is not a duration", "needs a unit", "cannot read", "the input schema has no property", "names no input",
	"is not an http or https URL", "a GET request has no body", "is not a host", "is not a path", "must be a path",
	"write true, false, same_as", "is not valid JSON", "expects both", "must be at most", "is not a header name",
	"spec.x-permissions", "spec.x-examples", "spec.x-safety-override", "classifier_input",
}

var replacements = []any{
	nil, true, false, 0, 1, -1, 16, 1024, 1025, 1.5, "", "x", "5s", []any{}, []any{"x"}, []any{"x", "x"}, []any{1}, []any{map[string]any{}},
	map[string]any{}, map[string]any{"x": "x"}, map[string]any{"x": 1},
	"script", "http", "javaBean", "safe", "destructive", "sensitive", "javascript", "GET", "POST", "PATCH", "DELETE", "HEAD",
	"loaded", "internal", "native_ref", "low", "critical",
	"anguscopilot-tool/1.0.0-beta", "anguscopilot-tool/1.0", "anguscopilot-tool/1.01.0", "anguscopilot-tool/2.0.0",
}

// mutate calls try with each document that differs from object in one field.
func mutate(object map[string]any, try func()) {
	for _, name := range append(slices.Sorted(maps.Keys(object)), "unknown", "x-unknown", "safety") {
		original, had := object[name]
		if inner, ok := original.(map[string]any); ok && name != "input" && !strings.HasSuffix(name, "_schema") {
			mutate(inner, try)
		}
		for _, object[name] = range replacements {
			try()
		}
		delete(object, name)
		if try(); had {
			object[name] = original
		}
	}
}

// compareWith holds Parse to a schema, on mutations of one document of everything.yaml.
func compareWith(t *testing.T, schema *jsonschema.Schema, index int) {
	t.Helper()
	data, _ := everything(t)
	var doc map[string]any
	if err := yaml.Unmarshal(bytes.Split(data, []byte("---\n"))[index], &doc); err != nil {
		t.Fatal(err)
	}
	mutate(doc, func() {
		text, _ := json.Marshal(doc)
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(text))
		invalid := schema.Validate(value)
		tools, err := spec.Parse("t.json", text)
		if invalid != nil && err == nil {
			t.Errorf("Parse accepts %s\n%v", text, invalid)
		}
		if refusal, ok := errors.AsType[*spec.Error](err); ok && invalid == nil {
			for _, p := range refusal.Problems {
				if !slices.ContainsFunc(stricter, func(phrase string) bool { return strings.Contains(p.String(), phrase) }) {
					t.Errorf("Parse refuses %s\n%s", text, p)
				}
			}
		}
		for _, tool := range tools {
			if _, err := tool.ExportInterface(); err != nil {
				t.Error(err)
			}
		}
	})
}

func compileSchema(t *testing.T, path string) *jsonschema.Schema {
	t.Helper()
	read := func(path string) map[string]any {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err != nil {
			t.Fatal(err)
		}
		return doc.(map[string]any)
	}
	// The manifest format refers to two unpublished files, for which our own schema stands in.
	ours := read("schemas/manifest.json")
	defs := ours["$defs"].(map[string]any)
	const base = "https://www.anguskit.com/schema/anguscopilot/1.0.0/"
	c := jsonschema.NewCompiler()
	err := errors.Join(
		c.AddResource(base+"info.json", ours["properties"].(map[string]any)["info"]),
		c.AddResource(base+"common.json", map[string]any{"$defs": map[string]any{
			"SpecificationField": map[string]any{"type": "string"},
			"JsonSchemaRef":      defs["schema"], "SecretRef": defs["credential"], "Duration": defs["duration"],
		}}),
		c.AddResource("urn:format", read(path)),
	)
	if err != nil {
		t.Fatal(err)
	}
	return c.MustCompile("urn:format")
}

func compareFormats(t *testing.T, manifestPath, interfacePath string) {
	t.Helper()
	manifest, iface := compileSchema(t, manifestPath), compileSchema(t, interfacePath)
	for index, schema := range []*jsonschema.Schema{manifest, manifest, manifest, iface} {
		compareWith(t, schema, index)
	}
	_, tools := everything(t)
	for _, tool := range tools {
		exported, _ := tool.ExportInterface()
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(exported))
		if err := iface.Validate(value); err != nil {
			t.Errorf("the export %s: %v", exported, err)
		}
	}
}

func TestAgreesWithOurSchemas(t *testing.T) {
	compareFormats(t, "schemas/manifest.json", "schemas/interface.json")
}

func TestAgreesWithPublishedSchemas(t *testing.T) {
	if os.Getenv("SCHEMAS") == "" {
		t.Skip("make schemas runs it")
	}
	published := os.Getenv("SCHEMAS") + "/"
	compareFormats(t, published+"anguscopilot-tool.json", published+"agent-tool-interface.json")
	compareWith(t, compileSchema(t, published+"agenttool/agenttool-execution-profile.schema.json"), 4)
	compareWith(t, compileSchema(t, published+"agenttool/agenttool-permission-profile.schema.json"), 5)
}
