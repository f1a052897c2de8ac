package ecmascript_test

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
)

var (
	test262Flags    = regexp.MustCompile(`(?m)^flags:.*`)
	test262Features = regexp.MustCompile(`(?m)^features:.*(\n +-.*)*`)

	// Modules, proposals that came after ES2025, and calls as assignment targets.
	test262LeftOut = regexp.MustCompile(`\bmodule\b|dynamic-import|import\.meta|source-phase|import-defer|` +
		`decorators|explicit-resource-management|annexB/language/expressions/assignmenttargettype/`)
	// These are errors only outside a function, or need tables newer than Go's.
	test262NotForBodies = regexp.MustCompile(`global-code/(return|new\.target)|statements/return/S12\.9_A1_|` +
		`unicode-(15\.1|16|17)\.|property-escapes/generated/Script`)
)

// TestTest262 checks which tests parse and which do not, if TEST262 names a
// checkout of tc39/test262.
func TestTest262(t *testing.T) {
	root := os.Getenv("TEST262")
	if root == "" {
		t.Skip("TEST262 is not set")
	}
	checkout, checked := os.DirFS(root), 0
	err := fs.WalkDir(checkout, "test", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".js") || strings.Contains(path, "_FIXTURE") {
			return err
		}
		data, err := fs.ReadFile(checkout, path)
		source := string(data)
		header, _, _ := strings.Cut(source, "---*/")
		flags := test262Flags.FindString(header)
		if err != nil || test262NotForBodies.MatchString(path) ||
			test262LeftOut.MatchString(path+flags+test262Features.FindString(header)) {
			return err
		}
		check := func(prefix string) {
			_, err := ecmascript.ParseBody(prefix + source)
			if err != nil && strings.Contains(err.Error(), "not supported") {
				return
			}
			if checked++; (err != nil) != strings.Contains(header, "phase: parse") {
				t.Errorf("%s %s: got error %v", path, prefix, err)
			}
		}
		if !strings.Contains(flags, "onlyStrict") {
			check("")
		}
		if !strings.Contains(flags, "noStrict") && !strings.Contains(flags, "raw") {
			check(`"use strict";`)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("checked %d parses", checked)
}
