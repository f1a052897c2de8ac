package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// An Array keeps its first dense elements, holes included, in a vector. From there
// up to its length it has only holes, unless it is sparse: then dense is 0, and the
// elements are properties like any others. An array turns sparse when an element
// lies far out or has unusual attributes, or when it may not grow.
type Array uint32

type arrayCell struct {
	header
	shape    Shape
	slots    Vector
	length   uint32
	elements Vector
	dense    uint32
}

const arrayCellSize = 24

// The flags of an array.
const (
	frozen      = 1 << 5 // its dense elements are all there is, and none can change
	sparse      = 1 << 6
	fixedLength = 1 << 7
)

// An array stays dense when an element is put this far past the others, or within
// a length up to maxPresized that was set ahead.
const maxGap, maxPresized = 1024, 1 << 25

func (a Array) at() *arrayCell        { return linear.At[arrayCell](uint32(a)) }
func (a Array) object() Object        { return Object(a) }
func (a Array) value() Value          { return a.object().value() }
func (a Array) length() uint32        { return a.at().length }
func (a Array) get(i uint32) Value    { return a.at().elements.get(i) }
func (a Array) set(i uint32, v Value) { a.at().elements.set(i, v) }

// values gives the dense elements.
func (a Array) values() []Value {
	return linear.Slice[Value](a.at().elements.address(0), a.at().dense)
}

// isSimple holds when the dense elements are all there is to a: it can grow, and
// a hole reads as undefined.
func (a Array) isSimple() bool {
	c := a.at()
	return c.dense == c.length && c.flags == 0 && !vm.indexedPrototypes
}

// isReadable is isSimple for what does not change a.
func (a Array) isReadable() bool {
	c := a.at()
	return c.dense == c.length && (c.flags == 0 || c.flags&frozen != 0) && !vm.indexedPrototypes
}

func (a Array) elementAttributes() attributes {
	if a.object().has(frozen) {
		return enumerable
	}
	return ordinary
}

func arraySize(capacity uint32) uint32 { return arrayCellSize + sizedCellSize + capacity*valueSize }

// placeArray takes arraySize(capacity) bytes. The caller fills the length elements.
func placeArray(cell, length, capacity uint32) Array {
	elements := placeVector(cell+arrayCellSize, capacity)
	*linear.At[uint64](cell + objectCellSize) = uint64(length)<<32 | uint64(elements)
	return Array(placeObject(cell, kindArray, 0, 1, realm().arrayShape, realm().noSlots, length))
}

// newArray makes an empty array with room for capacity elements.
//
//gowasm:noinline
func newArray(capacity uint32) Array {
	return placeArray(allocateLarge(uint64(arraySize(0))+uint64(capacity)*valueSize), 0, capacity)
}

// arrayOf makes an array of the count values at an address.
func arrayOf(at, count uint32) Array {
	a := newArray(count)
	a.pushAll(at, count)
	return a
}

// reserve makes room for capacity dense elements.
func (a Array) reserve(capacity uint32) {
	if capacity > a.at().elements.length() {
		a.grow(capacity)
	}
}

//gowasm:noinline
func (a Array) grow(capacity uint32) {
	c := a.at()
	c.elements = c.elements.grown(max(capacity, c.dense+c.dense/2+4), c.dense)
}

// push and pushAll are for an array whose elements are all dense.
func (a Array) push(v Value) {
	n := a.at().dense
	a.reserve(n + 1)
	a.set(n, v)
	a.at().dense, a.at().length = n+1, n+1
}

func (a Array) pushAll(at, count uint32) {
	n := a.at().dense
	a.reserve(n + count)
	copyValues(a.at().elements.address(n), at, count)
	a.at().dense, a.at().length = n+count, n+count
}

// extendDense adds holes until there are count dense elements.
func (a Array) extendDense(count uint32) {
	a.reserve(count)
	c := a.at()
	for i := c.dense; i < count; i++ {
		a.set(i, hole)
	}
	c.dense, c.length = count, max(c.length, count)
}

// putElement adds or replaces an element.
func (a Array) putElement(key Key, index uint32, v Value, attrs attributes) {
	c := a.at()
	if a.object().shape().has(inherited) {
		vm.indexedPrototypes = true
	}
	if c.flags == sparse && a.object().shape().find(key) == notFound {
		a.densify()
	}
	near := index < c.dense+maxGap || index < c.length && c.length <= maxPresized
	if c.flags&sparse != 0 || attrs != ordinary || !near {
		a.makeSparse()
		a.object().put(key, v, attrs)
		c.length = max(c.length, index+1)
		return
	}
	if index >= c.dense {
		if c.length <= maxPresized && index < c.length && index >= c.elements.length() {
			a.reserve(min(c.length, max(index*8, maxGap)))
		}
		a.extendDense(index + 1)
	}
	a.set(index, v)
}

func (a Array) makeSparse() {
	o, c := a.object(), a.at()
	if c.flags&sparse != 0 {
		return
	}
	o.repack(o.shape().count() + c.dense + 1) // so that nothing below allocates
	for i, v := range a.values() {
		if v != hole {
			o.addUnique(indexKey(uint32(i)), v, a.elementAttributes())
		}
	}
	c.elements, c.dense, c.flags = realm().noSlots, 0, c.flags&^frozen|sparse
}

// densify undoes makeSparse once a quarter of the elements are there, as in an
// array that is filled from its end. It looks only when the table is full.
func (a Array) densify() {
	o, c := a.object(), a.at()
	s := o.shape()
	count := s.count()
	if count < s.at().table.at().capacity || c.length/4 > count || s.has(inherited|inextensible) {
		return
	}
	for i := range count {
		if e := s.entry(i); e.key != 0 && (!e.key.isIndex() || e.attributes() != ordinary) {
			return
		}
	}
	shape, dense := rootShape(o.prototype()), newArray(c.length)
	dense.extendDense(c.length)
	for i := range count {
		if key := s.entry(i).key; key != 0 {
			dense.set(key.index(), o.slot(i))
		}
	}
	c.shape, c.slots, c.elements, c.dense, c.flags = shape, realm().noSlots, dense.at().elements, c.length, 0
}

// setLength removes the elements from length on, and reports whether it could.
func (a Array) setLength(length uint32) bool {
	o, c := a.object(), a.at()
	wanted := length
	if length < c.dense {
		linear.Fill(c.elements.address(length), 0, (c.dense-length)*valueSize)
		c.dense = length
		if room := length*2 + maxGap; room < c.elements.length()/2 {
			placeVector(uint32(c.elements), room) // the collector takes the rest
		}
	}
	// Where there are fewer indexes to remove than properties, look for each.
	for c.flags&sparse != 0 && length < c.length && c.length-length < o.shape().count() && c.length <= maxIndexKey {
		if o.delete(indexKey(c.length-1), refuseWithFalse) == falseValue {
			return false
		}
		c.length--
	}
	if c.flags&sparse != 0 && length < c.length {
		s := o.shape()
		for i := range s.count() {
			if e := s.entry(i); e.key != 0 && e.attributes()&configurable == 0 {
				length = max(length, e.key.arrayIndex()+1) // noIndex wraps to 0
			}
		}
		for i := range s.count() {
			if key := s.entry(i).key; key != 0 && key.arrayIndex()+1 > length {
				o.remove(i)
			}
		}
	}
	c.length = length
	return length == wanted
}
