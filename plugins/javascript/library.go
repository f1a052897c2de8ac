package javascript

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/compile"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/syntax"
)

//go:embed library/*.js
var libraryFS embed.FS

// foundations run first, in this order. The other files use only them as they load.
var foundations = []string{"boot.js", "symbol.js", "error.js", "syntax.js", "property.js", "object.js", "function.js", "iteration.js"}

// A libraryFile is one unit of the library. Most run at boot, and so are in the
// snapshot. One whose first line is "// provides: names" runs when a script first
// touches one of those globals or $intrinsics.
type libraryFile struct {
	provides wire.List
	compile  func() (*engine.Unit, error)
}

var library = sync.OnceValue(func() []libraryFile {
	names := slices.Clone(foundations)
	all, _ := fs.Glob(libraryFS, "library/*") // the pattern is well formed
	for _, name := range all {
		if !slices.Contains(foundations, path.Base(name)) {
			names = append(names, path.Base(name))
		}
	}
	files := make([]libraryFile, len(names))
	for i, name := range names {
		files[i] = newLibraryFile(uint32(i+1), name)
	}
	return files
})

func newLibraryFile(unit uint32, name string) libraryFile {
	data, _ := libraryFS.ReadFile("library/" + name) // one that is missing fails the boot
	source := string(data)
	file := libraryFile{compile: sync.OnceValues(func() (*engine.Unit, error) {
		top, err := syntax.ParseBody(source)
		if err != nil {
			return nil, syntaxError(name, source, err)
		}
		compiled, err := compile.Compile(top, compile.Options{Unit: unit, Library: true})
		if err != nil {
			return nil, syntaxError(name, source, err)
		}
		return engine.NewUnit(unit, compiled), nil
	})}
	firstLine, _, _ := strings.Cut(source, "\n")
	if names, ok := strings.CutPrefix(firstLine, "// provides:"); ok {
		for name := range strings.FieldsSeq(names) {
			file.provides = append(file.provides, wire.String(name))
		}
	}
	return file
}

// serveLibrary tells boot.js what each unit provides.
func serveLibrary(*engine.Run, wire.List) (wire.Value, error) {
	var units wire.List
	for _, file := range library() {
		units = append(units, file.provides)
	}
	return units, nil
}
