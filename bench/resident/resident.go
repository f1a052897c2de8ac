// Package resident reads this process's resident memory, on Linux. The programs
// in its folders measure themselves with it, since they link no other engine.
package resident

import (
	"fmt"
	"log"
	"os"
	"strings"
)

// Now gives the MiB that are resident.
func Now() float64 { return status("VmRSS") }

// Files gives the part of them that only maps files, such as the program itself.
func Files() float64 { return status("RssFile") }

// Peak gives the most MiB that have been resident, since the start or ResetPeak.
func Peak() float64 { return status("VmHWM") }

// ResetPeak lowers the peak to what is resident now.
func ResetPeak() { Check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) }

func status(field string) float64 {
	text, err := os.ReadFile("/proc/self/status")
	Check(err)
	_, value, _ := strings.Cut(string(text), field+":")
	var kib float64
	_, err = fmt.Sscan(value, &kib)
	Check(err)
	return kib / 1024
}

// Check ends the program on an error.
func Check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
