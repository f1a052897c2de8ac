package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// Hashes and ids work on unsigned 64-bit numbers, whose products and sums are then cut
// down again. So the VM also takes BigInts that are not negative, of up to 128 bits.

type uint128 struct{ high, low uint64 }

func (v Value) asUint128() (n uint128, ok bool) {
	b := v.bytes()
	if !v.isBigInt() || headerAt(uint32(v)).flags != 0 || b.length() > 16 {
		return n, false
	}
	if b.length() == 0 {
		return n, true
	}
	return uint128{reverseBytes(wordAt(b.data())), reverseBytes(wordAt(b.data() + 8))}.shiftedRight(128 - uint64(b.length())*8), true
}

func (n uint128) bitLength() uint64 {
	if n.high != 0 {
		return 64 + uint64(bits.Len64(n.high))
	}
	return uint64(bits.Len64(n.low))
}

func (n uint128) value() Value {
	length := (n.bitLength() + 7) / 8
	cell := newSized(kindBigInt, uint32(length), 1)
	n = n.shiftedLeft(128 - length*8)
	if length > 0 {
		store(Bytes(cell).data(), Value(reverseBytes(n.high)))
	}
	if length > 8 {
		store(Bytes(cell).data()+8, Value(reverseBytes(n.low)))
	}
	return tagged(tagBigInt, cell)
}

//gowasm:noinline
func (n uint128) shiftedLeft(by uint64) uint128 {
	return uint128{n.high<<by | n.low>>(64-by) | n.low<<(by-64), n.low << by}
}

//gowasm:noinline
func (n uint128) shiftedRight(by uint64) uint128 {
	return uint128{n.high >> by, n.low>>by | n.high<<(64-by) | n.high>>(by-64)}
}

func (n uint128) plus(m uint128) uint128 {
	sum := uint128{n.high + m.high, n.low + m.low}
	if sum.low < n.low {
		sum.high++
	}
	return sum
}

func product(a, b uint64) uint128 {
	const half = 1<<32 - 1
	n := uint128{(a >> 32) * (b >> 32), (a & half) * (b & half)}
	first, second := (a>>32)*(b&half), (a&half)*(b>>32)
	return n.plus(uint128{first >> 32, first << 32}).plus(uint128{second >> 32, second << 32})
}

// modulo takes as many bits at a time as the divisor leaves room for, which must be some.
func (n uint128) modulo(divisor uint64) uint64 {
	r, room := n.high%divisor, uint64(bits.LeadingZeros64(divisor))
	for rest, left := n.low, uint64(64); left > 0; {
		count := min(left, room)
		r, rest, left = (r<<count|rest>>(64-count))%divisor, rest<<count, left-count
	}
	return r
}

// wideArithmetic gives absent for what it leaves to the host.
func wideArithmetic(op bytecode.Op, x, y Value) Value {
	a, aFits := x.asUint128()
	b, bFits := y.asUint128()
	switch {
	case !aFits || !bFits:
		return absent
	case op == bytecode.Add && (a.high|b.high)>>63 == 0:
		a = a.plus(b)
	case op == bytecode.Mul && a.high|b.high == 0:
		a = product(a.low, b.low)
	case op == bytecode.And:
		a = uint128{a.high & b.high, a.low & b.low}
	case op == bytecode.Or:
		a = uint128{a.high | b.high, a.low | b.low}
	case op == bytecode.Xor:
		a = uint128{a.high ^ b.high, a.low ^ b.low}
	case op == bytecode.Shl && b.high == 0 && b.low <= 128-a.bitLength():
		a = a.shiftedLeft(b.low)
	case op == bytecode.Shr && b.high == 0:
		a = a.shiftedRight(min(b.low, 128))
	case op == bytecode.Mod && b == uint128{1, 0}:
		a.high = 0
	case op == bytecode.Mod && b.high == 0 && b.low-1 < 1<<62:
		a = uint128{0, a.modulo(b.low)}
	default:
		return absent
	}
	return a.value()
}
