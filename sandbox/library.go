package sandbox

import (
	"context"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero/api"
)

// A Library is a further module, whose exported functions the guest and other
// libraries import under its Name. It may itself import all that the guest may.
//
// Each run has a new instance of it, with a memory and tables of its own. The
// timeout, the memory limit and MaxStack cover the guest and its libraries together.
// Only numbers pass between modules, and their imports cannot form a cycle.
type Library struct {
	Name   string
	Binary []byte
}

// MaxLibraries is the most libraries that a guest can have.
const MaxLibraries = 16

// maxForwarded bounds the parameters and results of all that a module imports from
// libraries, since native code is compiled for each.
const maxForwarded = 1 << 16

// A library is a compiled Library.
type library struct {
	*program
	name    string
	exports map[string]api.FunctionDefinition
}

func (g Guest[S]) checkLibraries() error {
	if len(g.Libraries) > MaxLibraries {
		return fmt.Errorf("the guest has %d libraries: the limit is %d", len(g.Libraries), MaxLibraries)
	}
	size := len(g.Binary)
	for i, l := range g.Libraries {
		if l.Name == "" || reserved(l.Name) || l.Name == wasiModule {
			return fmt.Errorf("a library cannot be named %q", l.Name)
		}
		if slices.ContainsFunc(g.Libraries[:i], func(other Library) bool { return other.Name == l.Name }) {
			return fmt.Errorf("two libraries are named %q", l.Name)
		}
		if size += len(l.Binary); size > MaxBinary {
			return fmt.Errorf("the guest and its libraries come to over %s", formatBytes(MaxBinary))
		}
	}
	return nil
}

// buildLibraries compiles and links a guest's libraries. They are p's to free, even if it fails.
func buildLibraries[S any](ctx context.Context, c *compiler, p *program, guest Guest[S]) error {
	for _, source := range guest.Libraries {
		compiled, err := newProgram(source.Binary, guest)
		if err == nil {
			p.libraries = append(p.libraries, &library{program: compiled, name: source.Name})
			err = compiled.compile(ctx, c)
		}
		if err != nil {
			return fmt.Errorf("library %q: %w", source.Name, err)
		}
		p.libraries[len(p.libraries)-1].exports = compiled.code.ExportedFunctions()
	}
	sorted, err := sortLibraries(p.libraries)
	if err != nil {
		return err
	}
	p.libraries = sorted
	for _, l := range sorted {
		if err := link(ctx, l.program, guest.Funcs, sorted); err != nil {
			return fmt.Errorf("library %q: %w", l.name, err)
		}
	}
	return nil
}

// sortLibraries puts each library after those that it imports from. With no cycle,
// a module is never entered twice at once, and calls nest no deeper than there are modules.
func sortLibraries(libraries []*library) (sorted []*library, err error) {
	var visit func(l *library, path []string) error
	visit = func(l *library, path []string) error {
		if slices.Contains(sorted, l) {
			return nil
		}
		if i := slices.Index(path, l.name); i >= 0 {
			return fmt.Errorf("libraries import from each other in a cycle: %q", append(path[i:], l.name))
		}
		for _, want := range l.code.ImportedFunctions() {
			if i := supplier(libraries, want); i >= 0 {
				if err := visit(libraries[i], append(path, l.name)); err != nil {
					return err
				}
			}
		}
		sorted = append(sorted, l)
		return nil
	}
	for _, l := range libraries {
		if err := visit(l, nil); err != nil {
			return nil, err
		}
	}
	return sorted, nil
}

// supplier finds the library that exports an imported function, or gives -1.
func supplier(libraries []*library, want api.FunctionDefinition) int {
	module, name, _ := want.Import()
	return slices.IndexFunc(libraries, func(l *library) bool { return l.name == module && l.exports[name] != nil && !reserved(name) })
}

// forwarders makes a host function for each of p's imports that a library supplies.
func forwarders[S any](p *program, host []Func[S], libraries []*library) (funcs []Func[S], err error) {
	values := 0
	for _, want := range p.code.ImportedFunctions() {
		i := supplier(libraries, want)
		if i < 0 {
			continue
		}
		module, name, _ := want.Import()
		have := libraries[i].exports[name]
		if values += len(have.ParamTypes()) + len(have.ResultTypes()); values > maxForwarded {
			return nil, fmt.Errorf("the guest's imports from libraries have over %d parameters and results in all", maxForwarded)
		}
		if !onlyNumbers(have) {
			return nil, fmt.Errorf("the guest imports %q from %q, which takes or returns more than numbers", name, module)
		}
		if slices.ContainsFunc(host, func(f Func[S]) bool { return f.Module == module && f.Name == name }) {
			return nil, fmt.Errorf("the guest imports %q from %q, which both the host and a library supply", name, module)
		}
		params := have.ParamTypes()
		funcs = append(funcs, Func[S]{module, name, params, have.ResultTypes(), func(r *Run[S], stack []uint64) error {
			from := r.instance
			results, err := r.visit(r.libraries[i], name, stack[:len(params)], from.stack.spare(int32(from.stackLeft.Get())))
			copy(stack, results)
			return err
		}})
	}
	return funcs, nil
}

func (p *program) libraryIndex(name string) int {
	return slices.IndexFunc(p.libraries, func(l *library) bool { return l.name == name })
}

// Libraries names the guest's libraries, each after those that it imports from.
// Their start functions run in this order, before the guest's.
func (m *Module[S]) Libraries() (names []string) {
	for _, l := range m.pool.program.libraries {
		names = append(names, l.name)
	}
	return names
}

// LibrarySignature is [Module.Signature] for a library's export.
func (m *Module[S]) LibrarySignature(library, name string) (params, results []ValueType, ok bool) {
	p := m.pool.program
	if i := p.libraryIndex(library); i >= 0 {
		return p.libraries[i].signature(name)
	}
	return nil, nil, false
}
