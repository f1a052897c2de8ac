// A guest for the tests, which build it for wasip1.
package main

import (
	"crypto/rand"
	"os"
	"time"
)

func main() {}

//go:wasmexport survey
func survey() int64 {
	_, err := os.ReadFile("/etc/passwd")
	println("files:", err == nil, "environment:", len(os.Environ()))
	os.Stdout.WriteString(rand.Text())
	return time.Now().Unix()
}

//go:wasmexport sleep
func sleep(milliseconds int32) { time.Sleep(time.Duration(milliseconds) * time.Millisecond) }

//go:wasmexport spin
func spin() {
	for {
	}
}

var kept [][]byte

//go:wasmexport hog
func hog() {
	for {
		kept = append(kept, make([]byte, 1<<20))
	}
}

//go:wasmexport descend
func descend(n int32) int32 {
	if n == 0 {
		return 0
	}
	return descend(n-1) + 1
}

//go:wasmexport exit
func exit(code int32) { os.Exit(int(code)) }
