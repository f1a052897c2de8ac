package lower

import (
	"cmp"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// In this file, tail says that a statement is its function's last, and so gives its result.

func (l *lowerer) stmts(body []syntax.Stmt, tail bool) (out []tree.Stmt) {
	if len(body) == 0 {
		return []tree.Stmt{l.withoutValue(l.group(), tail)}
	}
	for i, s := range body {
		temps, last := l.fn.temps, tail && i == len(body)-1
		if d, ok := s.(*syntax.Declaration); ok {
			out = l.declaration(out, d, body[i+1:], last)
		} else {
			out = append(out, l.stmt(s, last))
		}
		l.fn.temps = temps
	}
	return out
}

func (l *lowerer) block(b *syntax.Block, tail bool) *tree.Block {
	defer l.leave(len(l.scope))
	return &tree.Block{Pos: b.Pos, Body: l.stmts(b.Body, tail)}
}

func (l *lowerer) stmt(stmt syntax.Stmt, tail bool) tree.Stmt {
	switch l.at(stmt); s := stmt.(type) {
	case *syntax.Block:
		return l.block(s, tail)
	case *syntax.If:
		out := &tree.If{Pos: s.Pos, Test: l.condition(s.Test), Then: l.stmt(s.Then, tail)}
		if s.Else != nil {
			out.Else = l.stmt(s.Else, tail)
		}
		return out
	case *syntax.Loop, *syntax.ForIn:
		return l.withoutValue(l.loop(s, ""), tail)
	case *syntax.Labeled:
		return l.labeled(s, tail)
	case *syntax.Jump:
		return l.jump(s)
	case *syntax.Exit:
		return l.exit(s)
	case *syntax.Assert:
		return l.withoutValue(l.assert(s), tail)
	case *syntax.Try:
		return l.try(s, tail)
	case *syntax.Declaration:
		syntax.Refuse(s.Pos, "A label on a declaration")
	case *syntax.Switch:
		if !s.Yields {
			return l.switchStatement(s, tail)
		}
	}
	if tail {
		return l.result(l.expr(stmt))
	}
	return l.do(l.effect(stmt))
}

func (l *lowerer) result(value tree.Expr) tree.Stmt {
	if l.fn.isConstructor {
		return l.group(l.do(value), &tree.Return{Pos: l.pos, Value: &tree.This{Pos: l.pos}})
	}
	if l.fn.returns == "void" {
		return l.group(l.do(value), &tree.Return{Pos: l.pos})
	}
	return &tree.Return{Pos: l.pos, Value: l.convert(value, l.fn.returns, bc.ByAssignment)}
}

func (l *lowerer) declaration(out []tree.Stmt, d *syntax.Declaration, rest []syntax.Stmt, tail bool) []tree.Stmt {
	if l.checkAnnotations(d.Annotations, "variable"); d.Tuple == nil {
		d.Forbid(d.Pos, "static public protected private abstract synchronized transient volatile strictfp", "a local variable")
	}
	var last func() tree.Expr
	if d.Tuple != nil {
		var save tree.Expr
		save, last = l.keep(l.expr(d.Tuple))
		out = append(out, l.do(save))
	}
	for i, p := range d.Variables {
		typ := l.resolve(p.Type)
		value := l.zero(typ)
		if d.Tuple != nil {
			value = l.element(last(), i)
		} else if p.Default != nil {
			value = l.expr(p.Default)
		}
		v := l.at(p).declareVariable(p.Pos, p.Name, typ)
		if v.final = d.Final; v.final && p.Default == nil && d.Tuple == nil {
			l.awaitValue(v, rest)
		}
		if out = append(out, l.let(v.name, l.convert(value, typ, bc.ByAssignment))); d.Tuple == nil {
			last = func() tree.Expr { return l.name(v.name) }
		}
	}
	if tail {
		out = append(out, l.result(last()))
	}
	return out
}

func (l *lowerer) labeled(s *syntax.Labeled, tail bool) tree.Stmt {
	if _, taken := l.fn.labels[s.Label]; taken {
		syntax.Refuse(s.Pos, "Using the label %.100s within itself", s.Label)
	}
	if l.fn.labels == nil {
		l.fn.labels = map[string]label{}
	}
	defer delete(l.fn.labels, s.Label)
	l.fn.labels[s.Label] = label{s.Body, l.fn.breakable, l.fn.finallies}
	if isLoop(s.Body) {
		return l.withoutValue(l.loop(s.Body, s.Label), tail)
	}
	return l.stmt(s.Body, tail)
}

func isLoop(s syntax.Stmt) bool {
	switch s.(type) {
	case *syntax.Loop, *syntax.ForIn:
		return true
	}
	return false
}

// withoutValue follows a last statement that has no value with a return of null, which fails for a primitive type.
func (l *lowerer) withoutValue(s tree.Stmt, tail bool) tree.Stmt {
	if !tail || !syntax.IsPrimitive(l.fn.returns) {
		return s
	}
	return l.group(s, l.result(l.null()))
}

// loop declares its variables before it, since in Groovy all passes share them.
func (l *lowerer) loop(stmt syntax.Stmt, label string) tree.Stmt {
	defer l.leave(len(l.scope))
	body := func(s syntax.Stmt) tree.Stmt {
		l.fn.loops, l.fn.breakable = l.fn.loops+1, l.fn.breakable+1
		defer func() { l.fn.loops, l.fn.breakable = l.fn.loops-1, l.fn.breakable-1 }()
		return l.stmt(s, false)
	}
	var start []tree.Stmt
	var out tree.Stmt
	switch s := stmt.(type) {
	case *syntax.ForIn:
		subject := l.iterated(s.Subject)
		l.checkLoosely(s.Variable.Type)
		v := l.at(s).declareVariable(s.Variable.Pos, s.Variable.Name, l.resolve(s.Variable.Type))
		start = []tree.Stmt{l.let(v.name, l.null())}
		take := l.do(l.set(l.name(v.name), l.convert(l.name("%next"), v.typ, bc.ByAssignment)))
		out = &tree.ForEach{Pos: s.Pos, Kind: tree.ForOf, Declares: true, Decl: tree.Const, Target: l.name("%next"), Subject: subject, Body: l.group(take, body(s.Body))}
	case *syntax.Loop:
		start = l.stmts(s.Init, false)
		plain := &tree.For{Pos: s.Pos}
		if s.Test != nil {
			plain.Test = l.condition(s.Test)
		}
		var updates []tree.Expr
		for _, e := range s.Update {
			updates = append(updates, l.effect(e))
		}
		if updates != nil {
			plain.Update = l.sequence(updates...)
		}
		if plain.Body, out = body(s.Body), plain; s.TestsLast {
			out = &tree.DoWhile{Pos: s.Pos, Body: plain.Body, Test: plain.Test}
		}
	}
	if label != "" {
		out = &tree.Labeled{Pos: stmt.Position(), Label: label, Body: out}
	}
	return l.group(append(start, out)...)
}

func (l *lowerer) jump(s *syntax.Jump) tree.Stmt {
	target, found := l.fn.labels[s.Label]
	loop, _ := target.body.(*syntax.Loop)
	switch {
	case s.Label == "":
		found = l.fn.loops > 0 || s.Keyword == "break" && l.fn.breakable > 0
	case !found && l.fn.loops == 0:
	case !found:
		syntax.Refuse(s.Pos, "A %s to a label that no loop around it has", s.Keyword)
	case !isLoop(target.body) || loop != nil && loop.TestsLast && s.Keyword == "continue": // Groovy jumps to somewhere else
		syntax.Refuse(s.Pos, "A %s to the label of such a statement", s.Keyword)
	case l.fn.finallies > target.finallies && l.fn.breakable > target.breakable+1:
		syntax.Refuse(s.Pos, "A %s to an outer loop past a finally, which Groovy skips,", s.Keyword)
	}
	if !found {
		syntax.Fail(s.Pos, "This %s has no loop to act on", s.Keyword)
	}
	if s.Keyword == "break" {
		return &tree.Break{Pos: s.Pos, Label: s.Label}
	}
	return &tree.Continue{Pos: s.Pos, Label: s.Label}
}

func (l *lowerer) exit(s *syntax.Exit) tree.Stmt {
	if fn := l.fn; s.Keyword == "return" && !fn.isGroovyClosure() {
		if fn.initializes && !fn.isStatic && !fn.isConstructor {
			syntax.Fail(s.Pos, "An initializer cannot return")
		} else if (fn.returns == "void" || fn.initializes) && s.Value != nil && !isKeyword(s.Value, "null") {
			syntax.Fail(s.Pos, "A constructor or a void method cannot return a value")
		}
	}
	if s.Value == nil {
		return l.result(l.null())
	}
	value := l.expr(s.Value)
	if l.at(s); s.Keyword == "throw" {
		return &tree.Throw{Pos: s.Pos, Value: l.call("throwable", value)}
	}
	return l.result(value)
}

// switchExpression is a function that is called at once, as Groovy has it too.
func (l *lowerer) switchExpression(s *syntax.Switch) tree.Expr {
	fn := l.function(&function{method: l.fn.method, isClosure: l.fn.isClosure, isSwitch: true}, func() []tree.Stmt {
		return []tree.Stmt{l.switchStatement(s, true)}
	})
	fn.Kind = tree.Arrow
	return &tree.Call{Pos: s.Pos, Callee: fn}
}

func (l *lowerer) switchStatement(s *syntax.Switch, tail bool) tree.Stmt {
	save, again := l.keep(l.expr(s.Value))
	out := &tree.Switch{Pos: s.Pos, Value: l.sequence(save, l.bool(true))}
	l.fn.breakable++
	for i, c := range s.Cases {
		if c.Tests == nil {
			if i != len(s.Cases)-1 {
				syntax.Fail(c.Pos, "The default case must be the last")
			}
			out.Cases = append(out.Cases, tree.Case{Pos: c.Pos})
		}
		for _, test := range c.Tests {
			value := l.idle(test)
			out.Cases = append(out.Cases, tree.Case{Pos: c.Pos, Test: l.at(test).call("isIn", again(), value)})
		}
		body, breaks := c.Body, c.Arrow
		if n := len(body) - 1; n >= 0 {
			if jump, ok := body[n].(*syntax.Jump); ok && jump.Keyword == "break" && jump.Label == "" {
				body, breaks = body[:n], true
			}
		}
		lowered := []tree.Stmt{l.block(&syntax.Block{Pos: c.Pos, Body: body}, tail && len(body) > 0 && (breaks || i == len(s.Cases)-1))}
		if breaks {
			lowered = append(lowered, &tree.Break{Pos: c.Pos})
		}
		out.Cases[len(out.Cases)-1].Body = lowered
	}
	l.fn.breakable--
	return out
}

// try always has a catch, so that the library sees each fault of its own before a
// finally could drop it.
func (l *lowerer) try(s *syntax.Try, tail bool) tree.Stmt {
	finallies := l.fn.finallies
	tail = tail && (s.Finally == nil || mayGiveValue(s.Finally))
	l.fn.finallies += flag(s.Finally != nil || len(s.Resources) > 0, 1)
	out := &tree.Try{Pos: s.Pos, Body: l.closing(s.Resources, s.Body, tail), Param: l.name("%thrown")}
	handlers := make([]*tree.If, len(s.Catches))
	for i, c := range s.Catches {
		handlers[i] = l.handler(c, tail)
	}
	var chain tree.Stmt = &tree.Throw{Pos: s.Pos, Value: l.name("%caught")}
	for _, h := range slices.Backward(handlers) {
		h.Else, chain = chain, h
	}
	out.Catch = l.at(s).group(l.let("%caught", l.call("caught", l.name("%thrown"))), chain)
	if l.fn.finallies = finallies; s.Finally != nil {
		out.Finally = l.block(s.Finally, false)
	}
	return out
}

// mayGiveValue holds if Groovy would add a return to a last statement. It adds none to a try whose finally needs none.
func mayGiveValue(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case nil, *syntax.Exit:
		return false
	case *syntax.Block:
		return len(s.Body) == 0 || mayGiveValue(s.Body[len(s.Body)-1])
	case *syntax.If:
		return mayGiveValue(s.Then) || mayGiveValue(s.Else)
	case *syntax.Try:
		return (s.Finally == nil || mayGiveValue(s.Finally)) &&
			(mayGiveValue(s.Body) || slices.ContainsFunc(s.Catches, func(c syntax.Catch) bool { return mayGiveValue(c.Body) }))
	case *syntax.Switch:
		if !s.Yields {
			syntax.Refuse(s.Pos, "A switch at the end of a finally that ends a method or a closure")
		}
	}
	return true
}

func (l *lowerer) handler(c syntax.Catch, tail bool) *tree.If {
	defer l.leave(len(l.scope))
	isA := func(typ string) tree.Expr { return l.call("isInstance", l.name("%caught"), l.classValue(typ)) }
	test := l.at(c).bool(false)
	if c.Types == nil {
		test = isA("java.lang.Exception")
	}
	for _, t := range c.Types {
		if !l.isSubtype(cmp.Or(l.resolve(t), objectClass), "java.lang.Throwable") {
			syntax.Fail(t.Pos, "%.100s cannot be caught, since it is not a Throwable", t.Name)
		}
		test = &tree.Logical{Pos: c.Pos, Op: tree.Or, Left: test, Right: isA(l.resolve(t))}
	}
	typ := "" // with several types, the variable is final
	if c.Types == nil {
		typ = "java.lang.Exception"
	} else if len(c.Types) == 1 {
		typ = l.resolve(c.Types[0])
	}
	take := l.let(l.declareVariable(c.Pos, c.Name, typ).name, l.name("%caught"))
	return &tree.If{Pos: c.Pos, Test: test, Then: l.group(take, l.block(c.Body, tail))}
}

// closing runs a block with resources, which it then closes.
func (l *lowerer) closing(resources []*syntax.Declaration, body *syntax.Block, tail bool) *tree.Block {
	if len(resources) == 0 {
		return l.block(body, tail)
	}
	defer l.leave(len(l.scope))
	open := append(l.declaration(nil, resources[0], nil, false), l.let("%failure", l.null()))
	closeIt := l.group(l.do(l.call("closeResource", l.name(l.scope[len(l.scope)-1].name), l.name("%failure"))))
	note := l.group(&tree.Throw{Pos: l.pos, Value: l.set(l.name("%failure"), l.call("caught", l.name("%thrown")))})
	return l.group(append(open, &tree.Try{Pos: l.pos, Param: l.name("%thrown"), Catch: note, Finally: closeIt, Body: l.closing(resources[1:], body, tail)})...)
}
