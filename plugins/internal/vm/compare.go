package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

//gowasm:inline
func (v Value) equalsInt(i uint32) bool {
	return v == Value(i) || v.isDouble() && v.double() == float64(int32(i))
}

// strictEqual allocates if it must flatten a rope.
func strictEqual(x, y Value) bool {
	switch {
	case x.isString():
		return y.isString() && x.string().equals(y.string())
	case x.isNumber():
		return y.isNumber() && x.number() == y.number()
	case x.isBigInt() && y.isBigInt():
		a, b := x.bytes(), y.bytes()
		return wordAt(uint32(a)) == wordAt(uint32(b)) && equalBytes(a.data(), b.data(), a.length())
	}
	return x == y
}

// quickStrictEqual is strictEqual for hot loops.
//
//gowasm:inline
func quickStrictEqual(x, y Value) bool {
	same := quickEqual(x, y)
	return same == trueValue || same == absent && strictEqual(x, y)
}

func (v Value) isNaN() bool { return v.isDouble() && v.double() != v.double() }

func sameValueZero(x, y Value) bool { return strictEqual(x, y) || x.isNaN() && y.isNaN() }

func looseEqual(x, y Value) Value {
	switch {
	case x.isNullish() || y.isNullish():
		return boolValue(x.isNullish() && y.isNullish())
	case x.tag() == y.tag():
		return boolValue(strictEqual(x, y))
	case x.isObject():
		return redoAfter("coerceLeft", x, y, Value(hintDefault))
	case y.isObject():
		return redoAfter("coerceRight", x, y, Value(hintDefault))
	case x.isSymbol() || y.isSymbol():
		return falseValue
	}
	order := comparePrimitives(x, y)
	if order == thrown {
		return order
	}
	return boolValue(order == 0)
}

// comparePrimitives gives an integer below, at or above zero, nan, or thrown.
func comparePrimitives(x, y Value) Value {
	if x.isString() && y.isString() {
		return intValue(x.string().compare(y.string()))
	}
	big := x.isBigInt() || y.isBigInt()
	if !big || !x.isString() {
		x = toNumeric(x)
	}
	if !big || !y.isString() {
		y = toNumeric(y)
	}
	switch {
	case x == thrown || y == thrown:
		return thrown
	case big:
		return bigCompare(x, y)
	case x.number() < y.number():
		return intValue(-1)
	case x.number() > y.number():
		return 1
	case x.number() == y.number():
		return 0
	}
	return nan
}

// ordered is the test of an ordering jump.
func ordered(op bytecode.Op, x, y Value, flags bytecode.Ordering) Value {
	if p, q := dateAsNumber(x), dateAsNumber(y); !p.isObject() && !q.isObject() {
		x, y = p, q
	}
	if y.isObject() && (flags&bytecode.RightFirst != 0 || !x.isObject()) {
		return redoAfter("coerceRight", x, y, Value(hintNumber))
	}
	if x.isObject() {
		return redoAfter("coerceLeft", x, y, Value(hintNumber))
	}
	switch order := comparePrimitives(x, y); {
	case order == thrown:
		return order
	case !order.isInt():
		return boolValue(flags&bytecode.IfUnordered != 0)
	case op == bytecode.JumpLess || op == bytecode.JumpLessInt:
		return boolValue(order.int() < 0)
	case op == bytecode.JumpGreaterInt:
		return boolValue(order.int() > 0)
	case op == bytecode.JumpGreaterEqualInt:
		return boolValue(order.int() >= 0)
	default:
		return boolValue(order.int() <= 0)
	}
}

// isTruthy relies on strings and BigInts keeping their length in the same place.
//
//gowasm:inline
func (v Value) isTruthy() bool {
	switch tag := v.tag(); {
	case tag == tagSpecial:
		return v == trueValue
	case tag == tagInt:
		return v != 0
	case tag == tagString || tag == tagBigInt:
		return linear.At[sizedCell](uint32(v)).length != 0
	case v.isDouble():
		return v.double() < 0 || v.double() > 0
	}
	return true
}

//gowasm:inline
func typeOf(v Value) bytecode.Type {
	switch tag := v.tag(); {
	case tag == tagObject && v.object().has(callable):
		return bytecode.FunctionType
	case tag == tagObject || v == null:
		return bytecode.ObjectType
	case tag-tagString <= tagBigInt-tagString:
		return bytecode.StringType + bytecode.Type(tag-tagString)
	case tag != tagSpecial:
		return bytecode.NumberType
	case v.isBool():
		return bytecode.BooleanType
	}
	return bytecode.UndefinedType
}
