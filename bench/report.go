package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
)

// A report prints tables, a row as soon as it is measured.
type report struct {
	out      io.Writer
	engines  []string
	failures int // of the subject

	// These are for the table under way.
	width  int
	ratios []float64
	notes  []string
}

func (r *report) begin(title string, cases []engine.Case) {
	r.width, r.ratios, r.notes = max(len(title), 14), nil, nil
	for _, c := range cases {
		r.width = max(r.width, len(c.Name))
	}
	fmt.Fprintf(r.out, "\n%-*s", r.width, title)
	for _, name := range r.engines {
		fmt.Fprintf(r.out, " %11s      ", name)
	}
	fmt.Fprintln(r.out, "  x faster peer")
}

func (r *report) row(name string, entrants []*entrant) {
	line := fmt.Sprintf("%-*s", r.width, name)
	var own time.Duration
	var peers []time.Duration
	for i, e := range entrants {
		isSubject := r.engines[i] == subject
		if e.err != nil {
			line += fmt.Sprintf(" %11s      ", "fails")
			reason, _, _ := strings.Cut(e.err.Error(), "\n")
			r.notes = append(r.notes, fmt.Sprintf("%s fails %s: %.160s", r.engines[i], name, reason))
			if isSubject {
				r.failures++
			}
			continue
		}
		line += fmt.Sprintf(" %11s %-5s", formatTime(e.median()), fmt.Sprintf("±%.0f%%", 100*e.spread()))
		if isSubject {
			own = e.median()
		} else {
			peers = append(peers, e.median())
		}
	}
	if own > 0 && len(peers) > 0 {
		ratio := float64(slices.Min(peers)) / float64(own)
		r.ratios = append(r.ratios, ratio)
		line += fmt.Sprintf(" %14.2f", ratio)
	}
	fmt.Fprintln(r.out, strings.TrimRight(line, " "))
}

func (r *report) end() {
	if len(r.ratios) > 1 {
		fmt.Fprintf(r.out, "\nSpeed over the faster peer in %d cases: geometric mean %.2fx, lowest %.2fx, highest %.2fx.\n",
			len(r.ratios), geometricMean(r.ratios), slices.Min(r.ratios), slices.Max(r.ratios))
	}
	for _, note := range r.notes {
		fmt.Fprintln(r.out, note)
	}
}

func geometricMean(values []float64) float64 {
	sum := 0.0
	for _, value := range values {
		sum += math.Log(value)
	}
	return math.Exp(sum / float64(len(values)))
}

func formatTime(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%.1f µs", float64(d)/float64(time.Microsecond))
	}
	return fmt.Sprintf("%.2f ms", float64(d)/float64(time.Millisecond))
}
