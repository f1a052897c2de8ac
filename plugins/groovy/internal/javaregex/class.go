package javaregex

import (
	"sync"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

var asciiFolding = sync.OnceValue(func() *charset.Folding {
	return charset.NewFolding(func(c rune) rune {
		if isLetter(c) {
			return c | 0x20
		}
		return c
	})
})

var unicodeFolding = sync.OnceValue(func() *charset.Folding {
	return charset.NewFolding(func(c rune) rune { return unicode.ToLower(unicode.ToUpper(c)) })
})

func (p *parser) folding() *charset.Folding {
	switch {
	case !p.has(ignoreCase):
		return nil
	case p.has(unicodeCase):
		return unicodeFolding()
	}
	return asciiFolding()
}

// class reads what follows a [.
func (p *parser) class() charset.Set {
	defer p.nest()()
	negated := p.ahead(0) == '^' && p.accept('^')
	set := p.union(true)
	for p.peek() == '&' {
		if p.at += len("&&"); p.peek() == ']' || p.peek() == '&' {
			panic(Unsupported("&& with nothing after it, in a regular expression"))
		}
		set = set.Intersect(p.union(false))
	}
	if p.at++; negated {
		return set.Complement()
	}
	return set
}

// union reads members up to a ] or an &&. The first may be a ].
func (p *parser) union(isFirst bool) (set charset.Set) {
	for ; ; isFirst = false {
		switch c := p.peek(); {
		case c == end:
			panic(SyntaxError("Unclosed character class"))
		case c == '&' && (isFirst && p.ahead(1) == '&' || p.has(comments)):
			panic(Unsupported("this & in a class of a regular expression"))
		case c == ']' && !isFirst, c == '&' && p.ahead(1) == '&':
			return set
		}
		set = set.Union(p.classItem())
		p.spend(len(set))
	}
}

func (p *parser) classItem() charset.Set {
	first := p.next()
	switch first {
	case '[':
		return p.class()
	case '\\':
		if p.ahead(0) == 'v' && p.ahead(1) == '-' {
			panic(Unsupported(`\v- in a regular expression`))
		}
		if set, ok := p.namedSet(); ok {
			return set
		}
		first = p.escapedChar()
	}
	if p.peek() != '-' || p.ahead(1) == '[' || p.ahead(1) == ']' {
		return chars(string(p.folding().Cases(first))).Union(charset.Set{{Lo: first, Hi: first}})
	}
	p.at++
	last := p.next()
	if last == '\\' {
		last = p.escapedChar()
	}
	if last < first {
		panic(SyntaxError("Illegal character range"))
	}
	return p.span(first, last)
}

// span adds to a range each character whose capital, or that one's small form, is in it.
func (p *parser) span(first, last rune) charset.Set {
	ranges := []charset.Range{{Lo: first, Hi: last}}
	if p.has(ignoreCase) {
		holds := func(c rune) bool { return first <= c && c <= last }
		others, work := p.folding().Close(ranges)
		p.spend(work)
		for _, other := range others.Subtract(charset.Set{ranges[0]}) {
			for c := other.Lo; c <= other.Hi; c++ {
				if p.spend(8); holds(unicode.ToUpper(c)) || holds(unicode.ToLower(unicode.ToUpper(c))) {
					ranges = append(ranges, charset.Range{Lo: c, Hi: c})
				}
			}
		}
	}
	return charset.Of(ranges...)
}
