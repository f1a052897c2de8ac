// Package v8 runs cases on V8, in a Node process, with no limits.
package v8

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
)

//go:embed server.js
var server string

// A Node is a running Node process, for one goroutine at a time.
type Node struct {
	process *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

// Start fails with exec.ErrNotFound if Node is not installed.
func Start() (*Node, error) {
	process := exec.Command("node", "--expose-gc", "--eval", server)
	process.Env, process.Stderr = append(os.Environ(), "TZ=UTC"), os.Stderr
	input, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &Node{process, input, json.NewDecoder(output)}, process.Start()
}

// Close ends the process.
func (n *Node) Close() error { return errors.Join(n.input.Close(), n.process.Wait()) }

// Repeat calls a case for about length, and at least once. The script is compiled once, and each
// call gets a new context. Node does the timing, so the pipe to it costs nothing.
func (n *Node) Repeat(c engine.Case, length time.Duration) (output []byte, each time.Duration, err error) {
	source, async, err := engine.Wrap(c)
	if err != nil {
		return nil, 0, err
	}
	request := map[string]any{"source": source, "async": async, "input": string(c.Input), "nanoseconds": length}
	if err := json.NewEncoder(n.input).Encode(request); err != nil {
		return nil, 0, fmt.Errorf("writing to Node: %w", err)
	}
	var answer struct {
		Output, Error string
		Each          time.Duration
	}
	if err := n.answers.Decode(&answer); err != nil {
		return nil, 0, fmt.Errorf("reading from Node: %w", err)
	}
	if answer.Error != "" {
		return nil, 0, errors.New(answer.Error)
	}
	return []byte(answer.Output), answer.Each, nil
}
