package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A Dictionary is an object that is a hash table in insertion order. It knows
// nothing of what makes keys equal: its user hashes a key, and compares it with
// the candidates.
//
// Entries are numbered from 1, so that 0 means none. A removed one leaves a gap
// until the table is next rebuilt, which numbers them afresh.
type Dictionary uint32

// The fields of a dictionary. A third is left to its kind.
const (
	dictionaryEntries = iota // a Vector of keys, each followed by its value if there are values
	dictionaryIndex          // Bytes: a dictionaryHead, a chainLink for each entry, and the buckets
)

type dictionaryHead struct {
	capacity uint32 // of entries and of buckets; a power of two
	used     uint32 // entries, gaps included
	size     uint32
	skipped  uint32 // the gaps at the start, which a queue would otherwise search again and again
	serial   uint32 // of the newest entry
	shift    uint32 // 1 if there are values, and 0 if not
}

type chainLink struct {
	hash, next uint32
	serial     uint32 // counts insertions, and so outlasts the entry's number
}

const dictionaryHeadSize, chainLinkSize, minDictionary = 24, 12, 4

func newDictionary(k kind, shape Shape, hasValues bool) Dictionary {
	var head dictionaryHead
	if hasValues {
		head.shift = 1
	}
	d := Dictionary(newExotic(k, shape, 3))
	d.reset(head, minDictionary)
	return d
}

func (d Dictionary) object() Object        { return Object(d) }
func (d Dictionary) entries() Vector       { return d.object().field(dictionaryEntries).vector() }
func (d Dictionary) index() uint32         { return d.object().field(dictionaryIndex).bytes().data() }
func (d Dictionary) head() *dictionaryHead { return linear.At[dictionaryHead](d.index()) }

func linkIn(index, entry uint32) *chainLink {
	return linear.At[chainLink](index + entry*chainLinkSize + (dictionaryHeadSize - chainLinkSize))
}

func (d Dictionary) link(entry uint32) *chainLink { return linkIn(d.index(), entry) }

// bucket holds the first of the entries that may have a hash. Their links give the rest.
//
//gowasm:inline
func (d Dictionary) bucket(hash uint32) *uint32 {
	index := d.index()
	capacity := linear.At[dictionaryHead](index).capacity
	return linear.At[uint32](index + capacity*chainLinkSize + hash&(capacity-1)*4 + dictionaryHeadSize)
}

// keyAddress is where an entry's key is, which is hole in a gap.
//
//gowasm:inline
func (d Dictionary) keyAddress(entry uint32) uint32 {
	return d.entries().address((entry - 1) << (d.head().shift & 1))
}

// valueAddress is that of the key if there are no values.
//
//gowasm:inline
func (d Dictionary) valueAddress(entry uint32) uint32 {
	return d.entries().address(entry<<(d.head().shift&1) - 1)
}

func (d Dictionary) key(entry uint32) Value   { return load(d.keyAddress(entry)) }
func (d Dictionary) value(entry uint32) Value { return load(d.valueAddress(entry)) }

// reset gives d empty storage.
//
//gowasm:noinline
func (d Dictionary) reset(old dictionaryHead, capacity uint32) {
	entries, index := newVector(capacity<<(old.shift&1)), newBytes(dictionaryHeadSize+capacity*(chainLinkSize+4))
	d.object().setField(dictionaryIndex, index.value())
	d.object().setField(dictionaryEntries, entries.value())
	*d.head() = dictionaryHead{capacity: capacity, serial: old.serial, shift: old.shift}
}

func (d Dictionary) clear() { d.reset(*d.head(), minDictionary) }

// rebuild moves the entries to new storage with no gaps, and room for count of them.
//
//gowasm:noinline
func (d Dictionary) rebuild(count uint32) {
	old, entries, index := *d.head(), d.entries(), d.index()
	d.reset(old, 1<<(bits.Len32(max(count, minDictionary)-1)&31))
	for i := old.skipped; i < old.used; i++ {
		if at := entries.address(i << (old.shift & 1)); load(at) != hole {
			link := linkIn(index, i+1)
			d.place(link.hash, link.serial, load(at), load(at+old.shift*valueSize))
		}
	}
}

// add appends an entry for a key that d does not have.
//
//gowasm:inline
func (d Dictionary) add(hash uint32, key, v Value) {
	if h := d.head(); h.used == h.capacity {
		d.rebuild(h.size + h.size/2)
	}
	h := d.head()
	h.serial++
	d.place(hash, h.serial, key, v)
}

func (d Dictionary) place(hash, serial uint32, key, v Value) {
	h, bucket := d.head(), d.bucket(hash)
	entry := h.used + 1
	h.size, h.used = h.size+1, entry
	*d.link(entry), *bucket = chainLink{hash, *bucket, serial}, entry
	store(d.valueAddress(entry), v)
	store(d.keyAddress(entry), key)
}

// remove allocates nothing. See trim.
func (d Dictionary) remove(entry uint32) {
	h, link := d.head(), d.link(entry)
	before := d.bucket(link.hash)
	for *before != entry {
		before = &d.link(*before).next
	}
	*before = link.next
	store(d.valueAddress(entry), hole)
	store(d.keyAddress(entry), hole)
	h.size--
	for h.skipped < h.used && d.key(h.skipped+1) == hole {
		h.skipped++
	}
}

// trim gives back the room of a dictionary that has lost most of its entries.
func (d Dictionary) trim() {
	if h := d.head(); h.size+minDictionary < h.capacity/8 {
		d.rebuild(h.size * 2)
	}
}

// relink sorts the entries into their buckets again, after their hashes were changed.
func (d Dictionary) relink() {
	h := d.head()
	linear.Fill(d.index()+h.capacity*chainLinkSize+dictionaryHeadSize, 0, h.capacity*4)
	for entry := d.after(0); entry != 0; entry = d.after(entry) {
		link := d.link(entry)
		bucket := d.bucket(link.hash)
		link.next, *bucket = *bucket, entry
	}
}

// after is the entry that follows one, or the first for 0.
//
//gowasm:noinline
func (d Dictionary) after(entry uint32) uint32 {
	h := d.head()
	for entry = max(entry, h.skipped) + 1; entry <= h.used; entry++ {
		if d.key(entry) != hole {
			return entry
		}
	}
	return 0
}

// resume is after for an entry that had the given serial, however d has changed since.
//
//gowasm:inline
func (d Dictionary) resume(entry, serial uint32) uint32 {
	h := d.head()
	if entry != 0 && (entry > h.used || d.link(entry).serial != serial) {
		entry = 0
		for end := h.used; entry < end; { // comparing ages lets serials wrap around
			if middle := (entry + end + 1) / 2; h.serial-d.link(middle).serial >= h.serial-serial {
				entry = middle
			} else {
				end = middle - 1
			}
		}
	}
	if entry < h.used && d.key(entry+1) != hole {
		return entry + 1
	}
	return d.after(entry)
}
