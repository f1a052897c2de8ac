// This program runs one case and exits. It links no other engine, so that the
// time to its first result is toolcrib's alone.
package main

import (
	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/toolcrib"
)

func main() { engine.Once(toolcrib.New(64)) }
