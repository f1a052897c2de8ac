package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/v8"
)

// A turn repeats a call for about length, and at least once, and gives the time of each.
type turn func(length time.Duration) (each time.Duration, err error)

// An entrant is one way of running one case.
type entrant struct {
	turn  turn
	times []time.Duration // of a call, in each round
	err   error           // why it is out of the race
}

func enter(prepare engine.Engine, c engine.Case) *entrant {
	call, err := prepare(c)
	return &entrant{turn: repeating(call, c), err: err}
}

// race gives each entrant a turn in each round, and lets a different one lead. Their first calls are not timed.
func (o *options) race(entrants ...*entrant) {
	for _, e := range entrants {
		if e.err == nil {
			_, e.err = e.turn(0)
		}
	}
	for round := range o.rounds {
		for i := range entrants {
			if e := entrants[(round+i)%len(entrants)]; e.err == nil {
				runtime.GC() // no entrant pays for another's garbage
				each, err := e.turn(o.turn)
				e.times, e.err = append(e.times, each), err
			}
		}
	}
}

// median is zero for an entrant that failed.
func (e *entrant) median() time.Duration {
	if e.err != nil {
		return 0
	}
	times := slices.Sorted(slices.Values(e.times))
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

func repeating(call engine.Call, c engine.Case) turn {
	var right []byte // comparing with it keeps the decoding of answers out of the times
	return func(length time.Duration) (time.Duration, error) {
		start := time.Now()
		for calls := time.Duration(1); ; calls++ {
			output, err := call(c.Input)
			if err == nil && (right == nil || !bytes.Equal(output, right)) {
				right, err = bytes.Clone(output), check(output, c)
			}
			if elapsed := time.Since(start); elapsed >= length || err != nil {
				return elapsed / calls, err
			}
		}
	}
}

func inNode(node *v8.Node, c engine.Case) turn {
	return func(length time.Duration) (time.Duration, error) {
		output, each, err := node.Repeat(c, length)
		if err != nil {
			return 0, err
		}
		return each, check(output, c)
	}
}

// onCores runs the callers' turns at once, on so many cores. Its time is that between one answer and the next.
func onCores(cores int, callers ...turn) turn {
	return func(length time.Duration) (time.Duration, error) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		times, errs := make([]time.Duration, len(callers)), make([]error, len(callers))
		var running sync.WaitGroup
		for i, caller := range callers {
			running.Go(func() { times[i], errs[i] = caller(length) })
		}
		running.Wait()
		rate := 0.0
		for _, each := range times {
			rate += 1 / float64(each)
		}
		return time.Duration(1 / rate), errors.Join(errs...)
	}
}

func check(output []byte, c engine.Case) error {
	var got, want any
	if json.Unmarshal(output, &got) != nil || json.Unmarshal(c.Want, &want) != nil || !reflect.DeepEqual(got, want) {
		return fmt.Errorf("wrong answer: %.100s", output)
	}
	return nil
}
