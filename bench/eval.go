package main

import (
	"slices"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// eval times the workloads of about 2 KB from source, with a different one for each call. Each runs on its
// small input, and also returns at once, which leaves little but the compiling.
func (b *bench) eval() error {
	var cases []engine.Case
	for _, w := range workload.Set("tuned") {
		if len(w.Source) < 1700 || len(w.Source) > 2400 || !b.chosen(w.Name) {
			continue
		}
		c, err := generate(w, workload.Small)
		if err != nil {
			return err
		}
		idle := engine.Case{Name: w.Name + "-idle", Language: c.Language, Source: "if (input.idle) return 0;\n" + c.Source, Input: []byte(`{"idle":true}`), Want: []byte("0")}
		cases = append(cases, c, idle)
	}
	o := b.compare("`Eval` of a new 2 KB script", inProcess(map[string]engine.Engine{subject: b.host.Evaluate, peerGoja: goja.Evaluate}), cases)
	if len(o.overGo) > 0 {
		worst := slices.MinFunc(o.overGo, byValue)
		b.target("`Eval` of a new 2 KB script: no slower than goja", worst.value >= 1, "%.2f times its speed; the lowest is %v", geometricMean(o.overGo), worst)
	}
	return nil
}
