package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A header starts each cell of the heap. Cells are aligned to 8 bytes.
type header struct {
	kind  kind
	flags uint8
	extra uint16
}

type kind uint8

const (
	kindBytes kind = iota + 1
	kindBuffer
	kindBigInt
	kindVector
	kindFlat
	kindSlice
	kindRope
	kindSymbol
	kindShape
	kindTable
	kindCode

	// Objects. The collector knows the first two; the others keep all that is
	// their own in fields, so a new one needs only a name here.
	kindArray
	kindClosure
	kindNative
	kindBound
	kindProxy
	kindStringObject
	kindTypedArray
	kindOrdinary // this kind and those after it have no exotic properties
	kindView
	kindWrapper
	kindDate
	kindError
	kindRegExp
	kindArguments
	kindCoroutine
	kindGenerator
	kindPromise
	kindGString
	kindIterator
	kindMap
	kindSet
	kindWeakMap
	kindWeakSet
)

func headerAt(cell uint32) *header { return linear.At[header](cell) }

func align(size uint32) uint32 { return (size + 7) &^ 7 }

// A sizedCell starts a cell whose content follows it.
type sizedCell struct {
	header
	length uint32
}

const sizedCellSize = 8

func newSized(k kind, length, itemSize uint32) uint32 {
	cell := allocateLarge(sizedCellSize + uint64(length)*uint64(itemSize))
	c := linear.At[sizedCell](cell)
	c.length, c.kind = length, k
	return cell
}

// A Vector is a fixed number of values, which start as the integer 0.
type Vector uint32

func newVector(length uint32) Vector { return Vector(newSized(kindVector, length, valueSize)) }

// placeVector makes a vector in space that is already allocated.
func placeVector(cell, length uint32) Vector {
	*linear.At[uint64](cell) = uint64(length)<<32 | uint64(kindVector)
	return Vector(cell)
}

func (v Vector) length() uint32          { return linear.At[sizedCell](uint32(v)).length }
func (v Vector) address(i uint32) uint32 { return uint32(v) + i*valueSize + sizedCellSize }
func (v Vector) get(i uint32) Value      { return load(v.address(i)) }
func (v Vector) set(i uint32, x Value)   { store(v.address(i), x) }
func (v Vector) value() Value            { return tagged(tagCell, uint32(v)) }

// grown is a vector of the given length that starts with the first keep values of
// v. It is v itself if that can grow where it stands.
func (v Vector) grown(length, keep uint32) Vector {
	if old := v.length(); v.address(old) == heapTop && old > 0 {
		allocateLarge(uint64(length-old) * valueSize)
		linear.At[sizedCell](uint32(v)).length = length
		return v
	}
	bigger := newVector(length)
	copyValues(bigger.address(0), v.address(0), keep)
	return bigger
}

func newPair(a, b Value) Vector {
	pair := newVector(2)
	pair.set(1, b)
	pair.set(0, a)
	return pair
}

// Bytes is raw data, which starts zeroed.
type Bytes uint32

func newBytes(length uint32) Bytes { return Bytes(newSized(kindBytes, length, 1)) }

func (b Bytes) length() uint32  { return linear.At[sizedCell](uint32(b)).length }
func (b Bytes) data() uint32    { return uint32(b) + sizedCellSize }
func (b Bytes) words() []uint32 { return linear.Slice[uint32](b.data(), b.length()/4) }
func (b Bytes) value() Value    { return tagged(tagCell, uint32(b)) }

func byteAt(address uint32) byte   { return *linear.At[byte](address) }
func wordAt(address uint32) uint64 { return *linear.At[uint64](address) }

// copyValues copies upwards, so the ranges may overlap only if to is the lower.
func copyValues(to, from, count uint32) {
	if count > 12 {
		linear.Copy(to, from, count*valueSize)
		return
	}
	for end := to + count*valueSize; to < end; to, from = to+valueSize, from+valueSize {
		store(to, load(from))
	}
}

// copyBytes copies between ranges that do not overlap. Most are so short that a
// bulk copy, which leaves WebAssembly, would cost several times as much.
func copyBytes(to, from, n uint32) {
	switch {
	case n > 32:
		linear.Copy(to, from, n)
	case n > 16:
		store(to+8, load(from+8))
		store(to, load(from))
		store(to+n-16, load(from+n-16))
		store(to+n-8, load(from+n-8))
	case n >= 8:
		store(to, load(from))
		store(to+n-8, load(from+n-8))
	case n >= 4:
		*linear.At[uint32](to) = *linear.At[uint32](from)
		*linear.At[uint32](to + n - 4) = *linear.At[uint32](from + n - 4)
	case n >= 2:
		*linear.At[uint16](to) = *linear.At[uint16](from)
		*linear.At[byte](to + n - 1) = byteAt(from + n - 1)
	case n == 1:
		*linear.At[byte](to) = byteAt(from)
	}
}

// equalBytes may read up to 7 bytes past either range, which heapSlack allows for.
func equalBytes(a, b, n uint32) bool {
	for ; n >= 8; a, b, n = a+8, b+8, n-8 {
		if wordAt(a) != wordAt(b) {
			return false
		}
	}
	return equalWords(wordAt(a), wordAt(b), n)
}

// equalWords compares the first n bytes, which are fewer than 8.
func equalWords(a, b uint64, n uint32) bool { return (a^b)&(1<<(n*8&63)-1) == 0 }
