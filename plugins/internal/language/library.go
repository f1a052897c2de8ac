package language

import (
	_ "embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/compile"
	"github.com/toolcrib/toolcrib/plugins/internal/ecmascript"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

//go:embed loader.js
var loader string

// A File is one unit of a library, which is written in JavaScript whatever language
// it serves. Most run at boot, and so are in the snapshot. One whose first line is
// "// provides: names" runs when a script first touches one of those globals or $intrinsics.
// It may also run ahead of a call, unless its second line starts "// Differs from call to call".
type File struct {
	Name, Source string
	Provides     []string
	Groovy       bool // see compile.Options
}

// ReadFiles reads the directory "library" and those in it. The foundations come first, in their order.
func ReadFiles(fsys fs.FS, foundations []string) []File {
	names := slices.Clone(foundations)
	_ = fs.WalkDir(fsys, "library", func(path string, _ fs.DirEntry, _ error) error { // which returns no error
		if name := strings.TrimPrefix(path, "library/"); strings.HasSuffix(name, ".js") && !slices.Contains(foundations, name) {
			names = append(names, name)
		}
		return nil
	})
	files := make([]File, len(names))
	for i, name := range names {
		data, _ := fs.ReadFile(fsys, "library/"+name) // one that is missing fails the boot
		files[i] = File{Name: name, Source: string(data)}
		firstLine, _, _ := strings.Cut(files[i].Source, "\n")
		if provided, ok := strings.CutPrefix(firstLine, "// provides:"); ok {
			files[i].Provides = strings.Fields(provided)
		}
	}
	return files
}

// A Library compiles each of its files once, when a VM first needs it.
type Library struct {
	units    []func() (*engine.Unit, error)
	provides wire.List
	perCall  map[uint32]bool
}

// NewLibrary makes a library of files, which must define $start and $wake.
func NewLibrary(files []File) *Library {
	l := &Library{perCall: map[uint32]bool{}}
	for i, file := range slices.Concat([]File{{Name: "loader.js", Source: loader}}, files) {
		names := make(wire.List, len(file.Provides))
		for j, name := range file.Provides {
			names[j] = wire.String(name)
		}
		if _, rest, _ := strings.Cut(file.Source, "\n"); strings.HasPrefix(rest, "// Differs from call to call") {
			l.perCall[uint32(i+1)] = true
		}
		l.provides = append(l.provides, names)
		l.units = append(l.units, sync.OnceValues(func() (*engine.Unit, error) { return file.compile(uint32(i + 1)) }))
	}
	return l
}

func (f File) compile(unit uint32) (*engine.Unit, error) {
	top, err := ecmascript.ParseBody(f.Source)
	if err != nil {
		return nil, sourceError(f.Name, f.Source, err)
	}
	compiled, err := compile.Compile(top, compile.Options{Unit: unit, Library: true, Groovy: f.Groovy})
	if err != nil {
		return nil, sourceError(f.Name, f.Source, err)
	}
	return engine.NewUnit(unit, compiled), nil
}

// serve tells loader.js what each unit provides.
func (l *Library) serve(*engine.Run, wire.List) (wire.Value, error) { return l.provides, nil }
