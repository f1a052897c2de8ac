package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/toolcrib/toolcrib/sandbox/internal/turns"
)

const (
	// turnLength is how long a run keeps its core when others want it.
	turnLength = 500 * time.Microsecond

	// What fuel buys depends on the code and the machine, so each refuelling is
	// sized by how long the last one lasted, to aim at this interval.
	refuelInterval = 100 * time.Microsecond
	minFuel        = 1 << 12
	firstFuel      = 1 << 16
	maxFuel        = 1 << 20

	forever = time.Duration(1 << 61)
)

var epoch = time.Now()

// now reads only the monotonic clock, at half the cost of time.Now.
func now() time.Duration { return time.Since(epoch) }

// A clock keeps a run's time and its turn. It is polled, and so needs no timer.
type clock struct {
	ctx  context.Context
	pool *pool

	timeout  time.Duration
	deadline time.Duration // moves back by the time spent queueing
	checked  time.Duration // when check last ran
	turnEnds time.Duration
	hasTurn  bool

	fuel      int32 // given at the last refuelling
	refuelled time.Duration
}

// start begins a run that has its turn.
func (c *clock) start(ctx context.Context, timeout time.Duration) {
	t := now()
	c.ctx, c.timeout, c.hasTurn = ctx, min(cmp.Or(timeout, defaultTimeout), forever), true
	c.deadline, c.turnEnds = t+c.timeout, t+turnLength
	c.fuel, c.refuelled = firstFuel, t
}

func (c *clock) stop() {
	c.giveTurn()
	c.ctx = nil
}

func (c *clock) giveTurn() {
	if c.hasTurn {
		c.hasTurn = false
		turns.Give()
	}
}

// expired returns the reason why the run must end, if there is one. Each is permanent.
func (c *clock) expired() error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if c.pool.closed.Load() {
		return ErrClosed
	}
	if c.checked = now(); c.checked >= c.deadline {
		return fmt.Errorf("%w (%v)", ErrTimeout, c.timeout)
	}
	return nil
}

// check returns nil only when the run may go on and has a turn.
func (c *clock) check() error {
	if err := c.expired(); err != nil || c.hasTurn && c.checked < c.turnEnds {
		return err
	}
	var err error
	if c.hasTurn {
		err = turns.Pass(c.ctx)
	} else if !turns.TryTake() {
		err = turns.Take(c.ctx)
	}
	queued := now() - c.checked
	c.hasTurn = err == nil
	c.checked += queued
	c.deadline += queued
	c.refuelled += queued
	c.turnEnds = c.checked + turnLength
	return err
}

func (c *clock) wait(block func(context.Context) error) error {
	if err := c.expired(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.ctx, c.deadline-c.checked)
	defer cancel()
	defer context.AfterFunc(c.pool.closing, cancel)()
	c.giveTurn()
	err := block(ctx)
	return cmp.Or(c.check(), err)
}

func (c *clock) await(done <-chan struct{}) error {
	for {
		if err := c.expired(); err != nil {
			return err
		}
		select {
		case <-done:
			return nil
		case <-time.After(c.deadline - c.checked):
		case <-c.ctx.Done():
		case <-c.pool.closing.Done():
		}
	}
}

// nextFuel sizes a refuelling. It follows a check.
func (c *clock) nextFuel() int32 {
	lasted := max(c.checked-c.refuelled, refuelInterval/4)
	c.fuel = int32(min(max(time.Duration(c.fuel)*refuelInterval/lasted, minFuel), maxFuel))
	c.refuelled = c.checked
	return c.fuel
}
