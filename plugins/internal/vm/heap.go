package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

type heapState struct {
	ceiling   uint32 // the heap may not pass it, so that the collector has room to work
	collectAt uint32 // passing it asks for a collection
	leastPlan uint32 // collectAt is not set below it: see expectDocument
	retrying  bool   // this instruction has had a collection made for it

	stress   bool
	failIn   uint32 // under stress, the allocations until one is refused
	failures uint32
}

const (
	heapSlack    = 32 // readable bytes after the heap, for code that reads whole words
	smallHeap    = 1 << 20
	firstCollect = 4 << 20   // most runs end before it
	finishRoom   = 256 << 10 // what one instruction may allocate after a collection is due
)

// allocate returns zeroed space. The size is a multiple of 8.
//
//gowasm:inline
func allocate(size uint32) uint32 {
	if size > heapEnd-heapTop {
		extendHeap(size)
	}
	cell := heapTop
	heapTop = cell + size
	return cell
}

// allocateLarge takes a size that a script chose.
//
//gowasm:noinline
func allocateLarge(size uint64) uint32 { return allocate(align(uint32(min(size, 1<<31)))) }

// release gives back the end of the newest cell, which must still be zero.
func release(from, end uint32) {
	if end == heapTop {
		heapTop = from
	}
}

// discardFrom gives back the newest cells, which nothing may refer to.
func discardFrom(start uint32) {
	for ; heapTop > start; heapTop -= valueSize { // they are too few for a bulk fill to pay
		store(heapTop-valueSize, 0)
	}
}

//gowasm:noinline
func extendHeap(size uint32) {
	h := &vm.heap
	if heapTop > h.ceiling || size > h.ceiling-heapTop || h.stress && refuseForStress() {
		abandon()
	}
	end := heapTop + size
	commit(end + headroom(end))
	heapEnd = max(end, min(usableEnd(), h.ceiling))
	switch {
	case h.stress:
		heapEnd = end
	case end > h.collectAt:
		attention |= collectSoon
	default:
		heapEnd = min(heapEnd, h.collectAt)
	}
}

// headroom is the memory that a heap needs above its top. The host may take all the rest
// of the limit at any time, so a heap that is not small holds on to the collector's room.
func headroom(top uint32) uint32 {
	if top < smallHeap {
		return heapSlack
	}
	return collectorRoom(top)
}

// usableEnd is how far the heap can go before the memory must grow.
func usableEnd() uint32 {
	size := linear.Pages() * linear.PageSize
	return size - headroom(size)
}

// commit grows the memory to reach end.
func commit(end uint32) {
	size := linear.Pages() * linear.PageSize
	if end <= size {
		return
	}
	wanted := max(end, min(size+size/4, vm.heap.ceiling))
	if !linear.Grow(pagesFor(wanted-size)) && !linear.Grow(pagesFor(end-size)) {
		abandon()
	}
}

func pagesFor(size uint32) uint32 { return (size + linear.PageSize - 1) / linear.PageSize }

// limitHeap fits the heap to a memory of the given size.
func limitHeap(limit uint32) {
	limit &^= linear.PageSize - 1
	vm.heap.ceiling = limit - collectorRoom(limit)
	commit(heapTop + heapSlack) // the snapshot may have been trimmed to its last byte
	planCollection()
}

// planCollection lets the heap grow in proportion to what is live, which keeps the
// cost of collecting linear. Near the ceiling it leaves room for an ordinary
// instruction to finish, since abandoning one is slow.
func planCollection() {
	h := &vm.heap
	h.collectAt = min(max(heapTop*2+heapTop/2, firstCollect, h.leastPlan), h.ceiling-finishRoom)
	heapEnd = max(heapTop, min(usableEnd(), h.collectAt))
	if h.stress {
		heapEnd = heapTop
	}
}

// expectDocument puts off collecting until the heap is large for a document of this many
// bytes. What is made of it mostly stays live, so an early collection would free little.
func expectDocument(size uint32) {
	const heapPerByte = 24
	if h := &vm.heap; size > max(firstCollect, h.leastPlan)/heapPerByte {
		h.leastPlan = min(size, h.ceiling/heapPerByte) * heapPerByte
		planCollection()
	}
}

// heapIsFull holds when so little is free that a run would do nothing but collect.
func heapIsFull() bool { return heapTop > vm.heap.ceiling-vm.heap.ceiling/8 }

// refuseForStress refuses allocations at changing intervals, so that instructions
// are abandoned at every point. The intervals widen with the heap and with time,
// which lets long scripts finish.
func refuseForStress() bool {
	h := &vm.heap
	if h.retrying {
		return false
	}
	if h.failIn > 0 {
		h.failIn--
		return false
	}
	h.failures++
	h.failIn = h.failures * 0x9E3779B1 >> 16 % (8 + h.failures*h.failures>>11 + heapTop>>17*(heapTop>>17))
	return true
}
