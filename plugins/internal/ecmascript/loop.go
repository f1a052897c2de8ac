package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// A labelSet is shared by the labels of one statement.
type labelSet struct{ isLoop bool }

// labeled parses the statement after "name:", where labels are those just before it.
func (p *parser) labeled(name *tree.Name, labels *labelSet) tree.Stmt {
	state := p.stateOf(name.Name)
	if state.label != nil {
		fail(name.Pos, "Label "+quoted(name.Name)+" has already been declared")
	}
	if labels == nil {
		labels = &labelSet{}
	}
	state.label = labels
	p.nest()
	body := p.plainStatement(labels)
	p.unnest()
	state.label = nil
	if is[*tree.FunctionDecl](body) {
		return body
	}
	return &tree.Labeled{Pos: name.Pos, Label: name.Name, Body: body}
}

// jump parses a break or a continue.
func (p *parser) jump() tree.Stmt {
	pos, isBreak, label := p.pos, p.kind == tBreak, ""
	p.next()
	switch {
	case !p.atStatementEnd():
		name := p.identifier()
		label = name.Name
		switch labels := p.stateOf(label).label; {
		case labels == nil:
			fail(name.Pos, "Undefined label "+quoted(label))
		case !isBreak && !labels.isLoop:
			fail(name.Pos, "Illegal continue statement: "+quoted(label)+" does not denote an iteration statement")
		}
	case isBreak && !p.fn.canBreak:
		fail(pos, "Illegal break statement")
	case !isBreak && !p.fn.canContinue:
		fail(pos, "Illegal continue statement: no surrounding iteration statement")
	}
	p.semicolon()
	if isBreak {
		return &tree.Break{Pos: pos, Label: label}
	}
	return &tree.Continue{Pos: pos, Label: label}
}

func (p *parser) loop(labels *labelSet) tree.Stmt {
	if labels != nil {
		labels.isLoop = true
	}
	pos, keyword := p.pos, p.kind
	p.next()
	switch keyword {
	case tWhile:
		return &tree.While{Pos: pos, Test: p.condition(), Body: p.loopBody()}
	case tDo:
		stmt := &tree.DoWhile{Pos: pos, Body: p.loopBody()}
		p.expect(tWhile)
		stmt.Test = p.condition()
		p.eat(tSemicolon)
		return stmt
	}
	outer := p.openScope()
	stmt := p.forStatement(pos)
	p.closeScope(outer)
	return stmt
}

func (p *parser) loopBody() tree.Stmt {
	canBreak, canContinue := p.fn.canBreak, p.fn.canContinue
	p.fn.canBreak, p.fn.canContinue = true, true
	body := p.body()
	p.fn.canBreak, p.fn.canContinue = canBreak, canContinue
	return body
}

// forStatement parses what follows the word "for".
func (p *parser) forStatement(pos tree.Pos) tree.Stmt {
	awaits := p.isKeyword(tAwait)
	if awaits {
		if !p.fn.async {
			fail(p.pos, misplacedAwait)
		}
		p.fn.awaits = true
		p.next()
	}
	outer := p.open(tLeftParen)
	p.noIn = true
	init, each := p.forHead(awaits)
	p.noIn = false
	if awaits && !p.isKeyword(tOf) {
		p.unexpected()
	}
	if each != nil {
		p.forEachSubject(each, awaits)
		p.close(tRightParen, outer)
		each.Body = p.loopBody()
		return each
	}

	stmt := &tree.For{Pos: pos, Init: init}
	p.expect(tSemicolon)
	if p.kind != tSemicolon {
		stmt.Test = p.expression()
	}
	p.expect(tSemicolon)
	if p.kind != tRightParen {
		stmt.Update = p.expression()
	}
	p.close(tRightParen, outer)
	stmt.Body = p.loopBody()
	return stmt
}

func (p *parser) atInOrOf() bool { return p.kind == tIn || p.isKeyword(tOf) }

// forHead parses up to the first semicolon, and returns that clause, or up to
// "in" or "of", and returns the start of a ForEach.
func (p *parser) forHead(awaits bool) (init tree.Stmt, each *tree.ForEach) {
	switch {
	case p.kind == tSemicolon:
		return nil, nil
	case p.kind == tVar, p.kind == tConst, p.atLet():
		decl := p.varDecl()
		if p.atInOrOf() {
			return nil, p.declaringForEach(decl)
		}
		checkInitialized(decl)
		return decl, nil
	case awaits && p.kind == tAsync && p.peek().kind == tOf: // not the start of an arrow
		return nil, &tree.ForEach{Target: p.identifier()}
	}

	start, startsWithLet := p.pos, p.isKeyword(tLet)
	first, pending := p.assignmentOrPattern()
	if !p.atInOrOf() {
		pending.report()
		return &tree.ExprStmt{Pos: start, Value: p.sequence(start, first)}, nil
	}
	if startsWithLet && p.kind == tOf {
		fail(start, "The left-hand side of a for-of loop may not start with 'let'")
	}
	const problem = "Invalid left-hand side in for-loop"
	if p.couldBePattern(first) {
		return nil, &tree.ForEach{Target: p.toTarget(first, start, problem)}
	}
	return nil, &tree.ForEach{Target: p.toReferenceOrCall(first, start, problem)}
}

func (p *parser) declaringForEach(decl *tree.VarDecl) *tree.ForEach {
	if len(decl.Bindings) > 1 {
		fail(decl.Pos, "Invalid left-hand side in for-"+p.text+" loop: Must have a single binding")
	}
	binding := decl.Bindings[0]
	each := &tree.ForEach{Declares: true, Decl: decl.Kind, Target: binding.Target}
	if binding.Value != nil {
		name, isName := binding.Target.(*tree.Name)
		if !isName || decl.Kind != tree.Var || p.kind != tIn || p.fn.strict {
			fail(decl.Pos, "for-"+p.text+" loop variable declaration may not have an initializer")
		}
		// Sloppy code may write for (var x = 1 in o), which is for (var x in (x = 1, o)).
		each.Subject = &tree.Assign{Pos: name.Pos, Target: p.newName(name.Pos, name.Name), Value: binding.Value}
	}
	return each
}

// forEachSubject parses "in" or "of" and the expression after it.
func (p *parser) forEachSubject(each *tree.ForEach, awaits bool) {
	isIn := p.kind == tIn
	p.next()
	each.Pos = p.pos
	switch {
	case isIn && each.Subject != nil:
		each.Subject = &tree.Sequence{Pos: each.Pos, Values: []tree.Expr{each.Subject, p.expression()}}
	case isIn:
		each.Subject = p.expression()
	case awaits:
		each.Kind, each.Subject = tree.ForAwaitOf, p.assignment()
	default:
		each.Kind, each.Subject = tree.ForOf, p.assignment()
	}
}
