package main

import (
	"errors"
	"flag"
	"os/exec"
	"testing"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/bench/engine/v8"
	"github.com/toolcrib/toolcrib/bench/workload"
)

var scale = flag.Int("scale", workload.Small, "the scale of the workloads' inputs")

func TestEveryEngineAgreesOnEveryWorkload(t *testing.T) {
	node, err := v8.Start()
	if err == nil {
		defer node.Close()
	} else if !errors.Is(err, exec.ErrNotFound) {
		t.Fatal(err)
	}
	hasNode := err == nil
	engines := map[string]engine.Engine{subject: toolcrib.New(64), "goja": goja.Prepare}
	for set, size := range map[string]int{"tuned": 12, "aside": 6} {
		if got := len(workload.Set(set)); got != size {
			t.Errorf("%s has %d workloads, want %d", set, got, size)
		}
		for _, w := range workload.Set(set) {
			c, err := generate(w, *scale)
			if err != nil {
				t.Fatal(err)
			}
			for name, prepare := range engines {
				if e := enter(prepare, c); e.err != nil {
					t.Errorf("%s: %s: %v", name, c.Name, e.err)
				}
			}
			if hasNode {
				if output, _, err := node.Repeat(c, 0); !sameJSON(output, c.Want) {
					t.Errorf("v8: %s: %.100s, %v", c.Name, output, err)
				}
			}
		}
	}
}
