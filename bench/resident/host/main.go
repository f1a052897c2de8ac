// This program measures its own resident memory, on Linux, as its Host parks calls,
// serves a burst and goes idle. It prints MiB, as JSON. From the burst on, it never asks
// Go to collect or give back memory, since a program that embeds a Host would not.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/bench/resident"
	"github.com/toolcrib/toolcrib/bench/workload"
	"github.com/toolcrib/toolcrib/host"
)

const (
	callers = 64 // as many as the default budget of memory lets run
	bursts  = 12
	rest    = 12 * time.Second // the sandbox frees what it holds within ten
)

func main() {
	h, err := toolcrib.New(host.Options{})
	resident.Check(err)
	const object = "{}"
	_, err = h.Prepare(engine.Case{
		Name: "park", Language: "javascript", Input: []byte(object), Want: []byte(object),
		Source: "await new Promise(resolve => { setTimeout(resolve, 20000); progress({}) }); return {}",
	})
	resident.Check(err)

	var mib struct{ Start, Parked, Burst, Idle, Files, IdleAgain float64 }
	mib.Start = whileParked(h, 1)
	mib.Parked = (whileParked(h, callers) - mib.Start) / (callers - 1)
	burst := prepareBurst(h)
	burst()
	mib.Burst = resident.Peak()
	time.Sleep(rest)
	mib.Idle, mib.Files = resident.Now(), resident.Files()
	for range bursts {
		burst()
	}
	time.Sleep(rest)
	mib.IdleAgain = resident.Now()
	resident.Check(json.NewEncoder(os.Stdout).Encode(mib))
	resident.Check(h.Close(context.Background()))
}

// whileParked gives the resident memory when so many calls wait for a timer.
func whileParked(h toolcrib.Host, calls int) float64 {
	ctx, cancel := context.WithCancel(context.Background())
	parked := make(chan struct{}, calls)
	var group sync.WaitGroup
	for range calls {
		group.Go(func() {
			if _, err := h.Call(ctx, host.Request{Tool: "park", OnProgress: func(host.Progress) { parked <- struct{}{} }}); ctx.Err() == nil {
				log.Fatalf("a call did not stay parked: %v", err)
			}
		})
	}
	for range calls {
		<-parked
	}
	debug.FreeOSMemory() // or the garbage of compiling the VM would go meanwhile, and hide what the calls hold
	mib := resident.Now()
	cancel()
	group.Wait()
	return mib
}

// prepareBurst gives a function that makes one call for each caller, all at once. They share out the workloads, with their large inputs.
func prepareBurst(h toolcrib.Host) func() {
	var calls []func()
	for _, w := range workload.Set("tuned") {
		input := w.Input(workload.Large)
		call, err := h.Prepare(engine.Case{Name: w.Name, Language: "javascript", Source: w.Source, Input: input, Want: []byte("{}")})
		resident.Check(err)
		calls = append(calls, func() {
			_, err := call(input)
			resident.Check(err)
		})
	}
	debug.FreeOSMemory() // the garbage of generating the inputs is not the Host's
	return func() {
		var group sync.WaitGroup
		for i := range callers {
			group.Go(calls[i%len(calls)])
		}
		group.Wait()
	}
}
