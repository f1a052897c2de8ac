package syntax

// statements parses items up to a closing brace, a case or the end.
func (p *parser) statements(item func()) {
	for {
		for p.kind == tNewline || p.is(";") {
			p.next()
		}
		if p.endsStatements() {
			return
		}
		if item(); p.kind == tNewline || p.is(";") || p.endsStatements() {
			continue
		}
		if p.tokens[p.at-1].is("}") { // Groovy rejects it, or takes the braces for a closure that it calls
			Refuse(p.pos, "Code after a } with no semicolon or new line between")
		}
		if p.is(",") && p.tokens[p.at-1].isAmong("] )") {
			Refuse(p.pos, "A call without parentheses whose first argument starts with a bracket")
		}
		p.unexpected()
	}
}

func (p *parser) noLeadingSemicolon() {
	if p.skipNewline(); p.is(";") && p.peek().kind > tNewline && !p.peek().isAmong("} ; case default") {
		p.unexpected()
	}
}

func (p *parser) endsStatements() bool {
	return p.kind == tEnd || p.is("}") || p.is("case") || p.is("default") && (p.peek().is(":") || p.peek().is("->"))
}

func (p *parser) body() (body []Stmt) {
	outer := p.beforeArrow
	p.beforeArrow = false
	p.statements(func() { body = append(body, p.statement()) })
	p.beforeArrow = outer
	return body
}

func (p *parser) block() *Block {
	p.skipNewline()
	b := &Block{Pos: p.pos}
	p.expect("{")
	b.Body = p.body()
	p.expect("}")
	return b
}

// branch is the statement that another one governs.
func (p *parser) branch() Stmt {
	if p.skipNewline(); p.is("{") && !p.seesParams(p.at+1) {
		return p.block()
	}
	if p.is(";") {
		return &Block{Pos: p.next().pos}
	}
	return &Block{p.here(), []Stmt{p.statement()}}
}

func (p *parser) endsStatement() bool {
	return p.kind == tNewline || p.is(";") || p.is("else") || p.endsStatements()
}

func (p *parser) statement() Stmt {
	defer p.unnest(p.nest())
	pos := p.pos
	switch {
	case p.is("if"):
		return p.ifStatement()
	case p.accept("for"):
		defer p.restoreJump(p.jump)
		return p.forStatement(pos)
	case p.accept("while"):
		defer p.restoreJump(p.jump)
		return &Loop{Pos: pos, Test: p.condition(), Body: p.branch()}
	case p.accept("do"):
		defer p.restoreJump(p.jump)
		body := p.branch()
		p.skipNewline()
		p.expect("while")
		return &Loop{Pos: pos, Body: body, Test: p.condition(), TestsLast: true}
	case p.accept("try"):
		return p.tryStatement(pos)
	case p.is("switch"):
		return p.switchConstruct(false)
	case p.is("break"), p.is("continue"):
		p.jump = p.next()
		jump := &Jump{Pos: pos, Keyword: p.jump.text}
		if p.kind == tName {
			jump.Label = p.name()
		}
		return jump
	case p.is("return"), p.is("throw"), p.mayYield && p.isWord("yield"):
		if p.is("return") {
			p.jump = p.token
		} else {
			p.results++
		}
		exit := &Exit{Pos: pos, Keyword: p.next().text}
		if exit.Keyword != "return" || !p.endsStatement() {
			exit.Value = p.expression()
		}
		return exit
	case p.accept("assert"):
		s := &Assert{Pos: pos, Test: p.expression()}
		test := s.Test
		for outer, ok := test.(*Parenthesized); ok; outer, ok = test.(*Parenthesized) {
			test = outer.Value
		}
		if assignment, ok := test.(*Assign); ok && assignment.Op == "" {
			Fail(assignment.Pos, "An assert cannot test an assignment: compare with ==")
		}
		if p.acceptAcrossLines(":") || p.acceptAcrossLines(",") {
			s.Message = p.expression()
		}
		return s
	case p.is("synchronized") && p.peek().is("("):
		p.next() // there is one thread, so only a lock that is null matters
		return &Block{pos, []Stmt{&Intrinsic{pos, "nonNull", []Expr{p.condition()}}, p.block()}}
	case p.kind == tName && p.peek().is(":"):
		label := p.name()
		p.next()
		if p.skipNewline(); p.is("{") {
			return &Labeled{pos, label, p.block()}
		}
		return &Labeled{pos, label, p.statement()}
	}
	s := p.simpleStatement()
	if closure, ok := s.(*Closure); ok && closure.Implicit { // braces that stand alone are a block
		return closure.Body
	}
	return s
}

// simpleStatement is a declaration of variables or an expression.
func (p *parser) simpleStatement() Stmt {
	m := p.modifiers()
	if p.seesClass() {
		Fail(p.pos, "A class can be declared only at the top level of a script or in a class")
	}
	end, plain := p.typeEnd(p.at)
	if end != 0 && (p.tokens[end-1].is(">") || IsPrimitive(p.text)) && p.tokenAt(end).kind == tNewline && p.tokenAt(end+1).kind == tName {
		Refuse(p.pos, "A new line between a type and its variable")
	}
	if m.Present || p.seesTypedName() && (!plain || p.tokenAt(end+1).is("=")) && !p.seesCapitalizedCommand(end) {
		return p.variables(m)
	}
	return p.command()
}

// seesCapitalizedCommand tells a builder's "City address.city" from "City city", whose second word is at i.
func (p *parser) seesCapitalizedCommand(i int) bool {
	if last := p.tokens[i-1]; last.kind != tName || IsPrimitive(last.text) {
		return false
	}
	if p.tokenAt(i + 1).is("(") {
		return !p.seesMethod(Modifiers{}, false)
	}
	for p.tokenAt(i + 1).is(",") {
		if i = p.pastNewline(i + 2); p.tokenAt(i).kind != tName {
			return p.tokenAt(i).kind != tEnd
		}
	}
	next := p.tokenAt(i + 1)
	if next.kind == tNewline { // the next line goes on with it if it cannot start a statement
		next = p.tokenAt(i + 2)
		return next.kind == tSymbol && !next.isAmong("= ; } ) -> ( [ { + - ++ -- ! ~ @ <")
	}
	return next.kind == tSymbol && !next.isAmong("= ; } ) ->") || next.isAmong("as in instanceof")
}

func (p *parser) condition() Expr {
	p.expect("(")
	e := p.command()
	p.expect(")")
	return e
}

func (p *parser) ifStatement() Stmt {
	s := &If{Pos: p.next().pos, Test: p.condition(), Then: p.branch()}
	after := p.at
	for p.tokenAt(after).kind == tNewline || p.tokenAt(after).is(";") && after < p.at+2 {
		after++
	}
	if p.tokenAt(after).is("else") {
		p.seek(after + 1)
		if p.skipNewline(); p.is("if") {
			p.link()
			s.Else = p.ifStatement()
		} else {
			s.Else = p.branch()
		}
	}
	return s
}

func (p *parser) forStatement(pos Pos) Stmt {
	p.expect("(")
	name := p.at
	for p.tokenAt(name).is("def") || p.tokenAt(name).is("final") {
		name++
	}
	if p.tokenAt(name).isAmong("@ static public protected private abstract") {
		Refuse(p.pos, "An annotation or such a modifier on the variable of a loop")
	}
	if end, _ := p.typeEnd(name); end != 0 && p.tokenAt(end).kind == tName {
		name = end
	}
	if after := p.tokenAt(name + 1); after.is("in") || after.is(":") {
		s := &ForIn{Pos: pos, Variable: p.param()}
		p.next()
		s.Subject = p.expression()
		p.expect(")")
		s.Body = p.branch()
		return s
	}
	s := &Loop{Pos: pos}
	p.list(";", func() { s.Init = append(s.Init, p.simpleStatement()) })
	if !p.is(";") {
		s.Test = p.expression()
	}
	p.expect(";")
	p.list(")", func() { s.Update = append(s.Update, p.expression()) })
	s.Body = p.branch()
	return s
}

func (p *parser) tryStatement(pos Pos) Stmt {
	s := &Try{Pos: pos}
	if p.accept("(") {
		for !p.accept(")") {
			p.link()
			if p.kind == tName && !p.seesTypedName() && !p.isWord("var") {
				Refuse(p.pos, "A resource that the try does not declare")
			}
			d := p.variables(p.modifiers())
			if len(d.Variables) != 1 || d.Variables[0].Default == nil {
				Refuse(d.Pos, "A resource that is not one variable with a value")
			}
			s.Resources = append(s.Resources, d)
			p.accept(";")
		}
	}
	for s.Body = p.block(); p.upcoming().is("catch"); p.link() {
		p.seek(p.pastNewline(p.at) + 1)
		c := Catch{Pos: p.pos}
		p.expect("(")
		p.paramModifiers()
		for more := !p.peek().is(")"); more; more = p.accept("|") {
			c.Types = append(c.Types, p.typeName())
			p.link()
		}
		c.Name = p.variableName()
		p.expect(")")
		c.Body = p.block()
		s.Catches = append(s.Catches, c)
	}
	if p.acceptAcrossLines("finally") {
		s.Finally = p.block()
	}
	if s.Resources == nil && s.Catches == nil && s.Finally == nil {
		Fail(pos, "A try needs a catch or a finally")
	}
	return s
}

// restoreJump ends a construct that keeps its jumps to itself.
func (p *parser) restoreJump(outer token) { p.jump = outer }

// switchConstruct makes an expression of a switch with arrows or lists of cases, wherever it stands.
func (p *parser) switchConstruct(yields bool) *Switch {
	s := &Switch{Pos: p.next().pos, Value: p.condition(), Yields: yields}
	defer p.restoreJump(p.jump)
	outer, results := p.mayYield, p.results
	p.jump = token{}
	p.skipNewline()
	p.expect("{")
	for p.skipNewline(); !p.accept("}"); {
		s.Cases = append(s.Cases, p.switchCase(s))
	}
	switch p.mayYield = outer; {
	case !s.Yields:
	case p.jump.kind != tEnd:
		Fail(p.jump.pos, "A switch that has arrows, lists of cases or a value cannot be left with %s", p.jump.text)
	case s.Cases == nil || !s.Cases[0].Arrow && p.results == results:
		Fail(s.Pos, "This switch is an expression, and so needs a yield")
	}
	return s
}

func (p *parser) switchCase(s *Switch) Case {
	c := Case{Pos: p.pos}
	if !p.accept("default") {
		p.expect("case")
		for p.beforeArrow = true; c.Tests == nil || p.acceptAtLineEnd(","); {
			c.Tests = append(c.Tests, p.conditional())
		}
		p.beforeArrow = false
	}
	if c.Arrow = p.acceptAtLineEnd("->"); !c.Arrow {
		p.expect(":")
	}
	if s.Cases != nil && c.Arrow != s.Cases[0].Arrow {
		Fail(c.Pos, "A switch cannot mix arrows and colons")
	}
	s.Yields = s.Yields || c.Arrow || len(c.Tests) > 1
	if p.mayYield = p.mayYield || s.Yields; p.upcoming().is("}") {
		Fail(c.Pos, "The last case needs a statement")
	}
	p.noLeadingSemicolon()
	count := 0
	if c.Arrow && p.is("{") && !p.seesParams(p.at+1) {
		c.Body, count = p.block().Body, 1
	}
	rest := p.body()
	if c.Body = append(c.Body, rest...); c.Arrow && count+len(rest) != 1 {
		Fail(c.Pos, "A case with an arrow needs exactly one statement or block")
	}
	return c
}
