// Package linear is WebAssembly's linear memory, as Go code sees it.
//
// The gowasm generator turns each call into an instruction or two. In a native
// build the same calls work on one arena that the whole process shares, so only
// one goroutine may use the package at a time. An access beyond the current size
// traps in WebAssembly and panics natively.
package linear

import (
	"math"
	"unsafe"
)

// PageSize is the unit in which the memory grows, in bytes.
const PageSize = 65536

// At returns the T at addr, which need not be aligned. T may hold only sized
// numbers and booleans, whose layout is the same in every build.
func At[T any](addr uint32) *T {
	var t *T
	return (*T)(span(addr, uint64(unsafe.Sizeof(*t))))
}

// Slice returns the n consecutive values that start at addr. T is restricted as for [At].
func Slice[T any](addr, n uint32) []T {
	var t *T
	return unsafe.Slice((*T)(span(addr, uint64(n)*uint64(unsafe.Sizeof(*t)))), n)
}

// Copy moves n bytes from src to dst. The ranges may overlap.
func Copy(dst, src, n uint32) {
	copy(Slice[byte](dst, n), Slice[byte](src, n))
}

// Fill sets n bytes at dst to b.
func Fill(dst uint32, b byte, n uint32) {
	bytes := Slice[byte](dst, n)
	if b == 0 {
		clear(bytes)
		return
	}
	for i := range bytes {
		bytes[i] = b
	}
}

// CopyString writes the bytes of s at dst.
func CopyString(dst uint32, s string) {
	copy(Slice[byte](dst, uint32(len(s))), s)
}

// StringAddress is the same number for two strings only if they start at the same
// place. It differs between builds, so it is good for nothing but the key of a cache.
func StringAddress(s string) uint32 { return uint32(uintptr(unsafe.Pointer(unsafe.StringData(s)))) }

// Pages returns the size of the memory, in pages.
func Pages() uint32 { return uint32(size / PageSize) }

// Grow adds zeroed pages to the memory and reports whether the limit allowed it.
// Pointers and slices into the memory stay valid.
func Grow(pages uint32) bool {
	grown := size + uint64(pages)*PageSize
	if grown > limit {
		return false
	}
	size = grown
	return true
}

// HeapBase returns the lowest address that is the program's to use, a nonzero
// multiple of 8. It differs between builds.
func HeapBase() uint32 { return nativeHeapBase }

// Int32 truncates f toward zero. It saturates, and NaN gives 0.
func Int32(f float64) int32 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt32:
		return math.MaxInt32
	case f <= math.MinInt32:
		return math.MinInt32
	}
	return int32(f)
}

// Int64 truncates f toward zero. It saturates, and NaN gives 0.
func Int64(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case f >= 1<<63:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	}
	return int64(f)
}
