package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

func (p *parser) class(isDecl bool) *tree.Class {
	class := &tree.Class{Pos: p.pos}
	strict, siblings := p.fn.strict, p.descend()
	p.fn.strict = true
	p.next()
	if isDecl || p.kind != tExtends && p.kind != tLeftBrace {
		class.Name = p.bindingName()
	}
	if p.eat(tExtends) {
		p.nest()
		start, outerCover := p.pos, p.cover
		p.cover = coverError{}
		class.Extends = p.suffixes(start, p.primary(), true)
		p.cover.report()
		p.cover = outerCover
		p.unnest()
	}

	bodyStart := p.pos
	private := privateNames{}
	outer := p.open(tLeftBrace)
	for p.kind != tRightBrace {
		if !p.eat(tSemicolon) {
			p.classMember(class, private)
		}
	}
	p.close(tRightBrace, outer)
	for name := range private {
		p.resolvePrivateName(name, bodyStart)
	}
	class.Source = tree.Span{Start: class.Pos, End: p.prevEnd}
	p.fn.strict = strict
	p.ascend(siblings)
	return class
}

var memberKinds = [...]tree.MemberKind{
	tree.Method: tree.MemberMethod, tree.Getter: tree.MemberGetter, tree.Setter: tree.MemberSetter,
}

// classMember adds one member, or the constructor, to class.
func (p *parser) classMember(class *tree.Class, private privateNames) {
	member := tree.ClassMember{Pos: p.pos}
	if p.isKeyword(tStatic) {
		ahead := p.peek()
		member.Static = p.skipIf(ahead.startsKey() || ahead.isStar() || ahead.kind == tLeftBrace)
	}
	if member.Static && p.kind == tLeftBrace {
		member.Kind, member.Value = tree.MemberStaticBlock, p.staticBlock()
		class.Members = append(class.Members, member)
		return
	}

	start := p.pos
	modifiers := p.modifiers()
	plain, key := modifiers == methodModifiers{kind: tree.Method}, p.token
	if p.eat(tPrivateName) {
		member.Key = &tree.PrivateName{Pos: key.pos, Name: key.text}
	} else {
		member.Key = p.propertyKey()
	}
	switch {
	case member.Static && key.spells("prototype"):
		fail(key.pos, "Classes may not have a static property named 'prototype'")
	case plain && p.kind != tLeftParen:
		if key.spells("constructor") {
			fail(key.pos, "Classes may not have a field named 'constructor'")
		}
		member.Kind, member.Value = tree.MemberField, p.fieldValue()
	case !member.Static && key.spells("constructor"):
		if !plain {
			fail(key.pos, "Class constructor may not be an accessor, a generator or an async method")
		}
		p.constructor(class, start)
		return
	default:
		member.Kind, member.Value = memberKinds[modifiers.kind], p.method(start, modifiers)
	}
	if key.kind == tPrivateName {
		private.declare(&key, member)
	}
	class.Members = append(class.Members, member)
}

func (p *parser) constructor(class *tree.Class, start tree.Pos) {
	if class.Constructor != nil {
		fail(start, "A class may only have one constructor")
	}
	kind := tree.Constructor
	if class.Extends != nil {
		kind = tree.DerivedConstructor
	}
	class.Constructor = p.method(start, methodModifiers{kind: kind})
}

// fieldValue parses the rest of a field, and returns its initial value or nil.
func (p *parser) fieldValue() tree.Expr {
	p.rejectTypeAnnotation()
	outer := p.fn
	p.fn = function{strict: true, superProperty: true, noArguments: true}
	value := p.initializer()
	p.semicolon()
	p.fn = outer
	return value
}

func (p *parser) staticBlock() *tree.Function {
	fn := &tree.Function{Pos: p.pos, Kind: tree.Method}
	outer := p.enterFunction(fn)
	p.fn.noArguments, p.fn.awaitReserved, p.fn.noReturn = true, true, true
	p.functionBody(fn)
	p.leaveFunction(fn, outer)
	return fn
}

// privateNames holds the private members of one class.
type privateNames map[string]privateMember

type privateMember struct {
	kind   tree.MemberKind
	static bool
}

// declare fails on a second use of a name, unless it completes a getter and setter.
func (names privateNames) declare(key *token, member tree.ClassMember) {
	if key.text == "#constructor" {
		fail(key.pos, "Classes may not have a field named '#constructor'")
	}
	now := privateMember{member.Kind, member.Static}
	if earlier, taken := names[key.text]; taken {
		pair := earlier.kind == tree.MemberGetter && now.kind == tree.MemberSetter ||
			earlier.kind == tree.MemberSetter && now.kind == tree.MemberGetter
		if !pair || earlier.static != now.static {
			redeclared(key.pos, key.text)
		}
		now.kind = tree.MemberField // so that no third member pairs with it
	}
	names[key.text] = now
}
