package vm

// Java's iterators notice a change that leaves a collection's size as it was. These
// natives let the library do so too, at no cost to a loop that changes nothing.

func installGroovyChanges() {
	h := homeOf("intrinsics")
	h.method("spoilLoops", 1, spoilLoops)
	h.method("listRevision", 0, listRevision)
	homeOf("ObjectPrototype").method("revision$", 0, recordRevision)
}

// unspoiled is how a loop holds its list until that is changed. No script's value looks like it.
//
//gowasm:inline
func unspoiled(list Value) Value { return tagged(tagCell, uint32(list)) }

// spoilLoops is $spoilLoops(list). It makes each running loop over the list end with a call
// of changedInLoop$, and advances an ArrayList's revision.
func spoilLoops(c call) Value {
	list := c.arg(0)
	for at, top := stackBase(), frameTop(); at < top; at += valueSize {
		if load(at) == unspoiled(list) {
			store(at, list)
		}
	}
	if list.groovyKind() == ofArrayList && list.object().at().slots != realm().noSlots {
		list.object().at().slots.set(0, intValue(list.object().slot(0).int()+1))
	}
	return undefined
}

// listRevision counts the changes to an ArrayList since it was first asked. The count
// takes the place of properties, which an ArrayList never has.
func listRevision(c call) Value {
	if c.this().groovyKind() != ofArrayList {
		return c.fallBack("listRevisionSlowly")
	}
	o := c.this().object()
	if o.at().slots == realm().noSlots {
		o.at().slots = newVector(1)
	}
	return o.slot(0)
}

// recordRevision counts the keys that have come and gone. A record's word counts those that went.
func recordRevision(c call) Value {
	o := c.this().object()
	return Value(o.recordSize() + 2*o.at().word)
}
