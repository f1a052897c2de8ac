package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// An Object has a shape, the slots that the shape describes, and as many fields
// as its kind needs. Fields are values that scripts cannot see.
type Object uint32

type objectCell struct {
	header // extra counts the fields, which follow
	shape  Shape
	slots  Vector
	word   uint32 // for the kind's own use
}

const objectCellSize = 16

// The flags that any object may have. A kind may use the others.
const (
	callable = 1 << iota
	constructible
	unborn // a function whose own properties are not made yet
)

func (o Object) at() *objectCell      { return linear.At[objectCell](uint32(o)) }
func (o Object) value() Value         { return tagged(tagObject, uint32(o)) }
func (o Object) kind() kind           { return o.at().kind }
func (o Object) has(flags uint8) bool { return o.at().flags&flags != 0 }
func (o Object) shape() Shape         { return o.at().shape }
func (o Object) prototype() Object    { return o.shape().at().prototype }
func (o Object) isExtensible() bool   { return !o.shape().has(inextensible) }

func (o Object) fieldAddress(i uint32) uint32 { return uint32(o) + i*valueSize + objectCellSize }
func (o Object) field(i uint32) Value         { return load(o.fieldAddress(i)) }
func (o Object) setField(i uint32, v Value)   { store(o.fieldAddress(i), v) }

// orNull is the value of an object that may be 0.
func (o Object) orNull() Value {
	if o == 0 {
		return null
	}
	return o.value()
}

// placeObject starts an object in space that is already allocated.
func placeObject(cell uint32, k kind, flags uint8, fields uint32, shape Shape, slots Vector, word uint32) Object {
	words := linear.At[[2]uint64](cell)
	words[1] = uint64(word)<<32 | uint64(slots)
	words[0] = uint64(shape)<<32 | uint64(fields<<16|uint32(flags)<<8|uint32(k))
	return Object(cell)
}

// newExotic makes an object of any kind, with no properties.
//
//gowasm:noinline
func newExotic(k kind, shape Shape, fields uint32) Object {
	return placeObject(allocate(objectCellSize+fields*valueSize), k, 0, fields, shape, realm().noSlots, 0)
}

func objectSize(capacity uint32) uint32 {
	return objectCellSize + sizedCellSize + capacity*valueSize
}

// placeOrdinary takes objectSize(capacity) bytes.
func placeOrdinary(cell uint32, shape Shape, capacity uint32) Object {
	return placeObject(cell, kindOrdinary, 0, 0, shape, placeVector(cell+objectCellSize, capacity), 0)
}

// newObject makes an ordinary object. The caller fills the slots that shape has.
//
//gowasm:noinline
func newObject(shape Shape, capacity uint32) Object {
	return placeOrdinary(allocate(objectSize(capacity)), shape, capacity)
}

// A new object that gives no hint has room for this many properties.
const defaultSlots = 4

func newPlainObject() Object { return newObject(realm().objectShape, defaultSlots) }

// The functions below work on slots alone. They know nothing of exotic
// properties or of the rules for changing one: see property.go.

func (o Object) slot(i uint32) Value { return o.at().slots.get(i) }

// add gives o a property that it does not have.
func (o Object) add(key Key, v Value, a attributes) {
	next := o.shape().extended(key, a)
	if next == 0 {
		o.addUnique(key, v, a)
		return
	}
	i := next.count() - 1
	if i == o.at().slots.length() {
		o.at().slots = o.at().slots.grown(max(defaultSlots, i*2), i)
	}
	if prototype := next.at().prototype; prototype != 0 {
		if root := prototype.shape().at().child.at(); uint32(root.extra) <= i && i < 16 {
			root.extra = uint16(i + 1)
		}
	}
	o.at().slots.set(i, v)
	o.at().shape = next
}

func (o Object) addUnique(key Key, v Value, a attributes) {
	if !o.shape().has(unique) {
		o.reshape()
	}
	if s := o.shape().at(); s.count == s.table.at().capacity || s.count == o.at().slots.length() {
		live := s.count - s.table.at().removed
		o.repack(live + live/2 + 4)
	}
	s := o.shape().at()
	s.table.add(key, a)
	o.at().slots.set(s.count, v)
	s.count++
	if key.arrayIndex() != noIndex {
		s.flags |= indexed
	}
	if s.flags&inherited != 0 {
		dropInheritedCaches()
		if key == realm().iterator || key == realm().returnKey {
			o.noteIteratorChange()
		}
		vm.indexedPrototypes = vm.indexedPrototypes || s.flags&indexed != 0
	}
}

// repack moves the properties of an object with a unique shape to new storage,
// without the gaps that removals left.
func (o Object) repack(capacity uint32) {
	table, slots := newTable(capacity), newVector(capacity)
	s := o.reshape()
	for i := range s.count() {
		if e := s.entry(i); e.key != 0 {
			slots.set(table.at().used, o.slot(i))
			table.add(e.key, e.attributes())
		}
	}
	s.at().table, s.at().count, o.at().slots = table, table.at().used, slots
}

// put adds a property or replaces it.
func (o Object) put(key Key, v Value, a attributes) {
	i := o.shape().find(key)
	if i == notFound {
		o.add(key, v, a)
		return
	}
	if old := o.shape().entry(i).attributes(); old != a {
		if old&watched != 0 && o.noteChange(key) {
			a |= watched
		}
		o.reshape().entry(i).setAttributes(a)
	}
	o.at().slots.set(i, v)
}

func (o Object) remove(i uint32) {
	s := o.reshape()
	if e := s.entry(i); e.attributes()&watched != 0 {
		o.noteChange(e.key)
	}
	s.at().table.remove(i)
	o.at().slots.set(i, undefined)
}

func (o Object) hasWatched(key Key) bool {
	_, a := o.own(key)
	return a&watched != 0
}

// noteChange undoes what was assumed of a watched property, and reports whether
// it must still be watched.
func (o Object) noteChange(key Key) bool {
	if o.kind() == kindClosure && key == realm().prototype {
		Closure(o).at().instanceShape = 0
		return true
	}
	vm.patched = true
	return false
}

func (o Object) setPrototype(prototype Object) {
	o.materialize()
	if prototype != 0 {
		prototype.becomePrototype()
	}
	if s := o.shape(); s.count() == 0 && !s.has(unique) {
		o.at().shape = rootShape(prototype)
		return
	}
	o.reshape().at().prototype = prototype
}

func (o Object) preventExtensions() {
	o.materialize()
	if o.kind() == kindArray {
		Array(o).makeSparse()
	}
	o.reshape().at().flags |= inextensible
}

// wrap makes the object for a primitive that is not nullish.
func wrap(v Value) Object {
	k := kindWrapper
	if v.isString() {
		k = kindStringObject
	}
	o := newExotic(k, rootShape(prototypeOf(v)), 1)
	o.setField(0, v)
	return o
}

// prototypeOf gives the prototype of a primitive that is not nullish.
func prototypeOf(v Value) Object {
	switch r := realm(); {
	case isGroovy:
		return groovyPrototypeOf(v)
	case v.isString():
		return r.stringPrototype
	case v.isNumber():
		return r.numberPrototype
	case v.isSymbol():
		return r.symbolPrototype
	case v.isBigInt():
		return r.bigIntPrototype
	default:
		return r.booleanPrototype
	}
}

// toObject is ToObject, but gives an empty object for undefined and null.
func toObject(v Value) Object {
	switch {
	case v.isObject():
		return v.object()
	case v.isNullish():
		return newPlainObject()
	}
	return wrap(v)
}
