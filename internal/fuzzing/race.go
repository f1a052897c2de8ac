//go:build race

package fuzzing

// The race detector makes a sync.Pool drop things at random, so allocation says little.
const countsAllocation = false
