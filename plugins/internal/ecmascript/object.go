package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

func (p *parser) object() tree.Expr {
	object := &tree.Object{Pos: p.pos}
	outer, start := p.open(tLeftBrace), p.properties.begin()
	hasPrototype := false
	for p.kind != tRightBrace {
		property := p.property()
		if property.Kind == tree.PropertyPrototype {
			if hasPrototype {
				p.failUnlessPattern(property.Pos, "Duplicate __proto__ fields are not allowed in object literals")
			}
			hasPrototype = true
		}
		p.properties.add(property)
		if !p.eat(tComma) {
			break
		}
	}
	p.close(tRightBrace, outer)
	object.Properties = p.properties.end(start)
	return object
}

var propertyKinds = [...]tree.PropertyKind{
	tree.Method: tree.PropertyMethod, tree.Getter: tree.PropertyGetter, tree.Setter: tree.PropertySetter,
}

func (p *parser) property() tree.Property {
	pos := p.pos
	if p.kind == tEllipsis {
		return tree.Property{Pos: pos, Kind: tree.PropertySpread, Value: p.spreadValue()}
	}
	modifiers := p.modifiers()
	first := p.token
	key := p.propertyKey()
	if modifiers != (methodModifiers{kind: tree.Method}) || p.kind == tLeftParen {
		return tree.Property{Pos: pos, Kind: propertyKinds[modifiers.kind], Key: key, Value: p.method(pos, modifiers)}
	}
	if p.eat(tColon) {
		if first.spells("__proto__") {
			return tree.Property{Pos: pos, Kind: tree.PropertyPrototype, Value: p.element()}
		}
		return tree.Property{Pos: pos, Key: key, Value: p.element()}
	}
	name := p.shorthand(&first)
	if !p.isEquals() {
		return tree.Property{Pos: pos, Key: key, Value: name}
	}
	p.failUnlessPattern(p.pos, "Invalid shorthand property initializer")
	return tree.Property{Pos: pos, Key: key, Value: p.assign(pos, name)}
}

// shorthand returns the variable that a key stands for, given the key's first token.
func (p *parser) shorthand(key *token) *tree.Name {
	if !key.kind.isIdentifier() {
		p.unexpected()
	}
	p.checkIdentifier(key, p.prevEnd)
	return p.newName(key.pos, key.text)
}

// spells reports whether t begins a key that is name, and is not computed.
func (t *token) spells(name string) bool {
	return (t.kind.isWord() || t.kind == tString) && t.text == name
}

func (t *token) startsKey() bool {
	switch t.kind {
	case tString, tNumber, tBigInt, tLeftBracket, tPrivateName:
		return true
	}
	return t.kind.isWord()
}

func (p *parser) propertyKey() tree.Expr {
	switch p.kind {
	case tString, tNumber, tBigInt:
		return p.literal()
	case tLeftBracket:
		outer := p.open(tLeftBracket)
		key := p.assignment()
		p.close(tRightBracket, outer)
		return key
	}
	if !p.kind.isWord() {
		p.unexpected()
	}
	key := p.newString(p.pos, p.text)
	p.next()
	return key
}

// methodModifiers is what the words before a key say.
type methodModifiers struct {
	kind             tree.FunctionKind
	async, generator bool
}

// modifiers parses get, set, async and *, unless the word is itself the key.
func (p *parser) modifiers() methodModifiers {
	m := methodModifiers{kind: tree.Method}
	switch {
	case p.isKeyword(tGet), p.isKeyword(tSet):
		if ahead := p.peek(); ahead.startsKey() {
			m.kind = tree.Getter
			if p.kind == tSet {
				m.kind = tree.Setter
			}
			p.next()
			return m
		}
	case p.isKeyword(tAsync):
		ahead := p.peek()
		m.async = p.skipIf(!ahead.newline && (ahead.startsKey() || ahead.isStar()))
	}
	m.generator = p.skipIf(p.isStar())
	return m
}

// method parses the parameters and body of a method whose text began at start.
func (p *parser) method(start tree.Pos, m methodModifiers) *tree.Function {
	fn := &tree.Function{Pos: start, Kind: m.kind, Async: m.async, Generator: m.generator}
	p.paramsAndBody(fn)
	switch {
	case fn.Kind == tree.Getter && (len(fn.Params) != 0 || fn.Rest != nil):
		fail(start, "Getter must not have any formal parameters")
	case fn.Kind == tree.Setter && (len(fn.Params) != 1 || fn.Rest != nil):
		fail(start, "Setter must have exactly one formal parameter")
	}
	return fn
}
