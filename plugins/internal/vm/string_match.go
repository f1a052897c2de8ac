package vm

import "github.com/toolcrib/toolcrib/plugins/internal/regex"

// The methods of strings that take a string or a regular expression.

// prepareFor reports whether this is a string, and the first argument a string or a
// plain RegExp.
func (m *matcher) prepareFor(c call) bool {
	sought := c.arg(0)
	if isPlainRegExp(sought) {
		sought = RegExp(sought).pattern()
	} else if !sought.isString() {
		return false
	}
	if !c.this().isString() {
		return false
	}
	m.prepare(c.this().string(), sought)
	return true
}

func stringMatch(c call) Value {
	var m matcher
	if !m.prepareFor(c) || m.sought.isString() {
		return c.fallBack("matchSlowly")
	}
	re := RegExp(c.arg(0))
	if !m.has(regex.Global) {
		return re.exec(m.subject, true)
	}
	list := newArray(4)
	for from := uint32(0); m.find(from); from = m.next() {
		list.push(m.capture(0))
	}
	re.setLastIndex(0)
	if list.length() == 0 {
		return null
	}
	return list.value()
}

func stringSplit(c call) Value {
	var m matcher
	limit := uint32(c.arg(1))
	if c.arg(1) == undefined {
		limit = maxIndexKey
	} else if !c.arg(1).isInt() {
		return c.fallBack("splitSlowly")
	}
	if !m.prepareFor(c) {
		return c.fallBack("splitSlowly")
	}
	m.flags &^= regex.Sticky
	s, list := m.subject, newArray(6)
	if s.length() == 0 && m.find(0) {
		return list.value()
	}
	var start uint32
	for from := start; list.length() < limit && m.find(from) && m.start < s.length(); from = m.next() {
		if m.end == start {
			continue
		}
		list.push(s.slice(start, m.start).value())
		for group := uint32(1); group < m.groups; group++ {
			list.push(m.capture(group))
		}
		start = m.end
	}
	list.push(s.slice(start, s.length()).value())
	list.setLength(min(list.length(), limit))
	return list.value()
}

func stringReplace(c call, all bool) Value {
	var m matcher
	sought, replacement := c.arg(0), c.arg(1)
	usual := m.prepareFor(c) && (replacement.isString() || replacement.isCallable())
	if !usual || sought.isObject() && !m.has(regex.Global) && (all || m.has(regex.Sticky)) {
		if all {
			return c.fallBack("replaceAllSlowly")
		}
		return c.fallBack("replaceSlowly")
	}
	all = all || m.has(regex.Global)
	result := absent
	if replacement.isString() {
		result = m.replace(replacement.string(), all)
	}
	if result == absent {
		callLibrary("replaceMatches", 3, m.subject.value(), m.sought, replacement)
		result = stageArgument(boolValue(all))
	}
	if m.has(regex.Global) {
		RegExp(sought).setLastIndex(0)
	}
	return result
}

// replace gives absent for a template that needs the library.
func (m *matcher) replace(template String, all bool) Value {
	s := m.subject
	if !m.find(0) {
		return s.value()
	}
	if !all && template.length() == 0 && m.start == 0 { // as when a loop eats its input
		return s.slice(m.end, s.length()).value()
	}
	isLiteral := template.indexOf(character('$'), 0) == notFound
	b, done := builder{shift: s.shift()}, uint32(0)
	b.reserve((s.length() + template.length()) << s.shift())
	for more := true; more; more = all && m.find(m.next()) {
		b.addPart(s, done, m.start)
		done = m.end
		if isLiteral {
			b.add(template)
		} else if !m.expand(&b, template) {
			return absent
		}
	}
	b.addPart(s, done, s.length())
	return b.finish()
}

// expand fills in a template, if it refers to nothing but $& and $1 to $9.
func (m *matcher) expand(b *builder, template String) bool {
	for i := uint32(0); i < template.length(); i++ {
		unit := template.unit(i)
		if unit != '$' || i+1 == template.length() {
			b.addUnit(unit)
			continue
		}
		i++
		group := template.unit(i) - '0'
		if template.unit(i) == '&' {
			group = 0
		} else if group == 0 || group >= m.groups || m.groups > 10 {
			return false
		}
		if start, end := m.bounds(group); start != notFound {
			b.addPart(m.subject, start, end)
		}
	}
	return true
}
