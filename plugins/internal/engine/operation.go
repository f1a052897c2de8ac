package engine

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/sandbox"
)

// The VM never blocks. It starts an operation and gets an id, returns when it has
// nothing to run, and is woken with the id of each operation that ends.

type operations struct {
	started int
	current outcome   // of the operation that the VM was last woken for
	alarm   time.Time // when to wake it with alarmID, if ever

	arrived *outcome // what has been received, if its memory is not yet covered

	failedFetches []error

	ctx      context.Context // the rest is made for the first operation
	cancel   context.CancelFunc
	pending  map[int]context.CancelFunc // by id
	writes   map[int]bool               // those of them that a result waits for
	outcomes chan *outcome
	running  sync.WaitGroup
	held     atomic.Int64 // the bytes of documents that wait outside the VM
}

type outcome struct {
	id       int
	output   []byte
	response *plugins.Response // for a fetch
	err      error
	held     int           // its share of operations.held
	covered  chan struct{} // if set, this is no outcome: an operation waits for room to go on
}

const alarmID = 0

// start runs work on a goroutine of its own. It holds its input until it ends, and its output
// until the VM has it.
func (r *Run) start(inputSize int, writes bool, work func(context.Context, *outcome)) (wire.Value, error) {
	ops := &r.operations
	if ops.started >= r.call.MaxOperations {
		return nil, &plugins.LimitError{Limit: plugins.OperationsLimit, Max: r.call.MaxOperations}
	}
	// Only the input outlasts the request. It is covered now, since the script may never wait.
	done := outcome{id: ops.started + 1, held: inputSize}
	r.account.request = 0
	ops.held.Add(int64(inputSize))
	if err := r.cover(); err != nil {
		ops.held.Add(-int64(inputSize))
		return nil, err
	}
	if ops.outcomes == nil {
		ops.pending, ops.outcomes = map[int]context.CancelFunc{}, make(chan *outcome)
		ops.writes = map[int]bool{}
		ops.ctx, ops.cancel = context.WithCancel(r.ctx)
	}
	ctx, cancel := context.WithCancel(ops.ctx)
	ops.started, ops.pending[done.id] = done.id, cancel
	if writes {
		ops.writes[done.id] = true
	}
	ops.running.Go(func() {
		work(ctx, &done)
		cancel()
		size := cap(done.output)
		if done.response != nil {
			size += len(done.response.URL) + len(done.response.StatusText) + headerSize(done.response.Header)
		}
		if err := r.holdFor(&done, size-done.held); err != nil {
			done.output, done.response, done.err = nil, nil, err
		}
		select {
		case ops.outcomes <- &done:
		case <-ops.ctx.Done():
		}
	})
	return wire.Number(ops.started), nil
}

var errHeldTooMuch = errors.New("too much data waits for the script")

// holdFor adds to what an operation holds outside the VM, or takes from it. Only the run's own
// goroutine can cover that, so this refuses at once what no limit of this size could.
func (r *Run) holdFor(o *outcome, bytes int) error {
	o.held += bytes
	if r.operations.held.Add(int64(bytes)) > int64(r.call.MaxMemory) && bytes > 0 {
		return errHeldTooMuch
	}
	return nil
}

// reserveFor is holdFor for what is not yet allocated. It waits until the bytes are covered.
func (r *Run) reserveFor(ctx context.Context, o *outcome, bytes int) error {
	if err := r.holdFor(o, bytes); err != nil {
		return err
	}
	claim := &outcome{covered: make(chan struct{})}
	select {
	case r.operations.outcomes <- claim:
		select {
		case <-claim.covered:
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	return ctx.Err()
}

// take gives the current output. The VM has room for a body before it reads it, so it never asks again.
func (ops *operations) take(room uint32) []byte {
	output := ops.current.output
	if ops.current.response != nil && len(output) <= int(room) {
		ops.held.Add(-int64(cap(output)))
		ops.current.output, ops.current.held = nil, ops.current.held-cap(output)
	}
	return output
}

// receive waits for an outcome or the alarm, and meanwhile covers what operations claim.
// After errNoRoom, it goes on from where it was.
func (r *Run) receive(ctx context.Context, ring <-chan time.Time) error {
	for ops := &r.operations; ; {
		if ops.arrived == nil {
			select {
			case ops.arrived = <-ops.outcomes:
			case <-ring:
				ops.alarm = time.Time{}
				return nil
			case <-ctx.Done():
				return nil
			}
		}
		if err := r.cover(); err != nil {
			return err
		}
		arrived := ops.arrived
		if ops.arrived = nil; arrived.covered == nil {
			ops.current = *arrived
			delete(ops.pending, ops.current.id)
			ops.noteFailedFetch()
			return nil
		}
		close(arrived.covered)
	}
}

// nextEvent waits for an operation to end or the alarm to ring, and gives its id.
func (r *Run) nextEvent() (uint64, error) {
	ops := &r.operations
	ops.held.Add(-int64(ops.current.held))
	ops.current = outcome{id: alarmID}
	if len(ops.pending) == 0 && ops.alarm.IsZero() {
		return 0, &plugins.ScriptError{Class: "Error", Message: "the script awaits a promise that nothing can settle"}
	}
	var ring <-chan time.Time
	if !ops.alarm.IsZero() {
		ring = time.After(time.Until(ops.alarm))
	}
	err := r.machine.Wait(func(ctx context.Context) error { return r.receive(ctx, ring) })
	if errors.Is(ops.current.err, errHeldTooMuch) {
		err = sandbox.ErrMemory
	}
	if failure := ops.current.err; err == nil && failure != nil && r.ended && ops.writes[ops.current.id] {
		err = &plugins.ScriptError{Class: "Error", Message: "a call that the script did not await failed after its result: " + failure.Error()}
	}
	delete(ops.writes, ops.current.id)
	return uint64(ops.current.id), err
}

func (r *Run) endOperations() {
	if ops := &r.operations; ops.cancel != nil {
		ops.cancel()
		ops.running.Wait()
	}
}

// serveWait holds the VM where it stands until an operation ends, for a language whose calls block.
func (r *Run) serveWait(wire.List) (wire.Value, error) {
	id, err := r.nextEvent()
	return wire.Number(id), err
}

// serveAlarm takes the milliseconds until the VM wants waking, or nothing for never.
func (r *Run) serveAlarm(args wire.List) (wire.Value, error) {
	r.operations.alarm = time.Time{}
	if len(args) > 0 {
		r.operations.alarm = time.Now().Add(time.Duration(min(max(args.Number(0), 0), 1<<31) * float64(time.Millisecond)))
	}
	return nil, nil
}

// serveAbort takes an operation's id. The VM is still woken when it ends.
func (r *Run) serveAbort(args wire.List) (wire.Value, error) {
	if cancel, ok := r.operations.pending[args.Int(0)]; ok {
		cancel()
		delete(r.operations.writes, args.Int(0))
	}
	return nil, nil
}

// serveFailure gives the message and class of the current operation's error, if it has one.
func (r *Run) serveFailure(wire.List) (wire.Value, error) {
	err := r.operations.current.err
	if err == nil {
		return nil, nil
	}
	failure := wire.List{wire.String(err.Error()), nil}
	var classed interface{ ErrorClass() string }
	if errors.As(err, &classed) {
		failure[1] = wire.String(classed.ErrorClass())
	}
	return failure, nil
}

func (r *Run) serveTools(wire.List) (wire.Value, error) {
	names := make(wire.List, len(r.call.Tools))
	for i, name := range r.call.Tools {
		names[i] = wire.String(name)
	}
	return names, nil
}

// serveCallTool takes a name and the input.
func (r *Run) serveCallTool(args wire.List) (wire.Value, error) {
	name := args.String(0).UTF8()
	if r.call.CallTool == nil || !slices.Contains(r.call.Tools, name) {
		return Throw(bytecode.TypeError, "The tool %.100q is not granted to this script", name), nil
	}
	input, err := r.document(args.Bytes(1))
	if err != nil {
		return nil, err
	}
	writes := r.call.Writes != nil && r.call.Writes(name)
	return r.start(len(input), writes, func(ctx context.Context, done *outcome) { done.output, done.err = r.call.CallTool(ctx, name, input) })
}

func (r *Run) serveEmit(args wire.List) (wire.Value, error) {
	if r.call.Emit == nil {
		return Throw(bytecode.TypeError, "emit needs a tool with streaming: true"), nil
	}
	chunk, err := r.checkedDocument(args.Bytes(0))
	if err != nil {
		return nil, err
	}
	return nil, r.machine.Wait(func(ctx context.Context) error { return r.call.Emit(ctx, chunk) })
}

func (r *Run) serveProgress(args wire.List) (wire.Value, error) {
	update, err := r.checkedDocument(args.Bytes(0))
	if err == nil && r.call.Progress != nil {
		r.call.Progress(update)
	}
	return nil, err
}
