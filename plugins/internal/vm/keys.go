package vm

// A keyFilter says which own keys to list.
type keyFilter uint32

const (
	stringKeys keyFilter = 1 << iota
	symbolKeys
	enumerableOnly
	withoutIndexes
)

// ownKeys lists the keys of anything but a proxy in the language's order: array
// indexes ascending, then strings and then symbols as they were added. The result
// holds each Key as an integer, so it must not outlive the instruction.
func (o Object) ownKeys(filter keyFilter) Array {
	o.materialize()
	keys := newArray(o.shape().count())
	if filter&stringKeys != 0 {
		if filter&withoutIndexes == 0 {
			o.listIndexes(keys, filter)
		}
		if k := o.kind(); filter&enumerableOnly == 0 && (k == kindArray || k == kindStringObject) {
			keys.push(Value(realm().length))
		}
		o.listSlots(keys, filter, stringKeys)
	}
	if filter&symbolKeys != 0 {
		o.listSlots(keys, filter, symbolKeys)
	}
	return keys
}

func (o Object) listIndexes(keys Array, filter keyFilter) {
	var count uint32
	switch o.kind() {
	case kindArray:
		for i, v := range Array(o).values() {
			if v != hole {
				keys.push(Value(indexKey(uint32(i))))
			}
		}
	case kindStringObject:
		count = o.field(0).string().length()
	case kindTypedArray:
		count = View(o).length()
	}
	for i := range count {
		keys.push(Value(indexKey(i)))
	}
	if o.shape().has(indexed) {
		o.listSlots(keys, filter, 0)
		sortIndexes(keys.values())
	}
}

// listSlots adds the keys of one class: stringKeys, symbolKeys, or 0 for array indexes.
func (o Object) listSlots(keys Array, filter, class keyFilter) {
	s := o.shape()
	hasIndexes := s.has(indexed)
	for _, e := range s.entries() {
		if e.key == 0 || filter&enumerableOnly != 0 && e.attributes()&enumerable == 0 {
			continue
		}
		actual := stringKeys
		if e.key.isSymbol() {
			actual = symbolKeys
		} else if hasIndexes && e.key.arrayIndex() != noIndex {
			actual = 0
		}
		if actual == class && (actual != symbolKeys || !e.key.isPrivate()) {
			keys.push(Value(e.key))
		}
	}
}

// sortIndexes is a heapsort, after a check for the usual case.
func sortIndexes(keys []Value) {
	sorted := true
	for i := 1; i < len(keys) && sorted; i++ {
		sorted = indexBefore(keys[i-1], keys[i])
	}
	if sorted {
		return
	}
	for i := len(keys)/2 - 1; i >= 0; i-- {
		siftDown(keys, i)
	}
	for end := len(keys) - 1; end > 0; end-- {
		keys[0], keys[end] = keys[end], keys[0]
		siftDown(keys[:end], 0)
	}
}

func indexBefore(a, b Value) bool { return Key(a).arrayIndex() < Key(b).arrayIndex() }

func siftDown(keys []Value, root int) {
	for child := 2*root + 1; child < len(keys); root, child = child, 2*child+1 {
		if child+1 < len(keys) && indexBefore(keys[child], keys[child+1]) {
			child++
		}
		if !indexBefore(keys[root], keys[child]) {
			return
		}
		keys[root], keys[child] = keys[child], keys[root]
	}
}

// keyValues turns a list from ownKeys into an array for a script.
func keyValues(keys Array) Value {
	for i, key := range keys.values() {
		keys.set(uint32(i), Key(key).value())
	}
	return keys.value()
}

// forInKeys lists what for-in visits, or gives absent if a proxy is involved.
func (o Object) forInKeys() Value {
	if o.kind() == kindProxy {
		return absent
	}
	keys := o.ownKeys(stringKeys | enumerableOnly)
	for holder := o.prototype(); holder != 0; holder = holder.prototype() {
		if holder.kind() == kindProxy {
			return absent
		}
		if holder.kind() >= kindOrdinary && !holder.shape().hasEnumerable() {
			continue
		}
		for _, key := range holder.ownKeys(stringKeys | enumerableOnly).values() {
			if first, _, _ := o.lookup(Key(key)); first == holder {
				keys.push(key)
			}
		}
	}
	return keyValues(keys)
}

func (s Shape) hasEnumerable() bool {
	for _, e := range s.entries() {
		if e.key != 0 && e.attributes()&enumerable != 0 {
			return true
		}
	}
	return false
}
