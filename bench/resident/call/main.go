//go:build linux

// This program reads a case from standard input, and prints the MiB by which one
// call of it raises the resident memory of a process whose Host has run a script before.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"

	"golang.org/x/sys/unix"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/bench/resident"
	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/spec"
)

func main() {
	resident.Check(unix.Prctl(unix.PR_SET_THP_DISABLE, 1, 0, 0, 0)) // huge pages would round a small figure up to 2 MiB
	var c engine.Case
	resident.Check(json.NewDecoder(os.Stdin).Decode(&c))
	h, err := toolcrib.New(host.Options{})
	resident.Check(err)
	call, err := h.Prepare(c)
	resident.Check(err)
	_, err = h.Eval(context.Background(), host.EvalRequest{Script: spec.Script{Source: "return 0"}})
	resident.Check(err)

	debug.FreeOSMemory()
	resident.ResetPeak()
	before := resident.Now()
	_, err = call(c.Input)
	resident.Check(err)
	fmt.Println(resident.Peak() - before)
}
