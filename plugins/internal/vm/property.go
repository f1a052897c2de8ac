package vm

// The operations on properties that the language defines, for every kind of object.
// Those that may need a getter, a setter or a proxy's trap can return staged.

// own finds an own property of anything but a proxy. Its value is absent if there is none.
//
//gowasm:noinline
func (o Object) own(key Key) (Value, attributes) { return o.ownInline(key) }

//gowasm:inline
func (o Object) ownInline(key Key) (Value, attributes) {
	if k := o.kind(); k < kindOrdinary && (k != kindArray || key.isIndex() || key == realm().length) {
		if v, a := o.exoticOwn(key); v != absent {
			return v, a
		}
	}
	s := o.shape()
	i := s.findInline(key)
	if i == notFound {
		return absent, 0
	}
	return o.slot(i), s.entry(i).attributes()
}

// exoticOwn finds the properties that are not in slots.
func (o Object) exoticOwn(key Key) (Value, attributes) {
	switch r := realm(); o.kind() {
	case kindArray:
		a := Array(o)
		if key.isIndex() && key.index() < a.at().dense && a.get(key.index()) != hole {
			return a.get(key.index()), a.elementAttributes()
		}
		if key == r.length && o.has(fixedLength) {
			return countValue(a.length()), 0
		}
		if key == r.length {
			return countValue(a.length()), writable
		}
	case kindStringObject:
		return o.field(0).string().own(key)
	case kindTypedArray:
		return View(o).element(key), ordinary
	default:
		if key == r.length || key == r.name || key == r.prototype {
			o.materialize()
		}
	}
	return absent, 0
}

func (s String) own(key Key) (Value, attributes) {
	if key.isIndex() && key.index() < s.length() {
		return character(s.unit(key.index())).value(), enumerable
	}
	if key == realm().length {
		return intValue(int32(s.length())), 0
	}
	return absent, 0
}

// lookup searches o and its prototypes. It stops at a proxy, with the value absent.
func (o Object) lookup(key Key) (holder Object, v Value, a attributes) {
	for ; o != 0 && o.kind() != kindProxy; o = o.prototype() {
		if v, a := o.ownInline(key); v != absent {
			return o, v, a
		}
		if o.isElementKey(key) {
			return o, undefined, noElement
		}
		if key.isIndex() && !vm.indexedPrototypes {
			return 0, absent, 0
		}
	}
	return o, absent, 0
}

// get is target[key] for any target.
func get(target Value, key Key) Value {
	switch {
	case target.isObject():
		return target.object().get(key, target)
	case target.isNullish():
		return throwTypeAbout("Cannot read properties of % (reading '%')", target, key.value())
	case target.isString():
		if v, _ := target.string().own(key); v != absent {
			return v
		}
	}
	return prototypeOf(target).get(key, target)
}

func (o Object) get(key Key, receiver Value) Value {
	holder, v, a := o.lookup(key)
	switch {
	case holder == 0:
		return undefined
	case v == absent:
		return callLibrary("proxyGet", 3, holder.value(), key.value(), receiver)
	case a&accessor != 0:
		return callGetter(v.vector(), receiver)
	}
	return v
}

func callGetter(pair Vector, receiver Value) Value {
	if pair.get(0) == undefined {
		return undefined
	}
	return stage(pair.get(0), receiver)
}

func (o Object) hasProperty(key Key) Value {
	holder, v, a := o.lookup(key)
	if holder != 0 && v == absent {
		return callLibrary("proxyHas", 2, holder.value(), key.value(), undefined)
	}
	return boolValue(holder != 0 && a != noElement)
}

// A refusal says what a change that is not allowed leads to.
type refusal int32

const (
	refuseQuietly   refusal = iota // the result is not used
	refuseWithError                // it throws; otherwise the result is not used
	refuseWithFalse                // the result is true or false
)

func (r refusal) refuse(format string, key Key) Value {
	if r == refuseWithError {
		return throwTypeAbout(format, key.value(), undefined)
	}
	return falseValue
}

// set is target[key] = v for any target.
func set(target Value, key Key, v Value, r refusal) Value {
	switch {
	case target.isObject():
		return target.object().set(key, v, target, r)
	case target.isNullish():
		return throwTypeAbout("Cannot set properties of % (setting '%')", target, key.value())
	}
	return wrap(target).set(key, v, target, r)
}

const readOnly = "Cannot assign to read only property '%'"

func (o Object) set(key Key, v, receiver Value, r refusal) Value {
	holder, old, a := o.lookup(key)
	return o.setFound(key, v, receiver, r, holder, old, a)
}

// setFound is set with what lookup gave.
func (o Object) setFound(key Key, v, receiver Value, r refusal, holder Object, old Value, a attributes) Value {
	switch {
	case holder != 0 && old == absent:
		return setInLibrary("proxySet", holder.value(), key, v, receiver, r)
	case holder.value() == receiver && holder.isElementKey(key):
		return View(holder).setElement(key, v)
	case a == noElement:
		return trueValue
	case a&accessor != 0:
		setter := old.vector().get(1)
		if setter == undefined {
			return r.refuse("Cannot set property '%', which has only a getter", key)
		}
		if r == refuseWithFalse {
			return callLibrary("callSetter", 3, setter, receiver, v)
		}
		stage(setter, receiver)
		return stageArgument(v)
	case holder != 0 && a&writable == 0:
		return r.refuse(readOnly, key)
	case !receiver.isObject():
		return r.refuse("Cannot create property '%' on a primitive value", key)
	case receiver.object() != o:
		return setInLibrary("setOnReceiver", o.value(), key, v, receiver, r)
	case holder != o:
		return o.create(key, v, r)
	case o.kind() == kindArray && key == realm().length:
		if v > maxIndexKey {
			return setInLibrary("setArrayLength", o.value(), key, v, receiver, r)
		}
		if !Array(o).setLength(uint32(v)) {
			return r.refuse("Cannot change the % of an array past an element that cannot be deleted", key)
		}
		return trueValue
	}
	o.define(key, v, a&^watched)
	return trueValue
}

func setInLibrary(name string, target Value, key Key, v, receiver Value, r refusal) Value {
	callLibrary(name, 3, target, key.value(), v)
	stageArgument(receiver)
	return stageArgument(boolValue(r == refuseWithError))
}

// create adds an ordinary property that o does not have, if o allows it.
func (o Object) create(key Key, v Value, r refusal) Value {
	if !o.isExtensible() || o.kind() == kindArray && o.has(fixedLength) && key.arrayIndex()+1 > Array(o).length() {
		return r.refuse("Cannot add property %, object is not extensible", key)
	}
	o.define(key, v, ordinary)
	return trueValue
}

// define adds or replaces an own property without asking whether that is allowed.
// It is not for the length of an array, nor for the elements of a string or a typed array.
func (o Object) define(key Key, v Value, a attributes) {
	if o.kind() == kindArray {
		if index := key.arrayIndex(); index != noIndex {
			Array(o).putElement(key, index, v, a)
			return
		}
	}
	o.materialize()
	o.put(key, v, a)
}

func (o Object) delete(key Key, r refusal) Value {
	if o.kind() == kindProxy {
		return callLibrary("proxyDelete", 3, o.value(), key.value(), boolValue(r == refuseWithError))
	}
	v, a := o.own(key)
	switch i := o.shape().find(key); {
	case v == absent:
	case a&configurable == 0 || o.isElementKey(key):
		return r.refuse("Cannot delete property '%'", key)
	case i == notFound:
		Array(o).set(key.index(), hole)
	case a&accessor != 0 && isStandIn(v.vector().get(0)):
		return callLibrary("deleteStandIn", 2, o.value(), key.value(), undefined)
	default:
		o.remove(i)
	}
	return trueValue
}

// Private members are properties with private names. They are never inherited,
// and neither proxies nor preventExtensions affect them.

func missingPrivate(name Key) Value {
	return throwTypeAbout("Cannot use the private member % of an object whose class did not declare it", name.description().value(), undefined)
}

func findPrivate(target Value, name Key) uint32 {
	if !target.isObject() {
		return notFound
	}
	return target.object().shape().find(name)
}

// getPrivate and setPrivate take what findPrivate gave.
func getPrivate(target Value, name Key, i uint32) Value {
	o := target.object()
	switch {
	case i == notFound:
		return missingPrivate(name)
	case o.shape().entry(i).attributes()&accessor == 0:
		return o.slot(i)
	case o.slot(i).vector().get(0) == undefined:
		return throwTypeAbout("'%' was defined without a getter", name.description().value(), undefined)
	}
	return callGetter(o.slot(i).vector(), target)
}

func setPrivate(target Value, name Key, i uint32, v Value) Value {
	o := target.object()
	if i == notFound {
		return missingPrivate(name)
	}
	switch a := o.shape().entry(i).attributes(); {
	case a&writable != 0:
		o.at().slots.set(i, v)
		return undefined
	case a&accessor != 0 && o.slot(i).vector().get(1) != undefined:
		stage(o.slot(i).vector().get(1), target)
		return stageArgument(v)
	}
	return throwTypeAbout("The private member % cannot be assigned", name.description().value(), undefined)
}
