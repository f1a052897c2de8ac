package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestExample(t *testing.T) {
	path := filepath.Join(t.TempDir(), "words.wasm")
	build := exec.Command("go", "build", "-buildmode=c-shared", "-buildvcs=false", "-o", path, "./words")
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var out strings.Builder
	if err := run(t.Context(), path, &out); err != nil {
		t.Fatal(err)
	}
	const want = `["saw","vise","plane"]
{"error":{"class":"execution_failed","message":"PluginError: the text has no words"}}
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}
