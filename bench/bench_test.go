package main

import (
	"encoding/xml"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/bench/engine/v8"
	"github.com/toolcrib/toolcrib/bench/workload"
	"github.com/toolcrib/toolcrib/host"
)

var scale = flag.Int("scale", workload.Small, "the scale of the workloads' inputs")

func runOnce(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	o, err := parseFlags(append(args, "-rounds=1", "-time=0"))
	if err == nil {
		err = run(o, &out)
	}
	if err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func mustHave(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("there is no %q in:\n%s", part, text)
		}
	}
}

// everyEngine includes V8 if Node is installed.
func everyEngine(t *testing.T) field {
	h, err := toolcrib.New(host.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = h.Close(t.Context()) })
	f := inProcess(map[string]engine.Engine{subject: h.Prepare, peerGoja: goja.Prepare, peerQuickJS: quickjs.Prepare})
	if node, err := v8.Start(); err == nil {
		t.Cleanup(func() { _ = node.Close() })
		f[peerV8] = func(c engine.Case) *entrant { return &entrant{turn: inNode(node, c)} }
	}
	return f
}

func TestRunPrintsTablesAndTargetsAndDrawsAChart(t *testing.T) {
	t.Setenv("PATH", "")
	path := filepath.Join(t.TempDir(), "chart.svg")
	out := runOnce(t, "-sections=scripts,schemas,eval", "-run=add|invoice-totals|revenue-by-region|deliver-webhooks", "-chart="+path)
	mustHave(t, out, "Node is not installed", "| `add` |", "| `invoice-totals` |", "| **All that is tuned for** | 5 |",
		"| Tuned for: at least 4 times", "| 100 KB under a full schema", "| `Eval` of a new")
	if strings.Contains(out, "fails") || strings.Contains(out, "aside") {
		t.Error(out)
	}

	var svg struct {
		Dots []struct{} `xml:"circle"`
	}
	data, err := os.ReadFile(path)
	if err := errors.Join(err, xml.Unmarshal(data, &svg)); err != nil || len(svg.Dots) != 5 {
		t.Errorf("got %d dots, %v", len(svg.Dots), err)
	}
}

func TestEveryInterfaceGivesTheRightAnswer(t *testing.T) {
	mustHave(t, runOnce(t, "-sections=interfaces"), "| A cache hit |", "| `toolcrib run`", "| MCP over HTTP")
}

func TestEveryEngineAgreesOnEveryWorkload(t *testing.T) {
	engines := everyEngine(t)
	for set, size := range map[string]int{"tuned": 12, aside: 6} {
		if got := len(workload.Set(set)); got != size {
			t.Errorf("%s has %d workloads, want %d", set, got, size)
		}
		for _, w := range workload.Set(set) {
			c, err := generate(w, *scale)
			if err != nil {
				t.Fatal(err)
			}
			for name, enter := range engines {
				e := enter(c)
				if new(options).race(e); e.err != nil {
					t.Errorf("%s: %s: %v", name, c.Name, e.err)
				}
			}
		}
	}
}

func TestEveryEngineStartsFreshAndIsChecked(t *testing.T) {
	scripts := []struct{ source, failure string }{
		{"globalThis.n = (globalThis.n ?? 41) + 1; return { sum: n }", ""},
		{"return { sum: await Promise.resolve(input.a + input.b) }", ""},
		{"return { sum: 41 }", "wrong answer"},
		{"await 0; throw new Error('broken')", "broken"},
	}
	for name, enter := range everyEngine(t) {
		for _, script := range scripts {
			c := addCase
			c.Source = script.source
			e := enter(c)
			(&options{rounds: 2}).race(e)
			if (e.err == nil) != (script.failure == "") || e.err != nil && !strings.Contains(e.err.Error(), script.failure) {
				t.Errorf("%s: %s: got %v, want %q", name, script.source, e.err, script.failure)
			}
		}
	}
}

func TestRatiosAreToTheFasterPeerThatAnswers(t *testing.T) {
	taking := func(microseconds map[string]time.Duration) func(engine.Case) *entrant {
		return func(c engine.Case) *entrant {
			return &entrant{turn: func(time.Duration) (time.Duration, error) {
				if each, ok := microseconds[c.Name]; ok {
					return each * time.Microsecond, nil
				}
				return 0, errors.New("no")
			}}
		}
	}
	var out strings.Builder
	b := bench{options: options{engines: allEngines, rounds: 3}, report: report{out: &out}}
	b.judge("Some", b.compare("Set", field{
		subject:     taking(map[string]time.Duration{"half": 40, "eight": 10, "alone": 5}),
		peerGoja:    taking(map[string]time.Duration{"half": 50, "eight": 80, "broken": 1}),
		peerQuickJS: taking(map[string]time.Duration{"half": 20}),
	}, []engine.Case{{Name: "half"}, {Name: "eight"}, {Name: "alone"}, {Name: "broken"}}))
	if err := b.conclude(); err == nil || !strings.HasSuffix(err.Error(), "\nbroken: no") {
		t.Errorf("got %v", err)
	}
	mustHave(t, out.String(), "| `eight` | 10.0 µs | 80.0 µs | fails | 8.00 |", "slower than a Go peer: `half` 0.50.",
		"at least 4 times the faster Go peer | 2.00 | **no** |")
}
