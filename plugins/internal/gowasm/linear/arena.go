package linear

import "unsafe"

// MaxPages is the most that the native arena can hold: 1 GiB and 4 MiB.
const MaxPages = 1<<14 + 64

const nativeHeapBase = 4096

var (
	// arena never moves, and the operating system backs only the pages that are
	// touched. The extra word keeps the address one past the end inside it.
	arena [MaxPages*PageSize/8 + 1]uint64

	size  uint64 // current size in bytes
	limit uint64 // bytes beyond which Grow refuses
)

// span returns the address of the n bytes at addr.
func span(addr uint32, n uint64) unsafe.Pointer {
	if uint64(addr)+n > size {
		panic("linear: out of bounds memory access")
	}
	return unsafe.Add(unsafe.Pointer(&arena), addr)
}

// Reset zeroes the native memory and sets its size and its limit, in pages. Both
// are capped at [MaxPages]. The memory is empty until the first call. Reset is for
// test harnesses: gowasm does not translate it.
func Reset(pages, maxPages uint32) {
	clear(Bytes())
	size = uint64(min(pages, MaxPages)) * PageSize
	limit = uint64(min(maxPages, MaxPages)) * PageSize
}

// Bytes returns the native memory at its current size. It is for test harnesses:
// gowasm does not translate it.
func Bytes() []byte { return Slice[byte](0, uint32(size)) }
