package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// An Iterator is the object that iterates over an array-like, a string, a Map or a Set.
type Iterator uint32

type iteratorCell struct {
	header
	_      Shape
	_      Vector
	family family
	part   part

	source   Value // undefined at the end
	position Value // the next index; in a dictionary, the last entry
	serial   Value // of that entry
}

// libraryOnly is the flag of an iterator that no script will see.
const libraryOnly = 1 << 7

// A family of iterators shares a prototype.
type family uint16

const (
	arrayIterators family = iota
	stringIterators
	mapIterators
	setIterators
	familyCount
)

// A part is what an iterator gives of each entry.
type part uint16

const (
	keysPart part = iota
	valuesPart
	entriesPart
)

func installIterators() {
	r := realm()
	result := newPlainObject()
	result.add(named("value"), undefined, ordinary)
	result.add(named("done"), undefined, ordinary)
	r.resultShape, r.returnKey, r.iteratorPrototype = result.shape(), named("return"), intrinsicObject("IteratorPrototype")

	installFamily(arrayIterators, "ArrayIteratorPrototype", func(c call) Value { return c.nextOf(arrayIterators) })
	installFamily(stringIterators, "StringIteratorPrototype", func(c call) Value { return c.nextOf(stringIterators) })
	installFamily(mapIterators, "MapIteratorPrototype", func(c call) Value { return c.nextOf(mapIterators) })
	installFamily(setIterators, "SetIteratorPrototype", func(c call) Value { return c.nextOf(setIterators) })

	h := homeOf("ArrayPrototype")
	h.method("keys", 0, func(c call) Value { return c.iterateOver(arrayIterators, keysPart) })
	h.method("values", 0, func(c call) Value { return c.iterateOver(arrayIterators, valuesPart) })
	h.method("entries", 0, func(c call) Value { return c.iterateOver(arrayIterators, entriesPart) })
	h = homeOf("MapPrototype")
	h.method("keys", 0, func(c call) Value { return c.iterateOver(mapIterators, keysPart) })
	h.method("values", 0, func(c call) Value { return c.iterateOver(mapIterators, valuesPart) })
	h.method("entries", 0, func(c call) Value { return c.iterateOver(mapIterators, entriesPart) })
	h = homeOf("SetPrototype")
	h.method("values", 0, func(c call) Value { return c.iterateOver(setIterators, valuesPart) })
	h.method("entries", 0, func(c call) Value { return c.iterateOver(setIterators, entriesPart) })

	h = homeOf("intrinsics")
	h.method("stringIterator", 1, func(c call) Value { return newIterator(stringIterators, valuesPart, c.arg(0)).value() })
	h.method("walk", 1, walk)
	h.method("advance", 2, advance)
	h.method("iteratesNatively", 1, func(c call) Value { return boolValue(nativeIterator(c.arg(0)) != 0) })
	h.method("gather", 1, gatherAll)
}

//gowasm:noinline
func installFamily(f family, name string, next native) {
	prototype := heir(name, realm().iteratorPrototype)
	home(prototype).method("next", 0, next)
	realm().iteratorShapes[f] = rootShape(prototype)
}

//gowasm:noinline
func newIterator(f family, p part, source Value) Iterator {
	it := Iterator(newExotic(kindIterator, realm().iteratorShapes[f], 3))
	c := it.at()
	c.source, c.part, c.family = source, p, f
	return it
}

func (it Iterator) at() *iteratorCell { return linear.At[iteratorCell](uint32(it)) }
func (it Iterator) value() Value      { return Object(it).value() }

// step gives the next value, absent at the end, or hole if only the library can
// tell. It allocates nothing after it has moved on.
//
//gowasm:noinline
func (it Iterator) step() Value {
	c := it.at()
	source, i := c.source, uint32(c.position)
	switch {
	case source == undefined:
	case source.is(kindTypedArray) && !View(source).isDetached():
		if v := View(source).element(indexKey(i)); v != absent {
			v = c.part.of(Value(i), v)
			c.position++
			return v
		}
	case c.family == arrayIterators:
		a := source.array()
		if a.object().kind() != kindArray {
			return hole
		}
		if i < a.length() {
			v := denseElement(source, Value(i))
			if v == hole && c.part != keysPart {
				if a.at().flags != 0 || vm.indexedPrototypes {
					return hole
				}
				v = undefined
			}
			v = c.part.of(countValue(i), v)
			c.position++
			return v
		}
	case c.family == stringIterators:
		if s := source.string(); i < s.length() {
			end := i + 1
			if s.isWide() && end < s.length() && s.unit(i)>>10 == 0xD800>>10 && s.unit(end)>>10 == 0xDC00>>10 {
				end++
			}
			v := s.slice(i, end).value()
			c.position = Value(end)
			return v
		}
	default:
		d := Dictionary(source)
		if entry := d.resume(i, uint32(c.serial)); entry != 0 {
			v := c.part.of(d.key(entry), d.value(entry))
			c.serial, c.position = Value(d.link(entry).serial), Value(entry)
			return v
		}
	}
	c.source = undefined
	return absent
}

//gowasm:inline
func (p part) of(key, v Value) Value {
	switch p {
	case valuesPart:
		return v
	case keysPart:
		return key
	}
	return pairArray(key, v)
}

// iterateOver is the keys, values or entries method of an array, a Map or a Set.
//
//gowasm:noinline
func (c call) iterateOver(f family, p part) Value {
	this := c.this()
	if this.isNullish() || f == mapIterators && !this.is(kindMap) || f == setIterators && !this.is(kindSet) {
		return c.incompatible()
	}
	return newIterator(f, p, toObject(this).value()).value()
}

// nextOf is the next method of a family.
//
//gowasm:noinline
func (c call) nextOf(f family) Value {
	it := Iterator(c.this())
	if !c.this().is(kindIterator) || it.at().family != f {
		return c.incompatible()
	}
	result := newObject(realm().resultShape, 2)
	switch v := it.step(); v {
	case hole:
		return it.stepInLibrary(false)
	case absent:
		storePair(result.at().slots.address(0), undefined, trueValue)
	default:
		storePair(result.at().slots.address(0), v, falseValue)
	}
	return result.value()
}

// stepInLibrary stages a step over an array-like, which gives a result object or ends in $redo.
func (it Iterator) stepInLibrary(redo bool) Value {
	c := it.at()
	callLibrary("stepArrayLike", 3, it.value(), c.source, countValue(uint32(c.position)))
	stageArgument(Value(c.part))
	return stageArgument(boolValue(redo))
}

// advance is $advance(iterator, done), with which the library finishes such a step.
func advance(c call) Value {
	it := Iterator(c.arg(0)).at()
	if it.position++; c.arg(1) == trueValue {
		it.source = undefined
	}
	return undefined
}

// walk is $walk(collection), for the library's loops over the entries of a Map or
// the values of a Set. No patch affects its iterator.
func walk(c call) Value {
	it := collectionIterator(c.arg(0))
	it.at().flags = libraryOnly
	return it.value()
}

func collectionIterator(v Value) Iterator {
	if v.is(kindMap) {
		return newIterator(mapIterators, entriesPart, v)
	}
	return newIterator(setIterators, valuesPart, v)
}
