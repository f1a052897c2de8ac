package stress

import (
	"fmt"
	"os"
	"strings"
)

// peakMemory does not ask getrusage, whose peak begins at that of the parent process.
func peakMemory() uint64 {
	status, _ := os.ReadFile("/proc/self/status")
	_, field, _ := strings.Cut(string(status), "VmHWM:")
	var kib uint64
	_, _ = fmt.Sscan(field, &kib) // zero without /proc
	return kib << 10
}
