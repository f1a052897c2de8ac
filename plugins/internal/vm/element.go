package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// An elementType is how a View's bytes hold values. There are three of each size,
// and the library numbers them alike.
type elementType uint32

const (
	int8Type elementType = iota
	uint8Type
	clampedType
	int16Type
	uint16Type
	float16Type
	int32Type
	uint32Type
	float32Type
	float64Type
	bigInt64Type
	bigUint64Type
	dataViewType // this and ArrayBuffer, which follows, count in bytes
)

// shift is the logarithm of the size.
func (t elementType) shift() uint32 { return 0b11_11_11_10_10_10_01_01_01_00_00_00 >> uint32(t*2) & 3 }

func (t elementType) bits() uint32 { return 8 << t.shift() }
func (t elementType) isBig() bool  { return t >= bigInt64Type }

// takes holds if v needs no conversion that could run a script or throw.
func (t elementType) takes(v Value) bool {
	return t.isBig() && v.isBigInt() || !t.isBig() && v.isNumber()
}

// decode reads the low bits of a word.
//
//gowasm:inline
func (t elementType) decode(bits uint64) Value {
	f := math.Float64frombits(bits)
	switch t {
	case int8Type:
		return intValue(int32(int8(bits)))
	case uint8Type, clampedType:
		return Value(uint8(bits))
	case int16Type:
		return intValue(int32(int16(bits)))
	case uint16Type:
		return Value(uint16(bits))
	case int32Type:
		return Value(uint32(bits))
	case uint32Type:
		return countValue(uint32(bits))
	case bigInt64Type, bigUint64Type:
		return bigFromBits(bits, t == bigInt64Type)
	case float16Type:
		f = fromHalf(bits)
	case float32Type:
		f = float64(math.Float32frombits(uint32(bits)))
	}
	if f != f {
		return nan
	}
	return narrowed(f)
}

// encode takes a number, or for the big types a BigInt.
//
//gowasm:inline
func (t elementType) encode(v Value) uint64 {
	switch t {
	case bigInt64Type, bigUint64Type:
		return bigBits(v)
	case clampedType:
		return uint64(min(max(linear.Int32(math.RoundToEven(v.number())), 0), 255))
	case float16Type:
		return toHalf(v.number())
	case float32Type:
		return uint64(math.Float32bits(float32(canonical(v))))
	case float64Type:
		return math.Float64bits(canonical(v))
	}
	if v.isInt() {
		return uint64(v)
	}
	return uint64(toInt32(v.double()))
}

// canonical hides the bits of a NaN, which differ between processors.
func canonical(v Value) float64 {
	if f := v.number(); f == f {
		return f
	}
	return nan.double()
}

//gowasm:inline
func (t elementType) write(at uint32, v Value) {
	switch bits := t.encode(v); t.shift() {
	case 0:
		*linear.At[uint8](at) = uint8(bits)
	case 1:
		*linear.At[uint16](at) = uint16(bits)
	case 2:
		*linear.At[uint32](at) = uint32(bits)
	default:
		*linear.At[uint64](at) = bits
	}
}

// ordered reverses the bytes of an element, if they are to be swapped.
func (t elementType) ordered(bits uint64, swapped bool) uint64 {
	if !swapped {
		return bits
	}
	return reverseBytes(bits) >> (64 - t.bits())
}

// bigBits gives the low 64 bits of a BigInt's two's complement.
func bigBits(v Value) (low uint64) {
	b := v.bytes()
	for i := b.length() - min(b.length(), 8); i < b.length(); i++ {
		low = low<<8 | uint64(byteAt(b.data()+i))
	}
	if headerAt(uint32(v)).flags != 0 {
		return -low
	}
	return low
}

//gowasm:noinline
func bigFromBits(word uint64, signed bool) Value {
	if n := int64(word); n >= 0 || signed && n != notSmall {
		return smallBigInt(n)
	}
	cell := newSized(kindBigInt, 8, 1)
	if signed {
		headerAt(cell).flags = 1
	}
	store(Bytes(cell).data(), Value(reverseBytes(word)))
	return tagged(tagBigInt, cell)
}

func powerOfTwo(exponent int64) float64 { return math.Float64frombits(uint64(exponent+1023) << 52) }

const halfSign, halfInfinity, halfNaN = 0x8000, 0x7C00, 0x7E00

//gowasm:noinline
func toHalf(f float64) uint64 {
	bits := math.Float64bits(f)
	if f != f {
		return halfNaN
	}
	// Rounding up may carry into the exponent, and as far as infinity.
	exponent := min(max(int64(bits>>52&0x7FF)-1023, -14), 16)
	fraction := int64(linear.Int32(math.RoundToEven(math.Abs(f) * powerOfTwo(10-exponent))))
	return bits>>48&halfSign | uint64(min((exponent+14)<<10+fraction, halfInfinity))
}

//gowasm:noinline
func fromHalf(bits uint64) float64 {
	exponent, fraction := int64(bits>>10&31), int32(bits&0x3FF)
	f := float64(fraction) * powerOfTwo(-24)
	switch {
	case exponent == 31 && fraction != 0:
		return math.NaN()
	case exponent == 31:
		f = math.Inf(1)
	case exponent != 0:
		f = float64(fraction|0x400) * powerOfTwo(exponent-25)
	}
	return math.Copysign(f, math.Float64frombits(bits&halfSign<<48))
}
