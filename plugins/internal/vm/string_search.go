package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// Finding one string in another.

// hasAt reports whether part is in s at a position where it fits.
func (s String) hasAt(part String, position uint32) bool {
	shift, other := s.shift(), part.data()
	data := s.data() + position<<shift
	if shift == part.shift() {
		return equalBytes(data, other, part.length()<<shift)
	}
	for i := range part.length() {
		if unitAt(data, shift, i) != unitAt(other, shift^wide, i) {
			return false
		}
	}
	return true
}

// indexOf gives the first position of part at or after from, or notFound. It looks
// for the first and the last unit of part at a whole word of positions at once.
func (s String) indexOf(part String, from uint32) uint32 {
	size := part.length()
	if from+size > s.length() {
		return notFound
	}
	if size == 0 {
		return from
	}
	data, shift := s.data(), s.shift()
	ones, highs := uint64(lowBits), uint64(highBits)
	if shift != 0 {
		ones, highs = 0x0001000100010001, 0x8000800080008000
	}
	first, last := uint64(part.unit(0))*ones, uint64(part.unit(size-1))*ones
	reach, end := (size-1)<<shift, (s.length()-size)<<shift
	isByte := size == 1 && !part.isWide() // then the first hit is a true one
	var wasted uint64
	for at := from << shift; at <= end; at += 8 {
		differ := (wordAt(data+at+reach) ^ last) | (wordAt(data+at) ^ first)
		for hits := (differ - ones) &^ differ & highs; hits != 0; hits &= hits - 1 {
			position := (at + uint32(bits.TrailingZeros64(hits))>>3) >> shift
			if position<<shift > end {
				return notFound
			}
			if isByte || s.hasAt(part, position) {
				return position
			}
			if wasted += uint64(size); wasted>>5 > uint64(position-from+size) {
				return s.indexByHash(part, position)
			}
		}
	}
	return notFound
}

// indexByHash is Rabin and Karp's search, which repetitive text does not slow.
func (s String) indexByHash(part String, from uint32) uint32 {
	const base = 0x01000193
	size := part.length()
	hash, wanted, power := uint32(0), uint32(0), uint32(1)
	for i := range size {
		hash, wanted, power = hash*base+s.unit(from+i), wanted*base+part.unit(i), power*base
	}
	for ; hash != wanted || !s.hasAt(part, from); from++ {
		if from+size == s.length() {
			return notFound
		}
		hash = hash*base + s.unit(from+size) - s.unit(from)*power
	}
	return from
}

func stringIndexOf(c call) Value {
	s, part := c.thisString(), c.string(0)
	return intValue(int32(s.indexOf(part, c.offset(1, 0, s.length()))))
}

func stringLastIndexOf(c call) Value {
	s, part, from := c.thisString(), c.string(0), c.number(1)
	i := int64(s.length()) - int64(part.length())
	if from == from {
		i = min(i, max(truncate(from), 0))
	}
	if part.length() > 0 {
		data, shift, first := s.data(), s.shift(), part.unit(0)
		for i >= 0 && (unitAt(data, shift, uint32(i)) != first || !s.hasAt(part, uint32(i))) {
			i--
		}
	}
	return intValue(int32(max(i, -1)))
}

// searchOperands reads this and the first argument, which may not be a regular expression.
func (c call) searchOperands() (s, part String) {
	s = c.thisString()
	if c.arg(0).isObject() && !isInterrupted() {
		interrupt(callLibrary("searchForObject", 3, load(c.window+bytecode.Callee), s.value(), arrayOf(c.address(0), c.count).value()))
	}
	return s, c.string(0)
}

func stringIncludes(c call) Value {
	s, part := c.searchOperands()
	return boolValue(s.indexOf(part, c.offset(1, 0, s.length())) != notFound)
}

func startsWith(c call) Value {
	s, part := c.searchOperands()
	start := c.offset(1, 0, s.length())
	return boolValue(start+part.length() <= s.length() && s.hasAt(part, start))
}

func endsWith(c call) Value {
	s, part := c.searchOperands()
	end := c.offset(1, s.length(), s.length())
	return boolValue(part.length() <= end && s.hasAt(part, end-part.length()))
}
