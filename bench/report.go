package main

import (
	"fmt"
	"io"
	"math"
	"strings"
	"time"
)

// A report prints Markdown, a row as soon as it is measured.
type report struct {
	out      io.Writer
	targets  [][]string // the rows of the last table
	failures []string   // of Toolcrib; a peer's only leaves it out
}

// table begins one under a heading. Its first column is of names, and the others are of figures.
func (r *report) table(heading string, columns ...string) {
	fmt.Fprintf(r.out, "\n### %s\n\n", heading)
	r.row(columns...)
	fmt.Fprintf(r.out, "|---|%s\n", strings.Repeat("--:|", len(columns)-1))
}

func (r *report) row(cells ...string) { fmt.Fprintf(r.out, "| %s |\n", strings.Join(cells, " | ")) }

func (r *report) say(format string, args ...any) { fmt.Fprintf(r.out, "\n"+format+"\n", args...) }

// target records whether a goal is met, and the figures that say so.
func (r *report) target(goal string, met bool, format string, args ...any) {
	r.targets = append(r.targets, []string{goal, fmt.Sprintf(format, args...), map[bool]string{true: "yes", false: "**no**"}[met]})
}

// mustWork records the failures among Toolcrib's entrants, and reports whether there were none.
func (r *report) mustWork(what string, entrants ...*entrant) bool {
	before := len(r.failures)
	for _, e := range entrants {
		if e.err != nil {
			r.failures = append(r.failures, fmt.Sprintf("%s: %v", what, e.err))
		}
	}
	return len(r.failures) == before
}

// conclude prints the targets. Only a failed call is an error: a target may be missed because the machine is busy.
func (r *report) conclude() error {
	if len(r.targets) > 0 {
		r.table("Targets", "Target", "Measured", "Met")
		for _, cells := range r.targets {
			r.row(cells...)
		}
	}
	if len(r.failures) > 0 {
		return fmt.Errorf("these failed on Toolcrib:\n%s", strings.Join(r.failures, "\n"))
	}
	return nil
}

// A ratio is how many times one figure is another, for something with a name.
type ratio struct {
	name  string
	value float64
}

func (r ratio) String() string { return fmt.Sprintf("%s %.2f", code(r.name), r.value) }

func geometricMean(ratios []ratio) float64 {
	sum := 0.0
	for _, r := range ratios {
		sum += math.Log(r.value)
	}
	return math.Exp(sum / float64(len(ratios)))
}

func listed(ratios []ratio) string {
	if len(ratios) == 0 {
		return "none"
	}
	texts := make([]string, len(ratios))
	for i, r := range ratios {
		texts[i] = r.String()
	}
	return strings.Join(texts, ", ")
}

func code(name string) string { return "`" + name + "`" }

func formatSize(bytes int) string { return threeDigits(float64(bytes)/1000) + " KB" }

func formatTime(d time.Duration) string {
	switch {
	case d == 0:
		return "fails"
	case d < time.Millisecond:
		return threeDigits(float64(d)/float64(time.Microsecond)) + " µs"
	case d < time.Second:
		return threeDigits(float64(d)/float64(time.Millisecond)) + " ms"
	}
	return threeDigits(d.Seconds()) + " s"
}

func threeDigits(x float64) string {
	return fmt.Sprintf("%.*f", min(2, max(0, 2-int(math.Floor(math.Log10(x))))), x)
}
