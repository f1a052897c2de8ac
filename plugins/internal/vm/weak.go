package vm

// What the collector does for WeakMaps and WeakSets. Marking passes over their
// entries and only lists the collections. Afterwards a value is marked if its key
// is, and the other entries are removed.

// weakLink is a weak collection's third field: while it is listed, the address of
// the one listed before it plus 1.
const weakLink = 2

// A marked value may make keys live that a round has already passed. So that this
// takes linear time, a collection that needs more rounds than these keeps everything.
const maxWeakRounds = 16

func (k kind) isWeak() bool { return k == kindWeakMap || k == kindWeakSet }

// canBeHeldWeakly holds for the values that a script cannot make a second time.
func (v Value) canBeHeldWeakly() bool {
	return v.isObject() || v.isSymbol() && String(v).at().flags&registered == 0
}

func (d Dictionary) listAsWeak() {
	if o := d.object(); o.field(weakLink) == 0 {
		o.setField(weakLink, Value(vm.collector.weak)+1)
		vm.collector.weak = d
		visitValues(o.fieldAddress(dictionaryIndex), 1)
	}
}

func (d Dictionary) nextWeak() Dictionary { return Dictionary(d.object().field(weakLink) - 1) }

// settleWeak ends the marking.
func settleWeak() {
	c := &vm.collector
	changed := true
	for round := 0; changed && round < maxWeakRounds; round++ {
		changed = false
		for d := c.weak; d != 0; d = d.nextWeak() {
			changed = d.markValues() || changed
		}
		finishMarking()
	}
	for d := c.weak; d != 0 && !changed; d = d.nextWeak() {
		for entry := d.after(0); entry != 0; entry = d.after(entry) {
			if !isMarked(uint32(d.key(entry))) {
				d.remove(entry)
			}
		}
	}
	c.weakly = false
	for d := c.weak; d != 0; d = c.weak {
		c.weak = d.nextWeak()
		d.object().setField(weakLink, 0)
		visitValues(d.object().fieldAddress(dictionaryEntries), 1)
	}
	finishMarking()
}

// markValues marks the values of the marked keys, and reports whether any was new.
func (d Dictionary) markValues() (changed bool) {
	for entry := d.after(0); entry != 0; entry = d.after(entry) {
		if v := d.value(entry); v.isReference() && !isMarked(uint32(v)) && isMarked(uint32(d.key(entry))) {
			mark(uint32(v))
			drain()
			changed = true
		}
	}
	return changed
}
