package vm

import (
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

func installJSON() {
	h := homeOf("intrinsics")
	h.method("readJSON", 1, readJSON)
	h.method("parseJSON", 1, parseJSON)
	if !isGroovy {
		h.method("writeJSON", 3, writeJSON)
	}
}

const maxJSONDepth = 1000

// A jsonParser reads UTF-8 that a zero byte follows. Its methods take the address
// to read at, and return what they read, or thrown, and the address after it.
type jsonParser struct {
	start, end uint32
	exact      bool   // integers too large for a double become BigInts
	pending    Vector // the members of the containers that are open
}

// readJSON is $readJSON(what): the call's input, or an operation's result.
func readJSON(c call) Value {
	at, length := receive(wire.Data + uint32(c.arg(0)))
	expectDocument(length)
	return parseDocument(at, length, true)
}

// parseJSON is $parseJSON(text).
func parseJSON(c call) Value {
	var b builder
	b.addAsUTF8(c.string(0))
	b.reserve(8)
	return parseDocument(b.start, b.length(), false)
}

func parseDocument(at, length uint32, exact bool) Value {
	p := jsonParser{start: at, end: at + length, exact: exact, pending: newVector(32)}
	v, at := p.value(at, 0, 0)
	if v != thrown {
		if at = skipSpace(at); at != p.end {
			v, _ = p.malformed(at, "Unexpected non-whitespace character after JSON at position %")
		}
	}
	return v
}

//gowasm:inline
func skipSpace(at uint32) uint32 {
	if byteAt(at) > ' ' {
		return at
	}
	return skipMoreSpace(at)
}

//gowasm:noinline
func skipMoreSpace(at uint32) uint32 {
	for c := byteAt(at); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = byteAt(at) {
		at++
	}
	return at
}

//gowasm:noinline
func (p *jsonParser) unexpected(at uint32) (Value, uint32) {
	if at >= p.end {
		return throwAbout(bytecode.SyntaxError, "Unexpected end of JSON input", undefined, undefined), at
	}
	c := uint32(byteAt(at))
	if c >= 0x80 {
		c, _ = readUTF8(at)
	}
	var token builder
	token.addCodePoint(c)
	return throwAbout(bytecode.SyntaxError, "Unexpected token '%' in JSON at position %", token.finish(), p.position(at)), at
}

//gowasm:noinline
func (p *jsonParser) malformed(at uint32, format string) (Value, uint32) {
	return throwAbout(bytecode.SyntaxError, format, p.position(at), undefined), at
}

// position counts UTF-16 units.
func (p *jsonParser) position(at uint32) Value {
	return Value(fromUTF8(copyString(p.start, at-p.start, 0)).string().length())
}

// value reads any value. The first open of pending are in use.
func (p *jsonParser) value(at, open, depth uint32) (Value, uint32) {
	at = skipSpace(at)
	word := wordAt(at)
	switch c := byte(word); {
	case c == '"':
		return p.string(at + 1)
	case c-'0' <= 9 || c == '-':
		return p.number(at)
	case (c == '{' || c == '[') && depth == maxJSONDepth:
		return tooDeep(), at
	case c == '{':
		return p.object(at+1, open, depth+1)
	case c == '[':
		return p.array(at+1, open, depth+1)
	case uint32(word) == 't'|'r'<<8|'u'<<16|'e'<<24:
		return trueValue, at + 4
	case uint32(word) == 'n'|'u'<<8|'l'<<16|'l'<<24:
		return null, at + 4
	case word<<24 == ('f'|'a'<<8|'l'<<16|'s'<<24|'e'<<32)<<24:
		return falseValue, at + 5
	}
	return p.unexpected(at)
}

func tooDeep() Value { return throwRange("JSON is nested more than 1000 deep") }

//gowasm:inline
func (p *jsonParser) keep(i uint32, v Value) {
	if i == p.pending.length() {
		p.pending = p.pending.grown(i*2, i)
	}
	p.pending.set(i, v)
}

//gowasm:noinline
func (p *jsonParser) array(at, open, depth uint32) (Value, uint32) {
	count := uint32(0)
	if at = skipSpace(at); byteAt(at) != ']' {
		for {
			var v Value
			if v, at = p.value(at, open+count, depth); v == thrown {
				return v, at
			}
			p.keep(open+count, v)
			count++
			if at = skipSpace(at); byteAt(at) != ',' {
				break
			}
			at++
		}
		if byteAt(at) != ']' {
			return p.malformed(at, "Expected ',' or ']' after array element in JSON at position %")
		}
	}
	a := placeArray(allocate(arraySize(count)), count, count)
	copyValues(uint32(a)+arraySize(0), p.pending.address(open), count)
	return a.value(), at + 1
}

// object follows the shapes that its keys lead to. Records mostly repeat their
// keys, so it first tries those that came next before.
//
//gowasm:noinline
func (p *jsonParser) object(at, open, depth uint32) (Value, uint32) {
	shape, count := jsonRootShape(), uint32(0)
	var o Object // made early, if no shared shape fits
	if at = skipSpace(at); byteAt(at) == '}' {
		return newObject(shape, 0).value(), at + 1
	}
	for {
		if byteAt(at) != '"' {
			if count == 0 && o == 0 {
				return p.malformed(at, "Expected property name or '}' in JSON at position %")
			}
			return p.malformed(at, "Expected double-quoted property name in JSON at position %")
		}
		var v Value
		var key Key
		if next := p.expected(shape, at+1); o == 0 && next != 0 {
			shape, at = next, at+next.at().spelled.length()+2
		} else {
			if v, at = p.string(at + 1); v == thrown {
				return v, at
			}
			if key = v.string().key(); o == 0 {
				if next = newMember(shape, key); next == 0 {
					o = p.record(shape, open, count)
				} else {
					shape = next
				}
			}
		}
		if at = skipSpace(at); byteAt(at) != ':' {
			return p.malformed(at, "Expected ':' after property name in JSON at position %")
		}
		if v, at = p.value(at+1, open+count, depth); v == thrown {
			return v, at
		}
		if o != 0 {
			o.put(key, v, ordinary)
		} else {
			p.keep(open+count, v)
			count++
		}
		if at = skipSpace(at); byteAt(at) != ',' {
			break
		}
		at = skipSpace(at + 1)
	}
	if byteAt(at) != '}' {
		return p.malformed(at, "Expected ',' or '}' after property value in JSON at position %")
	}
	if o == 0 {
		o = p.record(shape, open, count)
	}
	return o.value(), at + 1
}

// newMember is the shape with one more key, or 0 for a repeated or unsharable one.
func newMember(shape Shape, key Key) Shape {
	if shape.find(key) != notFound {
		return 0
	}
	next := shape.extended(key, ordinary)
	if s := String(key); next != 0 && !s.isWide() && plainLength(s.data(), s.length()) == s.length() {
		next.at().spelled = s
	}
	return next
}

// expected is the extension of shape, among its most recent, whose key stands at an
// address with a quote after it. It is 0 if there is none.
//
//gowasm:inline
func (p *jsonParser) expected(shape Shape, at uint32) Shape {
	next := shape.at().child
	for tries := 4; next != 0 && tries > 0; tries-- {
		sibling, key := next.at().sibling, next.at().spelled
		if key != 0 {
			length, text := key.length(), uint32(key)+stringCellSize
			if length < 8 {
				if word := wordAt(at); equalWords(word, wordAt(text), length) && byte(word>>(length*8&63)) == '"' {
					return next
				}
			} else if at+length < p.end && byteAt(at+length) == '"' && equalBytes(at, text, length) {
				return next
			}
		}
		next = sibling
	}
	return 0
}

func (p *jsonParser) record(shape Shape, open, count uint32) Object {
	o := placeOrdinary(allocate(objectSize(count)), shape, count)
	copyValues(uint32(o)+objectSize(0), p.pending.address(open), count)
	return o
}

// specialBytes has the top bit set in the first byte of a word that cannot stand
// for itself in a JSON string: a quote, a backslash, a control, or one above ASCII.
//
//gowasm:inline
func specialBytes(word uint64) uint64 {
	const ones = 0x0101010101010101
	return (word | (word - ones*' ') | (word ^ ones*'"' - ones) | (word ^ ones*'\\' - ones)) & highBits
}

// plainLength counts the bytes that stand for themselves, up to a limit.
func plainLength(at, limit uint32) uint32 {
	n := uint32(0)
	for ; n < limit; n += 8 {
		if found := specialBytes(wordAt(at + n)); found != 0 {
			n += uint32(bits.TrailingZeros64(found)) / 8
			break
		}
	}
	return min(n, limit)
}

// string starts after the opening quote.
//
//gowasm:noinline
func (p *jsonParser) string(at uint32) (Value, uint32) {
	word := wordAt(at)
	if n := uint32(bits.TrailingZeros64(specialBytes(word))) / 8; n-1 < 7 && byte(word>>(n*8&63)) == '"' {
		cell := allocate(stringCellSize + 8)
		*linear.At[uint64](cell + stringCellSize) = word
		return placeString(cell, n, 0).value(), at + n + 1
	}
	n := plainLength(at, p.end-at)
	if byteAt(at+n) == '"' {
		return copyString(at, n, 0).value(), at + n + 1
	}
	var b builder
	for ; ; n = plainLength(at, p.end-at) {
		b.addUnits(at, 0, n)
		at += n
		c := uint32(byteAt(at))
		switch {
		case c == '"':
			return b.finish(), at + 1
		case c >= 0x80:
			c, at = readUTF8(at)
		case at >= p.end:
			return p.malformed(at, "Unterminated string in JSON at position %")
		case c != '\\':
			return p.malformed(at, "Bad control character in string literal in JSON at position %")
		default:
			if c, at = readEscape(at + 1); c == notFound {
				return p.unexpected(at)
			}
		}
		b.addCodePoint(c)
	}
}

const jsonEscapes, jsonEscaped = `"\bfnrt/`, "\"\\\b\f\n\r\t/"

// readEscape starts after a backslash. It gives notFound, and the place, for a mistake.
func readEscape(at uint32) (c, end uint32) {
	if byteAt(at) != 'u' {
		for i := range len(jsonEscapes) {
			if jsonEscapes[i] == byteAt(at) {
				return uint32(jsonEscaped[i]), at + 1
			}
		}
		return notFound, at
	}
	for end = at + 1; end <= at+4; end++ {
		switch digit := uint32(byteAt(end)); {
		case digit-'0' <= 9:
			c = c<<4 | (digit - '0')
		case digit|0x20-'a' <= 5:
			c = c<<4 | (digit | 0x20 - 'a' + 10)
		default:
			return notFound, end
		}
	}
	return c, end
}

func isDigitAt(at uint32) bool { return byteAt(at)-'0' <= 9 }

//gowasm:noinline
func (p *jsonParser) number(start uint32) (Value, uint32) {
	first := start
	if byteAt(first) == '-' {
		first++
	}
	if !isDigitAt(first) {
		return p.unexpected(first)
	}
	if byteAt(first) == '0' && isDigitAt(first+1) {
		return p.malformed(first+1, "Unexpected number in JSON at position %")
	}
	v, at := scanDecimal(start, p.end)
	if byteAt(at-1) == '.' {
		return p.unexpected(at)
	}
	if byteAt(at)|0x20 == 'e' {
		if at++; byteAt(at) == '+' || byteAt(at) == '-' {
			at++
		}
		if !isDigitAt(at) {
			return p.unexpected(at)
		}
		for v = absent; isDigitAt(at); {
			at++
		}
	}
	if isGroovy {
		v = slurpNumber(start, at)
	} else if v == absent {
		text := copyString(start, at-start, 0)
		if v = service("parseJSONNumber", 2, text.value(), boolValue(p.exact), undefined); v.isNumber() {
			discardFrom(uint32(text))
		}
	}
	return v, at
}
