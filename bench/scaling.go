package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/toolcrib/toolcrib/bench/workload"
)

// scaling gives each linear workload its large input, and one ten times that: sizes at which fixed costs hide nothing.
func (b *bench) scaling() error {
	var workloads []workload.Workload
	for _, set := range b.sets {
		workloads = append(workloads, workload.Set(set)...)
	}
	workloads = slices.DeleteFunc(workloads, func(w workload.Workload) bool { return !w.Linear || !b.chosen(w.Name) })
	if len(workloads) == 0 || !b.canReadMemory("scaling") {
		return nil
	}
	program, err := b.build("bench/resident/call", nil)
	if err != nil {
		return err
	}
	b.table("Ten times the input", "Workload", "Input", "Time", "Of ten times", "Ratio", "Resident MiB", "Of ten times", "Ratio")
	var times, memories []ratio
	for _, w := range workloads {
		large, err := generate(w, workload.Large)
		if err != nil {
			return err
		}
		huge, err := generate(w, 10*workload.Large)
		if err != nil {
			return err
		}
		once, tenfold := enter(b.host.Prepare, large), enter(b.host.Prepare, huge)
		if b.race(once, tenfold); !b.mustWork(w.Name, once, tenfold) {
			continue
		}
		var less, more float64
		if err := errors.Join(ask(program, large, &less), ask(program, huge, &more)); err != nil {
			return err
		}
		time, memory := float64(tenfold.median())/float64(once.median()), more/less
		times, memories = append(times, ratio{w.Name, time}), append(memories, ratio{w.Name, memory})
		b.row(code(w.Name), formatSize(len(large.Input)), formatTime(once.median()), formatTime(tenfold.median()), fmt.Sprintf("%.1f", time),
			threeDigits(less), threeDigits(more), fmt.Sprintf("%.1f", memory))
	}
	if len(times) > 0 {
		time, memory := slices.MaxFunc(times, byValue), slices.MaxFunc(memories, byValue)
		b.target("Ten times the input: at most 12 times the time", time.value <= 12, "the highest is %v", time)
		b.target("Ten times the input: at most 12 times the memory", memory.value <= 12, "the highest is %v", memory)
	}
	return nil
}
