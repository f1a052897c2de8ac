package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

func installNumber() {
	h := homeOf("NumberPrototype")
	h.method("toFixed", 1, toFixed)
	h.method("toString", 1, numberToString)

	h = homeOf("globalThis")
	h.method("parseFloat", 1, parseFloat)
	h.method("parseInt", 2, parseInt)
	h.method("isNaN", 1, func(c call) Value { return boolValue(math.IsNaN(c.number(0))) })
	h.method("isFinite", 1, func(c call) Value { return boolValue(math.Abs(c.number(0)) <= math.MaxFloat64) })

	h = homeOf("intrinsics")
	h.method("isInteger", 1, func(c call) Value { return isIntegerUpTo(c.arg(0), math.MaxFloat64) })
	h.method("isSafeInteger", 1, func(c call) Value { return isIntegerUpTo(c.arg(0), maxSafeInteger) })
}

func isIntegerUpTo(v Value, limit float64) Value {
	return boolValue(v.isInt() || v.isDouble() && math.Abs(v.double()) <= limit && math.Trunc(v.double()) == v.double())
}

func toFixed(c call) Value {
	this, places := c.this(), c.arg(0)
	if places == undefined {
		places = 0
	}
	if !this.isNumber() || places > maxExactDigits {
		return c.fallBack("toFixedSlowly")
	}
	magnitude, unit := math.Abs(this.number()), powersOfTen[places]
	scaled := float64(magnitude * unit)
	if !(scaled < 1<<52) {
		return c.fallBack("toFixedSlowly")
	}
	// Rounding the product cannot take it across a half, but may take it onto one.
	digits := linear.Int64(scaled)
	if fraction := scaled - float64(digits); fraction > 0.5 || fraction == 0.5 && productError(magnitude, unit) >= 0 {
		digits++
	}
	var b builder
	b.addDecimal(this.number() < 0, uint64(digits), uint32(places))
	return b.finish()
}

// productError is what rounding takes from a·b, exactly, by Dekker's method.
func productError(a, b float64) float64 {
	aHigh, bHigh := upperHalf(a), upperHalf(b)
	aLow, bLow := a-aHigh, b-bHigh
	return float64(aHigh*bHigh) - float64(a*b) + float64(aHigh*bLow) + float64(aLow*bHigh) + float64(aLow*bLow)
}

func upperHalf(f float64) float64 {
	spread := float64(f * (1<<27 + 1))
	return spread - (spread - f)
}

func isRadix(v Value) bool { return v-2 <= 36-2 }

func numberToString(c call) Value {
	switch this, radix := c.this(), c.arg(0); {
	case !this.isNumber():
	case radix == undefined || radix == 10:
		return numberString(this).value()
	case isRadix(radix) && isSafeInteger(this.number()):
		return integerText(linear.Int64(this.number()), uint64(radix))
	}
	return c.fallBack("numberToStringSlowly")
}

func integerText(n int64, radix uint64) Value {
	magnitude, length := uint64(max(n, -n)), uint32(1)
	for rest := magnitude; rest >= radix; rest /= radix {
		length++
	}
	if n < 0 {
		length++
	}
	s := newString(length, 0)
	text := s.latin1()
	for i := len(text) - 1; i >= 0; i-- {
		text[i], magnitude = "0123456789abcdefghijklmnopqrstuvwxyz"[magnitude%radix], magnitude/radix
	}
	if n < 0 {
		text[0] = '-'
	}
	return s.value()
}

func parseFloat(c call) Value {
	s := c.string(0)
	if !s.isWide() {
		end := s.data() + s.length()
		if v, stop := scanDecimal(s.data(), end); v != absent && (stop == end || byteAt(stop)|0x20 != 'e') {
			return v
		}
	}
	if s.length() == 0 || isLetter(s.unit(0)) && s.unit(0) != 'I' {
		return nan
	}
	return service("parseFloat", 1, numeralPart(s), undefined, undefined)
}

func parseInt(c call) Value {
	s, radix := c.string(0), c.int32(1)
	if v := shortInteger(s, uint32(radix)); v != absent {
		return v
	}
	if s.length() == 0 || isLetter(s.unit(0)) && radix <= 10 {
		return nan
	}
	return service("parseInt", 2, numeralPart(s), intValue(radix), undefined)
}

// shortInteger is parseInt of a string that starts with up to ten digits, or absent.
func shortInteger(s String, radix uint32) Value {
	if radix == 0 {
		radix = 10
	}
	if !isRadix(Value(radix)) {
		return absent
	}
	var n int64
	var i uint32
	for ; i < s.length(); i++ {
		unit := s.unit(i)
		digit := digitValue(unit)
		if digit >= radix && unit|0x20 != 'x' {
			break
		} else if digit >= radix || i == 10 {
			return absent
		}
		n = n*int64(radix) + int64(digit)
	}
	if i == 0 {
		return absent
	}
	return wideValue(n)
}

func isLetter(unit uint32) bool { return unit|0x20-'a' < 26 }

// digitValue is 36 or more for what is a digit in no radix.
func digitValue(unit uint32) uint32 {
	if unit-'0' <= 9 {
		return unit - '0'
	}
	return min(unit|0x20-'a', 26) + 10
}

// numeralPart cuts s after its first word, so that the host is not sent a whole
// document for the number at its start.
//
//gowasm:noinline
func numeralPart(s String) Value {
	var end uint32
	for started := false; end < s.length(); end++ {
		unit := s.unit(end)
		inWord := digitValue(unit) < 36 || unit-'+' <= '.'-'+' && unit != ','
		if started && !inWord {
			break
		}
		started = inWord
	}
	return s.slice(0, end).value()
}
