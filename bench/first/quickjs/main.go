// This program runs one case and exits. It links no other engine, so that the
// time to its first result is quickjs's alone.
package main

import (
	"github.com/toolcrib/toolcrib/bench/engine"
	"github.com/toolcrib/toolcrib/bench/engine/quickjs"
)

func main() { engine.Once(quickjs.Prepare) }
