package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// suffixes applies property accesses, templates and, unless e is the callee of a
// new, calls to e, which began at start.
func (p *parser) suffixes(start tree.Pos, e tree.Expr, calls bool) tree.Expr {
	chained := false
	for ; ; p.link() {
		optional := p.kind == tQuestionDot
		if optional {
			if !calls {
				fail(p.pos, "Invalid optional chain from new expression")
			}
			chained = true
			p.next()
		}
		switch {
		case p.kind == tLeftParen && calls:
			e = p.call(e, optional)
		case p.kind == tLeftBracket:
			index := &tree.Index{Pos: p.pos, Optional: optional, Object: e}
			index.Key = p.enclosed(tLeftBracket, tRightBracket)
			e = index
		case p.kind == tBacktick:
			if chained {
				fail(p.pos, "Invalid tagged template on optional chain")
			}
			e = p.taggedTemplate(e)
		case optional || p.eat(tDot):
			e = p.member(e, optional)
		case chained:
			return &tree.Chain{Pos: start, Value: e}
		default:
			return e
		}
	}
}

// member parses the name after a dot.
func (p *parser) member(object tree.Expr, optional bool) tree.Expr {
	if p.kind == tPrivateName && !is[*tree.Super](object) {
		pos, name := p.usePrivateName()
		return &tree.PrivateMember{Pos: pos, Optional: optional, Object: object, Name: name}
	}
	if !p.kind.isWord() {
		p.unexpected()
	}
	member := p.members.new(tree.Member{Pos: p.pos, Optional: optional, Object: object, Name: p.text})
	p.next()
	return member
}

func (p *parser) call(callee tree.Expr, optional bool) tree.Expr {
	pos := p.pos
	switch callee.(type) {
	case *tree.Name, *tree.Member, *tree.PrivateMember, *tree.Super:
		pos = callee.Position()
	}
	p.noteCall(callee)
	return p.calls.new(tree.Call{Pos: pos, Optional: optional, Callee: callee, Args: p.arguments()})
}

func (p *parser) arguments() []tree.Expr {
	args, _, pending := p.parenthesizedList("missing ) after argument list")
	pending.report()
	return args
}

// parenthesizedList parses arguments, or what may prove to be the parameters of
// an arrow. It also returns the error that holds if they do not, and whether a
// comma ends the list. An empty unclosed gives the usual message for a stray token.
func (p *parser) parenthesizedList(unclosed string) (list []tree.Expr, trailingComma bool, pending coverError) {
	outerCover := p.cover
	p.cover = coverError{}
	outer, start := p.open(tLeftParen), p.exprs.begin()
	for p.kind != tRightParen {
		p.exprs.add(p.elementOrSpread())
		if trailingComma = p.eat(tComma); !trailingComma {
			break
		}
	}
	if p.kind != tRightParen && unclosed != "" && !p.afterAwaitName() {
		fail(p.pos, unclosed)
	}
	p.rejectTypeAnnotation()
	p.close(tRightParen, outer)
	pending, p.cover = p.cover, outerCover
	return p.exprs.end(start), trailingComma, pending
}

func (p *parser) elementOrSpread() tree.Expr {
	if p.kind != tEllipsis {
		return p.element()
	}
	spread := &tree.Spread{Pos: p.pos}
	spread.Value = p.spreadValue()
	return spread
}

func (p *parser) spreadValue() tree.Expr {
	pos := p.pos
	p.next()
	value := p.element()
	if p.kind == tComma {
		p.ruleOutPattern(pos)
	}
	return value
}

func (p *parser) new() tree.Expr {
	pos := p.pos
	p.nest()
	p.next()
	if p.eat(tDot) {
		if !p.isKeyword(tName) || p.text != "target" {
			p.unexpected()
		}
		p.next()
		p.unnest()
		return &tree.NewTarget{Pos: pos}
	}
	start := p.pos
	e := &tree.New{Pos: pos, Callee: p.suffixes(start, p.primary(), false)}
	p.unnest()
	if is[*tree.Super](e.Callee) {
		fail(start, misplacedSuper)
	}
	if p.kind == tLeftParen {
		e.Args = p.arguments()
	}
	p.link()
	return e
}

const misplacedSuper = "'super' keyword unexpected here"

func (p *parser) super() tree.Expr {
	super := &tree.Super{Pos: p.pos}
	p.next()
	isCall, isProperty := p.kind == tLeftParen, p.kind == tDot || p.kind == tLeftBracket
	if isCall && p.fn.superCall || isProperty && p.fn.superProperty {
		return super
	}
	fail(super.Pos, misplacedSuper)
	return nil
}
