package vm

import "github.com/toolcrib/toolcrib/plugins/internal/regex"

// A RegExp has its Pattern in its one field, and lastIndex in its first slot. The
// natives here do what takes no script to run, and the library does the rest.
type RegExp Object

func (re RegExp) pattern() Value       { return Object(re).field(0) }
func (re RegExp) setLastIndex(v Value) { Object(re).at().slots.set(0, v) }

func installRegExps() {
	r, prototype := realm(), intrinsicObject("RegExpPrototype")
	r.regexpShape = rootShape(prototype).extended(named("lastIndex"), writable)
	r.matchShape = r.arrayShape
	for _, name := range [...]string{"index", "input", "groups"} {
		r.matchShape = r.matchShape.extended(named(name), ordinary)
	}

	h := home(prototype)
	h.method("exec", 1, regexpExec)
	h.method("test", 1, regexpTest)

	h = homeOf("intrinsics")
	h.method("regexp", 1, newRegExp)
	h.method("patternOf", 2, patternOf)
	h.method("isPlainRegExp", 1, func(c call) Value { return boolValue(isPlainRegExp(c.arg(0))) })
	h.method("matchFrom", 3, matchFrom)
	h.method("replacerArguments", 3, replacerArguments)
	h.method("lastMatch", 0, lastMatch)
}

// newRegExp is $regexp(pattern), which each literal calls.
func newRegExp(c call) Value {
	const size = objectCellSize + valueSize
	cell := allocate(size + sizedCellSize + valueSize)
	o := placeObject(cell, kindRegExp, 0, 1, realm().regexpShape, placeVector(cell+size, 1), 0)
	o.setField(0, c.arg(0))
	return o.value()
}

// patternOf is $patternOf(value), which is undefined for anything but a RegExp. A
// second argument replaces the pattern.
func patternOf(c call) Value {
	if !c.arg(0).is(kindRegExp) {
		return undefined
	}
	if c.count > 1 {
		c.arg(0).object().setField(0, c.arg(1))
	}
	return RegExp(c.arg(0)).pattern()
}

// isUnadorned holds for a RegExp whose only property is a writable index.
func isUnadorned(v Value) bool {
	return v.is(kindRegExp) && v.object().shape() == realm().regexpShape && v.object().slot(0) <= maxIndexKey
}

// isPlainRegExp holds when no script can observe how a method goes about using v.
//
//gowasm:noinline
func isPlainRegExp(v Value) bool { return isUnadorned(v) && !vm.patched }

// exec matches once, from where lastIndex says if the flags heed it. It gives null,
// or else the match in full or true.
func (re RegExp) exec(s String, inFull bool) Value {
	var m matcher
	m.prepare(s, re.pattern())
	var from uint32
	stateful := m.has(regex.Global | regex.Sticky)
	if stateful {
		from = uint32(Object(re).slot(0))
	}
	result := null
	if m.find(from) {
		if result = trueValue; inFull {
			result = m.result()
		}
	}
	if stateful {
		re.setLastIndex(Value(m.end))
	}
	return result
}

func regexpExec(c call) Value {
	if !isUnadorned(c.this()) || !c.arg(0).isString() {
		return c.fallBack("execSlowly")
	}
	return RegExp(c.this()).exec(c.arg(0).string(), true)
}

func regexpTest(c call) Value {
	if !isPlainRegExp(c.this()) || !c.arg(0).isString() {
		return c.fallBack("testSlowly")
	}
	return boolValue(RegExp(c.this()).exec(c.arg(0).string(), false) != null)
}

// findFrom takes the arguments (pattern or string, subject, position).
func (m *matcher) findFrom(c call) bool {
	m.prepare(c.arg(1).string(), c.arg(0))
	return m.find(c.offset(2, 0, maxIndexKey))
}

// matchFrom is $matchFrom(pattern, subject, position): exec without lastIndex.
func matchFrom(c call) Value {
	var m matcher
	if !m.findFrom(c) {
		return null
	}
	return m.result()
}

// replacerArguments is like matchFrom, but gives the match as replace hands it to a function.
func replacerArguments(c call) Value {
	var m matcher
	if !m.findFrom(c) {
		return null
	}
	list := m.captures(3)
	groups := m.byName(list)
	list.push(Value(m.start))
	list.push(m.subject.value())
	if groups != undefined {
		list.push(groups)
	}
	return list.value()
}

// lastMatch finds the latest match of any RegExp again, for RegExp.$1 and its like.
// So scripts that never ask pay for no copy of the captures.
func lastMatch(call) Value {
	r := realm()
	if r.lastPattern == 0 {
		return null
	}
	var m matcher
	m.prepare(r.lastSubject, Array(r.lastPattern).value())
	m.find(vm.lastMatchStart)
	return m.result()
}
