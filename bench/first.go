package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/toolcrib/toolcrib/bench/engine"
)

var firstCase = engine.Case{
	Name:     "add",
	Language: "javascript",
	Source:   "return { sum: input.a + input.b };",
	Input:    json.RawMessage(`{"a":2,"b":40}`),
	Want:     json.RawMessage(`{"sum":42}`),
}

// raceFirstResults times the programs in first/ from start to exit. None keeps
// anything on disk between runs.
func raceFirstResults(engines []string, starts int) ([]*entrant, error) {
	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	var entrants []*entrant
	for _, name := range engines {
		if output, err := exec.Command("go", "build", "-o", dir, "./first/"+name).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building first/%s: %w\n%s", name, err, output)
		}
		entrants = append(entrants, enter(inNewProcess(filepath.Join(dir, name)), firstCase))
	}
	race(entrants, starts, 0)
	return entrants, nil
}

func inNewProcess(program string) engine.Engine {
	return func(c engine.Case) (engine.Call, error) {
		request, err := json.Marshal(c)
		return func([]byte) ([]byte, error) {
			command := exec.Command(program)
			command.Stdin, command.Stderr = bytes.NewReader(request), os.Stderr
			return command.Output()
		}, err
	}
}
