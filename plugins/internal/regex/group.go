package regex

import (
	"sort"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// groups is what the parser knows of capturing groups.
type groups struct {
	total    uint32 // in the whole pattern
	anyNamed bool

	opened     uint32 // so far
	named      map[string][]uint32
	open       []openDisjunction // outermost first
	references []namedReference
}

// An openDisjunction records how many groups had opened before it began, and
// before its current branch did.
type openDisjunction struct{ before, beforeBranch uint32 }

// A namedReference is filled in at the end, since its groups may come later.
type namedReference struct {
	node *pattern.Node
	name string
}

// countGroups looks ahead, because what \2 and \k mean depends on later groups.
func (p *parser) countGroups() {
	for inClass := false; p.peek(0) != eof; {
		switch r := p.next(); {
		case r == '\\':
			p.pos++
		case r == '[', r == ']':
			inClass = r == '['
		case r != '(', inClass:
		case p.at("?<") && !p.at("?<=") && !p.at("?<!"):
			p.total, p.anyNamed = p.total+1, true
		case !p.at("?"):
			p.total++
		}
	}
	p.pos = 0
}

// group parses what follows an opening parenthesis.
func (p *parser) group() (node *pattern.Node, repeatable bool) {
	outerFlags := p.flags
	repeatable = true
	switch {
	case !p.eat("?"):
		node = p.capture()
	case p.at("="), p.at("!"):
		node, repeatable = p.node(pattern.Node{Kind: pattern.Look, Negated: p.next() == '!'}), !p.unicode
	case p.at("<="), p.at("<!"):
		p.pos++
		node, repeatable = p.node(pattern.Node{Kind: pattern.Look, Behind: true, Negated: p.next() == '!'}), false
	case p.eat("<"):
		p.declareName(p.groupName())
		node = p.capture()
	default:
		p.modifiers()
	}
	p.nest()
	body := p.disjunction()
	if !p.eat(")") {
		fail("Unterminated group")
	}
	p.nesting--
	p.flags = outerFlags
	if node == nil {
		return body, true
	}
	return node.Wrap(body), repeatable
}

func (p *parser) capture() *pattern.Node {
	p.opened++
	return p.node(pattern.Node{Kind: pattern.Capture, Group: p.opened})
}

// modifiers parses the "ims-ims:" of a group that does not capture.
func (p *parser) modifiers() {
	var seen Flags
	removing := false
	for r := p.next(); r != ':'; r = p.next() {
		switch flag := flagOf(r) & (IgnoreCase | Multiline | DotAll); {
		case r == '-' && !removing:
			removing = true
		case r == ')' && seen != 0:
			fail("Invalid group: write a flag after the pattern, or around a part of it as in (?i:...)")
		case flag == 0:
			fail("Invalid group")
		case seen&flag != 0:
			fail("Repeated flag in flag group")
		case removing:
			seen, p.flags = seen|flag, p.flags&^flag
		default:
			seen, p.flags = seen|flag, p.flags|flag
		}
	}
	if removing && seen == 0 {
		fail("Invalid flag group")
	}
}

// groupName parses a name and its closing >. A name is made of code points, even without u.
func (p *parser) groupName() string {
	var name []rune
	for allowed := charset.IsIdentifierStart; name == nil || !p.eat(">"); allowed = charset.IsIdentifierPart {
		r, ok := p.next(), true
		if isPair(r, p.peek(0)) {
			r = utf16.DecodeRune(r, p.next())
		} else if r == '\\' && p.eat("u") {
			r, ok = p.unicodeEscape(true)
		}
		if !ok || !allowed(r) {
			fail("Invalid capture group name")
		}
		name = append(name, r)
	}
	return string(name)
}

// declareName names the group that is about to open. Groups may share a name
// only if they lie in different branches, and it is enough to check the latest.
func (p *parser) declareName(name string) {
	same := p.named[name]
	if len(same) > 0 {
		latest := same[len(same)-1]
		around := sort.Search(len(p.open), func(i int) bool { return p.open[i].before >= latest }) - 1
		if latest > p.open[around].beforeBranch {
			fail("Duplicate capture group name")
		}
	}
	if p.named == nil {
		p.named = map[string][]uint32{}
	}
	p.named[name] = append(same, p.opened+1)
}

// reference parses what follows a backslash if that is a reference, or else returns nil.
func (p *parser) reference() *pattern.Node {
	if (p.unicode || p.anyNamed) && p.eat("k") {
		if !p.eat("<") {
			fail("Invalid named reference")
		}
		node := p.node(pattern.Node{Kind: pattern.Sequence, Folding: p.folding()})
		p.references = append(p.references, namedReference{node, p.groupName()})
		return node
	}
	if start := p.pos; !p.at("0") {
		if group, ok := p.decimal(); ok && group <= p.total {
			return p.node(pattern.Node{Kind: pattern.Reference, Group: group, Folding: p.folding()})
		}
		p.pos = start
	}
	return nil
}

// resolveReferences refers to all the groups of a name in turn: at most one took part.
func (p *parser) resolveReferences() {
	for _, ref := range p.references {
		if p.named[ref.name] == nil {
			fail("Invalid named capture referenced")
		}
		for _, group := range p.named[ref.name] {
			ref.node.Subs = append(ref.node.Subs, p.node(pattern.Node{Kind: pattern.Reference, Group: group, Folding: ref.node.Folding}))
		}
	}
}

func (p *parser) groupNames() []string {
	if p.named == nil {
		return nil
	}
	names := make([]string, p.opened+1)
	for name, groups := range p.named {
		for _, group := range groups {
			names[group] = name
		}
	}
	return names
}
