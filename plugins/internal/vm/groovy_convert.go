package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Conversions of Groovy's numbers, as Java makes them. A Character counts as one.

// toDouble is doubleValue() of any number.
//
//gowasm:noinline
func (v Value) toDouble() float64 {
	switch v.groovyKind() {
	case ofDouble:
		return v.double()
	case ofFloat:
		return plainDouble(float64(math.Float32frombits(uint32(v)))).double()
	case ofBigInteger, ofBigDecimal:
		if d := v.decimal(); fitsBits(d.unscaled, 53) && uint32(d.scale) <= maxExactDigits {
			return float64(d.unscaled) / powersOfTen[d.scale]
		}
		return service("decimalToDouble", 1, v.forHost(), undefined, undefined).number()
	}
	return float64(v.long())
}

// convertNumber gives a number of the given kind, or thrown.
//
//gowasm:noinline
func convertNumber(v Value, to groovyKind) Value {
	from := v.groovyKind()
	floating := from == ofDouble || from == ofFloat
	switch {
	case from == to:
		return v
	case to == ofDouble:
		return doubleValue(v.toDouble())
	case to == ofFloat && (floating || from == ofInteger):
		return floatValue(float32(v.toDouble()))
	case to == ofFloat:
		return floatValue(float32(service("decimalToDouble", 2, v.forHost(), trueValue, undefined).number()))
	case floating && (to == ofBigDecimal || to == ofBigInteger):
		if v = parseDecimal(groovyText(v)); v == thrown {
			return v
		}
		return convertNumber(v, to)
	case to == ofBigDecimal:
		if d := v.decimal(); d.unscaled != notSmall {
			return d.value()
		}
		return decimalValue(v.unscaled(), 0)
	case from == ofBigDecimal:
		if v = rescale(v, 0, bytecode.RoundDown); v == thrown {
			return v
		}
		if n := v.decimal().unscaled; n != notSmall && to != ofBigInteger {
			return wholeValue(n, to)
		}
		return convertNumber(v.unscaled(), to)
	case to == ofBigInteger:
		return v.unscaled()
	case from == ofBigInteger:
		return wholeValue(lastBits(v), to)
	case floating && to == ofLong:
		return longValue(linear.Int64(v.toDouble()))
	case floating:
		return wholeValue(int64(linear.Int32(v.toDouble())), to)
	}
	return wholeValue(v.long(), to)
}

// wholeValue keeps the bits of n that fit the kind.
func wholeValue(n int64, k groovyKind) Value {
	switch k {
	case ofLong:
		return longValue(n)
	case ofShort:
		return narrowValue(k, int32(int16(n)))
	case ofByte:
		return narrowValue(k, int32(int8(n)))
	case ofCharacter:
		return narrowValue(k, int32(uint16(n)))
	}
	return intValue(int32(n))
}

// lastBits gives the last 64 bits of a BigInt, in two's complement.
func lastBits(v Value) (n int64) {
	b := v.bytes()
	for i := b.length() - min(b.length(), 8); i < b.length(); i++ {
		n = n<<8 | int64(byteAt(b.data()+i))
	}
	if headerAt(uint32(v)).flags != 0 {
		return -n
	}
	return n
}

// groovyText is the text of anything but an object, or of a GString that cannot
// change. For other objects it is 0.
//
//gowasm:noinline
func groovyText(v Value) String {
	if v.isObject() || v.isString() {
		return v.fixedText()
	}
	var b builder
	b.addGroovy(v)
	return b.finish().string()
}

// addGroovy adds what groovyText has a text for.
//
//gowasm:noinline
func (b *builder) addGroovy(v Value) {
	switch k := v.groovyKind(); k {
	case ofString, ofGString:
		b.add(v.fixedText())
	case ofCharacter:
		b.addUnit(uint32(v))
	case ofBoolean, ofBigInteger:
		b.add(primitiveString(v))
	case ofDouble, ofFloat:
		f := v.toDouble()
		if k == ofFloat || !(math.Abs(f) >= 1e-3 && math.Abs(f) < 1e7 || v == doubleValue(0)) {
			b.add(service("floatingText", 2, doubleValue(f), boolValue(k == ofFloat), undefined).string())
		} else if b.addNumber(v); math.Trunc(f) == f {
			b.addText(".0")
		}
	case ofBigDecimal:
		if d := v.decimal(); d.unscaled != notSmall && uint32(d.scale) <= maxSmallDigits && (d.scale <= 6 || d.scale <= digitCount(d.unscaled)+5) {
			b.addScaled(d)
		} else if text := service("decimalText", 1, v.forHost(), undefined, undefined); text != thrown {
			b.add(text.string())
		}
	case ofInteger, ofLong, ofShort, ofByte:
		b.addScaled(decimal{v.long(), 0})
	default:
		b.addText("null")
	}
}

func (b *builder) addScaled(d decimal) {
	b.addDecimal(d.unscaled < 0, uint64(max(d.unscaled, -d.unscaled)), uint32(d.scale))
}

// interpolate is $gstring(string, value, string, ...).
func interpolate(c call) Value {
	parts := linear.Slice[Value](c.address(0), c.count)
	for _, part := range parts {
		if part.isObject() && part.fixedText() == 0 {
			return newGString(arrayOf(c.address(0), c.count).value())
		}
	}
	var b builder
	text := realm().empty.value()
	for _, part := range parts {
		if s := part.fixedText(); s == 0 || s.length() <= maxLeaf {
			b.addGroovy(part)
		} else { // it may be the text that a loop is building, which is not to be copied
			text, b = concatOrThrown(concatOrThrown(text, b.finish()), s.value()), builder{}
		}
	}
	if text = concatOrThrown(text, b.finish()); text == thrown {
		return text
	}
	return newGString(text)
}

//gowasm:noinline
func concatOrThrown(x, y Value) Value {
	if x == thrown || y == thrown {
		return thrown
	}
	return concat(x.string(), y.string())
}

// joinGroovy is $joinFixed(array, separator), which gives null if an element has no fixed text.
func joinGroovy(c call) Value {
	values, separator := c.arg(0).array().values(), c.arg(1).string()
	var b builder
	for i, v := range values {
		if i != 0 && !b.addShort(separator) {
			b.add(separator)
		}
		switch {
		case v.isString() && b.addShort(v.string()):
		case v.isObject() && v.fixedText() == 0:
			return null
		default:
			b.addGroovy(v)
		}
	}
	return b.finish()
}
