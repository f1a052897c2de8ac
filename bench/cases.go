package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
	"github.com/toolcrib/toolcrib/bench/workload"
)

// readSet returns the cases of a folder of workload/, with small and large inputs, or of a corpus.
func readSet(set string, only *regexp.Regexp) ([]engine.Case, error) {
	workloads := workload.Set(set)
	if workloads == nil {
		return readCases(filepath.Join("..", "testdata", "corpus", set+".jsonl"), only)
	}
	var cases []engine.Case
	for _, w := range workloads {
		for _, scale := range []int{workload.Small, workload.Large} {
			if only != nil && !only.MatchString(w.Name) && !only.MatchString(scaledName(w, scale)) {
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

// dump writes each case as NAME.js, NAME.input.json and NAME.want.json.
func dump(dir string, cases []engine.Case) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, c := range cases {
		for suffix, data := range map[string][]byte{".js": []byte(c.Source), ".input.json": c.Input, ".want.json": c.Want} {
			if err := os.WriteFile(filepath.Join(dir, c.Name+suffix), data, 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// readCases reads a corpus, leaving out its probes of single language features.
// A nil only chooses every name.
func readCases(path string, only *regexp.Regexp) ([]engine.Case, error) {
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
		if c.Kind != "probe" && c.Want != nil && (only == nil || only.MatchString(c.Name)) {
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s: no case was chosen", path)
	}
	return cases, nil
}

func sameJSON(a, b []byte) bool {
	var x, y any
	return json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && reflect.DeepEqual(x, y)
}
