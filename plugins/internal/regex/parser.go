package regex

import (
	"unicode"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// A parser reads a pattern once, after a quick pass that counts its groups. It
// reports an error by panicking with a syntaxError.
type parser struct {
	source  []rune // code points under u or v, and otherwise UTF-16 units
	pos     int
	flags   Flags // as modified by the enclosing groups
	unicode bool  // u or v, which also turn off the lenient forms of Annex B
	nesting int
	work    int
	groups
}

// eof is what the parser reads past the end.
const eof = -1

func newParser(units []uint16, flags Flags) *parser {
	p := &parser{source: make([]rune, 0, len(units)), flags: flags, unicode: flags&(Unicode|UnicodeSets) != 0}
	for _, unit := range units {
		if last := len(p.source) - 1; p.unicode && last >= 0 && isPair(p.source[last], rune(unit)) {
			p.source[last] = utf16.DecodeRune(p.source[last], rune(unit))
		} else {
			p.source = append(p.source, rune(unit))
		}
	}
	p.spend(workOfChar * len(units))
	return p
}

func isPair(high, low rune) bool { return utf16.DecodeRune(high, low) != unicode.ReplacementChar }

func fail(problem syntaxError) { panic(problem) }

func (p *parser) spend(work int) {
	if p.work += work; p.work > maxWork {
		fail(tooLarge)
	}
}

func (p *parser) nest() {
	if p.nesting++; p.nesting > maxNesting {
		fail("Regular expression is nested too deeply: the limit is 1000")
	}
}

// peek returns the character that is n ahead.
func (p *parser) peek(n int) rune {
	if p.pos+n < len(p.source) {
		return p.source[p.pos+n]
	}
	return eof
}

func (p *parser) next() rune {
	r := p.peek(0)
	p.pos++
	return r
}

// at reports whether text, which is ASCII, comes next.
func (p *parser) at(text string) bool {
	for i := range len(text) {
		if p.peek(i) != rune(text[i]) {
			return false
		}
	}
	return true
}

func (p *parser) eat(text string) bool {
	found := p.at(text)
	if found {
		p.pos += len(text)
	}
	return found
}

func (p *parser) node(n pattern.Node) *pattern.Node {
	p.spend(workOfNode)
	return &n
}

func (p *parser) classNode(set charset.Set) *pattern.Node {
	return p.node(pattern.Node{Kind: pattern.Class, Set: set})
}

func (p *parser) textNode(text []rune) *pattern.Node {
	if p.flags&IgnoreCase != 0 {
		for _, r := range text {
			if r > unicode.MaxASCII || len(p.folding().Cases(r)) > 2 {
				p.spend(workOfNode) // it may need a set of its own
			}
		}
	}
	return p.node(pattern.Node{Kind: pattern.Text, Text: text, Folding: p.folding()})
}

// folding returns nil unless case is ignored here.
func (p *parser) folding() *charset.Folding {
	switch {
	case p.flags&IgnoreCase == 0:
		return nil
	case p.unicode:
		return charset.SimpleFolding()
	}
	return charset.UpperFolding()
}

func (p *parser) pattern() pattern.Pattern {
	p.countGroups()
	root := p.disjunction()
	if p.peek(0) != eof {
		fail("Unmatched ')'")
	}
	p.resolveReferences()
	return pattern.Pattern{Root: root, Groups: int(p.opened) + 1, Unicode: p.unicode}
}

func (p *parser) disjunction() *pattern.Node {
	level := len(p.open)
	p.open = append(p.open, openDisjunction{p.opened, p.opened})
	branches := []*pattern.Node{p.alternative()}
	for p.eat("|") {
		p.open[level].beforeBranch = p.opened
		branches = append(branches, p.alternative())
	}
	p.open = p.open[:level]
	return p.alternatives(branches)
}

// alternatives makes a class of branches that are all one character, as in
// (?:.|\n), which repeats far more cheaply.
func (p *parser) alternatives(branches []*pattern.Node) *pattern.Node {
	if len(branches) == 1 {
		return branches[0]
	}
	var ranges []charset.Range
	for _, branch := range branches {
		set, ok := branch.AsSet()
		if !ok {
			return p.node(pattern.Node{Kind: pattern.Alternatives, Subs: branches})
		}
		ranges = p.addRanges(ranges, set)
	}
	return p.classNode(charset.Of(ranges...))
}

func (p *parser) alternative() *pattern.Node {
	var terms []*pattern.Node
	var text []rune // plain characters that are not yet a term
	flush := func() {
		if text != nil {
			terms, text = append(terms, p.textNode(text)), nil
		}
	}
	for r := p.peek(0); r != eof && r != '|' && r != ')'; r = p.peek(0) {
		atom, char, repeatable := p.atom()
		least, most, quantified := p.quantifier()
		if atom == nil && !quantified {
			text = append(text, char)
			continue
		}
		flush()
		if atom == nil {
			atom = p.textNode([]rune{char})
		}
		if quantified {
			if !repeatable {
				fail(nothingToRepeat)
			}
			atom = p.node(pattern.Node{Kind: pattern.Repeat, Min: least, Max: most, Lazy: p.eat("?")}).Wrap(atom)
		}
		terms = append(terms, atom)
	}
	flush()
	if len(terms) == 1 {
		return terms[0]
	}
	return p.node(pattern.Node{Kind: pattern.Sequence, Subs: terms})
}

const nothingToRepeat = "Nothing to repeat"

// atom returns a node or, if that is nil, a plain character.
func (p *parser) atom() (node *pattern.Node, char rune, repeatable bool) {
	if _, _, quantified := p.quantifier(); quantified {
		fail(nothingToRepeat)
	}
	switch char = p.next(); char {
	case '^', '$':
		return p.anchor(char == '^'), 0, false
	case '.':
		if p.flags&DotAll != 0 {
			return p.classNode(charset.All), 0, true
		}
		return p.classNode(inLine), 0, true
	case '(':
		node, repeatable = p.group()
		return node, 0, repeatable
	case '[':
		return p.classOfStrings(p.class()), 0, true
	case '\\':
		if p.at("b") || p.at("B") {
			return p.node(pattern.Node{Kind: pattern.Boundary, Set: p.wordChars(), Negated: p.next() == 'B'}), 0, false
		}
		if node = p.reference(); node != nil {
			return node, 0, true
		}
		if class, ok := p.classEscape(); ok {
			return p.classOfStrings(class), 0, true
		}
		return nil, p.charEscape(), true
	case ']', '}':
		if p.unicode {
			fail("Lone quantifier brackets")
		}
	}
	return nil, char, true
}

func (p *parser) anchor(isStart bool) *pattern.Node {
	switch {
	case p.flags&Multiline != 0:
		return p.node(pattern.Node{Kind: pattern.Look, Negated: true, Behind: isStart}).Wrap(p.classNode(inLine))
	case isStart:
		return p.node(pattern.Node{Kind: pattern.Start})
	}
	return p.node(pattern.Node{Kind: pattern.End})
}

func (p *parser) quantifier() (least, most uint32, ok bool) {
	start := p.pos
	switch p.next() {
	case '*':
		return 0, pattern.Unbounded, true
	case '+':
		return 1, pattern.Unbounded, true
	case '?':
		return 0, 1, true
	case '{':
		least, ok = p.decimal()
		most = least
		if p.eat(",") {
			var bounded bool
			if most, bounded = p.decimal(); !bounded {
				most = pattern.Unbounded
			}
		}
		if ok && p.eat("}") {
			if least > most {
				fail("numbers out of order in {} quantifier")
			}
			return least, most, true
		}
		if p.unicode {
			fail("Incomplete quantifier")
		}
	}
	p.pos = start
	return 0, 0, false
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// decimal reads a number, and holds it to pattern.Unbounded.
func (p *parser) decimal() (value uint32, ok bool) {
	for ; isDigit(p.peek(0)); ok = true {
		value = uint32(min(uint64(value)*10+uint64(p.next()-'0'), pattern.Unbounded))
	}
	return value, ok
}
