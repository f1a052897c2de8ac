// Package native runs the VM as ordinary Go, where it can be debugged, covered and
// fuzzed. It is for tests alone: it has no time limit but in waits and host calls,
// it counts only the VM's own memory, and its runs take turns at the one arena.
package native

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/vm"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// Backend boots the VM once, and starts each run from a copy.
type Backend struct {
	runtime *engine.Runtime
	memory  []byte
	restore func() // the VM's variables; nil until it has booted
}

var arena sync.Mutex

// Prepare implements engine.Backend.
func (b *Backend) Prepare(runtime *engine.Runtime) { b.runtime = runtime }

// Close implements engine.Backend.
func (b *Backend) Close(context.Context) error { return nil }

// Run implements engine.Backend.
func (b *Backend) Run(ctx context.Context, limits sandbox.Limits, run *engine.Run) error {
	arena.Lock()
	defer arena.Unlock()
	vm.SetGroovy(b.runtime.Groovy)
	ctx, cancel := context.WithTimeoutCause(ctx, limits.Timeout, sandbox.ErrTimeout)
	defer cancel()
	if b.restore == nil {
		linear.Reset(1, linear.MaxPages)
		if err := drive(ctx, engine.NewBoot(b.runtime)); err != nil {
			return err
		}
		b.memory, b.restore = bytes.Clone(linear.Bytes()), vm.Save()
	}
	linear.Reset(uint32(len(b.memory)/linear.PageSize), uint32(limits.MaxMemory/linear.PageSize))
	copy(linear.Bytes(), b.memory)
	b.restore()
	return drive(ctx, run)
}

func drive(ctx context.Context, run *engine.Run) error {
	m := &machine{ctx, run}
	vm.NativeHost = m
	return run.Drive(m)
}

type machine struct {
	ctx context.Context
	run *engine.Run
}

// An unwinding is the panic with which an import leaves the VM.
type unwinding struct{ err error }

func (m *machine) Call(export string, args ...uint64) (results []uint64, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case unwinding:
			err = cause.err
		default:
			err = fmt.Errorf("the VM panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	var status wire.Status
	switch export {
	case "boot":
		status = vm.Boot()
	case "start":
		status = vm.Start(uint32(args[0]), uint32(args[1]), args[2])
	case "wake":
		status = vm.Wake(uint32(args[0]))
	case "retry":
		status = vm.Retry()
	case "stress":
		status = vm.Stress()
	default:
		return nil, errors.New("no export " + export)
	}
	return []uint64{uint64(status)}, nil
}

func (m *machine) Memory(offset, length uint32) ([]byte, error) {
	return linear.Bytes()[offset:][:length], nil
}

func (m *machine) MemorySize() uint32 { return linear.Pages() * linear.PageSize }
func (m *machine) Check() error       { return context.Cause(m.ctx) }

func (*machine) Reserve(uint64) error { return nil }
func (*machine) Unreserve(uint64)     {}
func (*machine) Shrink(uint32) error  { return nil }

func (m *machine) Await(done <-chan struct{}) error {
	<-done
	return m.Check()
}

func (m *machine) Wait(block func(context.Context) error) error {
	err := block(m.ctx)
	if ended := m.Check(); ended != nil {
		return ended
	}
	return err
}

func (m *machine) Read(what, to, room uint32) uint32 { return m.unwindOn(m.run.Read(what, to, room)) }
func (m *machine) Serve(at, to, room uint32) uint32  { return m.unwindOn(m.run.Serve(at, to, room)) }
func (m *machine) Abandon()                          { m.unwindOn(0, engine.ErrAbandoned) }

func (m *machine) unwindOn(length uint32, err error) uint32 {
	if err == nil {
		err = m.Check()
	}
	if err != nil {
		panic(unwinding{err})
	}
	return length
}
