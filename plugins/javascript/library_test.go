package javascript

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// Much of the library runs rarely, so a name that one file drops could go unmissed
// until a script needs it.
func TestEveryIntrinsicIsDefined(t *testing.T) {
	var (
		intrinsic   = regexp.MustCompile(`\$([A-Za-z]\w*)`)
		declaration = regexp.MustCompile(`(?m)^(?:function\*? |class |let |const \{).*|\$\w+ = `)
		comment     = regexp.MustCompile(`// .*`)
		quoted      = regexp.MustCompile(`"(\w+)"`)
	)
	defined := map[string]bool{}
	define := func(pattern *regexp.Regexp, text string) {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			defined[match[1]] = true
		}
	}
	code := readAll(t, "library/*.js") + readAll(t, "../internal/language/*.js")
	define(intrinsic, strings.Join(declaration.FindAllString(code, -1), "\n"))
	define(quoted, readAll(t, "../internal/vm/*.go")+readAll(t, "../internal/compile/*.go"))
	for _, match := range intrinsic.FindAllStringSubmatch(comment.ReplaceAllString(code, ""), -1) {
		if !defined[match[1]] {
			t.Errorf("%s is used, but neither the VM nor the library defines it", match[0])
		}
	}
}

func readAll(t *testing.T, pattern string) (all string) {
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	for _, path := range paths {
		all += readFile(t, path)
	}
	return all
}
