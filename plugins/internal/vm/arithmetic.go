package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/elementary"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// JavaScript's operators on any values.

//gowasm:inline
func multiplyInts(a, b int32) Value {
	if product := int64(a) * int64(b); product != 0 || a|b >= 0 {
		return wideValue(product)
	}
	return doubleValue(math.Float64frombits(1 << 63))
}

func arithmetic(op bytecode.Op, x, y Value) Value {
	h := hintNumber
	if op == bytecode.Add {
		h = hintDefault
	} else {
		x = dateAsNumber(x)
	}
	if x.isObject() {
		return redoAfter("coerceLeft", x, y, Value(h))
	}
	if op != bytecode.Add {
		if x = toNumeric(x); x == thrown {
			return x
		}
		y = dateAsNumber(y)
	}
	if y.isObject() {
		return redoAfter("coerceRight", x, y, Value(h))
	}
	if op == bytecode.Add && (x.isString() || y.isString()) {
		if x, y = toString(x), toString(y); x == thrown || y == thrown {
			return thrown
		}
		return concat(x.string(), y.string())
	}
	if x, y = toNumeric(x), toNumeric(y); x == thrown || y == thrown {
		return thrown
	}
	switch {
	case x.isBigInt() != y.isBigInt():
		return throwType("Cannot mix BigInt and other types, use explicit conversions")
	case x.isBigInt() && op == bytecode.Ushr:
		return throwType("BigInts have no unsigned right shift, use >> instead")
	case x.isBigInt():
		return bigArithmetic(op, x, y)
	}
	return numberArithmetic(op, x.number(), y.number())
}

func numberArithmetic(op bytecode.Op, x, y float64) Value {
	switch op {
	case bytecode.Add:
		return numberValue(x + y)
	case bytecode.Sub:
		return numberValue(x - y)
	case bytecode.Mul:
		return numberValue(x * y)
	case bytecode.Div:
		return numberValue(x / y)
	case bytecode.Mod:
		return remainder(x, y)
	case bytecode.Pow:
		return power(x, y)
	}
	a, b := toInt32(x), toInt32(y)
	switch shift := uint32(b) & 31; op {
	case bytecode.And:
		return intValue(a & b)
	case bytecode.Or:
		return intValue(a | b)
	case bytecode.Xor:
		return intValue(a ^ b)
	case bytecode.Shl:
		return intValue(a << shift)
	case bytecode.Shr:
		return intValue(a >> shift)
	default:
		return countValue(uint32(a) >> shift)
	}
}

const maxSafeInteger = 1<<53 - 1

func isSafeInteger(f float64) bool { return math.Abs(f) <= maxSafeInteger && math.Trunc(f) == f }

// remainder is exact. It works on the significands, ten bits at a time.
//
//gowasm:noinline
func remainder(x, y float64) Value {
	switch {
	case isSafeInteger(x) && isSafeInteger(y) && y != 0:
		return narrowed(math.Copysign(float64(linear.Int64(x)%linear.Int64(y)), x))
	case math.Abs(x) < math.Abs(y):
		return narrowed(x)
	case x-x != 0 || y != y || y == 0:
		return nan
	}
	r, high := significand(x)
	divisor, low := significand(y)
	for r %= divisor; high > low; {
		shift := min(high-low, 10)
		r, high = r<<uint64(shift)%divisor, high-shift
	}
	return narrowed(math.Copysign(float64(int64(r))*powerOfTwo(-52)*powerOfTwo(low-1023), x))
}

// significand gives it as an integer, with the biased exponent.
func significand(f float64) (uint64, int64) {
	bits := math.Float64bits(math.Abs(f))
	exponent := max(bits>>52, 1)
	return bits - (exponent-1)<<52, int64(exponent)
}

//gowasm:noinline
func power(x, y float64) Value { return numberValue(elementary.Pow(x, y)) }

// unary runs the instructions that convert one operand.
func unary(op bytecode.Op, x Value, increment int32) Value {
	switch {
	case x.isObject() && (op == bytecode.ToString || op == bytecode.ToKey):
		return redoAfter("coerceLeft", x, undefined, Value(hintString))
	case op == bytecode.ToNumber && dateAsNumber(x) != x:
		return dateAsNumber(x)
	case x.isObject():
		return redoAfter("coerceLeft", x, undefined, Value(hintNumber))
	case op == bytecode.ToKey:
		return x
	case op == bytecode.ToString:
		return toString(x)
	case op == bytecode.ToNumber:
		return toNumber(x)
	}
	switch x = toNumeric(x); {
	case x == thrown, op == bytecode.Increment && increment == 0:
		return x
	case x.isBigInt():
		return bigArithmetic(op, x, intValue(increment))
	case op == bytecode.Negate:
		return numberValue(-x.number())
	case op == bytecode.BitNot:
		return intValue(^toInt32(x.number()))
	}
	return numberValue(x.number() + float64(increment))
}
