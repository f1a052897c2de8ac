package engine

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"sync"

	"github.com/toolcrib/toolcrib/sandbox"
)

// The modules are generated from package vm.
var (
	//go:embed vm.wasm
	javaScriptModule []byte
	//go:embed groovy.wasm
	groovyModule []byte
)

// Sandboxed is the backend that runs the VM in a sandbox.
func Sandboxed(box *sandbox.Sandbox) Backend { return &sandboxed{box: box} }

type sandboxed struct {
	box      *sandbox.Sandbox
	starting sync.Once
	ready    chan struct{} // closed once module or err is set
	module   *sandbox.Module[*Run]
	err      error
	warm     warmSet
}

type guestRun = sandbox.Run[*Run]

func (b *sandboxed) Prepare(runtime *Runtime) {
	b.starting.Do(func() {
		b.ready = make(chan struct{})
		go b.compile(runtime)
	})
}

func (b *sandboxed) compile(runtime *Runtime) {
	defer close(b.ready)
	wasm := javaScriptModule
	if runtime.Groovy {
		wasm = groovyModule
	}
	b.module, b.err = sandbox.Compile(context.Background(), b.box, sandbox.Guest[*Run]{
		Binary:       wasm,
		Funcs:        imports,
		TrimSnapshot: true,
		Init: func(guest *guestRun) error {
			guest.State = NewBoot(runtime)
			return drive(guest)
		},
	})
	if b.err != nil {
		b.err = fmt.Errorf("starting the VM: %w", b.err)
	}
}

var imports = []sandbox.Func[*Run]{
	transfer("read", (*Run).Read),
	transfer("serve", (*Run).Serve),
	{Module: "toolcrib", Name: "abandon", Call: func(*guestRun, []uint64) error { return ErrAbandoned }},
}

func transfer(name string, method func(r *Run, what, to, room uint32) (uint32, error)) sandbox.Func[*Run] {
	return sandbox.Func[*Run]{
		Module: "toolcrib", Name: name,
		Params:  []sandbox.ValueType{sandbox.I32, sandbox.I32, sandbox.I32},
		Results: []sandbox.ValueType{sandbox.I32},
		Call: func(guest *guestRun, stack []uint64) error {
			length, err := method(guest.State, uint32(stack[0]), uint32(stack[1]), uint32(stack[2]))
			stack[0] = uint64(length)
			return err
		},
	}
}

func (b *sandboxed) await(ctx context.Context) error {
	select {
	case <-b.ready: // much cheaper than a choice of two
		return nil
	default:
	}
	select {
	case <-b.ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *sandboxed) Run(ctx context.Context, limits sandbox.Limits, run *Run) error {
	if b.ready == nil {
		return sandbox.ErrClosed
	}
	if err := b.await(ctx); err != nil {
		return err
	}
	if b.err != nil {
		return b.err
	}
	w := run.program.warmth
	err := b.module.RunFrom(ctx, w.snapshotWithin(limits.MaxMemory), limits, run, drive)
	if needs := w.learn(run); needs != nil {
		failure := b.warmUp(ctx, run.program, needs)
		if w.endWarming(failure); run.runtime.Eager && ctx.Err() == nil {
			return cmp.Or(failure, err)
		}
	}
	return err
}

func drive(guest *guestRun) error { return guest.State.Drive(guest) }

// warmUp gives a program a snapshot of its own. If that fails, it runs as before.
func (b *sandboxed) warmUp(ctx context.Context, p *Program, n *needs) error {
	return b.module.Run(ctx, sandbox.Limits{}, &Run{runtime: p.engine.runtime, program: p, warming: n}, func(guest *guestRun) error {
		err := drive(guest)
		if err == nil {
			b.warm.keep(p.warmth, guest.Snapshot())
		}
		return err
	})
}

func (b *sandboxed) Close(ctx context.Context) error {
	if b.starting.Do(func() {}); b.ready == nil {
		return nil
	}
	if err := b.await(ctx); err != nil || b.module == nil {
		return err
	}
	return b.module.Close(ctx)
}
