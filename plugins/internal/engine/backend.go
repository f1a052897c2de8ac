package engine

import (
	"context"

	"github.com/toolcrib/toolcrib/sandbox"
)

// A Backend supplies instances of the VM: in the sandbox or, for tests, natively.
type Backend interface {
	// Prepare starts to boot the runtime. It is called once, before any Run.
	Prepare(runtime *Runtime)
	// Run calls run.Drive with a booted machine whose imports go to run.
	Run(ctx context.Context, limits sandbox.Limits, run *Run) error
	Close(ctx context.Context) error
}

// A Machine is one instance of the VM, as sandbox.Run describes it.
type Machine interface {
	Call(export string, args ...uint64) ([]uint64, error)
	Memory(offset, length uint32) ([]byte, error)
	MemorySize() uint32
	Reserve(n uint64) error
	Unreserve(n uint64)
	Shrink(size uint32) error
	Check() error
	Await(done <-chan struct{}) error
	Wait(block func(context.Context) error) error
}
