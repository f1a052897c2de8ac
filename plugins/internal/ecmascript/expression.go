package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

func (p *parser) expression() tree.Expr {
	start := p.pos
	return p.sequence(start, p.assignment())
}

// sequence parses any further values after first and a comma.
func (p *parser) sequence(start tree.Pos, first tree.Expr) tree.Expr {
	if p.kind != tComma {
		return first
	}
	values := p.exprs.begin()
	p.exprs.add(first)
	for p.eat(tComma) {
		p.exprs.add(p.assignment())
	}
	return &tree.Sequence{Pos: start, Values: p.exprs.end(values)}
}

// enclosed parses an expression between brackets.
func (p *parser) enclosed(opening, closing kind) tree.Expr {
	outer := p.open(opening)
	e := p.expression()
	p.close(closing, outer)
	return e
}

// assignment parses an expression that has no comma.
func (p *parser) assignment() tree.Expr {
	e, pending := p.assignmentOrPattern()
	pending.report()
	return e
}

// element parses an expression that is part of something that may yet become a
// pattern, and leaves its cover error for that to settle.
func (p *parser) element() tree.Expr {
	e, pending := p.assignmentOrPattern()
	if pending.message != "" {
		p.failUnlessPattern(pending.pos, pending.message)
	}
	return e
}

// assignmentOrPattern also returns the error that holds if the result stays an expression.
func (p *parser) assignmentOrPattern() (e tree.Expr, pending coverError) {
	siblings, outer := p.descend(), p.cover
	p.cover = coverError{}
	e = p.assignmentLevel()
	pending, p.cover = p.cover, outer
	if pending.message != "" && !p.couldBePattern(e) {
		pending.report()
	}
	p.ascend(siblings)
	return e, pending
}

// assignmentLevel parses a yield, an arrow, an assignment, or anything tighter.
func (p *parser) assignmentLevel() tree.Expr {
	start := p.pos
	var left tree.Expr
	switch {
	case p.isKeyword(tYield) && p.fn.generator:
		return p.yield()
	case p.kind == tLeftParen, p.isKeyword(tAsync):
		var isArrow bool
		if left, isArrow = p.arrowOrOperand(); isArrow {
			return left
		}
		left = p.postfix(start, p.suffixes(start, left, true))
	default:
		left = p.operand(0)
	}
	left = p.infix(left, 0)

	switch p.kind {
	case tQuestion:
		return p.conditional(start, left)
	case tArrow:
		if !is[*tree.Name](left) {
			fail(start, badParams)
		}
		return p.arrow(start, false, []tree.Expr{left})
	case tAssign:
		return p.assign(start, left)
	}
	return left
}

func (p *parser) assign(start tree.Pos, left tree.Expr) tree.Expr {
	const problem = "Invalid left-hand side in assignment"
	assign := p.assigns.new(tree.Assign{Pos: p.pos, Op: p.op})
	if p.op == tree.NoOp && p.couldBePattern(left) {
		assign.Target, p.cover = p.toTarget(left, start, problem), coverError{}
	} else if p.op == tree.And || p.op == tree.Or || p.op == tree.Coalesce {
		assign.Target = p.toReference(left, start, problem)
	} else {
		assign.Target = p.toReferenceOrCall(left, start, problem)
	}
	p.next()
	assign.Value = p.assignment()
	return assign
}

func (p *parser) conditional(start tree.Pos, test tree.Expr) tree.Expr {
	outer := p.open(tQuestion)
	then := p.assignment()
	p.close(tColon, outer)
	return &tree.Conditional{Pos: start, Test: test, Then: then, Else: p.assignment()}
}

func (p *parser) yield() tree.Expr {
	yield := &tree.Yield{Pos: p.pos}
	p.noteSuspension()
	p.next()
	switch p.kind {
	case tRightParen, tRightBracket, tComma, tColon, tIn:
		return yield
	}
	if !p.atStatementEnd() {
		yield.Delegate = p.skipIf(p.isStar())
		p.nest()
		yield.Value = p.assignment()
		p.unnest()
	}
	return yield
}

// infixPrecedence is that of the current token, or 0 if it is no infix operator.
func (p *parser) infixPrecedence() int8 {
	if p.kind == tAssign || p.noIn && p.kind == tIn {
		return 0
	}
	return precedence[p.op]
}

// infix applies to left the operators that bind more tightly than floor.
func (p *parser) infix(left tree.Expr, floor int8) tree.Expr {
	previous := tree.NoOp
	for level := p.infixPrecedence(); level > floor; level = p.infixPrecedence() {
		pos, op := p.pos, p.op
		logical := level <= precedence[tree.And]
		if logical && previous != tree.NoOp && (previous == tree.Coalesce) != (op == tree.Coalesce) {
			fail(pos, "Unexpected token '"+op.String()+"': mixing ?? with || or && needs parentheses")
		}
		switch op {
		case tree.Power:
			level-- // it groups to the right
		case tree.Coalesce:
			level = precedence[tree.And] // so that a || or && after it is seen here
		}
		p.next()
		siblings := p.descend()
		right := p.infix(p.operand(level), level)
		p.ascend(siblings)
		p.link()
		if logical {
			left, previous = &tree.Logical{Pos: pos, Op: op, Left: left, Right: right}, op
		} else {
			left = p.binaries.new(tree.Binary{Pos: pos, Op: op, Left: left, Right: right})
		}
	}
	return left
}

// operand parses what stands before an operator that binds more tightly than floor.
func (p *parser) operand(floor int8) tree.Expr {
	if p.kind != tPrivateName {
		return p.unary()
	}
	if p.peek().kind != tIn || p.noIn || floor >= precedence[tree.In] {
		p.unexpected()
	}
	pos, name := p.usePrivateName()
	return &tree.PrivateName{Pos: pos, Name: name}
}

func (p *parser) unary() tree.Expr {
	pos, op := p.pos, p.op
	switch p.kind {
	case tPrefix, tTypeof, tVoid, tDelete:
		value := p.unaryOperand()
		if op == tree.Delete {
			p.checkDelete(value)
		}
		return &tree.Unary{Pos: pos, Op: op, Value: value}
	case tBinary:
		switch op {
		case tree.Add:
			return &tree.Unary{Pos: pos, Op: tree.Plus, Value: p.unaryOperand()}
		case tree.Subtract:
			return &tree.Unary{Pos: pos, Op: tree.Negate, Value: p.unaryOperand()}
		}
	case tUpdate:
		value := p.prefixOperand()
		target := p.toReferenceOrCall(value, value.Position(), "Invalid left-hand side expression in prefix operation")
		return &tree.Update{Pos: pos, Op: op, Prefix: true, Target: target}
	case tAwait:
		if p.fn.async && !p.escaped {
			p.noteSuspension()
			p.fn.awaits = true
			return &tree.Await{Pos: pos, Value: p.unaryOperand()}
		}
	}
	return p.postfix(pos, p.suffixes(pos, p.primary(), true))
}

// prefixOperand moves past a prefix operator and parses what it applies to.
func (p *parser) prefixOperand() tree.Expr {
	p.nest()
	p.next()
	value := p.unary()
	p.unnest()
	p.link()
	return value
}

func (p *parser) unaryOperand() tree.Expr {
	pos := p.pos
	value := p.prefixOperand()
	if p.kind == tBinary && p.op == tree.Power {
		fail(pos, "Unary operator used immediately before exponentiation expression. Parenthesis must be used to disambiguate operator precedence")
	}
	return value
}

func (p *parser) checkDelete(value tree.Expr) {
	if chain, ok := value.(*tree.Chain); ok {
		value = chain.Value
	}
	if is[*tree.PrivateMember](value) {
		fail(value.Position(), "Private fields can not be deleted")
	}
	if is[*tree.Name](value) && p.fn.strict {
		fail(value.Position(), "Delete of an unqualified identifier in strict mode")
	}
}

func (p *parser) postfix(start tree.Pos, e tree.Expr) tree.Expr {
	if p.kind != tUpdate || p.newline {
		return e
	}
	target := p.toReferenceOrCall(e, start, "Invalid left-hand side expression in postfix operation")
	update := &tree.Update{Pos: start, Op: p.op, Target: target}
	p.next()
	return update
}
