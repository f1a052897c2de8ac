package spec_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/spec"
)

// withInput gives a manifest whose input begins at 5:10.
func withInput(input string) string {
	return strings.Replace(script, "{properties: {a: {}, b: {}}}", input, 1)
}

func TestLoadJoinsAcrossFiles(t *testing.T) {
	tools, err := spec.Load(tree(
		"a/face.json", `{"schema_version":"1","interface_id":"i","tool_id":"t","permission_profile_ref":"p"}`,
		"b/tool.YML", script,
		"c.yaml", "schema_version: '1'\npermission_profile_id: p\nrisk_level: low",
		"package.json", `{"name":"x"}`,
		"openapi.yaml", "openapi: 3.1.0\ninfo: {title: x}",
		"empty.yaml", "",
		"notes.txt", "{",
		".git/x.json", "{",
		"node_modules/x.json", "{",
	))
	if err != nil || len(tools) != 1 || tools[0].Script == nil || tools[0].Interface.PermissionProfile.RiskLevel != "low" {
		t.Fatalf("got %+v, %v", tools, err)
	}
	wantSame(t, tools[0].Position(spec.FieldName).String(), "b/tool.YML:2:14")
	wantSame(t, tools[0].Position(spec.FieldPermission).String(), "a/face.json:1:81")
}

func TestLoadReportsEveryFile(t *testing.T) {
	const profile = "schema_version: '1'\npermission_profile_id: p\nrisk_level: low"
	fsys := tree("a.json", "{", "b.yaml", strings.Replace(script, "specification", "specificatio", 1), "c.yaml", profile, "d.yaml", profile)
	_, err := spec.Load(fsys)
	wantProblems(t, err, "a.json:1:2: the text ends", `b.yaml:1:1: specificatio: unknown field; did you mean "specification"?`,
		"b.yaml:1:1: specification: is required", `d.yaml:1:1: the profile "p" is also defined at c.yaml:1:1`)
	_, err = spec.LoadFiles(fsys, "c.yaml", "e.yaml")
	wantProblems(t, err, "e.yaml: file does not exist")
}

func TestBundling(t *testing.T) {
	files := []string{
		"tools/order.yaml", "$id: https://example.com/order\nproperties: {to: {$ref: '../common.json#/$defs/Address'}, next: {$ref: order.yaml}}",
		"common.json", `{"$schema": "S", "$defs": {"Address": {"properties": {"zip": {"$ref": "#zip"}}},
			"Zip": {"$anchor": "zip", "type": "string"}, "a/b c": true}}`,
	}
	for input, want := range map[string]string{
		"order.yaml": `{"$id":"https://example.com/order","properties":{"to":{"$ref":"#/$defs/Address"},"next":{"$ref":"#"}},` +
			`"$defs":{"Address":{"properties":{"zip":{"$ref":"#/$defs/zip"}}},"zip":{"type":"string"}}}`,
		"{$ref: '../common.json#/$defs/Zip'}": `{"type":"string","$schema":"S"}`,
		"{$defs: {zip: {}}, anyOf: [{$ref: '../common.json#zip'}, {$ref: '#/$defs/zip'}, {$ref: '../common.json#/$defs/a~1b%20c'}]}": `{"anyOf":[{"$ref":"#/$defs/zip_0"},` +
			`{"$ref":"#/$defs/zip"},{"$ref":"#/$defs/a1b20c"}],"$defs":{"zip":{},"zip_0":{"type":"string"},"a1b20c":true}}`,
		"{const: {$ref: data}, properties: {$ref: {}}}": `{"const":{"$ref":"data"},"properties":{"$ref":{}}}`,
		"{$id: 'urn:a', items: {$ref: 'urn:a'}}":        `{"$id":"urn:a","items":{"$ref":"urn:a"}}`,
	} {
		tools, err := spec.Load(tree(append(files, "tools/t.yaml", withInput(input))...))
		if err != nil {
			t.Fatal(err)
		}
		wantSame(t, tools[0].Input, raw(want))
		if input == "order.yaml" {
			wantSame(t, tools[0].Position(spec.FieldInput, "$defs", "zip", "type").String(), "common.json:2:38")
		}
	}
}

func TestReferencesStayInside(t *testing.T) {
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	load := func(ref string) ([]spec.Tool, error) {
		fsys := tree("t.yaml", withInput("{$ref: '"+ref+"'}"), "dir/s", "{type: object}", "two", "{}\n---\n{}")
		fsys["up"], fsys["root"], fsys["loop"], fsys["inner"] = link(".."), link("/dir"), link("loop"), link("dir/../dir")
		fsys["pipe"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
		return spec.Load(fsys)
	}
	const outside = "it lies outside the loaded tree"
	for ref, want := range map[string]string{
		"../s": outside, "dir/../../s": outside, "%2e%2e/s": outside, "/dir/s": outside, "file:///dir/s": outside,
		"https://example.com/s": outside, "up/s": outside, "root/s": outside, "..%5Cs": outside,
		"loop": "its symbolic links form a loop", "pipe": "it is not a regular file", "none": "file does not exist",
		"two": "the file does not hold exactly one", "dir/s#/none": "there is nothing at that place",
	} {
		_, err := load(ref)
		wantProblems(t, err, fmt.Sprintf("t.yaml:5:17: spec.input: cannot read %q: %s", ref, want))
	}
	if tools, err := load("inner/s"); err != nil || string(tools[0].Input) != `{"type":"object"}` {
		t.Errorf("a link inside the tree gave %v", err)
	}
	_, err := spec.Parse("t.yaml", []byte(withInput("s.json")))
	wantProblems(t, err, `t.yaml:5:10: spec.input: cannot read "s.json": a file read on its own cannot refer to others`)
}

func TestReferencesDoNotExplode(t *testing.T) {
	doubling := "d0: {}\n"
	for i := 1; i <= 60; i++ {
		doubling += fmt.Sprintf("d%d: {allOf: [$ref: '#/d%d', $ref: '#/d%[2]d']}\n", i, i-1)
	}
	tools, err := spec.Load(tree("t.yaml", withInput("s#/d60"), "s", doubling))
	if err != nil || len(tools[0].Input) > 2*len(doubling) {
		t.Errorf("doubling references gave %v", err)
	}

	many := strings.Repeat(withInput("s")+"---\n", 1000)
	_, err = spec.Load(tree("t.yaml", many, "s", `{"title":"`+strings.Repeat("x", 1<<20)+`"}`))
	if err == nil || !strings.Contains(err.Error(), "too large in all") {
		t.Errorf("a thousand copies of a large schema gave %.200v", err)
	}
}

func BenchmarkLoad10000(b *testing.B) {
	fsys := fstest.MapFS{}
	for i := range 10 {
		var text strings.Builder
		for j := range 1000 {
			fmt.Fprintf(&text, `---
specification: anguscopilot-tool/1.0.0
info: { name: tool_%d_%d, description: Finds the orders of a customer. }
spec:
  implementation: script
  input:
    type: object
    required: [customer]
    properties:
      customer: { type: string, description: The customer's id. }
      limit: { type: integer, minimum: 1, maximum: %[2]d, default: 1 }
  output: { type: object }
  script:
    language: javascript
    timeout: 2s
    source: |
      return { customer: input.customer, limit: input.limit }
`, i, j)
		}
		fsys[fmt.Sprint(i, ".yaml")] = &fstest.MapFile{Data: []byte(text.String())}
	}
	b.ReportAllocs()
	for b.Loop() {
		if tools, err := spec.Load(fsys); err != nil || len(tools) != 10_000 {
			b.Fatal(err)
		}
	}
}
