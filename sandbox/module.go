package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A Guest is a WebAssembly module with all that it may call. S is the type of
// the state that each run shows to its host functions.
type Guest[S any] struct {
	Binary []byte
	Funcs  []Func[S]

	// Libraries are the modules that it is linked with. They imply NoSnapshot.
	Libraries []Library

	// WASI adds wasi_snapshot_preview1, with a real clock, fresh randomness and a
	// sleep that ends with the run, but no files or environment. What the
	// guest prints goes to [Run.SetOutput]. It implies NoSnapshot, since a snapshot
	// would repeat the seeds that the guest drew as it started. A call with over 4,096
	// buffers or subscriptions, or a path of over 64 KiB, is a trap.
	WASI bool

	// Init prepares an instance, after the module's start function. Compile calls it
	// once, under the default Limits and with a zero State, and every run starts from a
	// snapshot of the result. Without a snapshot it is the first part of each run instead.
	Init func(*Run[S]) error

	// NoSnapshot gives each run a new instance. So does a module with state that the
	// host cannot restore: one that changes a table, drops a segment, or has a
	// mutable global that is a vector or a reference.
	NoSnapshot bool

	// TrimSnapshot leaves out the pages that Init grew and left zero at the end of
	// memory, so that runs need not restore them. It suits a guest that asks for its
	// memory's size in each run rather than remember it.
	TrimSnapshot bool

	// MaxStack bounds the native stack, in bytes, up to 16 MiB. A frame counts
	// as an estimate: 64 bytes, 8 for each local, and a quarter of the
	// function's size. The default is 8 MiB.
	MaxStack int
}

// A ValueType is the type of a parameter or a result.
type ValueType = api.ValueType

// The types that cross between host and guest, each as the low bits of a uint64.
const (
	I32 = api.ValueTypeI32
	I64 = api.ValueTypeI64
	F32 = api.ValueTypeF32
	F64 = api.ValueTypeF64
)

// A Func is a function that the guest may import.
type Func[S any] struct {
	Module, Name    string
	Params, Results []ValueType
	// Call finds its arguments in stack and writes its results over them. The run's
	// deadline is checked first, so Call needs only to be brief, or to use [Run.Wait]
	// or [Run.Check]. An error unwinds the guest, and [Run.Call] returns it as it is.
	Call func(run *Run[S], stack []uint64) error
}

// A Module is a compiled guest and its idle instances. It is safe for concurrent use.
type Module[S any] struct {
	pool *pool
	init func(*Run[S]) error
}

// A program is the part of a Module that does not depend on its type of state.
type program struct {
	*meter.Module
	runtime  wazero.Runtime
	code     wazero.CompiledModule
	hosts    []wazero.CompiledModule
	wasi     bool
	maxStack int

	snapshot     *Snapshot // nil if each run gets a new instance
	trimSnapshot bool

	libraries []*library // each after those that it imports from
}

func newProgram[S any](binary []byte, guest Guest[S]) (*program, error) {
	metered, err := meter.Rewrite(binary)
	if err != nil {
		return nil, fmt.Errorf("invalid WebAssembly: %w", err)
	}
	return &program{Module: metered, wasi: guest.WASI, maxStack: cmp.Or(guest.MaxStack, defaultMaxStack), trimSnapshot: guest.TrimSnapshot}, nil
}

// MaxBinary is the size of the largest guest that Compile takes, with its libraries.
const MaxBinary = wasm.MaxSize

// Compile checks a guest, meters it and compiles it to native code.
//
// It refuses a module of over 64 MiB, one whose tables start with more than
// 262,144 entries in all, which is also as far as they can grow, and one with a
// function so tangled that compiling it would take many seconds.
func Compile[S any](ctx context.Context, s *Sandbox, guest Guest[S]) (*Module[S], error) {
	if guest.MaxStack < 0 || guest.MaxStack > highestMaxStack {
		return nil, fmt.Errorf("sandbox: MaxStack is %d: it must be between 0 and %d", guest.MaxStack, highestMaxStack)
	}
	if err := guest.checkLibraries(); err != nil {
		return nil, err
	}
	program, err := newProgram(guest.Binary, guest)
	if err != nil {
		return nil, err
	}
	p := newPool(s, program)
	if err := s.join(p); err != nil {
		return nil, err
	}
	defer p.leave()
	m := &Module[S]{p, guest.Init}
	if err := m.build(ctx, s.compiler, guest); err != nil {
		p.close()
		return nil, err
	}
	return m, nil
}

func (p *program) compile(ctx context.Context, c *compiler) (err error) {
	if p.runtime, err = c.newRuntime(ctx); err != nil {
		return err
	}
	if p.code, err = c.compile(ctx, p.runtime, p.Binary); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("invalid WebAssembly: %w", err))
	}
	p.Binary = nil
	return nil
}

func (m *Module[S]) build(ctx context.Context, c *compiler, guest Guest[S]) error {
	p := m.pool.program
	if err := p.compile(ctx, c); err != nil {
		return err
	}
	if err := buildLibraries(ctx, c, p, guest); err != nil {
		return err
	}
	if err := link(ctx, p, guest.Funcs, p.libraries); err != nil {
		return err
	}
	if guest.NoSnapshot || guest.WASI || len(p.libraries) > 0 || !p.Restorable {
		return nil
	}
	var state S
	return m.Run(ctx, Limits{MaxMemory: p.MinMemory + defaultMaxMemory}, state, func(r *Run[S]) error {
		p.snapshot = r.instance.takeSnapshot()
		return nil
	})
}

// Signature returns the type of an exported function, if there is one of that name.
func (m *Module[S]) Signature(name string) (params, results []ValueType, ok bool) {
	return m.pool.program.signature(name)
}

func (p *program) signature(name string) (params, results []ValueType, ok bool) {
	f, ok := p.code.ExportedFunctions()[name]
	if !ok || reserved(name) {
		return nil, nil, false
	}
	return slices.Clone(f.ParamTypes()), slices.Clone(f.ResultTypes()), true
}

// Run lends use an instance in its initial state, and returns use's error. The
// Run, and all slices got from it, are invalid once use returns.
//
// Only about GOMAXPROCS runs execute at once, and the rest queue for a turn.
// So use and the host functions must do anything that blocks, another Run
// included, inside [Run.Wait].
func (m *Module[S]) Run(ctx context.Context, limits Limits, state S, use func(*Run[S]) error) error {
	return m.RunFrom(ctx, nil, limits, state, use)
}

// RunFrom is Run from a snapshot of this module. Nil stands for its initial state.
func (m *Module[S]) RunFrom(ctx context.Context, from *Snapshot, limits Limits, state S, use func(*Run[S]) error) error {
	if from == nil {
		from = m.pool.program.snapshot
	} else if from.program != m.pool.program {
		return errors.New("sandbox: the snapshot is of another module")
	}
	in, err := m.pool.begin(ctx, limits)
	if err != nil {
		return err
	}
	r, ok := in.run.(*Run[S])
	if !ok {
		r = &Run[S]{instance: in}
		in.run = r
	}
	r.State = state
	defer r.end()

	if err := in.prepare(from); err != nil {
		return err
	}
	if from == nil {
		if err := r.start(m.init); err != nil {
			return err
		}
	}
	return use(r)
}

// Close ends the module's runs with ErrClosed, and frees it when they have
// returned. It waits for that unless ctx ends first.
func (m *Module[S]) Close(ctx context.Context) error {
	m.pool.close()
	return m.pool.wait(ctx)
}

// Closed reports whether the module or its Sandbox has been closed.
func (m *Module[S]) Closed() bool { return m.pool.closed.Load() }

func (p *program) free() {
	for _, l := range p.libraries {
		l.free()
	}
	// These only unmap and forget, and no caller could act on a failure.
	ctx := context.Background()
	if p.runtime != nil {
		_ = p.runtime.Close(ctx)
	}
	for _, code := range append(p.hosts, p.code) {
		if code != nil {
			_ = code.Close(ctx)
		}
	}
}
