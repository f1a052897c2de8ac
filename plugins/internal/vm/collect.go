package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The collector marks what is live in a bitmap, one bit for each 8 bytes, and
// slides it down. A count of the bits before an address gives its new place, so
// cells need no forwarding word, and addresses inside a cell move with it.

type collectorState struct {
	blocks      uint32 // the address of the bitmap, which lies above the heap
	bottom, top uint32 // the stack of cells that are marked but not traced
	end         uint32
	overflowed  bool // some marked cells did not fit on that stack
	moving      bool
	unloading   bool       // closures let go of their code, as no frame is left
	shapes      Shape      // see Shape.trace
	weakly      bool       // marking passes over the entries of weak collections
	weak        Dictionary // the last that it met: see weak.go
	collections uint32     // tables that hash by address watch it
}

// A block of the bitmap covers blockBytes of the heap.
type block struct {
	live   uint64
	target uint32 // where its first live byte goes
	_      uint32
}

const blockBytes, blockSize = 512, 16

// collectorRoom is the space that collecting a heap up to top needs above it.
func collectorRoom(top uint32) uint32 { return align(top/16) + 4096 }

func blockOf(address uint32) *block {
	return linear.At[block](vm.collector.blocks + address/blockBytes*blockSize)
}

func granule(address uint32) uint32 { return address / 8 & 63 }

func isMarked(cell uint32) bool { return blockOf(cell).live>>granule(cell)&1 != 0 }

func forward(address uint32) uint32 {
	b := blockOf(address)
	return b.target + uint32(bits.OnesCount64(b.live&(1<<granule(address)-1)))*8 + address&7
}

func collect() {
	c := &vm.collector
	top := heapTop
	c.end = top + collectorRoom(top) - heapSlack
	commit(c.end)
	c.blocks = top
	c.bottom = top + (top/blockBytes+1)*blockSize
	c.top, c.moving, c.weakly = c.bottom, false, true

	forgetCaches()
	realm().matchScratch = 0
	clearDeadRegisters()
	visitRoots()
	finishMarking()
	settleWeak()

	heapTop = heapStart()
	for address := uint32(0); address <= top; address += blockBytes {
		b := blockOf(address)
		b.target = heapTop
		heapTop += uint32(bits.OnesCount64(b.live)) * 8
	}
	c.moving = true
	firstGap := sweepAtoms()
	forwardFrames()
	visitRoots()
	slide(top)
	linear.Fill(heapTop, 0, c.end-heapTop)

	rehashAtoms(firstGap)
	rejoinShapes()
	measureStack()
	c.collections++
	attention &^= collectSoon
	planCollection()
}

// finishMarking traces all that is marked.
func finishMarking() {
	c := &vm.collector
	drain()
	for c.overflowed {
		c.overflowed = false
		for cell := nextLive(heapStart()); cell < c.blocks; cell = nextLive(cell + cellSize(cell)) {
			trace(cell)
			drain()
		}
	}
}

func visitRoots() {
	visitValues(linear.HeapBase(), heldSize/valueSize)
	for at := linear.HeapBase() + heldSize; at < haltAddress(); at += 4 {
		visit(linear.At[uint32](at))
	}
}

// visit marks the cell that a reference names or, once cells are moving, updates it.
func visit(reference *uint32) {
	cell := *reference
	switch {
	case cell == 0:
	case vm.collector.moving:
		*reference = forward(cell)
	case !isMarked(cell):
		mark(cell)
	}
}

func visitValues(at, count uint32) {
	for end := at + count*valueSize; at < end; at += valueSize {
		if load(at).isReference() {
			visit(linear.At[uint32](at))
		}
	}
}

func mark(cell uint32) {
	for at, left := cell, cellSize(cell)/8; left > 0; {
		n := min(left, 64-granule(at))
		blockOf(at).live |= ^uint64(0) >> ((64 - n) & 63) << granule(at)
		at, left = at+n*8, left-n
	}
	switch c := &vm.collector; {
	case headerAt(cell).kind < kindVector:
	case c.top+4 > c.end:
		c.overflowed = true
	default:
		*linear.At[uint32](c.top) = cell
		c.top += 4
	}
}

func drain() {
	for c := &vm.collector; c.top > c.bottom; {
		c.top -= 4
		trace(*linear.At[uint32](c.top))
	}
}

// nextLive is the first live address from the given one on, or past the heap.
func nextLive(address uint32) uint32 {
	for address < vm.collector.blocks {
		if live := blockOf(address).live >> granule(address); live != 0 {
			return address + uint32(bits.TrailingZeros64(live))*8
		}
		address = address&^(blockBytes-1) + blockBytes
	}
	return address
}

// slide updates and moves each run of live cells.
func slide(top uint32) {
	for cell := nextLive(heapStart()); cell < top; cell = nextLive(cell) {
		start := cell
		for ; cell < top && isMarked(cell); cell += cellSize(cell) {
			trace(cell)
		}
		if to := forward(start); to != start {
			copyValues(to, start, (cell-start)/valueSize)
		}
	}
}
