package vm

// The natives with which the library builds Object and Reflect. Those that a script
// can reach directly check their arguments; the others trust the library.

func installReflection() {
	h := homeOf("intrinsics")
	h.method("isObject", 1, func(c call) Value { return boolValue(c.arg(0).isObject()) })
	h.method("isProxy", 1, func(c call) Value { return boolValue(c.arg(0).is(kindProxy)) })
	h.method("Object", 1, func(c call) Value { return toObject(c.arg(0)).value() })
	h.method("toObject", 1, requireObject)
	h.method("create", 1, createObject)
	h.method("get", 3, getWithReceiver)
	h.method("set", 4, setWithReceiver)
	h.method("delete", 2, deleteQuietly)
	h.method("getPrototypeOf", 1, getPrototypeOf)
	h.method("setPrototypeOf", 2, setPrototypeOf)
	h.method("isExtensible", 1, isExtensible)
	h.method("preventExtensions", 1, preventExtensions)
	h.method("restrictData", 2, restrictData)
	h.method("ownKeys", 2, ownKeys)
	h.method("ownAttributes", 2, ownAttributes)
	h.method("ownValue", 3, ownValue)
	h.method("putOwn", 5, putOwn)
	h.method("setLength", 3, setLength)
	h.method("define", 2, defineHidden)
	h.method("watch", 2, watch)
	h.method("enumerate", 1, enumerate)
	h.method("copyProperties", 3, copyProperties)
	h.method("assignData", 2, assignData)
	h.method("listOwn", 2, listOwn)
	h.method("proxy", 2, newProxy)
	h.method("wrap", 2, wrapAs)
	h.method("unwrap", 1, unwrap)
	h.method("className", 1, className)

	homeOf("ObjectPrototype").method("hasOwnProperty", 1, hasOwnProperty)
}

// objectOrNull reads what Object.orNull wrote.
func (v Value) objectOrNull() Object {
	if v.isObject() {
		return v.object()
	}
	return 0
}

func requireObject(c call) Value {
	if c.arg(0).isNullish() {
		return throwType("Cannot convert undefined or null to object")
	}
	return toObject(c.arg(0)).value()
}

func createObject(c call) Value {
	return newObject(rootShape(c.arg(0).objectOrNull()), defaultSlots).value()
}

func getWithReceiver(c call) Value {
	if key := c.key(1); !isInterrupted() {
		return c.arg(0).object().get(key, c.arg(2))
	}
	return undefined
}

func setWithReceiver(c call) Value {
	if key := c.key(1); !isInterrupted() {
		return c.arg(0).object().set(key, c.arg(2), c.arg(3), refuseWithFalse)
	}
	return undefined
}

func deleteQuietly(c call) Value {
	if key := c.key(1); !isInterrupted() {
		return c.arg(0).object().delete(key, refuseWithFalse)
	}
	return undefined
}

func getPrototypeOf(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("proxyGetPrototypeOf")
	}
	return c.arg(0).object().prototype().orNull()
}

func setPrototypeOf(c call) Value {
	o, prototype := c.arg(0).object(), c.arg(1).objectOrNull()
	switch {
	case o.kind() == kindProxy:
		return c.fallBack("proxySetPrototypeOf")
	case prototype == o.prototype():
		return trueValue
	case !o.isExtensible() || o == realm().objectPrototype && !isGroovy || prototype == o || inheritsFrom(c.arg(1), o) == trueValue:
		return falseValue
	}
	o.setPrototype(prototype)
	if o == realm().arrayPrototype {
		vm.patched = true
	}
	o.noteIteratorChange()
	return trueValue
}

func isExtensible(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("proxyIsExtensible")
	}
	return boolValue(c.arg(0).object().isExtensible())
}

func preventExtensions(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("proxyPreventExtensions")
	}
	c.arg(0).object().preventExtensions()
	return trueValue
}

// restrictData is $restrictData(object, attributes), which makes an array or a plain object
// inextensible and takes them from every property. It reports whether the object was one.
func restrictData(c call) Value {
	o, removed := c.arg(0).object(), attributes(c.arg(1))
	if k := o.kind(); k != kindOrdinary && k != kindArray || o == realm().global {
		return falseValue
	}
	freezes := o.kind() == kindArray && removed&writable != 0
	staysDense := freezes && Array(o).isReadable()
	if o.kind() == kindArray && !staysDense {
		Array(o).makeSparse()
	}
	s := o.reshape()
	s.at().flags |= inextensible
	for i := range s.count() {
		if e := s.entry(i); e.key != 0 && !e.key.isPrivate() {
			e.setAttributes(e.attributes() &^ removed)
		}
	}
	if freezes {
		o.at().flags |= fixedLength
	}
	if staysDense {
		o.at().flags |= frozen
	}
	return trueValue
}

// ownKeys is $ownKeys(object, keyFilter).
func ownKeys(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("proxyOwnKeys")
	}
	return keyValues(c.arg(0).object().ownKeys(keyFilter(c.arg(1))))
}

// ownAttributes is $ownAttributes(object, key), or -1 if it has no such property.
func ownAttributes(c call) Value {
	if c.arg(0).is(kindProxy) {
		return c.fallBack("proxyOwnAttributes")
	}
	v, a := c.arg(0).object().own(c.key(1))
	if v == absent {
		return intValue(-1)
	}
	return Value(a &^ watched)
}

// ownValue is $ownValue(object, key, side) for a property that is there. Of an
// accessor, it gives side 0, the getter, or 1, the setter.
func ownValue(c call) Value {
	v, a := c.arg(0).object().own(c.key(1))
	if a&accessor != 0 {
		return v.vector().get(uint32(c.arg(2)))
	}
	return v
}

// putOwn is $putOwn(object, key, attributes, valueOrGetter, setter).
func putOwn(c call) Value {
	a, v := attributes(c.arg(2)), c.arg(3)
	if a&accessor != 0 {
		v = newPair(v, c.arg(4)).value()
	}
	c.arg(0).object().define(c.key(1), v, a)
	return undefined
}

// setLength is $setLength(array, length, fix), which reports whether it could.
func setLength(c call) Value {
	a := c.arg(0).array()
	if c.arg(2) == trueValue {
		a.makeSparse()
	}
	done := a.setLength(uint32(c.integer(1, 0)))
	if c.arg(2) == trueValue {
		a.at().flags |= fixedLength
	}
	return boolValue(done)
}

// defineHidden is $define(target, source), which copies properties as built-ins have them.
func defineHidden(c call) Value {
	target, source := c.arg(0).object(), c.arg(1).object()
	target.materialize()
	if s := target.reshape(); s.at().table.at().capacity < s.count()+source.shape().count() {
		target.repack(s.count() + source.shape().count())
	}
	for _, key := range source.ownKeys(stringKeys | symbolKeys).values() {
		v, a := source.own(Key(key))
		if Key(key).isSymbol() && v.isString() { // a Symbol.toStringTag
			a &^= writable
		}
		target.define(Key(key), v, a&^enumerable)
	}
	return target.value()
}

// watch is $watch(object, key): once a script changes that property, the fast paths
// that count on the built-ins are off.
func watch(c call) Value {
	o := c.arg(0).object()
	e := o.reshape().entry(o.shape().find(c.key(1)))
	e.setAttributes(e.attributes() | watched)
	return undefined
}

func enumerate(c call) Value {
	if keys := c.arg(0).object().forInKeys(); keys != absent {
		return keys
	}
	return c.fallBack("enumerateProxy")
}

func hasOwnProperty(c call) Value {
	key := c.key(0)
	if c.this().isNullish() || c.this().is(kindProxy) {
		return c.fallBack("hasOwnPropertySlowly")
	}
	v, _ := toObject(c.this()).own(key)
	return boolValue(v != absent)
}

// newProxy is $proxy(target, state). The library keeps the rest in that state.
func newProxy(c call) Value {
	p := newExotic(kindProxy, realm().proxyShape, 1)
	p.at().flags = c.arg(0).object().at().flags & (callable | constructible)
	p.setField(0, c.arg(1))
	return p.value()
}

// wrapAs is $wrap(primitive, prototype).
func wrapAs(c call) Value {
	o := wrap(c.arg(0))
	o.at().shape = rootShape(c.arg(1).object())
	return o.value()
}

// unwrap is $unwrap(value): a wrapper's primitive, a proxy's state, an error's
// trace or a bound function's target. Any other value is given back.
func unwrap(c call) Value {
	if v := c.arg(0); v.is(kindWrapper) || v.is(kindStringObject) || v.is(kindProxy) || v.is(kindError) || v.is(kindBound) {
		return v.object().field(0)
	}
	return c.arg(0)
}

// className is $className(object), which names the kinds that the library must tell apart.
func className(c call) Value {
	name := "Object"
	switch c.arg(0).object().kind() {
	case kindArray:
		name = "Array"
	case kindClosure, kindNative:
		name = "Function"
	case kindBound:
		name = "Bound"
	case kindProxy:
		name = "Proxy"
	case kindWrapper, kindStringObject:
		name = "Wrapper"
	case kindDate:
		name = "Date"
	case kindRegExp:
		name = "RegExp"
	case kindTypedArray:
		name = "TypedArray"
	case kindError:
		name = "Error"
	case kindArguments:
		name = "Arguments"
	case kindIterator:
		name = "Iterator"
	case kindMap:
		name = "Map"
	case kindSet:
		name = "Set"
	}
	return named(name).value()
}
