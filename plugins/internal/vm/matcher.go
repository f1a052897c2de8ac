package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
)

// A Pattern is a compiled regular expression: the list that regex.Regexp.Value describes.
type Pattern Array

func (p Pattern) flags() regex.Flags { return regex.Flags(Array(p).get(1)) }
func (p Pattern) program() Bytes     { return Array(p).get(2).bytes() }
func (p Pattern) names() Value       { return Array(p).get(3) }

// A matcher finds a pattern, or else a plain string, in a subject.
type matcher struct {
	subject    String
	sought     Value // a Pattern or a string
	flags      regex.Flags
	groups     uint32 // counting the whole match
	start, end uint32 // of the latest match
}

func (m *matcher) prepare(subject String, sought Value) {
	*m = matcher{subject: subject, sought: sought, groups: 1}
	if p := Pattern(sought); !sought.isString() {
		m.flags, m.groups = p.flags(), backtrack.Groups(p.program().words())
	}
}

func (m *matcher) has(flags regex.Flags) bool { return m.flags&flags != 0 }

// The scratch space holds the captures of the latest search, and then its stack. It
// lasts until the next collection.
const minScratch = 512

func captureSlot(i uint32) uint32 { return realm().matchScratch.words()[i] }

// find looks for the first match at or after a position, which may lie past the end.
func (m *matcher) find(from uint32) bool {
	s, sought, r := m.subject, m.sought, realm()
	if sought.isString() {
		m.start = s.indexOf(sought.string(), from)
		m.end = m.start + sought.string().length()
		return m.start != notFound
	}
	program, slots, sticky := Pattern(sought).program().words(), m.groups*2, m.has(regex.Sticky)
	for size := slots*4 + minScratch; ; size = min(r.matchScratch.length(), 1<<30) * 2 {
		if r.matchScratch == 0 || r.matchScratch.length() < size {
			r.matchScratch = newBytes(size)
		}
		captures, stack := linear.Slice[int32](r.matchScratch.data(), slots), r.matchScratch.words()[slots:]
		var outcome backtrack.Outcome
		if s.isWide() {
			outcome = backtrack.Search(program, s.utf16(), from, sticky, captures, stack)
		} else {
			outcome = backtrack.Search(program, s.latin1(), from, sticky, captures, stack)
		}
		switch outcome {
		case backtrack.NoMatch:
			return false
		case backtrack.Matched:
			m.end, m.start = uint32(captures[1]), uint32(captures[0])
			r.lastPattern, r.lastSubject, vm.lastMatchStart = Pattern(sought), s, m.start
			return true
		}
	}
}

// next is where to look after the latest match: one character on, if that was empty.
func (m *matcher) next() uint32 {
	if m.end > m.start {
		return m.end
	}
	if m.has(regex.Unicode|regex.UnicodeSets) && m.end < m.subject.length() {
		_, size := m.subject.codePoint(m.end)
		return m.end + size
	}
	return m.end + 1
}

// bounds gives notFound for a group that took no part.
func (m *matcher) bounds(group uint32) (start, end uint32) {
	if group == 0 {
		return m.start, m.end
	}
	return captureSlot(group * 2), captureSlot(group*2 + 1)
}

func (m *matcher) capture(group uint32) Value {
	start, end := m.bounds(group)
	if start == notFound {
		return undefined
	}
	return m.subject.slice(start, end).value()
}

// captures lists the text of each group, with room for some more values.
func (m *matcher) captures(room uint32) Array {
	list := placeArray(allocate(arraySize(m.groups+room)), m.groups, m.groups+room)
	for group := range m.groups {
		list.set(group, m.capture(group))
	}
	return list
}

// byName makes an object of what a list has for each named group, if there are any.
func (m *matcher) byName(list Array) Value {
	if m.sought.isString() || Pattern(m.sought).names() == undefined {
		return undefined
	}
	o := newObject(realm().bareShape, m.groups-1)
	for group, name := range Pattern(m.sought).names().array().values() {
		if name.string().length() == 0 {
			continue
		}
		// Of groups that share a name, at most one took part.
		if key, v := name.string().key(), list.get(uint32(group)); v != undefined || o.shape().find(key) == notFound {
			o.put(key, v, ordinary)
		}
	}
	return o.value()
}

// result is the latest match as exec gives it.
func (m *matcher) result() Value {
	list, slots := m.captures(0), placeVector(allocate(sizedCellSize+3*valueSize), 3)
	slots.set(2, m.byName(list))
	storePair(slots.address(0), Value(m.start), m.subject.value())
	list.at().slots, list.at().shape = slots, realm().matchShape
	if m.has(regex.HasIndices) {
		list.object().add(named("indices"), m.indices(), ordinary)
	}
	return list.value()
}

func (m *matcher) indices() Value {
	list := newArray(m.groups)
	for group := range m.groups {
		pair := undefined
		if start, end := m.bounds(group); start != notFound {
			pair = pairArray(Value(start), Value(end))
		}
		list.push(pair)
	}
	list.object().add(named("groups"), m.byName(list), ordinary)
	return list.value()
}
