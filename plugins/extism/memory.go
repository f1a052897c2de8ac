package extism

import (
	"cmp"
	"math"
	"slices"
)

// Memory is where a plugin and its host exchange bytes: blocks, each named by
// a handle, which is the address of its first byte. The handle 0 is no block.
// A Memory is valid only during the call of the [Func] that is given it.
type Memory struct {
	account account
	blocks  []*block // by address
	recent  *block   // plugins read and write a block 8 bytes at a time
	end     uint64   // Addresses are never reused, so a stale handle names nothing.
	size    uint64   // the cost of all blocks
	garbage uint64   // what the next sweep will give back
}

// An account is the run's memory limit.
type account interface {
	Reserve(n uint64) error
	Unreserve(n uint64)
}

// A block stays readable for a while after it is freed, as it does in Extism's own
// kernel: PDKs use blocks that the host has taken over, and free their output.
type block struct {
	address uint64
	bytes   []byte
	freed   bool
	pins    int8 // how many regions lie in it
}

// A region is the input, the output or the error message. Its block stays, freed or not.
type region struct {
	address uint64
	bytes   []byte
	block   *block
}

const (
	// entryCost is what a block or a var costs the host, beyond its bytes.
	entryCost = 96
	// maxGarbage is how much that is freed may wait for a sweep, while there is room for it.
	maxGarbage = 64 << 10
)

func (b *block) cost() uint64 { return uint64(cap(b.bytes)) + entryCost }

func (b *block) garbage() uint64 {
	if b.freed && b.pins == 0 {
		return b.cost()
	}
	return 0
}

// Read returns a block's bytes, and not a copy. The handle 0 gives none, and
// one that names no block is an error.
func (m *Memory) Read(handle uint64) ([]byte, error) {
	if handle == 0 {
		return nil, nil
	}
	b := m.find(handle)
	if b == nil || b.address != handle {
		return nil, trapf("%#x is not the handle of a block of Extism memory", handle)
	}
	return b.bytes, nil
}

// Write copies data to a new block and returns its handle, which is 0 if data is
// empty. It fails with sandbox.ErrMemory if the call has no room for it.
func (m *Memory) Write(data []byte) (uint64, error) {
	handle, bytes, err := m.alloc(uint64(len(data)))
	copy(bytes, data)
	return handle, err
}

// Free gives a block's memory back. It does nothing unless handle names one.
func (m *Memory) Free(handle uint64) {
	if b := m.live(handle); b != nil {
		b.freed = true
		m.garbage += b.garbage()
	}
}

// take reads a block that the plugin has handed over, and frees it.
func (m *Memory) take(handle uint64) ([]byte, error) {
	defer m.Free(handle)
	return m.Read(handle)
}

func (m *Memory) length(handle uint64) uint64 {
	if b := m.live(handle); b != nil {
		return uint64(len(b.bytes))
	}
	return 0
}

func (m *Memory) alloc(n uint64) (uint64, []byte, error) {
	if n == 0 {
		return 0, nil, nil
	}
	if err := m.reserve(min(n, math.MaxInt64) + entryCost); err != nil {
		return 0, nil, err
	}
	bytes := make([]byte, n)
	return m.add(bytes), bytes, nil
}

// adopt is Write without the copy.
func (m *Memory) adopt(bytes []byte) (uint64, error) {
	if len(bytes) == 0 {
		return 0, nil
	}
	if err := m.reserve(uint64(cap(bytes)) + entryCost); err != nil {
		return 0, err
	}
	return m.add(bytes), nil
}

func (m *Memory) add(bytes []byte) uint64 {
	m.recent = &block{address: m.end&^7 + 16, bytes: bytes}
	m.blocks, m.end = append(m.blocks, m.recent), m.recent.address+uint64(len(bytes))
	m.size += m.recent.cost()
	return m.recent.address
}

// reserve counts bytes against the limit. It sweeps when that frees enough to pay for the walk, or when it must.
func (m *Memory) reserve(n uint64) error {
	if m.garbage > maxGarbage+8*uint64(len(m.blocks)) {
		m.sweep()
	}
	err := m.account.Reserve(n)
	if err != nil && m.garbage > 0 {
		m.sweep()
		err = m.account.Reserve(n)
	}
	return err
}

func (m *Memory) unreserve(n uint64) { m.account.Unreserve(n) }

func (m *Memory) sweep() {
	m.blocks = slices.DeleteFunc(m.blocks, func(b *block) bool { return b.garbage() > 0 })
	m.unreserve(m.garbage)
	m.recent, m.size, m.garbage = nil, m.size-m.garbage, 0
}

// find returns the block that holds an address, if any.
func (m *Memory) find(address uint64) *block {
	if b := m.recent; b != nil && b.holds(address) {
		return b
	}
	i, starts := slices.BinarySearchFunc(m.blocks, address, func(b *block, address uint64) int { return cmp.Compare(b.address, address) })
	if !starts {
		i--
	}
	if i < 0 || !m.blocks[i].holds(address) {
		return nil
	}
	m.recent = m.blocks[i]
	return m.recent
}

func (b *block) holds(address uint64) bool { return address-b.address < uint64(len(b.bytes)) }

func (m *Memory) live(handle uint64) *block {
	if b := m.find(handle); b != nil && b.address == handle && !b.freed {
		return b
	}
	return nil
}

// from returns the bytes from an address to the end of its block.
func (m *Memory) from(address uint64) ([]byte, error) {
	b := m.find(address)
	if b == nil {
		return nil, trapf("address %#x is in no block of Extism memory", address)
	}
	return b.bytes[address-b.address:], nil
}

// pin moves a region.
func (m *Memory) pin(r *region, address, length uint64) error {
	to := region{address: address}
	if length > 0 {
		bytes, err := m.from(address)
		if err != nil {
			return err
		}
		if length > uint64(len(bytes)) {
			return trapf("%d bytes at address %#x go past their block of Extism memory", length, address)
		}
		to.bytes, to.block = bytes[:length], m.find(address)
		m.garbage -= to.block.garbage()
		to.block.pins++
	}
	if old := r.block; old != nil {
		old.pins--
		m.garbage += old.garbage()
	}
	*r = to
	return nil
}
