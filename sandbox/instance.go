package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
	"github.com/tetratelabs/wazero/sys"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// An instance is all that one run needs, kept between runs. Its memory is
// reused even when its wazero module cannot be.
type instance struct {
	clock
	program *program
	memory  memory
	stack   callStack
	run     interface{ end() } // the *Run[S] that wraps it

	module                       api.Module // nil until instantiated
	exports                      map[string]*export
	globals                      []api.MutableGlobal // the guest's own
	fuelLeft, stackLeft, refused api.MutableGlobal   // the meter's

	calling bool
	aborted error // why the host is unwinding the guest

	stdout, stderr io.Writer
	period         int // of the pool, when memory was last trimmed
}

type export struct {
	function api.Function
	params   int
	results  []ValueType
	values   []uint64
}

var anonymous = wazero.NewModuleConfig().WithName("").WithStartFunctions()

// prepare restores a snapshot, or with none makes a new module. It runs no guest code.
func (in *instance) prepare(from *Snapshot) error {
	size := in.program.MinMemory
	if from != nil {
		size = from.size
	}
	if needed := size + in.memory.elsewhere; needed > in.memory.limit {
		return fmt.Errorf("%w: the guest needs %d bytes to start", in.memory.exceeded(), needed)
	}
	if in.module != nil && (!in.memory.fits() || !in.memory.resize(in.module, size)) {
		in.closeModule()
	}
	if in.module == nil {
		if err := in.instantiate(size); err != nil {
			return err
		}
	}
	in.fuelLeft.Set(firstFuel)
	in.refused.Set(0)
	if from != nil {
		in.restore(from)
	}
	return nil
}

// instantiate makes a module with size bytes of memory. It runs no guest code.
func (in *instance) instantiate(size uint64) error {
	p := in.program
	if p.HasMemory {
		// wazero panics if its first allocation fails, so fail here instead.
		if err := in.memory.open(size); err != nil {
			return err
		}
	}
	config := anonymous.WithRandSource(random{in}) // Seeding the default source is most of the cost of an instance.
	if p.wasi {
		config = in.withWASI(config)
	}
	module, err := p.runtime.InstantiateModule(experimental.WithMemoryAllocator(context.Background(), &in.memory), p.code, config)
	if err != nil {
		return fmt.Errorf("instantiating the guest: %w", err)
	}
	global := func(name string) api.MutableGlobal { return module.ExportedGlobal(name).(api.MutableGlobal) }
	in.module, in.exports = module, map[string]*export{}
	in.fuelLeft, in.stackLeft, in.refused = global(meter.Fuel), global(meter.Stack), global(meter.Refused)
	in.globals = in.globals[:0]
	for _, name := range p.Globals {
		in.globals = append(in.globals, global(name))
	}
	if size > p.MinMemory {
		if _, ok := module.Memory().Grow(uint32((size - p.MinMemory) / wasm.PageSize)); !ok {
			in.closeModule()
			return in.memory.exceeded()
		}
	}
	return nil
}

func (in *instance) shrink(size uint32) error {
	whole := (uint64(size) + wasm.PageSize - 1) &^ (wasm.PageSize - 1)
	switch {
	case in.calling:
		return errCallBack
	case max(whole, in.program.MinMemory) >= uint64(len(in.memory.bytes)):
		return nil
	case !in.memory.resize(in.module, max(whole, in.program.MinMemory)):
		in.closeModule()
		return in.memory.exceeded()
	}
	in.memory.trim(0)
	return nil
}

// finish lets go of what the run held.
func (in *instance) finish() {
	in.stop()
	in.stdout, in.stderr = nil, nil
	if s := in.program.snapshot; s == nil || in.calling {
		in.closeModule()
	} else if in.module != nil && !in.memory.resize(in.module, s.size) {
		in.closeModule()
	}
	if in.stack.deep {
		clear(in.exports) // Each function keeps the largest native stack it has had.
	}
	in.calling, in.stack = false, callStack{}
}

func (in *instance) closeModule() {
	if in.module != nil {
		_ = in.module.Close(context.Background()) // It has no files to fail on.
	}
	in.module, in.exports, in.memory.bytes = nil, nil, nil
}

func (in *instance) free() {
	in.closeModule()
	in.memory.free()
}

var errCallBack = errors.New("sandbox: a host function cannot call back into its guest")

func errNoExport(name string) error { return fmt.Errorf("the guest exports no function %q", name) }

func (in *instance) export(name string) (*export, error) {
	if e := in.exports[name]; e != nil {
		return e, nil
	}
	function := in.module.ExportedFunction(name)
	if function == nil {
		return nil, errNoExport(name)
	}
	params, results := function.Definition().ParamTypes(), function.Definition().ResultTypes()
	if !onlyNumbers(function.Definition()) {
		return nil, fmt.Errorf("the guest's function %q takes or returns more than numbers", name)
	}
	e := &export{function, len(params), results, make([]uint64, max(len(params), len(results)))}
	in.exports[name] = e
	return e, nil
}

func onlyNumbers(f api.FunctionDefinition) bool {
	return !slices.ContainsFunc(slices.Concat(f.ParamTypes(), f.ResultTypes()), func(t ValueType) bool { return t == wasm.V128 || wasm.IsRef(t) })
}

func (in *instance) call(name string, args []uint64, maxStack int) ([]uint64, error) {
	if in.calling {
		return nil, errCallBack
	}
	if in.module == nil || in.module.IsClosed() {
		return nil, errors.New("the guest has exited")
	}
	e, err := in.export(name)
	if err != nil {
		return nil, err
	}
	if len(args) != e.params {
		return nil, fmt.Errorf("the guest's function %q takes %d arguments, not %d", name, e.params, len(args))
	}
	if err := in.check(); err != nil {
		return nil, err
	}
	if err := in.memory.touch(in.memory.bytes); err != nil {
		return nil, err
	}
	copy(e.values, args)
	in.stackLeft.Set(uint64(in.stack.start(e.function, maxStack)))
	in.calling = true
	err = e.function.CallWithStack((*callContext)(in), e.values)
	in.calling = false
	if err != nil {
		return nil, in.explain(err)
	}
	clearHighBits(e.values, e.results)
	return e.values[:len(e.results)], nil
}

func (in *instance) explain(err error) error {
	if in.aborted != nil {
		err, in.aborted = in.aborted, nil
		return err
	}
	err = guestError(err)
	if exit, ok := errors.AsType[*ExitError](err); ok && exit.Code == 0 {
		return err
	}
	if in.refused.Get() != 0 {
		return fmt.Errorf("%w: %w", in.memory.exceeded(), err)
	}
	return err
}

// unwind is a value that wazero recovers without formatting a message for it.
var unwind = sys.NewExitError(0)

// abortOn ends the guest's current call with err, unless that is nil.
func (in *instance) abortOn(err error) {
	if err != nil {
		in.aborted = err
		panic(unwind)
	}
}

// refuel is the function that metered code imports.
func refuel(ctx context.Context, values []uint64) {
	in := caller(ctx)
	in.abortOn(in.check())
	stack, ok := in.stack.exchange(int32(values[0]))
	if !ok {
		in.abortOn(fmt.Errorf("%w (%s)", ErrStack, formatBytes(uint64(in.program.maxStack))))
	}
	values[0], values[1] = uint64(in.nextFuel()), uint64(stack)
}

// A callContext is an instance in the guise of the context that wazero hands
// from a call to its host functions, so that they find it with no lookup.
type callContext instance

func caller(ctx context.Context) *instance { return (*instance)(ctx.(*callContext)) }

func (*callContext) Deadline() (time.Time, bool) { return time.Time{}, false }
func (*callContext) Done() <-chan struct{}       { return nil }
func (*callContext) Err() error                  { return nil }
func (*callContext) Value(any) any               { return nil }
