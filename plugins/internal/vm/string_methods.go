package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// The methods of strings that read, cut and extend them.

func installStrings() {
	homeOf("intrinsics").method("fromCharCode", 1, fromCharCode)
	if !isGroovy {
		homeOf("intrinsics").method("encodeURI", 1, encodeURI)
	}

	h := homeOf("StringPrototype")
	h.method("at", 1, stringAt)
	h.method("charAt", 1, charAt)
	h.method("charCodeAt", 1, charCodeAt)
	h.method("codePointAt", 1, codePointAt)
	h.method("slice", 2, stringSlice)
	h.method("substring", 2, substring)
	h.method("trim", 0, func(c call) Value { return trim(c.thisString(), true, true) })
	h.method("trimStart", 0, func(c call) Value { return trim(c.thisString(), true, false) })
	h.method("trimEnd", 0, func(c call) Value { return trim(c.thisString(), false, true) })
	h.method("padStart", 1, func(c call) Value { return pad(c, true) })
	h.method("padEnd", 1, func(c call) Value { return pad(c, false) })
	h.method("repeat", 1, repeat)
	h.method("toLowerCase", 0, func(c call) Value { return changeCase(c.thisString(), false) })
	h.method("toUpperCase", 0, func(c call) Value { return changeCase(c.thisString(), true) })
	h.method("indexOf", 1, stringIndexOf)
	h.method("lastIndexOf", 1, stringLastIndexOf)
	h.method("includes", 1, stringIncludes)
	h.method("startsWith", 1, startsWith)
	h.method("endsWith", 1, endsWith)
	h.method("match", 1, stringMatch)
	h.method("replace", 2, func(c call) Value { return stringReplace(c, false) })
	h.method("replaceAll", 2, func(c call) Value { return stringReplace(c, true) })
	h.method("split", 2, stringSplit)
}

func fromCharCode(c call) Value {
	if c.count == 1 {
		return character(uint32(toInt32(c.number(0))) & 0xFFFF).value()
	}
	var b builder
	for i := range c.count {
		b.addUnit(uint32(toInt32(c.eachNumber(i))) & 0xFFFF)
	}
	return b.finish()
}

// offset reads an argument as substring does: the result lies between 0 and length.
//
//gowasm:noinline
func (c call) offset(i uint32, fallback, length uint32) uint32 {
	return uint32(min(max(c.integer(i, int64(fallback)), 0), int64(length)))
}

func stringAt(c call) Value {
	s, i := c.thisString(), c.integer(0, 0)
	if i < 0 {
		i += int64(s.length())
	}
	if uint64(i) >= uint64(s.length()) {
		return undefined
	}
	return character(s.unit(uint32(i))).value()
}

func charAt(c call) Value {
	if unit := charCodeAt(c); unit != nan {
		return character(uint32(unit)).value()
	}
	return realm().empty.value()
}

func charCodeAt(c call) Value {
	i, s := uint64(c.arg(0)), c.thisString()
	if i > maxIndexKey {
		i = uint64(c.integer(0, 0))
	}
	if i >= uint64(s.length()) {
		return nan
	}
	return Value(s.unit(uint32(i)))
}

func codePointAt(c call) Value {
	s, i := c.thisString(), c.integer(0, 0)
	if uint64(i) >= uint64(s.length()) {
		return undefined
	}
	point, _ := s.codePoint(uint32(i))
	return Value(point)
}

func stringSlice(c call) Value {
	s := c.thisString()
	start, end := c.position(0, 0, s.length()), c.position(1, s.length(), s.length())
	return s.slice(start, max(start, end)).value()
}

func substring(c call) Value {
	s := c.thisString()
	a, b := c.offset(0, 0, s.length()), c.offset(1, s.length(), s.length())
	return s.slice(min(a, b), max(a, b)).value()
}

// isBlank holds for JavaScript's white space and line terminators.
func isBlank(unit uint32) bool {
	if unit < 0x1680 {
		return unit == ' ' || unit-'\t' <= '\r'-'\t' || unit == 0xA0
	}
	return unit == 0x1680 || unit-0x2000 <= 0xA || unit|1 == 0x2029 ||
		unit == 0x202F || unit == 0x205F || unit == 0x3000 || unit == 0xFEFF
}

func trim(s String, atStart, atEnd bool) Value {
	data, shift, start, end := s.data(), s.shift(), uint32(0), s.length()
	for atStart && start < end && isBlank(unitAt(data, shift, start)) {
		start++
	}
	for atEnd && start < end && isBlank(unitAt(data, shift, end-1)) {
		end--
	}
	return s.slice(start, end).value()
}

// cycled repeats s, which is not empty, up to a length.
func (s String) cycled(length uint32) String {
	if length <= s.length() {
		return s.slice(0, length)
	}
	result := newString(length, s.shift())
	to, size, done := result.data(), length<<s.shift(), s.length()<<s.shift()
	copyBytes(to, s.data(), done)
	for ; done < size; done *= 2 {
		copyBytes(to+done, to, min(done, size-done))
	}
	return result
}

func pad(c call, atStart bool) Value {
	s := c.thisString()
	length, filler := c.integer(0, 0), character(' ')
	if length <= int64(s.length()) {
		return s.value()
	}
	if c.arg(1) != undefined {
		filler = c.string(1)
	}
	switch {
	case filler.length() == 0 || isInterrupted():
		return s.value()
	case length > maxStringLength:
		return tooLong()
	}
	filler = filler.cycled(uint32(length) - s.length())
	if atStart {
		return concat(filler, s)
	}
	return concat(s, filler)
}

func repeat(c call) Value {
	s, count := c.thisString(), c.number(0)
	if count <= -1 || count > math.MaxFloat64 {
		return throwAbout(bytecode.RangeError, "Invalid count value: %", c.arg(0), undefined)
	}
	length := min(truncate(count), maxStringLength+1) * int64(s.length())
	if length > maxStringLength {
		return tooLong()
	}
	return s.cycled(uint32(length)).value()
}
