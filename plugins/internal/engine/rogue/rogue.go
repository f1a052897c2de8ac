// Package rogue stands in for a VM that a script has taken over: it makes whatever
// requests of the host it likes, from memory that holds anything. It is for tests alone.
package rogue

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// A VM is an engine.Backend whose every run is a call of Act.
type VM struct {
	Act func(run *engine.Run) error
	// Bytes is its memory, which is as large as it ever gets.
	Bytes []byte
	// Unchecked is the longest that the host has worked in one go, with no look at the deadline.
	Unchecked time.Duration
	// Reserved is what the host has taken of the run's limit, of which Bytes take none.
	Reserved uint64
	// TimeUp ends an Await, as the deadline would.
	TimeUp <-chan struct{}

	run     *engine.Run
	limit   uint64
	used    int
	checked time.Time
}

// Prepare implements engine.Backend.
func (*VM) Prepare(*engine.Runtime) {}

// Close implements engine.Backend.
func (*VM) Close(context.Context) error { return nil }

// Run implements engine.Backend.
func (vm *VM) Run(_ context.Context, limits sandbox.Limits, run *engine.Run) error {
	vm.run, vm.limit, vm.Reserved, vm.Unchecked = run, limits.MaxMemory, 0, 0
	return run.Drive(vm)
}

// Call implements engine.Machine.
func (vm *VM) Call(export string, _ ...uint64) ([]uint64, error) {
	if export == "shrink" {
		return []uint64{0}, nil
	}
	vm.checked = time.Now()
	err := vm.Act(vm.run)
	return []uint64{uint64(wire.Idle)}, errors.Join(err, vm.Check())
}

// Memory implements engine.Machine.
func (vm *VM) Memory(offset, length uint32) ([]byte, error) {
	if uint64(offset)+uint64(length) > uint64(len(vm.Bytes)) {
		return nil, &sandbox.TrapError{Reason: "outside its memory"}
	}
	return vm.Bytes[offset:][:length:length], nil
}

// MemorySize implements engine.Machine.
func (vm *VM) MemorySize() uint32 { return uint32(len(vm.Bytes)) }

// Reserve implements engine.Machine.
func (vm *VM) Reserve(n uint64) error {
	if n > vm.limit-vm.Reserved {
		return sandbox.ErrMemory
	}
	vm.Reserved += n
	return nil
}

// Unreserve implements engine.Machine.
func (vm *VM) Unreserve(n uint64) { vm.Reserved -= n }

// Shrink implements engine.Machine.
func (*VM) Shrink(uint32) error { return nil }

// Check implements engine.Machine. It never fails.
func (vm *VM) Check() error {
	vm.Unchecked, vm.checked = max(vm.Unchecked, time.Since(vm.checked)), time.Now()
	return nil
}

// Await implements engine.Machine.
func (vm *VM) Await(done <-chan struct{}) error {
	return vm.Wait(func(context.Context) error {
		select {
		case <-done:
			return nil
		case <-vm.TimeUp:
			return sandbox.ErrTimeout
		}
	})
}

// Wait implements engine.Machine.
func (vm *VM) Wait(block func(context.Context) error) error {
	err := vm.Check()
	defer func() { vm.checked = time.Now() }()
	return errors.Join(err, block(context.Background()))
}

// Request lays out a request at the start of memory. It gives its address, and the room behind it.
func (vm *VM) Request(service string, args ...wire.Value) (request, to, room uint32) {
	vm.used = wire.ReferenceSize
	vm.put(0, append(wire.List{wire.String(service)}, args...))
	return 0, uint32(vm.used), uint32(len(vm.Bytes) - vm.used)
}

// Refer writes a reference, which need make no sense.
func (vm *VM) Refer(at int, r wire.Reference) {
	_, _ = binary.Encode(vm.Bytes[at:], binary.LittleEndian, r) // a short buffer leaves it malformed
}

func (vm *VM) put(at int, v wire.Value) {
	start := vm.used
	switch v := v.(type) {
	case wire.List:
		vm.used += len(v) * wire.ReferenceSize
		for i, item := range v {
			vm.put(start+i*wire.ReferenceSize, item)
		}
		vm.Refer(at, wire.Reference{Tag: wire.ListTag, Length: uint32(len(v)), Payload: uint64(start)})
	case wire.Number:
		vm.Refer(at, wire.Reference{Tag: wire.NumberTag, Payload: math.Float64bits(float64(v))})
	default:
		encoded := wire.Append(vm.Bytes[start:start:len(vm.Bytes)], v)
		vm.used += len(encoded)
		tag, length := binary.LittleEndian.Uint32(encoded), binary.LittleEndian.Uint32(encoded[4:])
		vm.Refer(at, wire.Reference{Tag: wire.Tag(tag), Length: length, Payload: uint64(start + wire.HeadSize)})
	}
}
