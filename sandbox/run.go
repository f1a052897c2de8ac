package sandbox

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/toolcrib/toolcrib/sandbox/internal/meter"
)

// Limits bounds one run. A zero field takes its default.
type Limits struct {
	// Timeout counts running and waiting, but not queueing for a core. The default is 5 seconds.
	Timeout time.Duration
	// MaxMemory is the most bytes that the guest's memory, its libraries' and
	// [Run.Reserve] may come to together. The default is 64 MiB.
	MaxMemory uint64
}

const (
	defaultTimeout   = 5 * time.Second
	defaultMaxMemory = 64 << 20
)

// A Run is the use of one instance, under one set of limits, by one goroutine.
type Run[S any] struct {
	// State is what was given to Module.Run, for host functions to use.
	State     S
	instance  *instance   // the guest's, or the library's that is executing
	libraries []*instance // in the order of the program's
}

// Call calls an exported function. The results are valid until the next Call.
//
// It fails with a host function's error, ErrTimeout, ErrStack, ErrClosed, the
// context's error, an *ExitError or a *TrapError. Once growth has been refused,
// a trap or a failing exit also matches ErrMemory.
//
// The run may call again after a failure, and finds memory and globals as the
// guest left them. A host function cannot use Call.
func (r *Run[S]) Call(name string, args ...uint64) ([]uint64, error) {
	if reserved(name) {
		return nil, errNoExport(name)
	}
	return r.instance.call(name, args, r.instance.program.maxStack)
}

// Memory returns part of the guest's memory, to read or write, or a *TrapError
// if it is out of bounds. The memory does not move when it grows. A host
// function that a library called sees that library's memory.
func (r *Run[S]) Memory(offset, length uint32) ([]byte, error) {
	memory, end := r.instance.memory.bytes, uint64(offset)+uint64(length)
	if end > uint64(len(memory)) {
		return nil, &TrapError{Reason: fmt.Sprintf("%d bytes at address %d are outside its memory", length, offset)}
	}
	return memory[offset:end:end], nil
}

// MemorySize is the current size of the guest's memory, in bytes.
func (r *Run[S]) MemorySize() uint32 { return uint32(len(r.instance.memory.bytes)) }

// GrowthRefused reports whether memory.grow or table.grow has returned -1 in this run.
func (r *Run[S]) GrowthRefused() bool { return r.instance.refused.Get() != 0 }

// Reserve counts n bytes that the host holds for the guest against MaxMemory,
// until Unreserve or the end of the run. It fails with ErrMemory if they do not fit.
func (r *Run[S]) Reserve(n uint64) error { return r.instance.memory.reserve(n) }

// Unreserve gives back bytes that Reserve counted.
func (r *Run[S]) Unreserve(n uint64) { r.instance.memory.unreserve(n) }

// Shrink cuts the guest's memory to the pages that hold size bytes, which makes room for
// Reserve. The guest must expect that. A host function cannot use it.
func (r *Run[S]) Shrink(size uint32) error { return r.instance.shrink(size) }

// Check returns the error that ends the run, if its time is up, its context has
// ended or its module is closed. It may first let other guests run. Host code
// that computes for long should call it about every millisecond.
func (r *Run[S]) Check() error { return r.instance.check() }

// Wait lets other guests have this run's core while block waits for something.
// The context given to block ends when the run must, and Wait then returns
// what Check would. Otherwise it returns block's error. block must not use Call,
// Check or Wait.
func (r *Run[S]) Wait(block func(context.Context) error) error { return r.instance.wait(block) }

// Await waits for work that another goroutine does for the run, which keeps its core
// meanwhile. It returns nil once it receives from done, or else the error that ends the run.
func (r *Run[S]) Await(done <-chan struct{}) error { return r.instance.await(done) }

// Context returns the context given to Module.Run. It knows nothing of the Timeout.
func (r *Run[S]) Context() context.Context { return r.instance.ctx }

// SetOutput directs what a WASI guest prints, which is otherwise discarded.
// The writers must bound what they keep, and must not block.
func (r *Run[S]) SetOutput(stdout, stderr io.Writer) {
	r.instance.stdout, r.instance.stderr = stdout, stderr
}

// start does for a new instance what a snapshot has already had done.
func (r *Run[S]) start(init func(*Run[S]) error) error {
	if err := r.startLibraries(); err != nil {
		return err
	}
	if p := r.instance.program; p.HasStart {
		if _, err := r.instance.call(meter.Start, nil, p.maxStack); err != nil {
			return err
		}
	}
	if init == nil {
		return nil
	}
	return init(r)
}

func (r *Run[S]) end() {
	for _, library := range r.libraries {
		library.free()
	}
	var zero S
	r.State, r.libraries = zero, nil
	r.instance.pool.end(r.instance)
}
