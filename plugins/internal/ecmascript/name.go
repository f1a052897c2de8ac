package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// identifier parses the name of a variable or label.
func (p *parser) identifier() *tree.Name {
	if p.kind != tName {
		if !p.kind.isIdentifier() {
			p.unexpected()
		}
		p.checkIdentifier(&p.token, tree.Pos(p.offset))
	}
	name := p.newName(p.pos, p.text)
	p.next()
	return name
}

// checkIdentifier fails if the word, which stops at end, is reserved here.
func (p *parser) checkIdentifier(word *token, end tree.Pos) {
	switch k := word.kind; {
	case k == tAwait && p.fn.awaitReserved, k == tYield && p.fn.generator:
		fail(word.pos, "Unexpected reserved word "+quoted(word.text))
	case k == tAwait:
		p.fn.lastAwaitName = tree.Span{Start: word.pos, End: end}
	case k == tArguments && p.fn.noArguments:
		fail(word.pos, "'arguments' is not allowed in class field initializer or static initialization block")
	case k.isStrictReserved() && p.fn.strict:
		strictReserved(word.pos, word.text)
	}
}

func strictReserved(pos tree.Pos, word string) {
	fail(pos, "Unexpected strict mode reserved word "+quoted(word))
}

func (p *parser) bindingName() *tree.Name {
	name := p.identifier()
	p.checkWritable(name)
	return name
}

// checkWritable fails if name may not be declared or assigned here.
func (p *parser) checkWritable(name *tree.Name) {
	if !p.fn.strict {
		return
	}
	switch k := wordKind(name.Name); {
	case k == tEval, k == tArguments:
		fail(name.Pos, "Unexpected eval or arguments in strict mode")
	case k.isStrictReserved():
		strictReserved(name.Pos, name.Name)
	}
}

// usePrivateName parses a #name that an enclosing class must declare, perhaps later.
func (p *parser) usePrivateName() (tree.Pos, string) {
	pos, name := p.pos, p.text
	if p.privateUses == nil {
		p.privateUses = map[string][]tree.Pos{}
	}
	p.privateUses[name] = append(p.privateUses[name], pos)
	p.next()
	return pos, name
}

// resolvePrivateName settles the uses of name in a class body that began at start.
func (p *parser) resolvePrivateName(name string, start tree.Pos) {
	uses := p.privateUses[name]
	for len(uses) > 0 && uses[len(uses)-1] > start {
		uses = uses[:len(uses)-1]
	}
	if len(uses) == 0 {
		delete(p.privateUses, name)
	} else {
		p.privateUses[name] = uses
	}
}

// checkPrivateNames fails at the first use that no class has declared.
func (p *parser) checkPrivateNames() {
	first := ""
	for name, uses := range p.privateUses {
		if first == "" || uses[0] < p.privateUses[first][0] {
			first = name
		}
	}
	if first != "" {
		fail(p.privateUses[first][0], "Private field "+quoted(first)+" must be declared in an enclosing class")
	}
}
