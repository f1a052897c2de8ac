package javaregex

import (
	"sync"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

var (
	newline         = chars("\n")
	lineTerminators = chars("\n\r\u0085\u2028\u2029")
	beyondLatin1    = charset.Set{{Lo: 0x100, Hi: unicode.MaxRune}}

	unicodeWord     = sync.OnceValue(func() charset.Set { return unicodeSet("", "Alphabetic M Nd Pc Join_Control") })
	letterOrDigit   = sync.OnceValue(func() charset.Set { return unicodeSet("", "L Nd") })
	boundaryWord    = sync.OnceValue(func() charset.Set { return letterOrDigit().Union(chars("_")) })
	nonSpacingMarks = sync.OnceValue(func() charset.Set { return unicodeSet("", "Mn") })
)

func (p *parser) terminators() charset.Set {
	if p.has(unixLines) {
		return newline
	}
	return lineTerminators
}

// outsideCRLF fails between the two halves of a line break.
func (p *parser) outsideCRLF() *node {
	if p.has(unixLines) {
		return sequence()
	}
	return not(ahead(sequence(behind(text("\r")), text("\n"))))
}

func (p *parser) lineStart() *node {
	p.spend(anchorWork)
	start := &node{Kind: pattern.Start}
	if !p.has(multiline) {
		return start
	}
	return sequence(either(start, behind(member(p.terminators()))), p.outsideCRLF(), ahead(member(charset.All)))
}

func (p *parser) lineEnd(ofAnyLine bool) *node {
	p.spend(anchorWork)
	terminator := member(p.terminators())
	if !ofAnyLine {
		if !p.has(unixLines) {
			terminator = either(text("\r\n"), terminator)
		}
		terminator = sequence(terminator, &node{Kind: pattern.End})
	}
	return either(&node{Kind: pattern.End}, sequence(ahead(terminator), p.outsideCRLF()))
}

// wordBoundary follows Java 17, to which all letters and digits are of a word, and so are the marks on them.
func (p *parser) wordBoundary(negated bool) *node {
	word := boundaryWord()
	if p.has(unicodeClasses) {
		word = unicodeWord()
	}
	p.spend(len(word))
	marked := func() *node {
		marks := &node{Kind: pattern.Repeat, Max: pattern.Unbounded}
		return behind(sequence(member(letterOrDigit()), marks.Wrap(member(nonSpacingMarks()))))
	}
	before := func() *node { return behind(either(member(word), marked())) }
	after := func() *node { return ahead(either(member(word), sequence(ahead(member(nonSpacingMarks())), marked()))) }
	opens, closes := after(), not(after())
	if negated {
		opens, closes = closes, opens
	}
	wide := func() *node { return member(beyondLatin1) }
	inLatin1 := sequence(not(behind(wide())), not(ahead(wide())), &node{Kind: pattern.Boundary, Set: word, Negated: negated})
	elsewhere := sequence(either(behind(wide()), ahead(wide())), either(sequence(before(), closes), sequence(not(before()), opens)))
	return &node{Kind: pattern.Look, Subs: []*node{either(inLatin1, elsewhere)}}
}
