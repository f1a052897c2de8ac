package engine

import (
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/semaphore"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Few of the libraries that services use can be interrupted, and some take tens of
// milliseconds over the largest request. So a heavy request is answered on a goroutine
// of its own, which the run leaves behind if its time is up.

// heavyRequest is the size, in bytes, up to which a service is quick.
const heavyRequest = 16 << 10

// asides bounds the heavy requests under way. Runs keep their cores while they await one, so
// a request queues only behind those that have been left, which soon end.
var asides = semaphore.NewWeighted(2 * int64(runtime.GOMAXPROCS(0)))

// weigh gives the size of a request's text and big integers. It is not movable if it
// points into the VM's memory, which is gone when the run ends.
func weigh(args wire.List) (size int, movable bool) {
	movable = true
	for _, arg := range args {
		switch arg := arg.(type) {
		case wire.Bytes:
			movable = false
		case wire.String:
			size += len(arg)
		case wire.BigInt:
			size += arg.BitLen() / 2 // as its digits would
		case wire.List:
			inner, ok := weigh(arg)
			size, movable = size+inner+8*len(arg), movable && ok
		}
	}
	return size, movable
}

// HeavyPast marks a service that is quick only up to a smaller size than the others.
func HeavyPast(size int, service Service) Service {
	return func(r *Run, args wire.List) (wire.Value, error) { return r.serveByWeight(service, args, size) }
}

// serveByWeight calls one of the runtime's services, which have no effect on the run.
func (r *Run) serveByWeight(service Service, args wire.List, heavy int) (wire.Value, error) {
	if size, movable := weigh(args); size > heavy && movable {
		return r.serveAside(service, args)
	}
	return service(r, args)
}

func (r *Run) serveAside(service Service, args wire.List) (wire.Value, error) {
	if _, isAside := r.machine.(*detached); isAside {
		return service(r, args)
	}
	ctx, leave := context.WithCancel(context.Background())
	defer leave()
	link := &detached{ctx: ctx, attention: make(chan struct{}, 1), granted: make(chan struct{}, 1)}
	aside := &Run{runtime: r.runtime, program: r.program, call: r.call, machine: link}
	var reply wire.Encoded
	var failure error
	go func() {
		if asides.Acquire(ctx, 1) != nil {
			return
		}
		defer func() {
			if fault := recover(); fault != nil {
				failure = fmt.Errorf("a service panicked: %v", fault)
			}
			asides.Release(1)
			close(link.attention)
		}()
		value, err := service(aside, args)
		reply, failure = wire.Append(make([]byte, 0, wire.Size(value)), value), err
	}()
	for {
		if err := r.machine.Await(link.attention); err != nil {
			return nil, err
		}
		if link.charge == 0 {
			return reply, failure
		}
		if err := r.Charge(link.charge); err != nil {
			return nil, err
		}
		link.charge = 0
		link.granted <- struct{}{}
	}
}

// A detached machine can only pass on a service's charges, and tell it that its run has left it.
type detached struct {
	Machine
	ctx                context.Context
	attention, granted chan struct{} // the first is signalled for a charge, and closed at the end
	charge             int
}

func (d *detached) Check() error { return d.ctx.Err() }

func (d *detached) pass(charge int) error {
	if charge > 0 && d.Check() == nil {
		d.charge = charge
		d.attention <- struct{}{}
		select {
		case <-d.granted:
		case <-d.ctx.Done():
		}
	}
	return d.Check()
}
