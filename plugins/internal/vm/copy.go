package vm

// The natives that read all the properties of an object at once: spread, rest,
// Object.assign, Object.values and Object.entries.

// dataKeys is ownKeys, or 0 if reading the properties would run a script.
func (o Object) dataKeys(filter keyFilter) Array {
	for _, e := range o.shape().entries() {
		if e.key != 0 && e.attributes()&(accessor|enumerable) == accessor|enumerable {
			return 0
		}
	}
	if o.kind() == kindProxy {
		return 0
	}
	return o.ownKeys(filter | enumerableOnly)
}

// isRecord holds for an object that is nothing but ordinary properties in a shared shape.
func (o Object) isRecord() bool {
	s := o.shape()
	if o.kind() != kindOrdinary || s.has(unique) || s.at().prototype != realm().objectPrototype {
		return false
	}
	for _, e := range s.entries() {
		if e.attributes() != ordinary || e.key.isPrivate() {
			return false
		}
	}
	return true
}

// putAll gives o the properties of a record.
func (o Object) putAll(record Object) {
	s, values := record.shape(), record.at().slots
	if o.shape() == realm().objectShape {
		slots := newVector(s.count() + 2)
		copyValues(slots.address(0), values.address(0), s.count())
		o.at().slots, o.at().shape = slots, s
		return
	}
	for i, e := range s.entries() {
		o.put(e.key, values.get(uint32(i)), ordinary)
	}
}

// copyProperties is $copyProperties(target, source, excludedKeys), for a target
// that no script has seen yet.
func copyProperties(c call) Value {
	target, source, excluded := c.arg(0).object(), toObject(c.arg(1)), c.arg(2)
	if excluded == undefined && source.isRecord() {
		target.putAll(source)
		return target.value()
	}
	keys := source.dataKeys(stringKeys | symbolKeys)
	if keys == 0 {
		return c.fallBack("copyPropertiesSlowly")
	}
	for _, key := range keys.values() {
		if excluded == undefined || !hasKey(excluded.array(), Key(key)) {
			v, _ := source.own(Key(key))
			target.put(Key(key), v, ordinary)
		}
	}
	return target.value()
}

// assignData is $assignData(target, source), which is Object.assign between two objects.
// It changes nothing and gives false if that could run a script or fail.
func assignData(c call) Value {
	target, source := c.arg(0).object(), c.arg(1).object()
	keys := source.dataKeys(stringKeys | symbolKeys)
	if keys == 0 || target.kind() != kindOrdinary || !target.isExtensible() {
		return falseValue
	}
	for _, key := range keys.values() {
		if holder, _, a := target.lookup(Key(key)); holder != 0 && a != ordinary {
			return falseValue
		}
	}
	if source.isRecord() {
		target.putAll(source)
		return trueValue
	}
	for _, key := range keys.values() {
		v, _ := source.own(Key(key))
		target.put(Key(key), v, ordinary)
	}
	return trueValue
}

func hasKey(list Array, key Key) bool {
	for _, v := range list.values() {
		if primitiveKey(v) == key {
			return true
		}
	}
	return false
}

// listOwn is $listOwn(object, withKeys), for Object.values and Object.entries.
func listOwn(c call) Value {
	o := c.arg(0).object()
	list := o.dataKeys(stringKeys)
	if list == 0 {
		return c.fallBack("listOwnSlowly")
	}
	for i, key := range list.values() {
		v, _ := o.own(Key(key))
		if c.arg(1) == trueValue {
			v = pairArray(Key(key).value(), v)
		}
		list.set(uint32(i), v)
	}
	return list.value()
}

func pairArray(first, second Value) Value {
	pair := placeArray(allocate(arraySize(2)), 2, 2)
	storePair(pair.at().elements.address(0), first, second)
	return pair.value()
}
