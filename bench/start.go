package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"

	"github.com/toolcrib/toolcrib/bench/engine"
)

var addCase = engine.Case{
	Name:     "add",
	Language: "javascript",
	Source:   "return { sum: input.a + input.b };",
	Input:    json.RawMessage(`{"a":2,"b":40}`),
	Want:     json.RawMessage(`{"sum":42}`),
}

// start times the programs in first/ from start to exit. None keeps anything on disk between runs.
func (b *bench) start() error {
	engines := map[string]engine.Engine{}
	for _, name := range []string{subject, peerGoja, peerQuickJS} {
		program, err := b.build("bench/first/"+name, nil)
		if err != nil {
			return err
		}
		engines[name] = inNewProcess(program)
	}
	b.compare("The first result of a new process, with no disk cache", inProcess(engines), []engine.Case{addCase})
	return nil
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
