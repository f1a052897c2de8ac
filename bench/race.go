package main

import (
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
)

// An entrant is one engine at one case.
type entrant struct {
	engine.Case
	call  engine.Call
	right []byte          // the last output that was found right
	times []time.Duration // of a call, in each round
	err   error           // why it is out of the race
}

// enter prepares a case and makes one call that is not timed.
func enter(prepare engine.Engine, c engine.Case) *entrant {
	e := &entrant{Case: c}
	if e.call, e.err = prepare(c); e.err == nil {
		e.err = e.callAndCheck()
	}
	return e
}

// race gives each entrant a turn in each round, and lets a different one lead.
func race(entrants []*entrant, rounds int, turn time.Duration) {
	for round := range rounds {
		for i := range entrants {
			if e := entrants[(round+i)%len(entrants)]; e.err == nil {
				e.takeTurn(turn)
			}
		}
	}
}

func (e *entrant) takeTurn(length time.Duration) {
	runtime.GC() // no engine pays for another's garbage
	start := time.Now()
	for calls := time.Duration(1); e.err == nil; calls++ {
		e.err = e.callAndCheck()
		if elapsed := time.Since(start); elapsed >= length {
			e.times = append(e.times, elapsed/calls)
			return
		}
	}
}

// callAndCheck decodes an answer only if it is new, which keeps that out of the times.
func (e *entrant) callAndCheck() error {
	output, err := e.call(e.Input)
	if err != nil {
		return err
	}
	if e.right == nil || !bytes.Equal(output, e.right) {
		if !sameJSON(output, e.Want) {
			return fmt.Errorf("wrong answer: %.100s", output)
		}
		e.right = bytes.Clone(output)
	}
	return nil
}

func (e *entrant) median() time.Duration {
	times := slices.Sorted(slices.Values(e.times))
	return (times[(len(times)-1)/2] + times[len(times)/2]) / 2
}

// spread is half the range of the rounds, as a share of their median.
func (e *entrant) spread() float64 {
	return float64(slices.Max(e.times)-slices.Min(e.times)) / 2 / float64(e.median())
}
