package syntax

func (p *parser) primary() Expr {
	pos := p.pos
	switch {
	case p.seesLambda():
		return p.lambda()
	case p.kind == tName && p.peek().is("<") && p.tokenAt(p.typeArgumentsEnd(p.at+1)).is("::"):
		class, args := &Name{pos, p.name()}, p.typeArguments()
		p.expect("::")
		return &Member{p.here(), "::", args, class, p.memberName()}
	case p.kind == tName, p.is("in"), p.is("as"):
		return &Name{pos, p.name()}
	case p.kind == tNumber:
		return &Number{pos, p.next().text}
	case p.kind == tString:
		return &String{pos, p.next().text}
	case p.kind == tStringPart:
		return p.gstring()
	case p.isConstant():
		return &Keyword{pos, p.next().text}
	case p.accept("("):
		outer := p.beforeArrow
		p.beforeArrow = false
		e := &Parenthesized{pos, p.command()}
		p.expect(")")
		p.beforeArrow = outer
		return e
	case p.accept("["):
		return p.collection(pos)
	case p.is("{"):
		return p.closure()
	case p.accept("new"):
		return p.creation(pos)
	case p.is("switch"):
		return p.switchConstruct(true)
	case p.is("@") && p.peek().kind == tName:
		Refuse(pos, "An annotation as a value, as in @Grapes,")
	}
	p.unexpected()
	return nil
}

func (p *parser) gstring() Expr {
	e := &GString{Pos: p.pos}
	for p.kind == tStringPart {
		e.Strings = append(e.Strings, p.next().text)
		if p.is("(") {
			e.Values = append(e.Values, p.condition())
		} else {
			e.Values = append(e.Values, embedded(p.closure()))
		}
	}
	e.Strings = append(e.Strings, p.next().text)
	return e
}

// embedded is the value of ${...}: a closure if it has an arrow, or else its result.
func embedded(c *Closure) Expr {
	if !c.Implicit {
		return c
	}
	switch body := c.Body.Body; len(body) {
	case 0:
		return &Keyword{c.Pos, "null"}
	case 1:
		if IsExpression(body[0]) {
			return body[0]
		}
	}
	return &Call{Pos: c.Pos, Callee: c}
}

// IsExpression holds for a statement that is an expression.
func IsExpression(s Stmt) bool {
	switch s := s.(type) {
	case *Declaration, *Block, *If, *Loop, *ForIn, *Jump, *Exit, *Labeled, *Assert, *Try:
		return false
	case *Switch:
		return s.Yields
	}
	return true
}

// A collection gathers what stands between brackets.
type collection struct {
	values  []Expr
	entries []Entry
}

func (p *parser) item(c *collection) {
	pos := p.pos
	switch {
	case p.is("*") && p.peek().is(":"):
		p.seek(p.at + 2)
		c.entries = append(c.entries, Entry{nil, &Spread{pos, p.expression()}})
		return
	case p.accept("*"):
		c.values = append(c.values, &Spread{pos, p.expression()})
		return
	}
	var key Expr
	start := p.at
	if (p.kind == tName || p.kind == tKeyword) && p.peek().is(":") {
		key = &String{pos, p.next().text}
	} else {
		key = p.expression()
	}
	if !p.accept(":") {
		c.values = append(c.values, key)
		return
	}
	switch key.(type) {
	case *Member, *Index, *Call, *Unary, *Binary, *Typed, *Assign, *Conditional, *Number:
		if p.at != start+2 {
			Fail(pos, "A key that is an expression needs parentheses")
		}
	}
	p.skipNewline()
	c.entries = append(c.entries, Entry{key, p.expression()})
}

// arguments puts the named ones first, as a map.
func (c *collection) arguments() []Expr {
	if c.entries == nil {
		return c.values
	}
	checkNamesDiffer(c.entries)
	return append([]Expr{&Map{c.entries[0].Value.Position(), c.entries}}, c.values...)
}

func checkNamesDiffer(entries []Entry) {
	names := map[string]bool{}
	for _, entry := range entries {
		if key, ok := entry.Key.(*String); ok {
			if names[key.Value] {
				Fail(key.Pos, "The named argument %.100s is given twice", key.Value)
			}
			names[key.Value] = true
		}
	}
}

func (p *parser) arguments() []Expr {
	var items collection
	p.expect("(")
	p.looseList(")", func() {
		if p.item(&items); len(items.values) == 1 && items.entries == nil && p.startsArgument() {
			Refuse(p.pos, missingOperator)
		}
	})
	return items.arguments()
}

func (p *parser) collection(pos Pos) Expr {
	if p.accept(":") {
		p.expect("]")
		return &Map{Pos: pos}
	}
	var items collection
	p.looseList("]", func() { p.item(&items) })
	if items.entries == nil {
		return &List{pos, items.values}
	}
	if items.values != nil {
		Fail(items.values[0].Position(), "An entry of a map needs a key")
	}
	return &Map{pos, items.entries}
}

func (p *parser) closure() *Closure {
	defer p.restoreJump(p.jump)
	c := &Closure{Pos: p.next().pos}
	if c.Implicit = !p.seesParams(p.at); !c.Implicit {
		c.Params = p.params("->")
	}
	c.Body = &Block{c.Pos, p.body()}
	p.expect("}")
	return c
}

// seesParams looks for a closure's arrow. It steps over brackets, so no token is
// looked at for more than the one closure that it stands directly in.
func (p *parser) seesParams(start int) bool {
	inDefault := false
	for i := p.pastNewline(start); ; i++ {
		switch t := p.tokenAt(i); {
		case t.is("->"):
			return true
		case t.kind == tEnd, t.is("}"), t.is(";"):
			return false
		case t.kind == tNewline:
			if !p.tokens[i-1].isAmong(", =") && !p.tokenAt(i+1).isAmong("-> =") {
				return false
			}
		case t.isOpening() && (inDefault || t.is("[") && t.partner == i+1):
			i = t.partner
		case t.is("="), t.is("@"):
			inDefault = true
		case inDefault, t.kind == tName, t.is(","), t.is("."), t.is("<"), t.is(">"), t.is("?"), t.is("..."):
		case !t.isAmong("def final extends super static public protected private abstract"):
			return false
		}
	}
}

func (p *parser) seesLambda() bool {
	return !p.beforeArrow && (p.kind == tName && p.following().is("->") || p.is("(") && p.tokenAt(p.pastNewline(p.partner+1)).is("->"))
}

func (p *parser) lambda() *Closure {
	defer p.restoreJump(p.jump)
	c := &Closure{Pos: p.pos}
	if p.accept("(") {
		c.Params = p.params(")")
	} else {
		c.Params = []*Param{p.param()}
	}
	if p.acceptAcrossLines("->"); p.is("{") {
		c.Body = p.block()
	} else {
		c.Body = &Block{p.pos, []Stmt{p.command()}}
	}
	return c
}

func (p *parser) creation(pos Pos) Expr {
	p.skipNewline()
	t := p.createdType()
	if p.upcoming().is("(") {
		p.skipNewline()
		e := &New{Pos: pos, Type: t, Args: p.arguments()}
		if p.is("{") {
			e.Body = p.classBody(&Class{Pos: pos, Keyword: "class", Base: p.extend(t)})
		}
		return e
	}
	e := &NewArray{Pos: pos, Type: t}
	if t.Dimensions > 0 {
		e.Elements = p.arrayElements()
		return e
	}
	for ; t.Dimensions == 0 || p.is("[") && t.Dimensions < maxParams; t.Dimensions++ {
		if p.expect("["); !p.is("]") && len(e.Sizes) == t.Dimensions {
			e.Sizes = append(e.Sizes, p.expression())
		}
		p.expect("]")
	}
	return e
}

func (p *parser) arrayElements() *List {
	p.skipNewline()
	list := &List{Pos: p.pos}
	p.expect("{")
	p.looseList("}", func() { list.Elements = append(list.Elements, p.expression()) })
	return list
}
