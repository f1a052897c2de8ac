package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// bindingTarget parses the name or pattern of a declaration or parameter.
func (p *parser) bindingTarget() tree.Target {
	switch p.kind {
	case tLeftBracket:
		pattern := &tree.ArrayPattern{Pos: p.pos}
		pattern.Elements, pattern.Rest = p.bindingList(tLeftBracket, tRightBracket, restNotLast)
		return pattern
	case tLeftBrace:
		return p.objectPattern()
	}
	return p.bindingName()
}

func (p *parser) binding() tree.Binding {
	target := p.bindingTarget()
	p.rejectTypeAnnotation()
	return tree.Binding{Target: target, Value: p.initializer()}
}

// initializer parses "= value", and returns nil if there is none.
func (p *parser) initializer() tree.Expr {
	if p.skipIf(p.isEquals()) {
		return p.assignment()
	}
	return nil
}

// bindingList parses parameters or an array pattern, with their brackets.
func (p *parser) bindingList(opening, closing kind, misplacedRest string) (bindings []tree.Binding, rest tree.Target) {
	outer, start := p.open(opening), p.bindings.begin()
	for p.kind != closing {
		if p.eat(tEllipsis) {
			rest = p.bindingTarget()
			p.checkRestEnds(misplacedRest)
			break
		}
		if opening == tLeftBracket && p.kind == tComma {
			p.bindings.add(tree.Binding{})
		} else {
			p.bindings.add(p.binding())
		}
		if !p.eat(tComma) {
			break
		}
	}
	p.close(closing, outer)
	return p.bindings.end(start), rest
}

func (p *parser) checkRestEnds(misplacedRest string) {
	if p.kind == tComma {
		fail(p.pos, misplacedRest)
	}
	if p.isEquals() {
		fail(p.pos, "Rest parameter may not have a default initializer")
	}
}

func (p *parser) objectPattern() *tree.ObjectPattern {
	pattern := &tree.ObjectPattern{Pos: p.pos}
	outer := p.open(tLeftBrace)
	for p.kind != tRightBrace {
		if p.eat(tEllipsis) {
			pattern.Rest = p.bindingName()
			p.checkRestEnds(restNotLast)
			break
		}
		first := p.token
		property := tree.PatternProperty{Key: p.propertyKey()}
		if p.eat(tColon) {
			property.Binding = p.binding()
		} else {
			name := p.shorthand(&first)
			p.checkWritable(name)
			property.Binding = tree.Binding{Target: name, Value: p.initializer()}
		}
		pattern.Properties = append(pattern.Properties, property)
		if !p.eat(tComma) {
			break
		}
	}
	p.close(tRightBrace, outer)
	return pattern
}
