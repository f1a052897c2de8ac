package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// Groovy's operators on any values.

// operatorMethods are the methods behind the instructions from GroovyAdd on.
var operatorMethods = [...]string{
	"plus$1", "minus$1", "multiply$1", "div$1", "mod$1", "and$1", "or$1", "xor$1",
	"leftShift$1", "rightShift$1", "rightShiftUnsigned$1", "power$1",
}

// throwJava throws what the library makes the exception "Class: message" of.
func throwJava(text string) Value { return throwAbout(bytecode.PlainError, text, undefined, undefined) }

// promoted is the kind in which arithmetic on a value is done, or more than ofDouble.
//
//gowasm:noinline
func (v Value) promoted() groovyKind {
	switch k := v.groovyKind(); k {
	case ofFloat:
		return ofDouble
	case ofShort, ofByte, ofCharacter:
		return ofInteger
	default:
		return k
	}
}

func (v Value) isCharacter() bool { return v.tag() == tagNarrow+uint32(ofCharacter) }

//gowasm:noinline
func operate(op bytecode.Op, x, y Value) Value {
	if op <= bytecode.GroovyMod && x|y >= decimalMark && x.isInlineExact() && y.isInlineExact() {
		return decimalArithmetic(op-bytecode.GroovyAdd+bytecode.Add, x, y)
	}
	switch k := max(x.promoted(), y.promoted()); {
	case op == bytecode.GroovyPow || op > bytecode.GroovyDiv && (x.isCharacter() || y.isCharacter()):
	case k <= ofDouble:
		return numberOperation(op-bytecode.GroovyAdd+bytecode.Add, k, x, y)
	case op == bytecode.GroovyAdd && x.fixedText() != 0:
		if s := groovyText(y); s != 0 {
			text := concat(x.fixedText(), s)
			if x.isObject() && y.fixedText() != 0 && text != thrown {
				return newGString(text)
			}
			return text
		}
	case op == bytecode.GroovyShl && x.groovyKind() == ofArrayList:
		x.array().push(y)
		return x
	}
	return callMethod(x, operatorMethods[op-bytecode.GroovyAdd], 1, y, undefined)
}

// numberOperation takes JavaScript's opcode, and the kind to work in.
func numberOperation(op bytecode.Op, k groovyKind, x, y Value) Value {
	if op >= bytecode.Shl {
		if k = x.promoted(); y.promoted() > ofLong {
			k = ofDouble
		}
	}
	switch {
	case op > bytecode.Mod && (k > ofBigInteger || k == ofBigInteger && op == bytecode.Ushr):
		return callLibrary("notIntegral", 3, Value(op-bytecode.Add), x, y)
	case k == ofDouble:
		if result := numberArithmetic(op, x.toDouble(), y.toDouble()); result != thrown {
			return plainDouble(result.number())
		}
		return thrown
	case k == ofBigDecimal || op == bytecode.Div:
		return decimalArithmetic(op, x, y)
	case k == ofBigInteger && op == bytecode.Mod:
		return callLibrary("modulus", 2, x.unscaled(), y.unscaled(), undefined)
	case k == ofBigInteger:
		return bigArithmetic(op, x.unscaled(), y.unscaled())
	}
	a, b, width := x.long(), y.long(), 32<<k
	switch shift := uint32(b) & uint32(width-1); op {
	case bytecode.Add:
		a += b
	case bytecode.Sub:
		a -= b
	case bytecode.Mul:
		a *= b
	case bytecode.Mod:
		if b == 0 {
			return throwJava("ArithmeticException: / by zero")
		}
		a %= b
	case bytecode.And:
		a &= b
	case bytecode.Or:
		a |= b
	case bytecode.Xor:
		a ^= b
	case bytecode.Shl:
		a <<= shift
	case bytecode.Shr:
		a >>= shift
	default:
		a = int64(uint64(a) << (64 - width) >> (64 - width) >> shift)
	}
	return wholeValue(a, k)
}

func stepValue(x Value, by int32) Value {
	switch {
	case x.groovyKind() < ofCharacter:
		return operate(bytecode.GroovyAdd, x, intValue(by))
	case by > 0:
		return callMethod(x, "next$0", 0, undefined, undefined)
	}
	return callMethod(x, "previous$0", 0, undefined, undefined)
}

func negate(x Value) Value {
	switch k := x.groovyKind(); {
	case k == ofDouble:
		return plainDouble(-x.double())
	case k == ofFloat:
		return x ^ 1<<31
	case k <= ofBigDecimal:
		return operate(bytecode.GroovyMul, x, intValue(-1))
	case k < ofCharacter:
		return wholeValue(-x.long(), k)
	}
	return callMethod(x, "negative$0", 0, undefined, undefined)
}

// truthOf gives absent if that takes a method.
//
//gowasm:noinline
func truthOf(v Value) Value {
	if truth := truthOfContent(v); truth != absent || !v.isObject() {
		return truth
	}
	g := &realm().groovy
	if holder, _, _ := methodsOf(v).lookup(g.asBoolean); holder == g.prototypes[ofNull].prototype() { // Object's own
		return trueValue
	}
	return absent
}

// truthOfContent is truthOf for the values that the VM makes, and absent for other objects.
//
//gowasm:noinline
func truthOfContent(v Value) Value {
	switch k := v.groovyKind(); {
	case k == ofDouble || k == ofFloat:
		return boolValue(math.Abs(v.toDouble()) > 0)
	case k <= ofCharacter:
		return boolValue(v.decimal().unscaled != 0)
	case k <= ofString:
		return boolValue(v.isTruthy())
	case v.is(kindArray):
		return boolValue(v.array().length() != 0)
	case k == ofRecord:
		return boolValue(v.object().recordSize() != 0)
	case v.fixedText() != 0:
		return boolValue(v.fixedText().length() != 0)
	}
	return absent
}

// orderOf is x <=> y, or absent if that takes the library.
//
//gowasm:noinline
func orderOf(x, y Value) Value {
	switch k := max(x.promoted(), y.promoted()); {
	case k <= ofLong:
		return compareLongs(x.long(), y.long())
	case k <= ofBigDecimal:
		return compareDecimals(x, y)
	case k == ofDouble:
		return compareLongs(sortingBits(x.toDouble()), sortingBits(y.toDouble()))
	case x.isNullish() || y.isNullish():
		return intValue(boolValue(y.isNullish()).int() - boolValue(x.isNullish()).int())
	case x.fixedText() != 0 && y.fixedText() != 0:
		return compareLongs(int64(x.fixedText().compare(y.fixedText())), 0)
	}
	return absent
}

// sortingBits orders doubles as Java's Double.compare does.
func sortingBits(f float64) int64 {
	bits := int64(plainDouble(f) - doubleOffset)
	return bits ^ int64(uint64(bits>>63)>>1)
}

// equality is x == y, or absent if that takes the library.
//
//gowasm:noinline
func equality(x, y Value) Value {
	switch {
	case x == y:
		return trueValue
	case x.fixedText() != 0 && y.fixedText() != 0:
		return boolValue(x.fixedText().equals(y.fixedText()))
	case x.isNullish() || y.isNullish(): // null.each {} gives an object of null's class, which equals it
		return boolValue(groovyPrototypeOf(x) == groovyPrototypeOf(y))
	case x.isBool() && y.isBool():
		return falseValue
	}
	if max(x.promoted(), y.promoted()) > ofDouble {
		return absent
	}
	order := orderOf(x, y)
	if order == thrown {
		return order
	}
	return boolValue(order == 0)
}

// outcome is the one of a Relation's outcomes that an order stands for.
//
//gowasm:inline
func outcome(a, b int32) bytecode.Relation {
	switch {
	case a < b:
		return bytecode.IsLess
	case a == b:
		return bytecode.IsEqual
	}
	return bytecode.IsGreater
}

// related is the test of a GroovyJumpCompare. The library answers with $redo(result).
func related(x, y Value, r bytecode.Relation) Value {
	var order Value
	switch {
	case vm.redo:
		order = held().left
	case r&bytecode.ByPrimitive != 0 && max(x.promoted(), y.promoted()) == ofDouble:
		if order = comparePrimitives(doubleValue(x.toDouble()), doubleValue(y.toDouble())); order == nan {
			order = 1
		}
	case r&bytecode.ByEquality != 0:
		if order = equality(x, y); order == absent {
			return redoAfter("redoEquals", x, y, undefined)
		}
	case x.promoted() == ofDouble && x.groovyKind() == y.groovyKind(): // which Groovy unboxes to order them
		if order = comparePrimitives(doubleValue(x.toDouble()), doubleValue(y.toDouble())); order == nan {
			return boolValue(r&bytecode.IsUnordered != 0)
		}
	default:
		if order = orderOf(x, y); order == absent {
			return redoAfter("redoCompare", x, y, undefined)
		}
	}
	if order == thrown {
		return order
	}
	if order.isBool() {
		order = Value(trueValue.int() - order.int())
	}
	return boolValue(r&outcome(order.int(), 0) != 0)
}

// sameValue is Java's x.equals(y), for an x that may be null.
func sameValue(x, y Value) Value {
	switch k := x.groovyKind(); {
	case x == y:
		return trueValue
	case x.isObject():
		return callMethod(x, "same$", 1, y, undefined)
	case k != y.groovyKind() || k == ofBigDecimal && x.decimal().scale != y.decimal().scale:
		return falseValue
	}
	return equality(x, y)
}

// hashOf is Java's hashCode(), and 0 for null.
func hashOf(v Value) Value {
	switch {
	case v.isInt():
		return v
	case v.isNullish():
		return 0
	case !v.isString():
		return callMethod(v, "hashCode$0", 0, undefined, undefined)
	}
	s, hash := v.string(), uint32(0)
	data, shift := s.data(), s.shift()
	for i := range s.length() {
		hash = hash*31 + unitAt(data, shift, i)
	}
	return Value(hash)
}
