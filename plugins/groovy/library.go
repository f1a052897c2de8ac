package groovy

import (
	"embed"
	"regexp"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/language"
)

//go:embed library
var libraryFS embed.FS

// foundations run first, in this order. The other files use only them as they load.
var foundations = []string{"core/class.js", "core/hierarchy.js", "core/enum.js"}

type groovyLibrary struct {
	*language.Library
	classes map[string]bool // by binary name
}

var library = sync.OnceValue(func() groovyLibrary {
	files, classes := readLibrary()
	return groovyLibrary{language.NewLibrary(files), classes}
})

// readLibrary learns the classes from the calls that define them. Each is a global, which
// a file that runs on first touch therefore provides.
func readLibrary() ([]language.File, map[string]bool) {
	definition := regexp.MustCompile(`\$define(?:Class|Interface|Enum|Exception|Primitive)\('([\w.$]+)'`)
	files, classes := language.ReadFiles(libraryFS, foundations), map[string]bool{}
	for i, file := range files {
		files[i].Groovy = true
		for _, match := range definition.FindAllStringSubmatch(file.Source, -1) {
			if classes[match[1]] = true; file.Provides != nil {
				files[i].Provides = append(files[i].Provides, match[1])
			}
		}
	}
	return files, classes
}
