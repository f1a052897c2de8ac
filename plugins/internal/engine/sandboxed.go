package engine

import (
	"context"
	_ "embed"
	"fmt"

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
	box    *sandbox.Sandbox
	ready  chan struct{} // closed once module or err is set
	module *sandbox.Module[*Run]
	err    error
}

type guestRun = sandbox.Run[*Run]

func (b *sandboxed) Prepare(runtime *Runtime) {
	b.ready = make(chan struct{})
	wasm := javaScriptModule
	if runtime.Groovy {
		wasm = groovyModule
	}
	go func() {
		defer close(b.ready)
		b.module, b.err = sandbox.Compile(context.Background(), b.box, sandbox.Guest[*Run]{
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
	}()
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
	case <-b.ready: // tried alone first, which is much the cheaper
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
	return b.module.Run(ctx, limits, run, func(guest *guestRun) error { return guest.State.Drive(guest) })
}

func (b *sandboxed) Close(ctx context.Context) error {
	if b.ready == nil {
		return nil
	}
	if err := b.await(ctx); err != nil || b.module == nil {
		return err
	}
	return b.module.Close(ctx)
}
