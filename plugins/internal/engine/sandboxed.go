package engine

import (
	"context"
	_ "embed"
	"errors"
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

// Each run copies a snapshot, so the lean one leaves out the library's lazy files.
// But running one of them costs more than copying them all. So a program that has
// needed one moves to a snapshot of the whole library, once that has been made.
type sandboxed struct {
	box         *sandbox.Sandbox
	lean, whole booted
}

// A booted is a module with its snapshot, which is made in the background.
type booted struct {
	starting sync.Once
	ready    chan struct{} // closed once module or err is set
	module   *sandbox.Module[*Run]
	err      error
}

type guestRun = sandbox.Run[*Run]

func (b *sandboxed) Prepare(runtime *Runtime) { b.lean.start(b.box, runtime, runtime.Whole) }

func (b *booted) start(box *sandbox.Sandbox, runtime *Runtime, whole bool) {
	b.starting.Do(func() {
		chosen := *runtime
		chosen.Whole, b.ready = whole, make(chan struct{})
		go b.compile(box, &chosen)
	})
}

func (b *booted) compile(box *sandbox.Sandbox, runtime *Runtime) {
	defer close(b.ready)
	wasm := javaScriptModule
	if runtime.Groovy {
		wasm = groovyModule
	}
	b.module, b.err = sandbox.Compile(context.Background(), box, sandbox.Guest[*Run]{
		Binary:       wasm,
		Funcs:        imports,
		TrimSnapshot: true,
		Init: func(guest *guestRun) error {
			guest.State = NewBoot(runtime)
			return guest.State.Drive(guest)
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

func (b *booted) isReady() bool {
	select {
	case <-b.ready:
		return true
	default:
		return false
	}
}

func (b *booted) await(ctx context.Context) error {
	if b.isReady() { // much cheaper than a choice of two
		return nil
	}
	select {
	case <-b.ready:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *sandboxed) Run(ctx context.Context, limits sandbox.Limits, run *Run) error {
	chosen := &b.lean
	if run.program.needsMore.Load() {
		if b.whole.start(b.box, run.runtime, true); b.whole.isReady() {
			chosen = &b.whole
		}
	}
	if chosen.ready == nil {
		return sandbox.ErrClosed
	}
	if err := chosen.await(ctx); err != nil {
		return err
	}
	if chosen.err != nil {
		return chosen.err
	}
	return chosen.module.Run(ctx, limits, run, func(guest *guestRun) error { return guest.State.Drive(guest) })
}

func (b *sandboxed) Close(ctx context.Context) error {
	return errors.Join(b.lean.close(ctx), b.whole.close(ctx))
}

func (b *booted) close(ctx context.Context) error {
	if b.starting.Do(func() {}); b.ready == nil {
		return nil
	}
	if err := b.await(ctx); err != nil || b.module == nil {
		return err
	}
	return b.module.Close(ctx)
}
