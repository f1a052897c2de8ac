package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A Table lists keys in the order of their slots. One with room for more than
// maxLinearSearch has hash buckets after its entries.
type Table uint32

type tableCell struct {
	header
	capacity, used, removed uint32
}

type entry struct {
	key  Key    // 0 once removed
	bits uint32 // attributes in the low byte; above them the next in the bucket, plus 1
}

type attributes = bytecode.Attributes

const (
	writable     = bytecode.Writable
	enumerable   = bytecode.Enumerable
	configurable = bytecode.Configurable
	ordinary     = bytecode.Ordinary
	hidden       = bytecode.Hidden

	accessor attributes = 8  // the slot holds a getter and a setter
	watched  attributes = 16 // a change must go through noteChange

	// noElement is what lookup gives, with undefined, for a number that a typed array
	// does not have. Its prototypes are not asked.
	noElement attributes = 32
)

const (
	tableCellSize   = 16
	maxLinearSearch = 8
	maxProperties   = 1<<24 - 1
	notFound        = 1<<32 - 1
)

func (e entry) attributes() attributes { return attributes(e.bits & 0xFF) }

func (e *entry) setAttributes(a attributes) { e.bits = e.bits&^0xFF | uint32(a) }

func bucketCount(capacity uint32) uint32 {
	if capacity <= maxLinearSearch {
		return 0
	}
	return 1 << 31 >> (bits.LeadingZeros32(capacity) & 31)
}

func tableSize(capacity uint32) uint64 {
	return tableCellSize + uint64(capacity)*8 + uint64(bucketCount(capacity))*4
}

func newTable(capacity uint32) Table {
	if capacity > maxProperties {
		abandon()
	}
	t := Table(allocateLarge(tableSize(capacity)))
	t.at().capacity, t.at().kind = capacity, kindTable
	return t
}

func (t Table) at() *tableCell               { return linear.At[tableCell](uint32(t)) }
func (t Table) entryAddress(i uint32) uint32 { return uint32(t) + i*8 + tableCellSize }
func (t Table) entry(i uint32) *entry        { return linear.At[entry](t.entryAddress(i)) }

//gowasm:inline
func (t Table) bucket(key Key) *uint32 {
	capacity := t.at().capacity
	return linear.At[uint32](t.entryAddress(capacity) + key.hash()&(bucketCount(capacity)-1)*4)
}

// find looks among the first count entries.
//
//gowasm:inline
func (t Table) find(key Key, count uint32) uint32 {
	if count <= maxLinearSearch {
		for i := range count {
			if t.entry(i).key == key {
				return i
			}
		}
		return notFound
	}
	for next := *t.bucket(key); next != 0; {
		e := t.entry(next - 1)
		link := e.bits >> 8
		if e.key == key && next <= count {
			return next - 1
		}
		next = link
	}
	return notFound
}

// add needs room for one more.
func (t Table) add(key Key, a attributes) {
	i := t.at().used
	t.at().used = i + 1
	var next uint32
	if t.at().capacity > maxLinearSearch && key != 0 {
		bucket := t.bucket(key)
		next, *bucket = *bucket, i+1
	}
	*t.entry(i) = entry{key, next<<8 | uint32(a)}
}

// remove leaves a gap, which later searches need not pass.
func (t Table) remove(i uint32) {
	e := t.entry(i)
	if t.at().capacity > maxLinearSearch {
		if first := t.bucket(e.key); *first == i+1 {
			*first = e.bits >> 8
		} else {
			before := t.entry(*first - 1)
			for before.bits>>8 != i+1 {
				before = t.entry(before.bits>>8 - 1)
			}
			before.bits = e.bits&^0xFF | before.bits&0xFF
		}
	}
	e.key = 0
	t.at().removed++
}

// copied holds the first count entries of t, at the same places.
func (t Table) copied(count, capacity uint32) Table {
	fresh := newTable(capacity)
	for i := range count {
		fresh.add(t.entry(i).key, t.entry(i).attributes())
	}
	fresh.at().removed = t.at().removed
	return fresh
}
