package spec_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/toolcrib/toolcrib/spec"
)

const (
	head = "specification: anguscopilot-tool/1.0.0\ninfo: {name: t}\nspec:\n"
	// Each of these is 6 lines, so what a test appends begins on line 7.
	scriptHead = head + "  implementation: script\n  input: {properties: {a: {}, b: {}}}\n  output: {}\n"
	httpHead   = head + "  implementation: http\n  input: {properties: {a: {}, b: {properties: {c: {}}}, user-id: {}}}\n  output: {}\n"
	script     = scriptHead + "  script: {language: javascript, source: '1'}\n"
	iface      = "schema_version: 0.2.0\ninterface_id: i\ntool_id: t\n"
)

func parseOne(t *testing.T, text string) spec.Tool {
	t.Helper()
	tools, err := spec.Parse("t.yaml", []byte(text))
	if err != nil || len(tools) != 1 {
		t.Fatalf("got %d tools and error:\n%v", len(tools), err)
	}
	return tools[0]
}

func tree(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return fsys
}

// wantProblems takes the start of each problem's text.
func wantProblems(t *testing.T, err error, want ...string) {
	t.Helper()
	e, ok := errors.AsType[*spec.Error](err)
	if !ok || len(e.Problems) != len(want) {
		t.Fatalf("got:\n%.2000v\nwant:\n%s", err, strings.Join(want, "\n"))
	}
	for i, p := range e.Problems {
		if !strings.HasPrefix(p.String(), want[i]) {
			t.Errorf("got  %s\nwant %s", p, want[i])
		}
	}
}

// dump gives the exported fields, which leaves out where they were written.
func dump(t *testing.T, v any) string {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func wantSame(t *testing.T, got, want any) {
	t.Helper()
	if got, want := dump(t, got), dump(t, want); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
