package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// ErrAbandoned is what a Machine's Call gives when the VM calls abandon.
var ErrAbandoned = errors.New("the VM abandoned an instruction")

// A Run is one call of a program, or what goes before: the boot of a runtime, or
// the warming of a program.
type Run struct {
	runtime *Runtime
	program *Program // nil while booting
	warming *needs   // nil unless it is warming
	call    plugins.Call
	ctx     context.Context
	machine Machine
	args    [3]uint64 // for the machine's exports, so that they need no allocation

	ended   bool
	output  json.RawMessage
	failure error // the script's own

	loaded     []bytecode.FunctionID
	logged     int
	operations operations
	account    account
}

// NewBoot makes the run that boots a runtime.
func NewBoot(runtime *Runtime) *Run { return &Run{runtime: runtime} }

// isCall holds unless what the run does will be in a snapshot.
func (r *Run) isCall() bool { return r.program != nil && r.warming == nil }

// Drive does the run on a machine, to its end.
func (r *Run) Drive(machine Machine) error {
	r.machine = machine
	switch {
	case r.program == nil:
		return r.enter("boot", nil)
	case r.warming != nil:
		return r.enter("warm", nil)
	case r.runtime.Stress:
		if err := r.enter("stress", nil); err != nil {
			return err
		}
	}
	if err := machine.Reserve(spareMemory); err != nil {
		return err
	}
	r.args = [...]uint64{min(r.call.MaxMemory-spareMemory, maxMemory), uint64(r.call.MaxDepth), rand.Uint64()}
	err := r.enter("start", r.args[:])
	for err == nil && (!r.ended || r.failure == nil && len(r.operations.writes) > 0) {
		if r.args[0], err = r.nextEvent(); err == nil {
			err = r.enter("wake", r.args[:1])
		} else if errors.Is(err, errNoRoom) {
			err = r.makeRoom()
		}
	}
	return err
}

// maxMemory keeps the VM's addresses and sizes clear of overflow.
const maxMemory = 1 << 30

// enter calls an export, and returns when the VM has nothing left to run.
func (r *Run) enter(export string, args []uint64) error {
	results, err := r.machine.Call(export, args...)
	for err != nil {
		switch {
		case errors.Is(err, ErrAbandoned):
			r.giveBack()
		case errors.Is(err, errNoRoom):
			if err := r.makeRoom(); err != nil {
				return err
			}
		default:
			return err
		}
		results, err = r.machine.Call("retry")
	}
	if wire.Status(results[0]) == wire.OutOfMemory {
		return sandbox.ErrMemory
	}
	return nil
}

// Read is the VM's import, as wire.Host describes it.
func (r *Run) Read(what, to, room uint32) (uint32, error) {
	var data []byte
	var err error
	switch {
	case what == wire.Data:
		data = r.call.Input
	case what > wire.Data:
		data = r.operations.take(room)
	default:
		if data, err = r.image(bytecode.FunctionID(what)); len(r.loaded) < maxWarmFunctions {
			r.loaded = append(r.loaded, bytecode.FunctionID(what))
		}
	}
	if err != nil {
		return 0, err
	}
	return r.deliver(data, to, room)
}

func (r *Run) deliver(data []byte, to, room uint32) (uint32, error) {
	if len(data) > maxMemory {
		return 0, sandbox.ErrMemory
	}
	length := uint32(len(data))
	if length > room {
		return length, nil
	}
	memory, err := r.machine.Memory(to, length)
	copy(memory, data)
	return length, err
}

func (r *Run) image(id bytecode.FunctionID) ([]byte, error) {
	if f := r.program.function(id); f != nil {
		return f.image, nil
	}
	if i := id.Unit() - 1; i < uint32(len(r.runtime.Library)) {
		unit, err := r.runtime.Library[i]()
		if err != nil {
			return nil, err
		}
		if int(id.Index()) < len(unit.functions) {
			return unit.functions[id.Index()].image, nil
		}
	}
	return nil, fmt.Errorf("the VM asked for the unknown function %d", id)
}
