package groovy

import (
	"regexp"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/platform"
	"github.com/toolcrib/toolcrib/plugins/internal/language"
)

// The library's files share their $names, so a second declaration would silently replace the first.
func TestLibraryDeclaresEachNameOnce(t *testing.T) {
	declaration, homes := regexp.MustCompile(`(?m)^(?:function|const|let) (\$\w+)`), map[string]string{}
	for _, file := range language.ReadFiles(libraryFS, foundations) {
		for _, match := range declaration.FindAllStringSubmatch(file.Source, -1) {
			if home, ok := homes[match[1]]; ok {
				t.Errorf("%s is declared in %s and in %s", match[1], home, file.Name)
			}
			homes[match[1]] = file.Name
		}
	}
}

func TestLibraryClassesHaveHeaders(t *testing.T) {
	for name := range library().classes {
		if strings.Contains(name, ".") && !strings.HasPrefix(name, "toolcrib.") && platform.Header(name) == nil {
			t.Errorf("%s has no header: run internal/platform/classes.groovy", name)
		}
	}
}
