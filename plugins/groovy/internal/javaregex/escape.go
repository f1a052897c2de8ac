package javaregex

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// unquote turns what stands between \Q and \E into escapes.
func unquote(source []rune) []rune {
	plain, quoting := make([]rune, 0, len(source)), false
	for i := 0; i < len(source); i++ {
		isEscape := source[i] == '\\' && i+1 < len(source)
		switch {
		case isEscape && (quoting && source[i+1] == 'E' || !quoting && source[i+1] == 'Q'):
			quoting = !quoting
			i++
		case quoting:
			plain = append(plain, []rune(fmt.Sprintf(`\x{%x}`, source[i]))...)
		case isEscape:
			plain = append(plain, source[i], source[i+1])
			i++
		default:
			plain = append(plain, source[i])
		}
	}
	return plain
}

// escape reads what follows a backslash outside a class.
func (p *parser) escape() *node {
	if set, ok := p.namedSet(); ok {
		return p.member(set)
	}
	c := p.ahead(0)
	switch p.at++; c {
	case 'A':
		return &node{Kind: pattern.Start}
	case 'z':
		return &node{Kind: pattern.End}
	case 'Z':
		return p.lineEnd(false)
	case 'R':
		return either(text("\r\n"), member(verticalSpace))
	case 'b', 'B':
		if p.peek() == '{' {
			panic(Unsupported(`\b{ in a regular expression`))
		}
		return p.wordBoundary(c == 'B')
	case 'G', 'X':
		panic(Unsupported(`\` + string(c) + " in a regular expression"))
	case 'k':
		p.expect('<', `\k is not followed by '<' for named capturing group`)
		name := p.name()
		if p.spend(len(p.names) / 8); !slices.Contains(p.names, name) {
			panic(SyntaxError("named capturing group <" + name + "> does not exist"))
		}
		return p.reference(slices.Index(p.names, name))
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		group := int(c - '0')
		for isDigit(p.peek()) && group*10+int(p.peek()-'0') < len(p.names) {
			group = group*10 + int(p.next()-'0')
		}
		return p.reference(group)
	}
	p.at--
	return p.char(p.escapedChar())
}

func (p *parser) reference(group int) *node {
	return &node{Kind: pattern.Reference, Group: uint32(group), Folding: p.folding()}
}

func (p *parser) escapedChar() rune {
	c := p.ahead(0)
	p.at++
	if i := strings.IndexRune("aefnrt", c); i >= 0 {
		return rune("\a\x1b\f\n\r\t"[i])
	}
	switch {
	case c == '0':
		if p.peek() > '3' {
			return p.number(8, 1, 2)
		}
		return p.number(8, 1, 3)
	case c == 'x' && p.accept('{'):
		c = p.number(16, 1, maxLength)
		p.expect('}', "Unclosed hexadecimal escape sequence")
		return c
	case c == 'x':
		return p.number(16, 2, 2)
	case c == 'u':
		return p.escapedUnits()
	case c == 'c' && p.peek() != end:
		return p.next() ^ 64
	case c == 'N':
		panic(Unsupported(`\N in a regular expression`))
	case c == end, isLetter(c), isDigit(c):
		panic(SyntaxError("Illegal/unsupported escape sequence"))
	}
	return c
}

// escapedUnits reads the digits of a \u, and another \u if the two are a pair.
func (p *parser) escapedUnits() rune {
	first := p.number(16, 4, 4)
	if at := p.at; utf16.IsSurrogate(first) && p.ahead(0) == '\\' && p.ahead(1) == 'u' {
		p.at += 2
		if second := p.number(16, 4, 4); isPair(first, second) {
			return utf16.DecodeRune(first, second)
		}
		p.at = at
	}
	return first
}

func (p *parser) number(base, fewest, most int) (n rune) {
	for count := range most {
		digit := strings.IndexRune("0123456789abcdef"[:base], unicode.ToLower(p.peek()))
		if digit < 0 && count >= fewest {
			break
		}
		if n = n*rune(base) + rune(digit); digit < 0 || n > unicode.MaxRune {
			panic(SyntaxError("Illegal numeric escape sequence"))
		}
		p.at++
	}
	return n
}
