package main

import (
	"fmt"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/interfaces"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// interfaces times one small job through each way of calling a tool: with one caller on one core, and two on two.
func (b *bench) interfaces() error {
	fixture, err := interfaces.Open(b.scratch, b.build)
	if err != nil {
		return err
	}
	defer fixture.Close()
	small, err := interfaces.Job(workload.Small)
	if err != nil {
		return err
	}
	large, err := interfaces.Job(workload.Large)
	if err != nil {
		return err
	}
	const gain = "Calls on two cores"
	b.table("Interfaces", "Interface", formatSize(len(small.Input)), gain, formatSize(len(large.Input)), gain)
	for _, way := range fixture.Ways() {
		if !b.chosen(way.Name) {
			continue
		}
		cells := []string{way.Title}
		for _, job := range []engine.Case{small, large} {
			job.Name = way.Name
			call, err := way.Prepare(&job)
			if err != nil {
				return fmt.Errorf("%s: %w", way.Name, err)
			}
			one, two := &entrant{turn: onCores(1, repeating(call, job))}, &entrant{turn: onCores(2, repeating(call, job), repeating(call, job))}
			b.race(one, two)
			b.mustWork(way.Name, one, two)
			cells = append(cells, formatTime(one.median()), fmt.Sprintf("%.1f×", float64(one.median())/float64(two.median())))
		}
		b.row(cells...)
	}
	return nil
}
