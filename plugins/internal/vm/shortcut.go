package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The dispatch loop's ways through common cases. Calls are dear under wazero, so each
// of these does its work in one or two. Those that give absent leave the case to step.

// conclude ends an instruction whose native or short cut needs more than its result stored.
//
//gowasm:noinline
func conclude(v Value, destination uint32) {
	if v == absent {
		step()
	} else {
		settle(finishNative(v), destination)
	}
}

// layout gives the address of o's slots, and its shape.
func (o Object) layout() (slots, shape uint32) {
	c := o.at()
	return uint32(c.slots), uint32(c.shape)
}

func storePair(at uint32, first, second Value) {
	pair := linear.At[[2]Value](at)
	pair[1] = second
	pair[0] = first
}

// copyRegisters makes no call, which would cost the dispatch loop its registers.
//
//gowasm:inline
func copyRegisters(to, from, count uint32) {
	for end := to + count*valueSize; to < end; to, from = to+valueSize, from+valueSize {
		store(to, load(from))
	}
}

// denseElement is target[index], or hole if that is not a dense element of an array.
//
//gowasm:inline
func denseElement(target, index Value) Value {
	if target.isObject() {
		c := target.array().at()
		if dense := c.dense; c.kind == kindArray && index < Value(dense) {
			return c.elements.get(uint32(index))
		}
	}
	return hole
}

// forBits makes an integer of a double, as the bitwise operators do, unless it is huge.
//
//gowasm:inline
func (v Value) forBits() Value {
	if v.isDouble() && math.Abs(v.double()) < 1<<63 {
		return Value(uint32(linear.Int64(v.double())))
	}
	return v
}

// quickEqual is x === y, or absent where that could allocate or is rare.
//
//gowasm:inline
func quickEqual(x, y Value) Value {
	switch {
	case (x | y).isDouble():
		return boolValue(x.isNumber() && y.isNumber() && x.number() == y.number())
	case x == y:
		return trueValue
	case x.tag() != y.tag() || x.tag() < tagString:
		return falseValue
	case x.isString():
		return equalFlatStrings(x.string(), y.string())
	}
	return absent
}

//gowasm:noinline
func equalFlatStrings(s, t String) Value {
	a, b := s.at(), t.at()
	p, q, length := a.data, b.data, a.length
	switch {
	case length != b.length || a.flags&b.flags&interned != 0:
		return falseValue
	case p == 0 || q == 0 || (a.flags^b.flags)&wide != 0:
		return absent
	}
	length <<= a.flags & wide
	if length < 8 {
		return boolValue(equalWords(wordAt(p), wordAt(q), length))
	}
	return boolValue(equalBytes(p, q, length))
}

// addText is x + y for a string and a string or a number.
//
//gowasm:noinline
func addText(x, y Value) Value {
	if x.isString() && y.isNumber() {
		y = numberString(y).value()
	} else if x.isNumber() && y.isString() {
		x = numberString(x).value()
	}
	if !x.isString() || !y.isString() {
		return absent
	}
	return concat(x.string(), y.string())
}

// quickKey is primitiveKey for a string or an index, and otherwise 0.
//
//gowasm:inline
func quickKey(v Value) Key {
	switch {
	case v <= maxIndexKey:
		return indexKey(uint32(v))
	case v.isString():
		return v.string().key()
	}
	return 0
}

// getOwnIndex is target[name] for a string's character, or for an object and a plain key.
//
//gowasm:noinline
func getOwnIndex(target, name Value) Value {
	if target.isString() && name < Value(target.string().length()) {
		return character(target.string().unit(uint32(name))).value()
	}
	if key := quickKey(name); key != 0 && target.isObject() {
		slots, shape := target.object().layout()
		if i := Shape(shape).findInline(key); i != notFound && Shape(shape).entry(i).attributes()&accessor == 0 {
			return Vector(slots).get(i)
		}
		return get(target, key)
	}
	return absent
}

// setOwnIndex does o[name] = v if that only replaces an ordinary property.
//
//gowasm:noinline
func setOwnIndex(o Object, name, v Value) bool {
	key := quickKey(name)
	if key == 0 {
		return false
	}
	slots, shape := o.layout()
	i := Shape(shape).find(key)
	if i == notFound || Shape(shape).entry(i).attributes() != ordinary {
		return false
	}
	Vector(slots).set(i, v)
	return true
}

//gowasm:noinline
func hasKeyQuickly(o Object, name Value) Value {
	if key := quickKey(name); key != 0 {
		return o.hasProperty(key)
	}
	return absent
}

// callAccessor calls a getter, or a setter with its one argument.
//
//gowasm:noinline
func callAccessor(f, this Value, count uint32, argument Value) Value {
	distance := codeOf(currentFP).frameSize()
	window, destination := currentFP+distance, distance
	if count == 0 {
		destination = uint32(instructionAt(currentPC).A)
	}
	store(window+bytecode.FirstArgument, argument)
	storePair(window+bytecode.Callee, f, this)
	switch {
	case f.is(kindClosure):
		if code := Closure(f).at().code; code != 0 && window+code.frameSize() <= stackEnd && depthLeft != 0 {
			pushFrame(window, newLink(currentPC+instructionSize, distance, destination), count, uint32(code.at().ParamsEnd))
			currentPC, currentFP = code.entry(), window
			return entered
		}
	case f.is(kindNative) && count == 0:
		return callNative(f.object().at().word, window, 0)
	}
	return absent
}

// privateSlot is the address of a private field, if it is in slot i, and otherwise 0.
//
//gowasm:inline
func privateSlot(target Value, name Key, i uint32) uint32 {
	if !target.isObject() {
		return 0
	}
	slots, shape := target.object().layout()
	if table := Shape(shape).at().table; i < Shape(shape).count() {
		if e := table.entry(i); e.attributes()&writable != 0 && e.key == name {
			return Vector(slots).address(i)
		}
	}
	return 0
}
