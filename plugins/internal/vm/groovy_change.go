package vm

// Java's iterators notice a change that leaves a collection's size as it was. These
// natives let the library do so too, at no cost to a loop that changes nothing.

func installGroovyChanges() {
	homeOf("intrinsics").method("spoilLoops", 1, spoilLoops)
	homeOf("ObjectPrototype").method("revision$", 0, recordRevision)
}

// spoilLoops is $spoilLoops(list). It gives each running loop over the list a length that
// no list has, so that it fails unless it is at the end. A loop's cursor follows its list.
// That of a list of 1<<18 items or more looks like a negative double, and is left alone.
func spoilLoops(c call) Value {
	const noLength = (1<<30 - 1) << 32
	list := c.arg(0)
	for at := stackBase(); at+valueSize < frameTop(); at += valueSize {
		if load(at) != list {
			continue
		}
		if cursor := load(at + valueSize); cursor >= listCursor && cursor < listCursor+doubleOffset {
			store(at+valueSize, cursor|noLength)
		}
	}
	return undefined
}

// recordRevision changes when a key is added. A removed key keeps its place until the
// table is packed, and then the last key tells the record from what it was.
func recordRevision(c call) Value {
	s := c.this().object().shape()
	if s.count() == 0 || s.entry(s.count()-1).key == 0 {
		return Value(s.count())
	}
	return Value(s.count() + s.entry(s.count()-1).key.hash())
}
