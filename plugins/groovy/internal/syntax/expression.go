package syntax

import "strings"

// missingOperator is mostly a slip, which Groovy finds only as it runs.
const missingOperator = "A value right after another, which Groovy takes for a call,"

// command is an expression in which a call may leave out its parentheses.
func (p *parser) command() Expr {
	defer p.unnest(p.nest())
	e := p.assignment()
	if !p.startsArgument() {
		return e
	}
	if operation, ok := e.(*Binary); ok && operation.Op != "?:" && !strings.Contains(operation.Op, "..") {
		p.unexpected()
	}
	switch e.(type) {
	case *Name, *Member, *String, *GString:
		e = checkCommand(&Call{e.Position(), e, p.commandArguments()})
	case *Call:
	default:
		Refuse(p.pos, missingOperator)
	}
	for p.kind == tName { // as in "take 2 from box"
		p.link()
		e = &Member{p.here(), ".", nil, e, &String{p.here(), p.name()}}
		if p.startsArgument() {
			e = &Call{e.Position(), e, p.commandArguments()}
		} else {
			e = p.suffixes(e)
		}
	}
	if op, _ := p.operator(); p.startsArgument() || op == "=" || level(op) > 0 {
		Refuse(p.pos, missingOperator)
	}
	return e
}

// checkCommand rejects what Groovy takes for the declaration of a method, such as "Total lines.sum { }".
func checkCommand(c *Call) *Call {
	if name, ok := c.Callee.(*Name); !ok || !isCapitalized(name.Name) || len(c.Args) != 1 {
		return c
	}
	if inner, ok := c.Args[0].(*Call); ok && len(inner.Args) > 0 {
		if closure, ok := inner.Args[len(inner.Args)-1].(*Closure); ok && closure.Implicit {
			Fail(c.Pos, "Groovy takes this call for the declaration of a method: put its argument in parentheses")
		}
	}
	return c
}

func (p *parser) startsArgument() bool {
	return p.kind == tName || p.kind == tNumber || p.isString() || p.is("!") || p.is("~") || p.is("new") ||
		p.isConstant() || p.is("switch") || p.kind == tKeyword && p.peek().is(":")
}

func (p *parser) commandArguments() []Expr {
	var items collection
	for p.item(&items); p.accept(","); p.item(&items) {
		p.skipNewline()
	}
	return items.arguments()
}

func (p *parser) expression() Expr {
	defer p.unnest(p.nest())
	return p.assignment()
}

func (p *parser) assignment() Expr {
	if p.is("(") && p.tokenAt(p.pastNewline(p.partner+1)).is("=") && (p.tokenAt(p.at+2).is(",") || p.partner == p.at+2) {
		targets := &List{Pos: p.next().pos}
		p.list(")", func() { targets.Elements = append(targets.Elements, &Name{p.here(), p.name()}) })
		pos := p.pos
		p.acceptAcrossLines("=")
		return &Assign{pos, "", targets, p.command()}
	}
	e := p.conditional()
	switch t := p.upcoming(); t.text {
	case "=", "+=", "-=", "*=", "/=", "%=", "**=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "?=":
		if p.acceptAcrossLines(t.text) {
			checkTarget(e)
			return &Assign{t.pos, strings.TrimSuffix(t.text, "="), e, p.command()}
		}
	}
	return e
}

func checkTarget(target Expr) {
	switch e := target.(type) {
	case *Name, *Member, *Index:
		return
	case *Parenthesized:
		if _, isName := e.Value.(*Name); !isName {
			checkTarget(e.Value)
			return
		}
	}
	Fail(target.Position(), "This expression cannot be assigned")
}

// checkStep refuses ++ and -- on what cannot keep the result.
func checkStep(op token, operand Expr) {
	switch e := operand.(type) {
	case *Name, *Member, *Index:
	case *Parenthesized:
		checkStep(op, e.Value)
	default:
		Refuse(op.pos, "%s on a value that is not a variable", op.text)
	}
}

func (p *parser) conditional() Expr {
	depth := p.depth
	defer func() { p.depth = depth }()
	e := p.binary(0)
	pos := p.upcoming().pos
	switch p.link(); {
	case p.acceptAcrossLines("?:"):
		return &Binary{pos, "?:", e, p.conditional()}
	case p.acceptAcrossLines("?"):
		c := &Conditional{Pos: pos, Test: e, Then: p.expression()}
		if !p.acceptAcrossLines(":") {
			p.expect(":")
		}
		c.Else = p.conditional()
		return c
	}
	return e
}

const powerLevel = 13

// level is how tightly an operator binds, or 0 for any other token.
func level(op string) int {
	switch op {
	case "||":
		return 1
	case "&&":
		return 2
	case "|":
		return 3
	case "^":
		return 4
	case "&":
		return 5
	case "=~", "==~":
		return 6
	case "==", "!=", "<=>", "===", "!==":
		return 7
	case "<", "<=", ">", ">=", "in", "!in":
		return 8
	case "instanceof", "!instanceof", "as":
		return 9
	case "<<", ">>", ">>>", "..", "..<", "<..", "<..<":
		return 10
	case "+", "-":
		return 11
	case "*", "/", "%":
		return 12
	case "**":
		return powerLevel + 1
	}
	return 0
}

// operator gives the infix operator that comes next, if any, and the index after it.
func (p *parser) operator() (op string, end int) {
	i := p.pastNewline(p.at)
	t := p.tokenAt(i)
	if !t.is(t.text) || i != p.at && (t.is("+") || t.is("-") || t.is("**")) {
		return "", 0
	}
	for op, end = t.text, i+1; t.is(">") && len(op) < 3 && p.tokenAt(end).is(">") && p.tokenAt(end).pos == t.pos+Pos(len(op)); end++ {
		op += ">"
	}
	return op, end
}

// binary parses the operators that bind more tightly than the given level.
func (p *parser) binary(above int) Expr {
	depth := p.depth
	e := p.prefixed()
	for op, end := p.operator(); level(op) > above; op, end = p.operator() {
		pos := p.upcoming().pos
		p.seek(p.pastNewline(end))
		p.link()
		if op == "as" || strings.HasSuffix(op, "instanceof") {
			e = &Typed{pos, op, e, p.typeName()}
		} else {
			e = &Binary{pos, op, e, p.binary(level(op))}
		}
	}
	p.depth = depth
	return e
}

func (p *parser) prefixed() Expr {
	pos := p.pos
	switch {
	case p.is("-"), p.is("+"), p.is("++"), p.is("--"):
		defer p.unnest(p.nest())
		op, operand := p.next(), p.binary(powerLevel)
		if n, ok := operand.(*Number); ok && op.is("-") {
			if n.Text[0] == '-' {
				Refuse(pos, "Two minus signs before a number, at which Groovy fails,")
			}
			return &Number{pos, op.text + n.Text}
		} else if op.is("++") || op.is("--") {
			checkStep(op, operand)
		}
		return &Unary{Pos: pos, Op: op.text, Value: operand}
	case p.is("!"), p.is("~"):
		defer p.unnest(p.nest())
		op := p.next().text
		p.skipNewline()
		return &Unary{Pos: pos, Op: op, Value: p.prefixed()}
	case p.seesCast():
		defer p.unnest(p.nest())
		p.next()
		t := p.typeName()
		p.expect(")")
		return &Typed{pos, "()", p.prefixed(), t}
	}
	e := p.suffixes(p.primary())
	if p.is("++") || p.is("--") {
		checkStep(p.token, e)
		return &Unary{Pos: p.here(), Op: p.next().text, Postfix: true, Value: e}
	}
	return e
}

// seesCast holds at a type in parentheses that an operand follows. To Groovy, even (a) + 1 is a cast.
func (p *parser) seesCast() bool {
	if !p.is("(") {
		return false
	}
	end, plain := p.typeEnd(p.at + 1)
	if end != p.partner {
		return false
	}
	if end++; p.tokenAt(end).is("++") || p.tokenAt(end).is("--") {
		end++
	}
	t := p.tokenAt(end)
	switch {
	case t.kind == tKeyword && !t.is("new") && !t.is("switch") && !t.isConstant(), t.is("(") && t.partner == end+1:
		return false
	case t.kind < tName, t.kind == tSymbol && !t.isAmong("+ - ! ~ ( [ {"):
		return false
	case plain:
		Refuse(p.pos, "A name in parentheses before %s, which Groovy takes for a cast,", t.describe())
	}
	return true
}

// suffixes parses the members, calls and subscripts that follow e.
func (p *parser) suffixes(e Expr) Expr {
	for ; ; p.link() {
		switch t := p.upcoming(); {
		case t.is("."), t.is("?."), t.is("*."), t.is(".&"), t.is(".@"), t.is("::"):
			if p.acceptAcrossLines(t.text); t.is(".@") && p.tokens[p.at-1].kind == tNewline {
				Fail(t.pos, "The name of a field must follow .@ on its line")
			}
			op := t.text
			if (op == "?." || op == "*.") && p.accept("@") {
				op += "@"
			}
			e = &Member{p.here(), op, p.typeArguments(), e, p.memberName()}
		case t.is("??."):
			Refuse(t.pos, "The operator ??.")
		case p.seesLambda() && p.is("("):
			Refuse(p.pos, "A lambda as the argument of a call without parentheses")
		case p.is("("):
			e = &Call{callPos(e, p.pos), e, p.arguments()}
		case p.is("["), p.is("?["):
			e = p.index(e)
		case t.is("{") && takesClosure(e, p.kind == tNewline):
			p.skipNewline()
			call, ok := e.(*Call)
			if !ok {
				call = &Call{Pos: callPos(e, p.pos), Callee: e}
			}
			call.Args, e = append(call.Args, p.closure()), call
		default:
			return e
		}
	}
}

func callPos(callee Expr, bracket Pos) Pos {
	switch callee.(type) {
	case *Name, *Member:
		return callee.Position()
	}
	return bracket
}

func takesClosure(e Expr, onNextLine bool) bool {
	switch e.(type) {
	case *Name, *Member, *Call:
		return true
	}
	return !onNextLine
}

func (p *parser) memberName() Expr {
	switch {
	case p.isWord("new") && p.peek().kind == tName:
		Refuse(p.pos, "Making an object of an inner class with outer.new")
	case p.kind == tNumber:
		Refuse(p.pos, missingOperator)
	case p.kind == tName || p.kind == tKeyword:
		return &String{p.here(), p.next().text}
	case !p.isString() && !p.is("("):
		p.unexpected()
	}
	return p.primary()
}

func (p *parser) index(object Expr) Expr {
	e := &Index{Pos: p.here(), Safe: p.next().text == "?[", Object: object}
	var items collection
	if !p.is(":") || !p.peek().is("]") {
		p.looseList("]", func() { p.item(&items) })
	}
	if items.entries != nil || p.is(":") && p.peek().is("]") || p.tokens[p.at-2].is(",") {
		Refuse(e.Pos, "A subscript with named arguments or a last comma")
	}
	if e.Key = (&List{e.Pos, items.values}); len(items.values) == 1 {
		if _, spreads := items.values[0].(*Spread); !spreads {
			e.Key = items.values[0]
		}
	}
	return e
}
