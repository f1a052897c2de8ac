package engine

import (
	"strconv"
	"sync/atomic"
)

var serial atomic.Int64

// NeverSeen makes a JavaScript source differ from all before it, so that no cache can stand in for compiling it.
func NeverSeen(source string) string {
	return "const serialNumber = " + strconv.FormatInt(serial.Add(1), 10) + ";" + source
}
