package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The methods of arrays that take no callback. Each works on simple arrays and
// plain arguments, and leaves all else to its twin in the library's arraylike.js.

func installArrays() {
	realm().concatSpreadable = wellKnown("isConcatSpreadable", "Symbol.isConcatSpreadable")
	h := homeOf("ArrayPrototype")
	h.method("at", 1, arrayAt)
	h.method("concat", 1, arrayConcat)
	h.method("fill", 1, arrayFill)
	h.method("flat", 0, arrayFlat)
	h.method("includes", 1, func(c call) Value { return arraySearch(c, true) })
	h.method("indexOf", 1, func(c call) Value { return arraySearch(c, false) })
	h.method("join", 1, arrayJoin)
	h.method("pop", 0, arrayPop)
	h.method("push", 1, arrayPush)
	h.method("reverse", 0, arrayReverse)
	h.method("shift", 0, arrayShift)
	h.method("slice", 2, arraySlice)
	h.method("splice", 2, arraySplice)
	h.method("unshift", 1, arrayUnshift)
	h.method("copyWithin", 2, call.generic)
	h.method("lastIndexOf", 1, call.generic)
	h.method("reduceRight", 1, call.generic)
	h.method("toReversed", 0, call.generic)
	h.method("toSpliced", 2, call.generic)
	h.method("with", 2, call.generic)

	h = homeOf("intrinsics")
	h.method("isArray", 1, isArray)
	h.method("newArray", 1, arrayOfHoles)
	h.method("newList", 1, newList)
	h.method("putElement", 3, putDenseElement)
	h.method("direct", 1, direct)
	h.method("appendFlat", 2, appendFlat)
	h.method("copyPart", 3, copyPart)
	h.method("moveDown", 3, moveDown)
	h.method("sortAsText", 1, sortAsText)
	if !isGroovy {
		h.method("sortNumbers", 2, sortNumbers)
		h.method("subtraction", 1, subtraction)
	}
}

// generic hands the call to the method of the same name that takes any array-like.
//
//gowasm:noinline
func (c call) generic() Value {
	name := load(c.window + bytecode.Callee).object().field(0)
	return callLibrary("callGeneric", 3, name, c.this(), arrayOf(c.address(0), c.count).value())
}

// simpleArray is v if that is a simple array, and 0 if not.
//
//gowasm:inline
func simpleArray(v Value) Array {
	if v.isObject() && v.array().isSimple() && v.object().kind() == kindArray {
		return v.array()
	}
	return 0
}

// readableArray is simpleArray for what does not change it.
//
//gowasm:inline
func readableArray(v Value) Array {
	if v.isObject() && v.array().isReadable() && v.object().kind() == kindArray {
		return v.array()
	}
	return 0
}

// ordinaryArray is readableArray for an array whose species is sure to be Array.
//
//gowasm:noinline
func ordinaryArray(v Value) Array {
	if a := readableArray(v); a != 0 && a.object().inheritsPristine(realm().arrayPrototype, realm().constructor) {
		return a
	}
	return 0
}

// arePositions holds if two arguments, from the given one on, convert with no effects.
//
//gowasm:noinline
func (c call) arePositions(i uint32) bool {
	first, second := c.arg(i), c.arg(i+1)
	return (first == undefined || first.isNumber()) && (second == undefined || second.isNumber())
}

// element reads a dense element of a simple array.
func (a Array) element(i uint32) Value {
	if v := a.get(i); v != hole {
		return v
	}
	return undefined
}

// Until the next collection, the extra in the header of an array's elements counts free
// values that lie before it. So a long array grows at its start in constant time.
const maxHeadroom, leastLengthForHeadroom = 1<<16 - 1, 128

func (a Array) headroom() uint32 { return uint32(headerAt(uint32(a.at().elements)).extra) }

// moveStart drops the first n dense elements, or with a negative n adds some from the headroom.
func (a Array) moveStart(n uint32) {
	c, room := a.at(), a.headroom()+n
	c.elements = placeVector(uint32(c.elements)+n*valueSize, c.elements.length()-n)
	headerAt(uint32(c.elements)).extra = uint16(min(room, maxHeadroom))
	c.dense, c.length = c.dense-n, c.length-n
}

func (a Array) makeHeadroom() {
	c := a.at()
	room := min(c.dense/2, maxHeadroom)
	elements := newVector(room + c.dense + room)
	copyValues(elements.address(room), c.elements.address(0), c.dense)
	c.elements, c.dense, c.length = elements, c.dense+room, c.length+room
	a.moveStart(room)
}

// replace puts the count values at an address in place of some elements of a simple array.
func (a Array) replace(start, removed, at, count uint32) {
	length := a.length()
	if start == 0 && count == removed+1 && length >= leastLengthForHeadroom && a.headroom() == 0 {
		a.makeHeadroom()
	}
	if start == 0 && count <= removed+a.headroom() {
		a.moveStart(removed - count)
	} else if removed != count {
		a.reserve(length - removed + count)
		c := a.at()
		linear.Copy(c.elements.address(start+count), c.elements.address(start+removed), (length-start-removed)*valueSize)
		a.setLength(length - removed + count)
		c.dense = c.length
	}
	copyValues(a.at().elements.address(start), at, count)
}

func isArray(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("isArrayProxy")
	}
	return boolValue(c.arg(0).is(kindArray))
}

// An array that is made with a greater length gets room only as it is filled.
const maxHolesAhead = 1 << 16

// arrayOfHoles is $newArray(length), for a number.
func arrayOfHoles(c call) Value {
	f := c.arg(0).number()
	length := uint32(linear.Int64(f))
	if float64(length) != f {
		return throwRange("Invalid array length")
	}
	if length > maxHolesAhead {
		a := newArray(0)
		a.at().length = length
		return a.value()
	}
	a := newArray(length)
	a.extendDense(length)
	return a.value()
}

// newList is $newList(count): an empty array that may get about count elements.
func newList(c call) Value { return newArray(uint32(min(c.integer(0, 0), 64))).value() }

// putDenseElement is $putElement(object, key, value). It defines the property if
// nothing could forbid that, as for an index of an array that is not sparse.
func putDenseElement(c call) Value {
	a, index := c.arg(0).array(), c.arg(1)
	if !c.arg(0).is(kindArray) || a.at().flags != 0 || index > maxIndexKey {
		return falseValue
	}
	a.putElement(indexKey(uint32(index)), uint32(index), c.arg(2), ordinary)
	return trueValue
}

// direct is $direct(value). It gives back an array of the built-in species whose
// elements can be read, and unless frozen assigned, with no script noticing. For any other value
// it gives an object that has nothing.
func direct(c call) Value {
	v := c.arg(0)
	if o := v.object(); v.is(kindArray) && !o.has(sparse) && !vm.indexedPrototypes && o.inheritsPristine(realm().arrayPrototype, realm().constructor) {
		return v
	}
	return newObject(realm().bareShape, 0).value()
}

func arrayAt(c call) Value {
	a, index := readableArray(c.this()), c.arg(0)
	if a == 0 || !index.isInt() {
		return c.generic()
	}
	i := uint32(index)
	if index.int() < 0 {
		i += a.length()
	}
	if i >= a.length() {
		return undefined
	}
	return a.element(i)
}

func arrayPush(c call) Value {
	a := simpleArray(c.this())
	switch {
	case a == 0:
		return c.generic()
	case c.count == 1:
		a.push(load(c.address(0)))
	default:
		a.pushAll(c.address(0), c.count)
	}
	return Value(a.length())
}

func arrayPop(c call) Value {
	a := simpleArray(c.this())
	switch {
	case a == 0:
		return c.generic()
	case a.length() == 0:
		return undefined
	}
	last := a.length() - 1
	v := a.element(last)
	a.set(last, 0)
	a.at().dense, a.at().length = last, last
	return v
}

func arrayShift(c call) Value {
	a := simpleArray(c.this())
	switch {
	case a == 0:
		return c.generic()
	case a.length() == 0:
		return undefined
	}
	v := a.element(0)
	a.moveStart(1)
	return v
}

func arrayUnshift(c call) Value {
	a := simpleArray(c.this())
	if a == 0 {
		return c.generic()
	}
	a.replace(0, 0, c.address(0), c.count)
	return Value(a.length())
}

func arraySlice(c call) Value {
	a := ordinaryArray(c.this())
	if a == 0 {
		a = plainArguments(c.this())
	}
	if a == 0 || !c.arePositions(0) {
		return c.generic()
	}
	start, end := c.position(0, 0, a.length()), c.position(1, a.length(), a.length())
	return arrayOf(a.at().elements.address(start), max(start, end)-start).value()
}

func arraySplice(c call) Value {
	a := ordinaryArray(c.this())
	if a == 0 || !a.isSimple() || !c.arePositions(0) || c.count == 0 {
		return c.generic()
	}
	start := c.position(0, 0, a.length())
	count := a.length() - start
	if c.count > 1 {
		count = uint32(min(max(c.integer(1, 0), 0), int64(count)))
	}
	removed := arrayOf(a.at().elements.address(start), count)
	a.replace(start, count, c.address(2), max(c.count, 2)-2)
	return removed.value()
}

func arrayConcat(c call) Value {
	if ordinaryArray(c.this()) == 0 {
		return c.generic()
	}
	parts := linear.Slice[Value](c.window+bytecode.This, c.count+1)
	var length uint64
	for _, part := range parts {
		if part.isObject() {
			if holder, _, _ := part.object().lookup(realm().concatSpreadable); holder != 0 {
				return c.generic()
			}
		}
		if !part.is(kindArray) {
			length++
		} else if length += uint64(part.array().length()); !part.array().isReadable() {
			return c.generic()
		}
	}
	result := newArray(uint32(min(length, noIndex)))
	for _, part := range parts {
		if part.is(kindArray) {
			result.pushAll(part.array().at().elements.address(0), part.array().length())
		} else {
			result.push(part)
		}
	}
	return result.value()
}

// arraySearch is includes or indexOf.
func arraySearch(c call, includes bool) Value {
	a, wanted := readableArray(c.this()), c.arg(0)
	if a == 0 || c.count > 1 && !c.arePositions(1) {
		return c.generic()
	}
	i, values := uint32(0), a.values()
	if c.count > 1 {
		i = c.position(1, 0, a.length())
	}
	loosely := includes && (wanted == undefined || wanted.isNaN())
	if wanted.isInt() { // pass quickly over what is plainly something else
		for length := a.length(); i < length && values[i] != wanted && !values[i].isDouble(); {
			i++
		}
	}
	for length := a.length(); i < length; i++ {
		v := values[i]
		if loosely && (v == hole && wanted == undefined || sameValueZero(v, wanted)) {
			break
		}
		if quickStrictEqual(v, wanted) {
			break
		}
	}
	switch {
	case includes:
		return boolValue(i < a.length())
	case i < a.length():
		return Value(i)
	}
	return intValue(-1)
}

func arrayJoin(c call) Value {
	a, separator := readableArray(c.this()), c.arg(0)
	if separator == undefined {
		separator = character(',').value()
	}
	if a == 0 || !separator.isString() {
		return c.generic()
	}
	var b builder
	data, shift, length := separator.string().data(), separator.string().shift(), separator.string().length()
	for i, v := range a.values() {
		switch {
		case i == 0 || length == 0:
		case length == 1 && shift|b.shift == 0:
			b.addByte(byteAt(data))
		default:
			b.addUnits(data, shift, length)
		}
		switch {
		case v.isString() && b.addShort(v.string()):
		case v.isString():
			b.add(v.string())
		case v.isNumber():
			b.addNumber(v)
		case v.isObject() || v.isSymbol():
			return c.generic()
		case v != hole && !v.isNullish():
			b.add(primitiveString(v))
		}
	}
	return b.finish()
}

func arrayReverse(c call) Value {
	a := simpleArray(c.this())
	if a == 0 {
		return c.generic()
	}
	values := a.values()
	for low, high := 0, len(values)-1; low < high; low, high = low+1, high-1 {
		values[low], values[high] = values[high], values[low]
	}
	return a.value()
}

// arrayFill also takes an array whose length was set ahead, as that is its main use.
func arrayFill(c call) Value {
	a, v := c.this().array(), c.arg(0)
	if !c.this().is(kindArray) || a.at().flags != 0 || vm.indexedPrototypes || a.length() > maxPresized || !c.arePositions(1) {
		return c.generic()
	}
	start, end := c.position(1, 0, a.length()), c.position(2, a.length(), a.length())
	if start < end && end > a.at().dense {
		a.extendDense(end)
	}
	for elements := a.at().elements; start < end; start++ {
		elements.set(start, v)
	}
	return a.value()
}

// The library flattens what is nested more deeply than this.
const maxFlatNesting = 16

func arrayFlat(c call) Value {
	if a := ordinaryArray(c.this()); a != 0 && c.arePositions(0) {
		if result := newArray(a.length()); result.pushFlat(a, c.integer(0, 1), 0) {
			return result.value()
		}
	}
	return c.generic()
}

// pushFlat reports whether it could flatten source without running a script.
func (a Array) pushFlat(source Array, depth int64, nesting uint32) bool {
	if !source.isReadable() || nesting > maxFlatNesting {
		return false
	}
	if depth <= 0 && !hasHoles(source) {
		a.pushAll(source.at().elements.address(0), source.length())
		return true
	}
	for _, v := range source.values() {
		switch {
		case v == hole:
		case depth <= 0 || !v.is(kindArray) && !v.is(kindProxy):
			a.push(v)
		case v.is(kindProxy) || !a.pushFlat(v.array(), depth-1, nesting+1):
			return false
		}
	}
	return true
}

// appendFlat is $appendFlat(list, value), which adds a value as flatMap does, and
// reports whether it could.
func appendFlat(c call) Value {
	list, v := c.arg(0).array(), c.arg(1)
	switch {
	case v.is(kindArray):
		list.reserve(list.length() + v.array().at().dense) // so that it is not abandoned halfway
		return boolValue(list.pushFlat(v.array(), 0, 0))
	case v.is(kindProxy):
		return falseValue
	}
	list.push(v)
	return trueValue
}
