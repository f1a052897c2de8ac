package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// aside is the set that nobody tunes for.
const aside = "aside"

// cases returns the chosen ones of a set: a folder of workload/, with small and large inputs, or a corpus.
func (o *options) cases(set string) ([]engine.Case, error) {
	workloads := workload.Set(set)
	if workloads == nil {
		return o.readCorpus(filepath.Join("..", "testdata", "corpus", set+".jsonl"))
	}
	var cases []engine.Case
	for _, w := range workloads {
		for _, scale := range []int{workload.Small, workload.Large} {
			if !o.chosen(w.Name, scaledName(w, scale)) {
				continue
			}
			c, err := generate(w, scale)
			if err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// readCorpus leaves out the probes of single language features, and the scripts that are meant to fail.
func (o *options) readCorpus(path string) ([]engine.Case, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var cases []engine.Case
	for decoder := json.NewDecoder(bytes.NewReader(data)); decoder.More(); {
		c := engine.Case{Input: json.RawMessage("{}")}
		if err := decoder.Decode(&c); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if c.Kind != "probe" && c.Want != nil && o.chosen(c.Name) {
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func scaledName(w workload.Workload, scale int) string { return fmt.Sprintf("%s-x%d", w.Name, scale) }

// generate makes a case of a workload. The right answer is QuickJS's.
func generate(w workload.Workload, scale int) (engine.Case, error) {
	c := engine.Case{Name: scaledName(w, scale), Language: "javascript", Source: w.Source, Input: w.Input(scale)}
	call, err := quickjs.Prepare(c)
	if err == nil {
		c.Want, err = call(c.Input)
	}
	if err != nil {
		return c, fmt.Errorf("finding the answer to %s: %w", c.Name, err)
	}
	return c, nil
}

// dump writes each chosen case as NAME.js or NAME.groovy, NAME.input.json and NAME.want.json.
func dump(o options) error {
	if err := os.MkdirAll(o.dump, 0o755); err != nil {
		return err
	}
	for _, set := range o.sets {
		cases, err := o.cases(set)
		if err != nil {
			return err
		}
		for _, c := range cases {
			extension := map[string]string{"javascript": ".js", "groovy": ".groovy"}[c.Language]
			for suffix, data := range map[string][]byte{extension: []byte(c.Source), ".input.json": c.Input, ".want.json": c.Want} {
				if err := os.WriteFile(filepath.Join(o.dump, c.Name+suffix), data, 0o644); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
