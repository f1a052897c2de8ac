package regex

import (
	"cmp"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// A class is a set of characters and, under the v flag, of strings.
type class struct {
	set            charset.Set
	strings        map[string][]rune // none of length 1, under keys that ignore case if the pattern does
	mayHaveStrings bool              // going by its syntax; such a class cannot be negated
}

const (
	unterminatedClass = "Unterminated character class"
	invalidClass      = "Invalid character class"
	invalidOperation  = "Invalid set operation in character class"
)

func (p *parser) addRanges(ranges []charset.Range, set charset.Set) []charset.Range {
	p.spend(workOfSort * len(set))
	return append(ranges, set...)
}

func (p *parser) complement(set charset.Set) charset.Set {
	p.spend(len(set))
	return set.Complement()
}

// withAllCases adds the other cases of each member, if case is ignored here.
func (p *parser) withAllCases(set charset.Set) charset.Set {
	folding := p.folding()
	if folding == nil {
		return set
	}
	closed, work := folding.Close(set)
	p.spend(work + workOfSort*len(set))
	return closed
}

// A union gathers the members of a class.
type union struct {
	class
	chars   []charset.Range // written out, and so far in one case only
	classes []charset.Range // from escapes and nested classes, which have all their cases
}

func (u *union) addRange(lo, hi rune) {
	if lo > hi {
		fail("Range out of order in character class")
	}
	u.chars = append(u.chars, charset.Range{Lo: lo, Hi: hi})
}

// An operand is one character, or else a class.
type operand struct {
	class
	char   rune
	isChar bool
}

func (p *parser) add(u *union, o operand) {
	if o.isChar {
		u.addRange(o.char, o.char)
		return
	}
	u.classes = p.addRanges(u.classes, o.set)
	u.mayHaveStrings = u.mayHaveStrings || o.mayHaveStrings
	for _, text := range o.strings {
		p.addString(&u.class, text)
	}
}

func (p *parser) finish(u *union) class {
	p.spend(workOfSort * len(u.chars))
	u.set = p.withAllCases(charset.Of(u.chars...))
	if u.classes != nil {
		u.set = u.set.Union(charset.Of(u.classes...))
	}
	return u.class
}

// class parses what follows an opening bracket.
func (p *parser) class() (c class) {
	p.nest()
	negated := p.eat("^")
	if p.flags&UnicodeSets != 0 {
		c = p.setExpression()
	} else {
		c = p.classRanges()
	}
	if negated {
		if c.mayHaveStrings {
			fail("Negated character class may contain strings")
		}
		c.set = p.complement(c.set)
	}
	p.nesting--
	return c
}

// classRanges parses the members of a class without the v flag.
func (p *parser) classRanges() class {
	var u union
	for !p.eat("]") {
		first := p.classAtom()
		if p.at("-]") || !p.eat("-") {
			p.add(&u, first)
			continue
		}
		switch last := p.classAtom(); {
		case first.isChar && last.isChar:
			u.addRange(first.char, last.char)
		case p.unicode:
			fail(invalidClass)
		default: // [\w-.] has a plain hyphen
			p.add(&u, first)
			p.add(&u, last)
			u.addRange('-', '-')
		}
	}
	return p.finish(&u)
}

func (p *parser) classAtom() operand {
	r := p.next()
	switch {
	case r == eof:
		fail(unterminatedClass)
	case r != '\\':
	case p.eat("b"):
		r = '\b'
	case p.at("-"), p.flags&UnicodeSets != 0 && isOneOf(p.peek(0), "&!#%,:;<=>@`~"):
		r = p.next()
	case !p.unicode && (isDigit(p.peek(1)) || p.peek(1) == '_') && p.eat("c"):
		r = p.next() % 32
	default:
		if c, ok := p.classEscape(); ok {
			return operand{class: c}
		}
		r = p.charEscape()
	}
	return operand{char: r, isChar: true}
}

// setExpression parses the members of a class under the v flag: a union, or a
// chain of one operator.
func (p *parser) setExpression() class {
	var u union
	for isFirst := true; !p.eat("]"); isFirst = false {
		first := p.setOperand()
		switch {
		case p.at("--"), p.at("&&"):
			if !isFirst {
				fail(invalidOperation)
			}
			return p.setOperations(p.classOf(first))
		case p.eat("-"):
			last := p.setOperand()
			if !first.isChar || !last.isChar {
				fail(invalidClass)
			}
			u.addRange(first.char, last.char)
		default:
			p.add(&u, first)
		}
	}
	return p.finish(&u)
}

func (p *parser) classOf(o operand) class {
	if o.isChar {
		return class{set: p.withAllCases(charset.Set{{Lo: o.char, Hi: o.char}})}
	}
	return o.class
}

func (p *parser) setOperations(left class) class {
	operator := string(p.source[p.pos : p.pos+2])
	intersects := operator == "&&"
	for !p.eat("]") {
		if p.peek(0) == eof {
			fail(unterminatedClass)
		}
		if !p.eat(operator) || intersects && p.at("&") {
			fail(invalidOperation)
		}
		right := p.classOf(p.setOperand())
		p.spend(4*(len(left.set)+len(right.set)) + workOfSort*len(left.strings) + workOfNode)
		if intersects {
			left.set, left.mayHaveStrings = left.set.Intersect(right.set), left.mayHaveStrings && right.mayHaveStrings
		} else {
			left.set = left.set.Subtract(right.set)
		}
		maps.DeleteFunc(left.strings, func(key string, _ []rune) bool {
			_, inRight := right.strings[key]
			return inRight != intersects
		})
	}
	return left
}

func (p *parser) setOperand() operand {
	switch r := p.peek(0); {
	case p.eat("["):
		return operand{class: p.class()}
	case p.eat(`\q{`):
		return operand{class: p.stringDisjunction()}
	case isOneOf(r, "()]{}/-|"):
		fail(`Invalid character in character class`)
	case r == p.peek(1) && isOneOf(r, "&!#$%*+,.:;<=>?@^`~"):
		fail(invalidOperation)
	}
	return p.classAtom()
}

// stringDisjunction parses what follows \q{.
func (p *parser) stringDisjunction() class {
	var u union
	for more := true; more; more = p.next() == '|' {
		var text []rune
		for !p.at("|") && !p.at("}") {
			o := p.setOperand()
			if !o.isChar {
				fail("Invalid escape")
			}
			text = append(text, o.char)
		}
		if len(text) == 1 {
			u.addRange(text[0], text[0])
		} else {
			u.mayHaveStrings = true
			p.addString(&u.class, text)
		}
	}
	return p.finish(&u)
}

func (p *parser) addString(c *class, text []rune) {
	p.spend(workOfNode + workOfChar*len(text))
	key := make([]byte, 0, 3*len(text)) // not UTF-8, which has no lone surrogates
	for _, r := range text {
		if cases := p.folding().Cases(r); cases != nil {
			r = cases[0]
		}
		key = append(key, byte(r>>16), byte(r>>8), byte(r))
	}
	if c.strings == nil {
		c.strings = map[string][]rune{}
	}
	c.strings[string(key)] = text
}

// classOfStrings makes a node that tries the longest members of c first.
func (p *parser) classOfStrings(c class) *pattern.Node {
	if len(c.strings) == 0 {
		return p.classNode(c.set)
	}
	var branches []*pattern.Node
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(c.strings), longestFirst) {
		if key != "" {
			branches = append(branches, p.textNode(c.strings[key]))
		}
	}
	branches = append(branches, p.classNode(c.set))
	if _, hasEmpty := c.strings[""]; hasEmpty {
		branches = append(branches, p.node(pattern.Node{Kind: pattern.Sequence}))
	}
	return p.alternatives(branches)
}
