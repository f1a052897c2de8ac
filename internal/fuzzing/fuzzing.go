// Package fuzzing has what the fuzz targets and the tests of limits and hostile input share. Only tests import it.
package fuzzing

import (
	"flag"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

// The fuzzer gives up on a worker after ten seconds, and does not say where it was.
const patience = 9 * time.Second

// Active reports whether this process is fuzzing, rather than running seeds as tests.
func Active() bool { return flag.Lookup("test.fuzz").Value.String() != "" }

// Seeds gives all of a large corpus to the fuzzer, and a sample to an ordinary test run.
func Seeds[T any](all []T) (seeds []T) {
	for i, seed := range all {
		if Active() || i%(len(all)/20+1) == 0 {
			seeds = append(seeds, seed)
		}
	}
	return seeds
}

// Allocated counts the bytes that the process has ever had from Go's heap.
func Allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Live is what Go's heap holds after a collection.
func Live() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

// Watch fails a case that allocates more than limit bytes, except under the race detector. While fuzzing, it also
// ends the process, with every stack, if the case hangs or is still allocating.
func Watch(t *testing.T, limit uint64) {
	before, started := Allocated(), time.Now()
	t.Cleanup(func() {
		if used := Allocated() - before; used > limit && countsAllocation {
			t.Errorf("the case allocated %d bytes: the limit is %d", used, limit)
		}
	})
	if !Active() {
		return
	}
	go func() {
		for {
			select {
			case <-t.Context().Done():
				return
			case <-time.After(100 * time.Millisecond):
			}
			if used, lasted := Allocated()-before, time.Since(started); used > 4*limit || lasted > patience {
				debug.SetTraceback("all")
				panic(fmt.Sprintf("the case still runs after %v, and has allocated %d bytes", lasted, used))
			}
		}
	}()
}

// Linear is a limit for Watch that suits work in proportion to size bytes of input.
func Linear(size int) uint64 { return 32<<20 + 2048*uint64(size) }
