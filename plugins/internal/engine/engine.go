// Package engine is the host's side of the VM. It boots a language's library,
// starts its programs, and serves what they ask for.
//
// The VM is not trusted: every address and length from it is checked, and every
// request is bounded.
package engine

import (
	"context"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// A Runtime is what a language needs beside its compiler.
type Runtime struct {
	// Library compiles unit number i+1 of the library. The first is run at boot,
	// and must define $start and $wake. Each is called whenever a VM first needs one
	// of its functions, so it should remember its result.
	Library []func() (*Unit, error)
	// Groovy picks the build of the VM that has Groovy's values and instructions.
	Groovy bool
	// PerCall holds the numbers of the lazy units that differ from call to call, and
	// so cannot run ahead of one.
	PerCall map[uint32]bool
	// Eager warms a program after any run that loads code, for tests.
	Eager bool
	// Stress makes the collector run as often as it can, for tests.
	Stress bool
	// Services are the library's, beside those that the engine has for all languages.
	Services Services
	// Hint, if set, says how a script's author might mend a failure, or gives "".
	Hint func(Failure) string
}

// A Failure is what is known of an uncaught exception.
type Failure struct {
	Message  string
	Accessed string   // how the source names the value, if using a property of it failed
	Tools    []string // those that the script is granted
	MaxDepth int      // of its calls
}

// An Engine runs the programs of one language. It is safe for concurrent use.
type Engine struct {
	runtime *Runtime
	backend Backend
}

// New makes an engine, which does no work until it has a program.
func New(runtime *Runtime, backend Backend) *Engine {
	return &Engine{runtime: runtime, backend: backend}
}

// Prepare starts to get the VM ready, in the background. Call it once, before Load.
func (e *Engine) Prepare() { e.backend.Prepare(e.runtime) }

// Load makes a program of a script, compiled from the given source.
func (e *Engine) Load(name, source string, script *bytecode.Unit) *Program {
	return &Program{engine: e, name: name, source: source, unit: NewUnit(bytecode.ScriptUnit, script), warmth: new(warmth)}
}

// Close ends the engine's runs and frees its instances.
func (e *Engine) Close(ctx context.Context) error { return e.backend.Close(ctx) }

// A Unit is compiled code in the form that the VM loads.
type Unit struct {
	functions []function
}

type function struct {
	image      []byte
	name       string
	places     []bytecode.Place
	start, end uint32 // of its source
}

// NewUnit lays out the unit with the given number.
func NewUnit(number uint32, compiled *bytecode.Unit) *Unit {
	unit := &Unit{functions: make([]function, len(compiled.Functions))}
	for i, f := range compiled.Functions {
		image := f.Image(bytecode.NewFunctionID(number, uint32(i)))
		unit.functions[i] = function{image, f.Name, f.Places, f.SourceStart, f.SourceEnd}
	}
	return unit
}
