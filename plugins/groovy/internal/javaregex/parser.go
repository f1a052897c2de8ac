package javaregex

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

type node = pattern.Node

const end = -1

type parser struct {
	source      []rune
	at          int
	flags       Flags
	names       []string // of the groups so far
	depth, work int
	readsPairs  bool
	doubt       string
}

func (p *parser) has(flag Flags) bool { return p.flags&flag != 0 }

func (p *parser) spend(work int) {
	if p.work += work; p.work > maxWork {
		panic(tooLarge)
	}
}

// ahead looks past the next character, without skipping comments.
func (p *parser) ahead(by int) rune {
	if p.at+by >= len(p.source) {
		return end
	}
	return p.source[p.at+by]
}

func (p *parser) peek() rune {
	for p.has(comments) && (p.ahead(0) == '#' || asciiSpace.Overlaps(p.ahead(0), p.ahead(0))) {
		if p.at++; p.source[p.at-1] == '#' {
			for p.ahead(0) != end && !p.terminators().Overlaps(p.ahead(0), p.ahead(0)) {
				p.at++
			}
		}
	}
	return p.ahead(0)
}

func (p *parser) next() rune {
	c := p.peek()
	p.at++
	return c
}

func (p *parser) accept(c rune) bool {
	if p.peek() != c {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(c rune, problem SyntaxError) {
	if !p.accept(c) {
		panic(problem)
	}
}

func (p *parser) pattern() *node {
	if p.has(literal) {
		items := sequence()
		for _, c := range p.source {
			items.Subs = append(items.Subs, p.char(c))
		}
		return items
	}
	p.source = unquote(p.source)
	root := p.alternatives()
	if p.peek() != end {
		panic(SyntaxError("Unmatched closing ')'"))
	}
	return root
}

func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxNesting {
		panic(tooLarge)
	}
	return func() { p.depth-- }
}

func (p *parser) alternatives() *node {
	defer p.nest()()
	branches := []*node{p.sequence()}
	for p.accept('|') {
		branches = append(branches, p.sequence())
	}
	return either(branches...)
}

func (p *parser) sequence() *node {
	var items []*node
	for c := p.peek(); c != end && c != '|' && c != ')'; c = p.peek() {
		p.spend(16)
		isLineBreak := c == '\\' && p.ahead(1) == 'R'
		item := p.atom()
		if item == nil {
			continue
		}
		if isLineBreak && strings.ContainsRune("?*+{", p.peek()) {
			item = atomic(item)
		}
		item = p.quantified(item)
		if last := len(items) - 1; last >= 0 && item.Kind == pattern.Text && items[last].Kind == pattern.Text && items[last].Folding == item.Folding {
			items[last].Text = append(items[last].Text, item.Text...)
		} else {
			items = append(items, item)
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return sequence(items...)
}

// atom gives nil for a group that only sets flags.
func (p *parser) atom() *node {
	switch c := p.next(); c {
	case '(':
		return p.group()
	case '[':
		return p.member(p.class())
	case '\\':
		return p.escape()
	case '^':
		return p.lineStart()
	case '$':
		return p.lineEnd(p.has(multiline))
	case '.':
		if p.has(dotAll) {
			return p.member(charset.All)
		}
		return p.member(p.terminators().Complement())
	case '?', '*', '+':
		panic(SyntaxError("Dangling meta character '" + string(c) + "'"))
	case '{':
		p.bounds()
		panic(Unsupported("a count with nothing to repeat, in a regular expression"))
	default:
		return p.char(c)
	}
}

func (p *parser) char(c rune) *node {
	p.readsPairs = p.readsPairs || c > 0xFFFF || c>>11 == 0xD800>>11
	return &node{Kind: pattern.Text, Text: []rune{c}, Folding: p.folding()}
}

func (p *parser) member(set charset.Set) *node {
	p.spend(len(set))
	p.readsPairs = p.readsPairs || set.Overlaps(0xD800, 0xDFFF) || set.Overlaps(0x10000, 0x10FFFF)
	return member(set)
}

func (p *parser) quantified(item *node) *node {
	n := &node{Kind: pattern.Repeat, Max: pattern.Unbounded, Keeps: true}
	switch {
	case p.accept('?'):
		n.Max = 1
	case p.accept('+'):
		n.Min = 1
	case p.accept('{'):
		n.Min, n.Max = p.bounds()
	case !p.accept('*'):
		return item
	}
	n.Lazy = p.accept('?')
	if !n.Lazy && p.accept('+') {
		if _, isSet := item.AsSet(); !isSet { // Java does not go back into any pass
			item = atomic(item)
		}
		return atomic(p.repeat(n, item))
	}
	return p.repeat(n, item)
}

// repeat minds that Java accepts a pass that matches nothing, where the matcher looks for a longer one.
func (p *parser) repeat(n, body *node) *node {
	p.spend(size(body))
	switch {
	case n.Min == n.Max && n.Max <= 1, !mayBeEmpty(body):
	case n.Max == 1 && n.Lazy:
		return either(sequence(), body)
	case n.Max == 1:
		return either(body, sequence())
	case contains(body, func(n *node) bool { return n.Lazy || hasEarlyEmptyBranch(n) }):
		panic(Unsupported("repeating a group that prefers to match nothing, in a regular expression"))
	case contains(body, isCapture):
		p.doubt = "a repeated group that can match nothing"
	}
	return n.Wrap(body)
}

func (p *parser) bounds() (least, most uint32) {
	if !isDigit(p.ahead(0)) {
		panic(SyntaxError("Illegal repetition"))
	}
	least = p.count()
	if most = least; p.accept(',') {
		if most = pattern.Unbounded; isDigit(p.peek()) {
			most = p.count()
		}
	}
	if p.expect('}', "Unclosed counted closure"); most < least {
		panic(SyntaxError("Illegal repetition range"))
	}
	return least, most
}

func (p *parser) count() uint32 {
	var n int64
	for isDigit(p.peek()) {
		if n = n*10 + int64(p.next()-'0'); n > pattern.Unbounded {
			panic(SyntaxError("Illegal repetition range"))
		}
	}
	return uint32(n)
}

func (p *parser) group() *node {
	outer := p.flags
	var n *node
	switch {
	case !p.accept('?'):
		n = p.capture("")
	case p.accept('>'):
		n = &node{Kind: pattern.Atomic}
	case p.accept('<'):
		if c := p.peek(); c == '=' || c == '!' {
			n = &node{Kind: pattern.Look, Behind: true, Negated: p.next() == '!'}
		} else {
			n = p.capture(p.name())
		}
	case p.peek() == '=' || p.peek() == '!':
		n = &node{Kind: pattern.Look, Negated: p.next() == '!'}
	default:
		if p.inlineFlags(); p.accept(')') {
			return nil
		}
		p.expect(':', "Unknown inline modifier")
	}
	body := p.alternatives()
	p.expect(')', "Unclosed group")
	if p.flags = outer; n == nil {
		return body
	}
	if n.Behind {
		p.spend(size(body))
		if checkLookBehind(body); varies(body) && contains(body, isCapture) {
			p.doubt = "a group in a look-behind of varying length"
		}
	}
	return n.Wrap(body)
}

func (p *parser) capture(name string) *node {
	if p.spend(len(p.names) / 8); name != "" && slices.Contains(p.names, name) {
		panic(SyntaxError("Named capturing group <" + name + "> is already defined"))
	}
	p.names = append(p.names, name)
	return &node{Kind: pattern.Capture, Group: uint32(len(p.names) - 1)}
}

func (p *parser) name() string {
	var name []rune
	for isLetter(p.peek()) || len(name) > 0 && isDigit(p.peek()) {
		name = append(name, p.next())
	}
	if len(name) == 0 {
		panic(SyntaxError("capturing group name does not start with a Latin letter"))
	}
	p.expect('>', "named capturing group is missing trailing '>'")
	return string(name)
}

func (p *parser) inlineFlags() {
	for adds := true; ; p.at++ {
		bit := strings.IndexRune("dixm\x00sucU", p.peek())
		switch {
		case p.peek() == '-' && adds:
			adds = false
		case bit < 0 || p.peek() == 0:
			return
		case Flags(1<<bit) == canonicalEquivalence:
			panic(Unsupported("the flag c of a regular expression"))
		case adds:
			p.flags |= withImplied(1 << bit)
		default:
			p.flags &^= withImplied(1 << bit)
		}
	}
}

func isDigit(c rune) bool  { return c >= '0' && c <= '9' }
func isLetter(c rune) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
