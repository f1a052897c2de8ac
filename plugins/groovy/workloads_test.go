package groovy

import (
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/plugins"
	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
	"github.com/toolcrib/toolcrib/plugins/javascript"
	"github.com/toolcrib/toolcrib/sandbox"
)

// workloads gives JavaScript's, and their twins in Groovy, which take the same inputs.
func workloads(t testing.TB) (originals, twins []languagetest.Case) {
	originals = languagetest.ReadCases(t, "../../testdata/corpus/workloads.jsonl")
	twins = languagetest.ReadCases(t, "testdata/workloads.jsonl")
	for i, original := range originals {
		twins[i].Input = original.Input
	}
	return originals, twins
}

func TestWorkloads(t *testing.T) {
	_, twins := workloads(t)
	for _, c := range twins {
		check(t, builds().Shipped(), c, false)
	}
}

// BenchmarkWorkloads runs each twin and its original by turns, so that both meet the
// same load, and reports the mean time of each and their ratio.
func BenchmarkWorkloads(b *testing.B) {
	box, err := sandbox.New(b.Context(), sandbox.Options{})
	if err != nil {
		b.Fatal(err)
	}
	groovy, javaScript := New(box), javascript.New(box)
	originals, twins := workloads(b)
	for i, twin := range twins {
		b.Run(twin.Name, func(b *testing.B) {
			runTwin, runOriginal := stopwatch(b, groovy, twin), stopwatch(b, javaScript, originals[i])
			var ours, theirs time.Duration
			for b.Loop() {
				ours += runTwin()
				theirs += runOriginal()
			}
			b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
			b.ReportMetric(float64(theirs)/float64(b.N), "javascript-ns/op")
			b.ReportMetric(float64(ours)/float64(theirs), "ratio")
		})
	}
}

// stopwatch gives a function that runs a case once, and tells how long that took.
func stopwatch(b *testing.B, l plugins.Language, c languagetest.Case) func() time.Duration {
	script, err := l.Compile(c.Name, c.Source)
	if err != nil {
		b.Fatal(err)
	}
	call := languagetest.Call(b, c.Input)
	run := func() time.Duration {
		start := time.Now()
		if _, err := script.Run(b.Context(), call); err != nil {
			b.Fatal(err)
		}
		return time.Since(start)
	}
	run() // waits for the VM to start
	return run
}
