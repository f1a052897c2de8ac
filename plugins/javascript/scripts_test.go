package javascript

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins"
)

// TestScripts runs each testdata/*/*.js with the functions of testdata/assert.js.
func TestScripts(t *testing.T) {
	assertions := readFile(t, "testdata/assert.js")
	paths, err := filepath.Glob("testdata/*/*.js")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path)) + "-" + strings.TrimSuffix(filepath.Base(path), ".js")
		source := readFile(t, path) + "\n;" + assertions // after it, to keep its line numbers
		t.Run(name, func(t *testing.T) {
			inEachBuild(t, func(t *testing.T, l plugins.Language) {
				output, err := evaluate(t, l, path, source, testCall(t, []byte("{}")))
				if thrown, ok := errors.AsType[*plugins.ScriptError](err); ok {
					t.Fatalf("%s: %s at %v", thrown.Class, thrown.Message, thrown.Stack)
				}
				if err != nil || string(output) != `"passed"` {
					t.Fatalf("did not reach its end: %s, %v", output, err)
				}
			})
		})
	}
}
