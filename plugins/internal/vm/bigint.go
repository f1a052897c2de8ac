package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A BigInt's cell holds its sign in its flags, and then its magnitude as wire has
// it. Those of up to 63 bits are worked on here, a few more in bigint_wide.go, and the others by the host.

// notSmall stands for a BigInt of more bits, and for any other value.
const notSmall = -1 << 63

func installBigInt() {
	h := homeOf("intrinsics")
	h.method("integerToBigInt", 1, integerToBigInt)
	h.method("bigIntToNumber", 1, bigIntToNumber)
}

//gowasm:noinline
func (v Value) small() int64 {
	if !v.isBigInt() || v.bytes().length() > 8 {
		return notSmall
	}
	length := v.bytes().length()
	if length == 0 {
		return 0
	}
	n := int64(reverseBytes(wordAt(v.bytes().data())) >> ((64 - length*8) & 63))
	if n < 0 {
		return notSmall
	} else if headerAt(uint32(v)).flags != 0 {
		return -n
	}
	return n
}

//gowasm:noinline
func smallBigInt(n int64) Value {
	length := uint32(bitLength(n)+7) / 8
	cell := newSized(kindBigInt, length, 1)
	if n != 0 {
		headerAt(cell).flags = uint8(uint64(n) >> 63)
		store(Bytes(cell).data(), Value(reverseBytes(uint64(max(n, -n))<<((64-length*8)&63))))
	}
	return tagged(tagBigInt, cell)
}

func bitLength(n int64) int64 { return int64(bits.Len64(uint64(max(n, -n)))) }

func reverseBytes(w uint64) uint64 {
	const bytes, pairs = 0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF
	w = w&bytes<<8 | w>>8&bytes
	return bits.RotateLeft64(w&pairs<<16|w>>16&pairs, 32)
}

// bigArithmetic takes two BigInts, or for a unary operation one and an increment.
func bigArithmetic(op bytecode.Op, x, y Value) Value {
	if a, b := x.small(), y.smallOrInt(); a != notSmall && b != notSmall {
		if n := smallArithmetic(op, a, b); n != notSmall {
			return smallBigInt(n)
		}
	}
	if v := wideArithmetic(op, x, y); v != absent {
		return v
	}
	return service("bigArithmetic", 3, Value(op), x, y)
}

func smallArithmetic(op bytecode.Op, a, b int64) int64 {
	if op == bytecode.Sub {
		op, b = bytecode.Add, -b
	}
	switch {
	case (op == bytecode.Add || op == bytecode.Increment) && (a+b^a)&(a+b^b) >= 0:
		return a + b
	case op == bytecode.Mul && bitLength(a)+bitLength(b) <= 63:
		return a * b
	case op == bytecode.Div && b != 0:
		return a / b
	case op == bytecode.Mod && b != 0:
		return a % b
	case op == bytecode.And:
		return a & b
	case op == bytecode.Or:
		return a | b
	case op == bytecode.Xor:
		return a ^ b
	case op == bytecode.Shl && b >= 0 && b <= 63-bitLength(a):
		return a << b
	case op == bytecode.Shr && b >= 0:
		return a >> min(b, 63)
	case op == bytecode.Negate:
		return -a
	}
	return notSmall
}

// bigCompare is comparePrimitives for a BigInt and a BigInt, a number or a string.
func bigCompare(x, y Value) Value {
	switch a, b := x.smallOrInt(), y.smallOrInt(); {
	case a == notSmall || b == notSmall:
		return service("bigCompare", 2, x, y, undefined)
	case a < b:
		return intValue(-1)
	case a > b:
		return 1
	}
	return 0
}

func (v Value) smallOrInt() int64 {
	if v.isInt() {
		return int64(v.int())
	}
	return v.small()
}

func bigText(v Value) String {
	if n := v.small(); n != notSmall {
		return integerText(n, 10).string()
	}
	return service("bigText", 2, v, 10, undefined).string()
}

// integerToBigInt is $integerToBigInt(integer).
func integerToBigInt(c call) Value {
	if f := c.arg(0).number(); isSafeInteger(f) {
		return smallBigInt(linear.Int64(f))
	}
	return service("integerToBigInt", 1, c.arg(0), undefined, undefined)
}

// bigIntToNumber is $bigIntToNumber(bigint).
func bigIntToNumber(c call) Value {
	if n := c.arg(0).small(); n != notSmall {
		return wideValue(n)
	}
	return service("bigIntToNumber", 1, c.arg(0), undefined, undefined)
}
