package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A View is a typed array, a DataView or an ArrayBuffer: a range of a Bytes cell.
// Its word is its length, and its flags hold its elementType. Only a typed array has
// exotic properties.
type View uint32

// What $view can tell. The first three are fields.
const (
	viewBytes = iota
	viewOffset
	viewBuffer
	viewLength
	viewType
)

const viewTypeShift = 4

// detached is the flag of a buffer's Bytes that makes all of its views empty.
const detached = 1

func installViews() {
	h := homeOf("intrinsics")
	h.method("newView", 5, newView)
	h.method("view", 2, describeView)
	h.method("detach", 1, func(c call) Value { headerAt(uint32(View(c.arg(0)).bytes())).flags = detached; return undefined })
	h.method("copyBytes", 5, copyBetweenViews)
	h.method("access", 0, accessData)
}

//gowasm:noinline
func (v Value) isView() bool { return v.is(kindTypedArray) || v.is(kindView) }

func (w View) bytes() Bytes             { return Object(w).field(viewBytes).bytes() }
func (w View) data() uint32             { return uint32(Object(w).field(viewOffset)) + w.bytes().data() }
func (w View) elementType() elementType { return elementType(Object(w).at().flags >> viewTypeShift) }
func (w View) isDetached() bool         { return headerAt(uint32(w.bytes())).flags == detached }
func (w View) size() uint32             { return w.length() << w.elementType().shift() }

//gowasm:inline
func (w View) length() uint32 {
	if w.isDetached() {
		return 0
	}
	return Object(w).at().word
}

// newView is $newView(prototype, type, length, buffer, offset). An ArrayBuffer has
// no buffer, but may be given the bytes that a service replied with.
func newView(c call) Value {
	t, length, over := elementType(c.arg(1)), uint32(c.integer(2, 0)), c.arg(3)
	k := kindView
	if t < dataViewType {
		k = kindTypedArray
	}
	o := newExotic(k, rootShape(c.arg(0).object()), viewBuffer+1)
	switch {
	case over.isObject():
		o.setField(viewBuffer, over)
		o.setField(viewOffset, Value(c.integer(4, 0)))
		over = View(over).bytes().value()
	case over == undefined:
		over = newBytes(length).value()
	default:
		length = over.bytes().length()
	}
	o.setField(viewBytes, over)
	o.at().word, o.at().flags = length, uint8(t)<<viewTypeShift
	return o.value()
}

// describeView is $view(value, what), which is undefined for what is not a view.
// For the bytes, it tells whether they are still there.
func describeView(c call) Value {
	if !c.arg(0).isView() {
		return undefined
	}
	switch w := View(c.arg(0)); c.arg(1) {
	case viewBytes:
		return boolValue(!w.isDetached())
	case viewLength:
		return Value(w.length())
	case viewType:
		return Value(w.elementType())
	}
	return c.arg(0).object().field(uint32(c.arg(1)))
}

// place is the address that argument i, a view, and the offset after it name.
//
//gowasm:noinline
func (c call) place(i uint32) uint32 { return uint32(c.integer(i+1, 0)) + View(c.arg(i)).data() }

// copyBetweenViews is $copyBytes(to, offset, from, offset, count).
func copyBetweenViews(c call) Value {
	linear.Copy(c.place(0), c.place(2), uint32(c.integer(4, 0)))
	return undefined
}

// The variant of a DataView's method is an elementType, with this flag for one that writes.
const writingVariant = 16

// accessData is the get and set methods of a DataView. The library checks and converts
// arguments that are not plainly right, and then calls it again.
func accessData(c call) Value {
	w, offset, v, littleEndian := View(c.this()), c.arg(0), c.arg(1), c.arg(1)
	t, writes := elementType(c.variant()&^writingVariant), c.variant()&writingVariant != 0
	if writes {
		littleEndian = c.arg(2)
	}
	if !c.this().is(kindView) || w.elementType() != dataViewType || offset > maxIndexKey || uint32(offset)+1<<t.shift() > w.length() || writes && !t.takes(v) {
		method, view := load(c.window+bytecode.Callee), c.this()
		callLibrary("accessSlowly", 3, method, Value(t), boolValue(writes))
		stageArgument(view)
		stageArgument(offset)
		stageArgument(v)
		return stageArgument(littleEndian)
	}
	at, swapped := w.data()+uint32(offset), !littleEndian.isTruthy()
	if !writes {
		return t.decode(t.ordered(wordAt(at), swapped))
	}
	t.write(at, v)
	if swapped { // the word may reach past the element, and that part is put back
		store(at, Value(wordAt(at)>>t.bits()<<t.bits()|t.ordered(wordAt(at), true)))
	}
	return undefined
}

// element is absent unless the key is an index within the array.
//
//gowasm:noinline
func (w View) element(key Key) Value {
	if !key.isIndex() || key.index() >= w.length() {
		return absent
	}
	return w.get(key.index())
}

// get and set take an index that is within the array.
//
//gowasm:inline
func (w View) get(i uint32) Value {
	t := w.elementType()
	return t.decode(wordAt(w.data() + i<<t.shift()))
}

//gowasm:inline
func (w View) set(i uint32, v Value) {
	t := w.elementType()
	t.write(w.data()+i<<t.shift(), v)
}

// setElement takes any numeric key. The library converts a value of another type.
func (w View) setElement(key Key, v Value) Value {
	t := w.elementType()
	if !t.takes(v) {
		return callLibrary("setElement", 3, Object(w).value(), key.value(), v)
	}
	if key.isIndex() && key.index() < w.length() {
		w.set(key.index(), v)
	}
	return trueValue
}

// isElementKey holds when o is a typed array and the key is the text of a number,
// which can name nothing but an element.
func (o Object) isElementKey(key Key) bool { return o.kind() == kindTypedArray && key.isNumeric() }

//gowasm:noinline
func (k Key) isNumeric() bool {
	s := String(k)
	if k.isIndex() || k.isSymbol() || s.length() == 0 || s.length() > maxNumberText {
		return k.isIndex()
	}
	if first := s.unit(0); first-'0' > 9 && first != '-' && first != 'I' && first != 'N' {
		return false
	}
	return numberString(stringToNumber(s)).equals(s) || k == named("-0")
}
