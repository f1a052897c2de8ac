package vm

// JavaScript's Map, Set, WeakMap and WeakSet: dictionaries whose keys are equal by
// SameValueZero. Objects are hashed by address, so a collection's word says when
// that was last done: 0 for never, or else one more than the collector's count.

func installCollections() {
	h := homeOf("MapPrototype")
	h.method("get", 1, func(c call) Value { return c.getFrom(kindMap) })
	h.method("set", 2, func(c call) Value { return c.putIn(kindMap) })
	h.method("has", 1, func(c call) Value { return c.isIn(kindMap) })
	h.method("delete", 1, func(c call) Value { return c.deleteFrom(kindMap) })
	h.method("clear", 0, func(c call) Value { return c.clear(kindMap) })
	h.method("get size", 0, func(c call) Value { return c.sizeOf(kindMap) })
	realm().mapPrototype = Object(h)

	h = homeOf("SetPrototype")
	h.method("add", 1, func(c call) Value { return c.putIn(kindSet) })
	h.method("has", 1, func(c call) Value { return c.isIn(kindSet) })
	h.method("delete", 1, func(c call) Value { return c.deleteFrom(kindSet) })
	h.method("clear", 0, func(c call) Value { return c.clear(kindSet) })
	h.method("get size", 0, func(c call) Value { return c.sizeOf(kindSet) })
	realm().setPrototype = Object(h)

	h = homeOf("WeakMapPrototype")
	h.method("get", 1, func(c call) Value { return c.getFrom(kindWeakMap) })
	h.method("set", 2, func(c call) Value { return c.putIn(kindWeakMap) })
	h.method("has", 1, func(c call) Value { return c.isIn(kindWeakMap) })
	h.method("delete", 1, func(c call) Value { return c.deleteFrom(kindWeakMap) })

	h = homeOf("WeakSetPrototype")
	h.method("add", 1, func(c call) Value { return c.putIn(kindWeakSet) })
	h.method("has", 1, func(c call) Value { return c.isIn(kindWeakSet) })
	h.method("delete", 1, func(c call) Value { return c.deleteFrom(kindWeakSet) })

	h = homeOf("intrinsics")
	h.method("canBeHeldWeakly", 1, func(c call) Value { return boolValue(c.arg(0).canBeHeldWeakly()) })
	h.method("newCollection", 2, newCollection)
	h.method("fillCollection", 2, fillCollection)
}

// newCollection is $newCollection(kind, prototype), where kinds count from kindMap.
func newCollection(c call) Value {
	k := kindMap + kind(c.arg(0))
	return newDictionary(k, rootShape(c.arg(1).object()), k == kindMap || k == kindWeakMap).object().value()
}

// fillCollection is $fillCollection(collection, iterable), for a new Map or Set. It
// reports whether it could add everything without running a script.
func fillCollection(c call) Value {
	d, source := Dictionary(c.arg(0)), c.arg(1)
	isMap, prototype := d.object().kind() == kindMap, d.object().prototype()
	list := gather(source)
	if list == 0 || isMap && prototype != realm().mapPrototype || !isMap && prototype != realm().setPrototype {
		return falseValue
	}
	d.clear()                        // of what an abandoned attempt added
	if isMap || source.is(kindSet) { // a list for a Set tends to have repeats
		d.rebuild(list.length())
	}
	for _, v := range list.values() {
		if !isMap {
			d.put(v, v)
		} else if pair := simpleArray(v); pair != 0 && pair.length() >= 2 {
			d.put(pair.element(0), pair.element(1))
		} else {
			d.clear()
			return falseValue
		}
	}
	exhaust(source)
	return trueValue
}

//gowasm:inline
func (c call) getFrom(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	d := Dictionary(c.this())
	if entry, _, _ := d.find(c.arg(0)); entry != 0 {
		return d.value(entry)
	}
	return undefined
}

//gowasm:noinline
func (c call) putIn(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	if k.isWeak() && !c.arg(0).canBeHeldWeakly() {
		if k == kindWeakMap {
			return throwType("Invalid value used as weak map key")
		}
		return throwType("Invalid value used in weak set")
	}
	Dictionary(c.this()).put(c.arg(0), c.arg(1))
	return c.this()
}

//gowasm:noinline
func (c call) isIn(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	entry, _, _ := Dictionary(c.this()).find(c.arg(0))
	return boolValue(entry != 0)
}

//gowasm:noinline
func (c call) deleteFrom(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	d := Dictionary(c.this())
	d.trim()
	entry, _, _ := d.find(c.arg(0))
	if entry != 0 {
		d.remove(entry)
	}
	return boolValue(entry != 0)
}

//gowasm:noinline
func (c call) clear(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	Dictionary(c.this()).clear()
	return undefined
}

//gowasm:noinline
func (c call) sizeOf(k kind) Value {
	if !c.this().is(k) {
		return c.incompatible()
	}
	return Value(Dictionary(c.this()).head().size)
}

func (d Dictionary) put(key, v Value) {
	if entry, key, hash := d.find(key); entry == 0 {
		d.add(hash, key, v)
	} else if d.head().shift != 0 {
		store(d.valueAddress(entry), v)
	}
}

// find gives the entry for a key, or 0, and the key as it is kept, with its hash.
//
//gowasm:noinline
func (d Dictionary) find(key Value) (entry uint32, kept Value, hash uint32) {
	switch {
	case key.isString():
		hash = key.string().hash()
	case key.isSymbol():
		hash = Key(key).hash()
	case key.isBigInt():
		for i := range key.bytes().length() {
			hash = hashUnit(hash, uint32(byteAt(key.bytes().data()+i)))
		}
		hash = finishHash(hash)
	default:
		if key.isDouble() {
			key = canonicalNumber(key.double())
		} else if key.isObject() && d.object().at().word != vm.collector.collections+1 {
			d.rehashObjects()
		}
		hash = hashBits(key)
	}
	index := d.index()
	for entry = *d.bucket(hash); entry != 0; entry = linkIn(index, entry).next {
		if linkIn(index, entry).hash == hash {
			if candidate := d.key(entry); candidate == key || quickStrictEqual(candidate, key) {
				break
			}
		}
	}
	return entry, key, hash
}

// canonicalNumber gives the same bits for all numbers that are the same key.
func canonicalNumber(f float64) Value {
	switch {
	case f == 0:
		return 0
	case f != f:
		return nan
	}
	return numberValue(f)
}

func hashBits(v Value) uint32 { return uint32((v ^ v>>32) * 0x9E3779B97F4A7C15 >> 32) }

//gowasm:noinline
func (d Dictionary) rehashObjects() {
	c := d.object().at()
	if c.word != 0 {
		for entry := d.after(0); entry != 0; entry = d.after(entry) {
			if key := d.key(entry); key.isObject() {
				d.link(entry).hash = hashBits(key)
			}
		}
		d.relink()
	}
	c.word = vm.collector.collections + 1
}
