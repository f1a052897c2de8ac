package engine

import (
	"errors"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// One limit covers the VM's memory, what a service allocates, and what waits in operations.
// The host reserves its part from the machine before it needs it. Garbage may have grown the
// VM to the limit, so when there is no room the VM collects and shrinks, and then asks again.

const (
	// spareMemory is set aside for the whole run, so that most requests reserve nothing.
	spareMemory = 256 << 10
	// Every request is charged this much, and this for each byte of its text and lists.
	// That pays for decoding it, a few copies, and a reply of about its size.
	baseCharge, chargePerByte = 64 << 10, 8
)

// An account is the host's part of a run's memory, beyond the spare.
type account struct {
	request  int // the charges for the request at hand
	wanted   int // what cover last found to be needed
	reserved int // kept until the VM runs short, so that it need not shrink for every request
}

// errNoRoom unwinds the VM, so that it can make room.
var errNoRoom = errors.New("the VM's memory leaves the host no room")

// Charge counts bytes that a service is about to allocate against the run's memory limit, until
// the request is answered. It comes before any effect, and the service must return its error.
func (r *Run) Charge(bytes int) error {
	if link, isAside := r.machine.(*detached); isAside {
		return link.pass(bytes)
	}
	if r.account.request += bytes; r.account.request <= spareMemory {
		return nil
	}
	return r.cover()
}

// Charged marks a service that allocates more than every request is charged for: up to so many
// bytes, and so many more for each byte of its text and big integers.
func Charged(fixed, perByte int, service Service) Service {
	return func(r *Run, args wire.List) (wire.Value, error) {
		size, _ := weigh(args)
		if err := r.Charge(fixed + perByte*size); err != nil {
			return nil, err
		}
		return service(r, args)
	}
}

// A requestBudget is a run in the guise of a wire.Budget. A closure would cost each request an allocation.
type requestBudget Run

func (b *requestBudget) Spend(bytes uint64) error {
	if size := (b.account.request - baseCharge) / chargePerByte; bytes > uint64(MaxRequest-size) {
		return wire.ErrTooLarge
	}
	return (*Run)(b).Charge(chargePerByte * int(bytes))
}

// cover reserves what the request at hand and the operations need, or fails with errNoRoom.
func (r *Run) cover() error {
	a := &r.account
	if a.wanted = max(a.request-spareMemory, 0) + int(r.operations.held.Load()); !r.reserveWanted() {
		return errNoRoom
	}
	return nil
}

func (r *Run) reserveWanted() bool {
	if a := &r.account; a.wanted > a.reserved {
		if r.machine.Reserve(uint64(a.wanted-a.reserved)) != nil {
			return false
		}
		a.reserved = a.wanted
	}
	return true
}

// makeRoom follows errNoRoom.
func (r *Run) makeRoom() error {
	size, err := r.machine.Call("shrink")
	if err == nil {
		err = r.machine.Shrink(uint32(size[0]))
	}
	if errors.Is(err, ErrAbandoned) || err == nil && !r.reserveWanted() {
		return sandbox.ErrMemory
	}
	return err
}

// giveBack lets the VM have what the host has reserved and no longer needs.
func (r *Run) giveBack() {
	if unused := r.account.reserved - int(r.operations.held.Load()); unused > 0 {
		r.machine.Unreserve(uint64(unused))
		r.account.reserved -= unused
	}
}
