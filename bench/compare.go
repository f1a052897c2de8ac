package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
)

// The engines, as -engines names them.
const (
	subject     = "toolcrib"
	peerGoja    = "goja"
	peerQuickJS = "quickjs"
	peerV8      = "v8"
)

var (
	allEngines = []string{subject, peerGoja, peerQuickJS, peerV8}
	titles     = map[string]string{subject: "Toolcrib", peerGoja: "goja", peerQuickJS: "QuickJS", peerV8: "V8"}
)

// A field is the engines of one comparison, by name.
type field map[string]func(engine.Case) *entrant

// inProcess makes a field of Go engines.
func inProcess(engines map[string]engine.Engine) field {
	f := field{}
	for name, prepare := range engines {
		f[name] = func(c engine.Case) *entrant { return enter(prepare, c) }
	}
	return f
}

// An outcome is Toolcrib's time at each case, and its speed over the peers' where they gave the right answer.
type outcome struct {
	times          []ratio // to a nanosecond
	overGo, overV8 []ratio // overGo is over the faster of the Go peers
}

// compare races the chosen engines of a field at each case, and prints a table.
func (b *bench) compare(heading string, f field, cases []engine.Case) (o outcome) {
	names := slices.DeleteFunc(slices.Clone(b.engines), func(name string) bool { return f[name] == nil })
	if len(cases) == 0 || len(names) == 0 {
		return o
	}
	columns := []string{"Script"}
	for _, name := range names {
		columns = append(columns, titles[name])
	}
	hasGo, hasV8 := slices.Contains(names, peerGoja) || slices.Contains(names, peerQuickJS), slices.Contains(names, peerV8)
	if hasGo {
		columns = append(columns, "Times the faster Go peer")
	}
	if hasV8 {
		columns = append(columns, "Times V8")
	}
	b.table(heading, columns...)

	for _, c := range cases {
		entrants := make([]*entrant, len(names))
		for i, name := range names {
			entrants[i] = f[name](c)
		}
		b.race(entrants...)
		cells, took := []string{code(c.Name)}, map[string]time.Duration{}
		for i, e := range entrants {
			cells, took[names[i]] = append(cells, formatTime(e.median())), e.median()
			if names[i] == subject && b.mustWork(c.Name, e) {
				o.times = append(o.times, ratio{c.Name, float64(e.median())})
			}
		}
		if hasGo {
			cells = append(cells, addSpeed(&o.overGo, c.Name, took[subject], took[peerGoja], took[peerQuickJS]))
		}
		if hasV8 {
			cells = append(cells, addSpeed(&o.overV8, c.Name, took[subject], took[peerV8]))
		}
		b.row(cells...)
	}
	return o
}

// addSpeed records a speed over the fastest of the peers, and gives its cell. A time of zero is a failure.
func addSpeed(speeds *[]ratio, name string, own time.Duration, peers ...time.Duration) string {
	if peers = slices.DeleteFunc(peers, func(d time.Duration) bool { return d == 0 }); own == 0 || len(peers) == 0 {
		return ""
	}
	speed := float64(slices.Min(peers)) / float64(own)
	*speeds = append(*speeds, ratio{name, speed})
	return fmt.Sprintf("%.2f", speed)
}

func byValue(a, b ratio) int { return cmp.Compare(a.value, b.value) }

// losses gives the speeds that are below 1, the lowest first.
func losses(speeds []ratio) []ratio {
	return slices.DeleteFunc(slices.SortedFunc(slices.Values(speeds), byValue), func(r ratio) bool { return r.value >= 1 })
}
