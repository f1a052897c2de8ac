package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Conversions between primitives. Objects are first made primitive by the library.

// toNumber gives a number or thrown.
func toNumber(v Value) Value {
	switch {
	case v.isNumber():
		return v
	case v.isString():
		return stringToNumber(v.string())
	case v == undefined:
		return nan
	case v.isSymbol():
		return throwType("Cannot convert a Symbol value to a number")
	case v.isBigInt():
		return throwType("Cannot convert a BigInt value to a number")
	case v == trueValue:
		return 1
	case isGroovy && v.groovyKind() <= ofCharacter:
		return doubleValue(v.toDouble())
	}
	return 0
}

func toNumeric(v Value) Value {
	if v.isNumber() || v.isBigInt() {
		return v
	}
	return toNumber(v)
}

// toString gives a string or thrown.
func toString(v Value) Value {
	switch {
	case v.isString():
		return v
	case v.isSymbol():
		return throwType("Cannot convert a Symbol value to a string")
	}
	return primitiveString(v).value()
}

// primitiveString converts any primitive but a string or a symbol.
func primitiveString(v Value) String {
	switch {
	case v.isNumber():
		return numberString(v)
	case v.isBigInt():
		return bigText(v)
	case v == null:
		return String(named("null"))
	case v == trueValue:
		return String(named("true"))
	case v == falseValue:
		return String(named("false"))
	case isGroovy && v != undefined:
		return groovyText(v)
	}
	return realm().typeNames[bytecode.UndefinedType]
}

// truncate stays far enough inside int64 that lengths can be added to its result.
func truncate(f float64) int64 { return min(max(linear.Int64(f), -1<<62), 1<<62) }

func toInt32(f float64) int32 {
	if math.Abs(f) < 1<<63 {
		return int32(linear.Int64(f))
	}
	bits := math.Float64bits(f)
	shift := bits>>52&0x7FF - 1075
	if shift > 31 { // NaN and the infinities too
		return 0
	}
	low := int32(bits << shift)
	if f < 0 {
		return -low
	}
	return low
}
