//go:build unix && !linux

package stress

import (
	"runtime"
	"syscall"
)

func peakMemory() uint64 {
	var usage syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &usage) != nil {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return uint64(usage.Maxrss) // the others count in KiB
	}
	return uint64(usage.Maxrss) << 10
}
