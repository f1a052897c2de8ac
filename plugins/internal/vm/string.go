package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// A String is a sequence of UTF-16 code units, kept as one byte each (Latin-1)
// unless it is wide. A flat string has its units after its cell, a slice points
// into another cell, and a rope joins two strings until someone reads it.
type String uint32

type stringCell struct {
	header
	length uint32 // in units
	hash   uint32 // 0 until it is needed
	data   uint32 // the address of the units; 0 in a rope
}

// The tail follows the stringCell of a slice or a rope.
type stringTail struct {
	left  String // a slice's owner, which may be any cell
	right String
}

const stringCellSize = 16

// The flags of a string.
const (
	wide = 1 << iota
	interned
	isKey // it is interned, and known to be no index
)

// maxStringLength is V8's, so that the same scripts get a RangeError.
const maxStringLength = 1<<29 - 24

// Slices shorter than this are copied: it costs no more, and frees their owner.
const minSliceBytes = 17

func (s String) at() *stringCell   { return linear.At[stringCell](uint32(s)) }
func (s String) tail() *stringTail { return linear.At[stringTail](uint32(s) + stringCellSize) }
func (s String) value() Value      { return tagged(tagString, uint32(s)) }
func (s String) length() uint32    { return s.at().length }
func (s String) isWide() bool      { return s.at().flags&wide != 0 }

// shift turns a count of units into bytes.
func (s String) shift() uint32 { return uint32(s.at().flags & wide) }

// data is the address of the units. It allocates if s is a rope.
func (s String) data() uint32 {
	if data := s.at().data; data != 0 {
		return data
	}
	return s.flatten()
}

func (s String) latin1() []uint8 { return linear.Slice[uint8](s.data(), s.length()) }
func (s String) utf16() []uint16 { return linear.Slice[uint16](s.data(), s.length()) }

//gowasm:inline
func (s String) unit(i uint32) uint32 { return unitAt(s.data(), s.shift(), i) }

func unitAt(data, shift, i uint32) uint32 {
	if shift == 0 {
		return uint32(byteAt(data + i))
	}
	return uint32(*linear.At[uint16](data + i*2))
}

// newString makes a flat string for the caller to fill. The shift is 0 or wide.
func newString(length, shift uint32) String {
	return placeString(allocate(stringCellSize+align(length<<(shift&1))), length, shift)
}

func placeString(cell, length, shift uint32) String {
	words := linear.At[[2]uint64](cell)
	words[1] = uint64(cell+stringCellSize) << 32
	words[0] = uint64(length)<<32 | uint64(shift<<8|uint32(kindFlat))
	return String(cell)
}

// literal makes a string of ASCII text.
//
//gowasm:noinline
func literal(text string) String {
	s := newString(uint32(len(text)), 0)
	linear.CopyString(s.at().data, text)
	return s
}

func copyString(data, length, shift uint32) String {
	s := newString(length, shift)
	copyBytes(uint32(s)+stringCellSize, data, length<<(shift&1))
	return s
}

func newSlice(owner, data, length, shift uint32) String {
	s := String(allocate(stringCellSize + 8))
	s.tail().left = String(owner)
	c := s.at()
	c.data, c.length, c.kind, c.flags = data, length, kindSlice, uint8(shift)
	return s
}

// character is the string of one unit.
func character(unit uint32) String {
	if unit > 0xFF {
		s := newString(1, wide)
		*linear.At[uint16](s.at().data) = uint16(unit)
		return s
	}
	if realm().characters[unit] == 0 {
		s := newString(1, 0)
		*linear.At[byte](s.at().data) = byte(unit)
		realm().characters[unit] = s.intern()
	}
	return realm().characters[unit]
}

// slice is the units from start up to end, which are in range.
func (s String) slice(start, end uint32) String {
	length, shift := end-start, s.shift()
	switch {
	case length == 0:
		return realm().empty
	case length == 1:
		return character(s.unit(start))
	case length == s.length():
		return s
	}
	data := s.data() + start<<shift
	if size := length << shift; size <= 8 { // most words, and with no branch on their length
		cell := allocate(stringCellSize + 8)
		*linear.At[uint64](cell + stringCellSize) = wordAt(data) & (^uint64(0) >> (-size * 8 & 63))
		return placeString(cell, length, shift)
	} else if size < minSliceBytes {
		return copyString(data, length, shift)
	}
	if s.at().kind == kindSlice {
		s = s.tail().left
	}
	return newSlice(uint32(s), data, length, shift)
}

// copyUnits widens the units if need be. It never narrows them.
//
//gowasm:inline
func copyUnits(to, toShift, from, fromShift, count uint32) {
	if toShift == fromShift {
		copyBytes(to, from, count<<(toShift&1))
	} else {
		widenUnits(to, from, count)
	}
}

func widenUnits(to, from, count uint32) {
	for i := range count {
		*linear.At[uint16](to + i*2) = uint16(byteAt(from + i))
	}
}

func (s String) equals(t String) bool {
	if s == t {
		return true
	}
	a, b := s.at(), t.at()
	length := a.length
	if length != b.length || a.flags&b.flags&interned != 0 {
		return false
	}
	if shift := s.shift(); shift == t.shift() {
		return equalBytes(s.data(), t.data(), length<<shift)
	}
	return s.compare(t) == 0
}

// compare orders by code units, giving a number below, at or above zero.
func (s String) compare(t String) int32 {
	a, aShift, b, bShift := s.data(), s.shift(), t.data(), t.shift()
	i, end := uint32(0), min(s.length(), t.length())
	for perWord := uint32(8) >> aShift; aShift == bShift && i+perWord <= end && wordAt(a+i<<aShift) == wordAt(b+i<<aShift); {
		i += perWord
	}
	for ; i < end; i++ {
		if d := int32(unitAt(a, aShift, i) - unitAt(b, bShift, i)); d != 0 {
			return d
		}
	}
	return int32(s.length() - t.length())
}

func (s String) hash() uint32 {
	if hash := s.at().hash; hash != 0 {
		return hash
	}
	return s.computeHash()
}

//gowasm:noinline
func (s String) computeHash() uint32 {
	data, shift, hash := s.data(), s.shift(), uint32(0)
	for i := range s.length() {
		hash = hashUnit(hash, unitAt(data, shift, i))
	}
	hash = finishHash(hash)
	s.at().hash = hash
	return hash
}

func hashUnit(hash, unit uint32) uint32 { return (hash + unit) * 0x01000193 }

// finishHash spreads the high bits downwards, and never gives 0.
func finishHash(hash uint32) uint32 {
	hash *= 0x9E3779B1
	return hash ^ hash>>15 | 1<<31
}
