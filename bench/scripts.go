package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/toolcrib/toolcrib/bench/chart"
	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/engine/v8"
)

var setTitles = map[string]string{
	"workloads":         "The ten workloads",
	"javascript":        "The JavaScript corpus",
	"javascript-idioms": "JavaScript idioms",
	"tuned":             "Scalable tools, tuned for",
	aside:               "Scalable tools, kept aside",
	"groovy":            "The Groovy corpus",
}

// A standing is the outcome of a set.
type standing struct {
	title string
	outcome
}

// scripts sets Toolcrib beside the peers on each set. A peer that lacks what a script needs "fails" it.
func (b *bench) scripts() error {
	f := inProcess(map[string]engine.Engine{subject: b.host.Prepare, peerGoja: goja.Prepare, peerQuickJS: quickjs.Prepare})
	if slices.Contains(b.engines, peerV8) {
		switch node, err := v8.Start(); {
		case errors.Is(err, exec.ErrNotFound):
			b.say("V8 is left out, because Node is not installed.")
		case err != nil:
			return err
		default:
			defer node.Close()
			f[peerV8] = func(c engine.Case) *entrant { return &entrant{turn: inNode(node, c)} }
		}
	}

	var standings []standing
	tuned, untuned := standing{title: "**All that is tuned for**"}, outcome{}
	for _, set := range b.sets {
		cases, err := b.cases(set)
		if err != nil {
			return err
		}
		var o outcome
		switch set {
		case "groovy":
			o = b.compare(setTitles[set], field{subject: f[subject]}, cases)
		case aside:
			o = b.compare(setTitles[set], f, cases)
			untuned = o
		default:
			o = b.compare(setTitles[set], f, cases)
			tuned.outcome = outcome{append(tuned.times, o.times...), append(tuned.overGo, o.overGo...), append(tuned.overV8, o.overV8...)}
		}
		standings = append(standings, standing{setTitles[set], o})
	}
	b.summarize(append(standings, tuned))
	b.judge("Tuned for", tuned.outcome)
	b.judge("Kept aside", untuned)
	if b.chart == "" {
		return nil
	}
	return os.WriteFile(b.chart, draw(standings), 0o644)
}

func (b *bench) summarize(standings []standing) {
	b.table("Geometric means", "Set", "Scripts", "Toolcrib", "Times the faster Go peer", "Times V8")
	mean := func(speeds []ratio) string {
		if len(speeds) == 0 {
			return ""
		}
		return fmt.Sprintf("**%.2f** (%.1f to %.1f, of %d)",
			geometricMean(speeds), slices.MinFunc(speeds, byValue).value, slices.MaxFunc(speeds, byValue).value, len(speeds))
	}
	for _, s := range standings {
		if len(s.times) > 0 {
			b.row(s.title, fmt.Sprint(len(s.times)), formatTime(time.Duration(geometricMean(s.times))), mean(s.overGo), mean(s.overV8))
		}
	}
}

func (b *bench) judge(scripts string, o outcome) {
	if len(o.overGo) > 0 {
		mean, lost := geometricMean(o.overGo), losses(o.overGo)
		b.say("%s, and slower than a Go peer: %s.", scripts, listed(lost))
		b.target(scripts+": at least 4 times the faster Go peer", mean >= 4, "%.2f", mean)
		b.target(scripts+": no script slower than that peer", len(lost) == 0, "%d slower; the lowest is %v", len(lost), slices.MinFunc(o.overGo, byValue))
	}
	if len(o.overV8) > 0 {
		mean, lost := geometricMean(o.overV8), losses(o.overV8)
		b.say("%s, and slower than V8: %s.", scripts, listed(lost))
		b.target(scripts+": ahead of V8", mean > 1, "%.2f; V8 wins %d of %d", mean, len(lost), len(o.overV8))
	}
}

func draw(standings []standing) []byte {
	panel := func(title string, speeds func(standing) []ratio) chart.Panel {
		p := chart.Panel{Title: title}
		for _, s := range standings {
			row := chart.Row{Label: s.title, Mean: geometricMean(speeds(s))}
			for _, speed := range speeds(s) {
				row.Ratios = append(row.Ratios, speed.value)
			}
			if len(row.Ratios) > 0 {
				p.Rows = append(p.Rows, row)
			}
		}
		return p
	}
	return chart.Draw("Each dot is one script on one input. Bars mark geometric means. Right of 1×, Toolcrib is faster.",
		panel("Toolcrib's speed over the faster of goja and QuickJS", func(s standing) []ratio { return s.overGo }),
		panel("Toolcrib's speed over V8, with a new context for each call", func(s standing) []ratio { return s.overV8 }))
}
