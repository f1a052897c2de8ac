package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestManualAgreesWithTheCommand(t *testing.T) {
	manual, err := os.ReadFile("../../docs/command.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range newRoot().Commands() {
		if !strings.Contains(string(manual), "| `"+cmd.Name()) {
			t.Errorf("the manual leaves out %s", cmd.Name())
		}
	}
	readme := must(os.ReadFile("../../README.md"))
	params := scriptParams(t)
	for name, page := range map[string][]byte{"manual": manual, "readme": readme} {
		session := regexp.MustCompile("(?s)```sh\n(toolcrib .*?)```").FindSubmatch(page)[1]
		script := filepath.Join(t.TempDir(), name+".txtar")
		if err := os.WriteFile(script, session, 0o666); err != nil {
			t.Fatal(err)
		}
		params.Files = append(params.Files, script)
	}
	testscript.Run(t, params)
}
