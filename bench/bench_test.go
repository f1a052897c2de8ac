package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
)

func TestRunComparesTheEngines(t *testing.T) {
	var out strings.Builder
	if err := run(parseFlags([]string{"-run=add|fib", "-rounds=1", "-time=0", "-starts=0"}), &out); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); !strings.Contains(got, "in 2 cases") || strings.Contains(got, "fails") {
		t.Error(got)
	}
}

func TestEveryEngineStartsFreshAndIsChecked(t *testing.T) {
	scripts := []struct{ source, failure string }{
		{"globalThis.n = (globalThis.n ?? 41) + 1; return { sum: n }", ""},
		{"return { sum: await Promise.resolve(input.a + input.b) }", ""},
		{"return { sum: 41 }", "wrong answer"},
		{"await 0; throw new Error('broken')", "broken"},
	}
	for name, prepare := range map[string]engine.Engine{subject: toolcrib.New(16), "goja": goja.Prepare, "quickjs": quickjs.Prepare} {
		for _, script := range scripts {
			c := firstCase
			c.Source = script.source
			e := enter(prepare, c)
			race([]*entrant{e}, 2, 0)
			if (e.err == nil) != (script.failure == "") || e.err != nil && !strings.Contains(e.err.Error(), script.failure) {
				t.Errorf("%s: %s: got %v, want %q", name, script.source, e.err, script.failure)
			}
		}
	}
}

func TestRatiosAreToTheFasterPeerThatAnswers(t *testing.T) {
	took := func(times ...time.Duration) *entrant { return &entrant{times: times} }
	var out strings.Builder
	r := report{out: &out, engines: []string{subject, "a", "b"}}
	r.begin("set", nil)
	r.row("two", []*entrant{took(5, 10, 90), took(50), took(20)})
	r.row("eight", []*entrant{took(10), took(80), {err: errors.New("no")}})
	r.end()
	if want := "geometric mean 4.00x, lowest 2.00x, highest 8.00x.\nb fails eight: no\n"; !strings.HasSuffix(out.String(), want) {
		t.Error(out.String())
	}
}
