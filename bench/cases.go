package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"

	"github.com/toolcrib/toolcrib/bench/engine"
)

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
