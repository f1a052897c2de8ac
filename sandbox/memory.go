package sandbox

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/toolcrib/toolcrib/sandbox/internal/vmem"
	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// largestMemory is a page short of 4 GiB, whose size wazero would take for zero.
const largestMemory = 1<<32 - wasm.PageSize

// A memory backs a guest's linear memory, as wazero's allocator.
//
//	0          len(bytes)          dirty                region.Cap()
//	| the guest's | left by earlier runs | zero, and not resident |
//
// What earlier runs left stays resident, which saves page faults, and is out of
// the guest's bounds. It is cleared as the guest grows into it.
type memory struct {
	region  vmem.Region
	bytes   []byte
	dirty   int
	touched int // up to here it is sure to be resident
	peak    int // the largest size since the last trim

	limit     uint64
	reserved  uint64 // the part of limit that host buffers take
	elsewhere uint64 // the part that the memories of the run's other modules take
	owner     *instance
	resizeTo  []byte // what Reallocate answers while resizing
}

func (m *memory) setLimit(limit uint64) {
	m.limit, m.reserved, m.elsewhere = cmp.Or(limit, defaultMaxMemory), 0, 0
}

// takeOver continues the account that another memory of the same run has kept.
func (m *memory) takeOver(from *memory) {
	m.limit, m.reserved = from.limit, from.reserved
	m.elsewhere = from.elsewhere + uint64(len(from.bytes)) - uint64(len(m.bytes))
}

func (m *memory) exceeded() error { return fmt.Errorf("%w (%s)", ErrMemory, formatBytes(m.limit)) }

func (m *memory) room() uint64 { return m.limit - m.reserved - m.elsewhere - uint64(len(m.bytes)) }

func (m *memory) reserve(n uint64) error {
	if n > m.room() {
		return m.exceeded()
	}
	m.reserved += n
	return nil
}

func (m *memory) unreserve(n uint64) { m.reserved -= min(n, m.reserved) }

func (m *memory) capacity() int { return int(min(m.limit, largestMemory) &^ (wasm.PageSize - 1)) }

// fits reports whether the guest can grow to its limit where it is.
func (m *memory) fits() bool { return !m.owner.program.HasMemory || m.capacity() <= m.region.Cap() }

// open makes sure of address space up to the limit, and of size bytes to start with.
func (m *memory) open(size uint64) (err error) {
	if size > largestMemory {
		return m.exceeded()
	}
	m.bytes = nil
	if !m.fits() {
		m.free()
		if m.region, err = vmem.Reserve(m.capacity()); err != nil {
			return fmt.Errorf("%w: %w", ErrMemory, err)
		}
	}
	if _, err := m.region.Commit(int(size)); err != nil {
		return fmt.Errorf("%w: %w", ErrMemory, err)
	}
	return nil
}

// Allocate implements experimental.MemoryAllocator.
func (m *memory) Allocate(_, _ uint64) experimental.LinearMemory { return m }

// Reallocate implements experimental.LinearMemory. Nil refuses the growth.
func (m *memory) Reallocate(size uint64) []byte {
	if m.resizeTo != nil {
		return m.resizeTo
	}
	old := len(m.bytes)
	if size > largestMemory || size-uint64(old) > m.room() {
		return nil
	}
	bytes, err := m.region.Commit(int(size))
	if err != nil {
		return nil
	}
	if stale := min(len(bytes), m.dirty); stale > old {
		for part := range slices.Chunk(bytes[old:stale], 1<<20) {
			if clear(part); m.owner.calling {
				m.owner.abortOn(m.owner.check())
			}
		}
	}
	if m.owner.calling {
		m.owner.abortOn(m.touch(bytes))
	}
	m.bytes, m.dirty, m.peak = bytes, max(m.dirty, len(bytes)), max(m.peak, len(bytes))
	return bytes
}

// maxUntouched is the largest memory whose page faults are left to the guest.
const maxUntouched = 8 << 20

var zero byte // a variable, so that adding it is a write

// touch takes the page faults of a large memory, checking the deadline as it goes.
// They would cost the guest no fuel, so it could save up enough to overrun that.
func (m *memory) touch(bytes []byte) error {
	const page, step = 4 << 10, 1 << 20
	for len(bytes) > maxUntouched && m.touched < len(bytes) {
		for end := min(m.touched+step, len(bytes)); m.touched < end; m.touched += page {
			bytes[m.touched] += zero
		}
		m.dirty = max(m.dirty, m.touched)
		if err := m.owner.check(); err != nil {
			return err
		}
	}
	return nil
}

// Free implements experimental.LinearMemory. It does nothing: the region
// outlives the module, and wazero does not always call it.
func (m *memory) Free() {}

// resize gives a module's memory size bytes of any content, and reports whether it
// could. wazero has no call for that, but takes the length of whatever a growth
// returns, which costs far less than a new instance.
func (m *memory) resize(module api.Module, size uint64) bool {
	if uint64(len(m.bytes)) == size {
		return true
	}
	bytes, err := m.region.Commit(int(size))
	if err != nil {
		return false
	}
	m.bytes, m.dirty, m.peak = bytes, max(m.dirty, len(bytes)), max(m.peak, len(bytes))
	m.resizeTo = m.bytes
	_, ok := module.Memory().Grow(1)
	m.resizeTo = nil
	return ok && uint64(module.Memory().Size()) == size
}

// trim gives the system what earlier runs left beyond size.
func (m *memory) trim(size int) {
	if size = max(size, len(m.bytes)); size < m.dirty && m.region.Trim(size) == nil {
		m.dirty, m.touched = size, min(m.touched, size)
	}
}

func (m *memory) free() {
	m.region.Free()
	m.bytes, m.dirty, m.touched, m.peak = nil, 0, 0, 0
}

func formatBytes(n uint64) string {
	if n%(1<<20) == 0 {
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
