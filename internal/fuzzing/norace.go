//go:build !race

package fuzzing

const countsAllocation = true
