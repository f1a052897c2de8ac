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
		if item(); p.kind != tNewline && !p.is(";") && !p.endsStatements() && !p.tokens[p.at-1].is("}") {
			p.unexpected()
		}
	}
}

func (p *parser) endsStatements() bool {
	return p.kind == tEnd || p.is("}") || p.is("case") || p.is("default") && (p.peek().is(":") || p.peek().is("->"))
}

func (p *parser) body() (body []Stmt) {
	outer := p.inCaseLabel
	p.inCaseLabel = false
	p.statements(func() { body = append(body, p.statement()) })
	p.inCaseLabel = outer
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
	if p.skipNewline(); p.is("{") {
		return p.block()
	}
	if p.is(";") {
		return &Block{Pos: p.pos}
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
		return p.forStatement(pos)
	case p.accept("while"):
		return &Loop{Pos: pos, Test: p.condition(), Body: p.branch()}
	case p.accept("do"):
		body := p.branch()
		p.skipNewline()
		p.expect("while")
		return &Loop{Pos: pos, Body: body, Test: p.condition(), TestsLast: true}
	case p.accept("try"):
		return p.tryStatement(pos)
	case p.is("switch"):
		return p.switchConstruct(false)
	case p.is("break"), p.is("continue"):
		jump := &Jump{Pos: pos, Keyword: p.next().text}
		if p.kind == tName {
			jump.Label = p.name()
		}
		return jump
	case p.is("return"), p.is("throw"), p.mayYield && p.isWord("yield"):
		exit := &Exit{Pos: pos, Keyword: p.next().text}
		if exit.Keyword != "return" || !p.endsStatement() {
			exit.Value = p.command()
		}
		return exit
	case p.accept("assert"):
		s := &Assert{Pos: pos, Test: p.expression()}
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
	if m.Present || p.seesTypedName() && (!plain || p.tokenAt(end+1).is("=")) {
		return p.variables(m)
	}
	return p.command()
}

func (p *parser) condition() Expr {
	p.skipNewline()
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
			s.Resources = append(s.Resources, p.variables(p.modifiers()))
			p.accept(";")
		}
	}
	for s.Body = p.block(); p.acceptAcrossLines("catch"); p.link() {
		c := Catch{Pos: p.pos}
		p.expect("(")
		for p.modifiers(); !p.peek().is(")"); p.accept("|") {
			c.Types = append(c.Types, p.typeName())
			p.link()
		}
		c.Name = p.name()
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

// switchConstruct makes an expression of a switch with arrows, wherever it stands.
func (p *parser) switchConstruct(yields bool) *Switch {
	s := &Switch{Pos: p.next().pos, Value: p.condition(), Yields: yields}
	outer := p.mayYield
	p.skipNewline()
	p.expect("{")
	for p.skipNewline(); !p.accept("}"); {
		c := Case{Pos: p.pos}
		if !p.accept("default") {
			p.expect("case")
			for p.inCaseLabel = true; c.Tests == nil || p.acceptAcrossLines(","); {
				c.Tests = append(c.Tests, p.conditional())
			}
			p.inCaseLabel = false
		}
		if c.Arrow = p.acceptAcrossLines("->"); !c.Arrow {
			p.expect(":")
		}
		s.Yields = s.Yields || c.Arrow
		p.mayYield = outer || s.Yields
		if c.Arrow && p.is("{") {
			c.Body = p.block().Body
		}
		c.Body = append(c.Body, p.body()...)
		s.Cases = append(s.Cases, c)
	}
	p.mayYield = outer
	return s
}
