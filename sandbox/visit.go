package sandbox

import (
	"fmt"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
)

// maxKeptExports is how many of a library's functions keep their native stack between calls.
const maxKeptExports = 4

// CallLibrary is [Run.Call] for a library's export.
func (r *Run[S]) CallLibrary(library, name string, args ...uint64) ([]uint64, error) {
	p := r.instance.program
	i := p.libraryIndex(library)
	switch {
	case r.instance.calling:
		return nil, errCallBack
	case i < 0:
		return nil, fmt.Errorf("the guest has no library %q", library)
	case reserved(name):
		return nil, errNoExport(name)
	}
	return r.visit(r.libraries[i], name, args, p.maxStack)
}

// startLibraries makes an instance of each library, and then runs their start functions.
func (r *Run[S]) startLibraries() error {
	guest := r.instance
	for _, l := range guest.program.libraries {
		in := &instance{program: l.program, run: r}
		in.memory.owner = in
		r.libraries = append(r.libraries, in)
		in.memory.takeOver(&guest.memory)
		if err := in.prepare(nil); err != nil {
			return fmt.Errorf("library %q: %w", l.name, err)
		}
		guest.memory.takeOver(&in.memory)
	}
	for _, in := range r.libraries {
		if in.program.HasStart {
			if _, err := r.visit(in, meter.Start, nil, in.program.maxStack); err != nil {
				return err
			}
		}
	}
	return nil
}

// visit takes the run into a library for one call.
func (r *Run[S]) visit(library *instance, name string, args []uint64, maxStack int) ([]uint64, error) {
	defer r.moveTo(r.instance)
	r.moveTo(library)
	results, err := library.call(name, args, maxStack)
	if library.stack.deep || len(library.exports) > maxKeptExports {
		clear(library.exports) // Or a guest could leave a large stack in each function that it imports.
	}
	library.stack = callStack{}
	return results, err
}

// moveTo hands over all that belongs to the run rather than to a module. Only
// one instance executes at a time, so only that one needs the clock, the turn
// and the memory limit, and a guest with no libraries pays nothing for sharing them.
func (r *Run[S]) moveTo(to *instance) {
	from := r.instance
	to.clock, to.stdout, to.stderr = from.clock, from.stdout, from.stderr
	to.memory.takeOver(&from.memory)
	to.refused.Set(from.refused.Get())
	r.instance = to
}
