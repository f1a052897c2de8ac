package regex

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

var (
	digits = setOf("09")
	word   = setOf("09AZ__az")
	spaces = setOf("\t\r  \u00A0\u00A0\u1680\u1680\u2000\u200A\u2028\u2029\u202F\u202F\u205F\u205F\u3000\u3000\uFEFF\uFEFF")
	inLine = setOf("\n\n\r\r\u2028\u2029").Complement()

	// Under simple case folding, the long s and the Kelvin sign are s and k.
	foldedWord = word.Union(setOf("\u017F\u017F\u212A\u212A"))
)

// setOf takes the first and last character of each range.
func setOf(bounds string) (set charset.Set) {
	for runes := []rune(bounds); len(runes) > 0; runes = runes[2:] {
		set = append(set, charset.Range{Lo: runes[0], Hi: runes[1]})
	}
	return set
}

func (p *parser) wordChars() charset.Set {
	if p.unicode && p.flags&IgnoreCase != 0 {
		return foldedWord
	}
	return word
}

// classEscape parses what follows a backslash if that names a class, as \d does.
// Where case is ignored, the class holds every case of its members.
func (p *parser) classEscape() (c class, ok bool) {
	letter := p.peek(0)
	switch letter {
	case 'd', 'D':
		c.set = digits
	case 's', 'S':
		c.set = spaces
	case 'w', 'W':
		c.set = p.wordChars()
	case 'p', 'P':
		if !p.unicode {
			return c, false
		}
		return p.property(p.next() == 'P'), true
	default:
		return c, false
	}
	p.pos++
	if unicode.IsUpper(letter) {
		c.set = p.complement(c.set)
	}
	return c, true
}

// property parses the braces after \p or \P.
func (p *parser) property(negated bool) class {
	const problem = "Invalid property name"
	if !p.eat("{") {
		fail(problem)
	}
	start := p.pos
	for !p.eat("}") {
		if p.next() == eof {
			fail(problem)
		}
	}
	text := string(p.source[start : p.pos-1])
	name, value, hasName := strings.Cut(text, "=")
	if !hasName || name == "" {
		name, value = "", text
	}
	found, ok := charset.Property(name, value)
	if !ok || found.Strings != nil && (negated || p.flags&UnicodeSets == 0) {
		fail(problem)
	}

	c := class{set: found.Set, mayHaveStrings: found.Strings != nil}
	for _, text := range found.Strings {
		p.addString(&c, text)
	}
	switch {
	case !negated:
		c.set = p.withAllCases(c.set)
	case p.flags&UnicodeSets != 0:
		c.set = p.complement(p.withAllCases(c.set))
	default:
		c.set = p.withAllCases(p.complement(c.set))
	}
	return c
}

func isLetter(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' }

func isOneOf(r rune, chars string) bool { return r != eof && strings.ContainsRune(chars, r) }

// charEscape parses what follows a backslash as one character.
func (p *parser) charEscape() rune {
	r := p.next()
	start := p.pos
	problem := syntaxError("Invalid escape")
	switch r {
	case eof:
		fail(`\ at end of pattern`)
	case 't', 'n', 'v', 'f', 'r':
		return '\t' + rune(strings.IndexRune("tnvfr", r))
	case 'c':
		if isLetter(p.peek(0)) {
			return p.next() % 32
		}
		r, start = '\\', start-1 // the backslash stands for itself, and so does the c
	case 'x':
		if value, ok := p.hex(2); ok {
			return value
		}
	case 'u':
		if value, ok := p.unicodeEscape(p.unicode); ok {
			return value
		}
		problem = "Invalid Unicode escape"
	case 'k':
		if p.anyNamed {
			fail(problem)
		}
	case '0', '1', '2', '3', '4', '5', '6', '7':
		if !p.unicode || r == '0' && !isDigit(p.peek(0)) {
			return p.octal(r - '0')
		}
	default:
		if isOneOf(r, `^$\.*+?()[]{}|/`) {
			return r
		}
	}
	if p.unicode {
		fail(problem)
	}
	p.pos = start
	return r
}

// octal reads up to two more digits, as long as the value stays below 256.
func (p *parser) octal(value rune) rune {
	for end := p.pos + 2; p.pos < end && value < 32 && isOneOf(p.peek(0), "01234567"); {
		value = value*8 + p.next() - '0'
	}
	return value
}

// hex reads exactly length digits, or nothing.
func (p *parser) hex(length int) (value rune, ok bool) {
	for i := range length {
		switch r := p.peek(i); {
		case isDigit(r):
			value = value<<4 | (r - '0')
		case isLetter(r) && r|0x20 <= 'f':
			value = value<<4 | (r | 0x20 - 'a' + 10)
		default:
			return 0, false
		}
	}
	p.pos += length
	return value, true
}

// unicodeEscape parses what follows \u. If it may give a whole code point, it
// takes braces, and joins the escapes of a surrogate pair.
func (p *parser) unicodeEscape(whole bool) (value rune, ok bool) {
	if whole && p.eat("{") {
		for digit, found := p.hex(1); found && value <= unicode.MaxRune; digit, found = p.hex(1) {
			value, ok = value<<4|digit, true
		}
		return value, ok && value <= unicode.MaxRune && p.eat("}")
	}
	value, ok = p.hex(4)
	if start := p.pos; ok && whole && p.eat(`\u`) {
		if low, found := p.hex(4); found && isPair(value, low) {
			return utf16.DecodeRune(value, low), true
		}
		p.pos = start
	}
	return value, ok
}
