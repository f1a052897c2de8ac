// This program runs one case and exits. It links no other engine, so that the
// time to its first result is toolcrib's alone.
package main

import (
	"log"

	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
	"github.com/toolcrib/toolcrib/host"
)

func main() {
	h, err := toolcrib.New(host.Options{})
	if err != nil {
		log.Fatal(err)
	}
	engine.Once(h.Prepare)
}
