package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// A class is an object that the library's $newClass has made.
type class Object

// The first slots of a class.
const (
	classParent = iota + 1 // after its name
	classInterfaces
	classIsInterface
	classPrototype
	classBlank // if the script declares it, an object whose fields are all zero or null
)

func (c class) slot(i uint32) Value { return Object(c).slot(i) }

func (c class) has(key Key) bool { return Object(c).shape().find(key) != notFound }

// classOf gives undefined for an object that is the library's own.
//
//gowasm:noinline
func classOf(v Value) Value {
	for p := groovyPrototypeOf(v); p != 0; p = p.prototype() {
		if i := p.shape().find(realm().groovy.class); i != notFound {
			return p.slot(i)
		}
	}
	return undefined
}

// maxClassSearch bounds the classes that descendsFrom looks at, and so its depth.
const maxClassSearch = 64

// descendsFrom also holds for the class itself. It gives up when the budget is spent.
func (c class) descendsFrom(ancestor class, budget *int32) bool {
	for isInterface := ancestor.slot(classIsInterface) == trueValue; c != ancestor; c = class(c.slot(classParent)) {
		if *budget--; *budget < 0 {
			return false
		}
		if isInterface {
			for _, other := range c.slot(classInterfaces).array().values() {
				if class(other).descendsFrom(ancestor, budget) {
					return true
				}
			}
		}
		if !c.slot(classParent).isObject() {
			return false
		}
	}
	return true
}

// isInstance gives absent where only the library can tell.
//
//gowasm:noinline
func isInstance(v, of Value) Value {
	g, budget := &realm().groovy, int32(maxClassSearch)
	switch own := classOf(v); {
	case v.isNullish():
		return falseValue
	case !own.isObject() || !isClass(of):
	case class(own).descendsFrom(class(of), &budget):
		return trueValue
	case budget >= 0 && !class(of).has(g.element) && !class(of).has(g.isUntracked):
		return falseValue
	}
	return absent
}

//gowasm:inline
func isClass(v Value) bool { return v.isObject() && v.object().prototype() == realm().groovy.classes }

// cast runs a GroovyCast. An object that it gives is v, and would pass for its shape alone.
//
//gowasm:noinline
func cast(v Value, to groovyKind, name Value, how bytecode.Conversion) Value {
	switch from := v.groovyKind(); {
	case from == to:
		return v
	case how == bytecode.ByLibrary:
		stage(intrinsic(Key(name)), undefined)
		return stageArgument(v)
	case from <= ofDouble && to <= ofDouble && (how < bytecode.ByCall || from <= ofLong && from < to):
		return convertNumber(v, to)
	case to == ofString && v.fixedText() != 0:
		return v.fixedText().value()
	case v.isNullish() && to >= ofString && to != ofClosure:
		return null
	}
	// A class whose file has not run is still an accessor.
	if of, a := realm().global.own(name.string().key()); a&accessor == 0 && isInstance(v, of) == trueValue {
		return v
	}
	return callLibrary("convert", 3, v, name, Value(how))
}

// newInstance is $new(type), an object with no properties and room for as many as its like have had.
func newInstance(c call) Value {
	shape := rootShape(class(c.arg(0)).slot(classPrototype).object())
	return newObject(shape, max(uint32(shape.at().extra), defaultSlots)).value()
}

// copyBlank gives a new object of a class, or anything else back. It gives absent if
// the heap has no room, or if the class has too many fields for its objects to share a shape.
//
//gowasm:inline
func copyBlank(this Value) Value {
	if !isClass(this) {
		return this
	}
	slots, shape := class(this).slot(classBlank).object().layout()
	cell, count := heapTop, Shape(shape).count()
	if Shape(shape).has(unique) || heapEnd-cell < objectSize(count) {
		return absent
	}
	heapTop = cell + objectSize(count)
	copyRegisters(cell+objectSize(0), Vector(slots).address(0), count)
	return placeOrdinary(cell, Shape(shape), count).value()
}

// instantiate runs a GroovyInstantiate.
//
//gowasm:noinline
func instantiate(this Value) Value {
	if v := copyBlank(this); v != absent {
		return v
	}
	return callLibrary("allocate", 1, this, undefined, undefined)
}
