// This program runs one case and exits. It links no other engine, so that the
// time to its first result is goja's alone.
package main

import (
	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/goja"
)

func main() { engine.Once(goja.Prepare) }
