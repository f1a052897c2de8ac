package ecmascript

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

// addStatements adds to the current list the rest of a body, block or case.
func (p *parser) addStatements() {
	for p.kind != tRightBrace && p.kind != tEnd && p.kind != tCase && p.kind != tDefault {
		if !p.eat(tSemicolon) {
			p.stmts.add(p.statement())
		}
	}
}

func (p *parser) statements() []tree.Stmt {
	start := p.stmts.begin()
	p.addStatements()
	return p.stmts.end(start)
}

// statement parses a statement or a declaration.
func (p *parser) statement() tree.Stmt {
	switch {
	case p.kind == tConst, p.atLet():
		return p.varStatement()
	case p.atFunction():
		return p.functionDecl()
	case p.kind == tClass:
		decl := &tree.ClassDecl{Pos: p.pos}
		decl.Class = p.class(true)
		p.declareLexical(decl.Class.Name, false)
		return decl
	}
	return p.plainStatement(nil)
}

// atLet reports whether the current token is a let that starts a declaration.
func (p *parser) atLet() bool {
	if !p.isKeyword(tLet) {
		return false
	}
	k := p.peek().kind
	return k == tLeftBracket || k == tLeftBrace || k.isWord() && k != tIn && k != tInstanceof
}

// body parses the single statement that a branch or loop controls.
func (p *parser) body() tree.Stmt {
	if p.kind == tLeftBrace {
		return p.plainStatement(nil) // the block counts as the level of nesting
	}
	p.nest()
	stmt := p.plainStatement(nil)
	p.unnest()
	if is[*tree.FunctionDecl](stmt) {
		fail(stmt.Position(), misplacedFunction)
	}
	return stmt
}

const misplacedFunction = "Functions can only be declared at top level or inside a block"

// plainStatement parses a statement where no declaration may stand, with the
// labels that are directly before it. Sloppy code may still label a function.
func (p *parser) plainStatement(labels *labelSet) (stmt tree.Stmt) {
	pos, siblings := p.pos, p.descend()
	switch p.kind {
	case tLeftBrace:
		stmt = p.block()
	case tSemicolon:
		p.next()
		stmt = &tree.Block{Pos: pos}
	case tDebugger:
		p.next()
		p.semicolon()
		stmt = &tree.Block{Pos: pos}
	case tVar:
		stmt = p.varStatement()
	case tIf:
		stmt = p.ifStatement()
	case tFor, tWhile, tDo:
		stmt = p.loop(labels)
	case tSwitch:
		stmt = p.switchStatement()
	case tBreak, tContinue:
		stmt = p.jump()
	case tReturn:
		stmt = p.returnStatement()
	case tThrow:
		stmt = p.throwStatement()
	case tTry:
		stmt = p.tryStatement()
	case tWith:
		fail(pos, "The with statement is not supported: name the object, or destructure it")
	case tExport:
		fail(pos, noExport)
	default:
		stmt = p.expressionOrLabeled(labels)
	}
	p.ascend(siblings)
	return stmt
}

func (p *parser) expressionOrLabeled(labels *labelSet) tree.Stmt {
	pos := p.pos
	if p.atFunction() {
		if labels == nil {
			fail(pos, misplacedFunction)
		}
		return p.sloppyFunction()
	}
	if p.kind == tClass || p.kind == tConst || p.atLet() && (!p.peek().newline || p.peek().kind == tLeftBracket) {
		fail(pos, "Lexical declaration cannot appear in a single-statement context")
	}
	value := p.expression()
	if name, ok := value.(*tree.Name); ok && !name.Parenthesized && p.eat(tColon) {
		return p.labeled(name, labels)
	}
	p.semicolon()
	return p.exprStmts.new(tree.ExprStmt{Pos: pos, Value: value})
}

func (p *parser) functionDecl() *tree.FunctionDecl {
	decl := &tree.FunctionDecl{Pos: p.pos}
	decl.Function = p.function(true)
	p.declareFunction(decl)
	return decl
}

// sloppyFunction parses a declaration after a label, or as the branch of an if.
func (p *parser) sloppyFunction() tree.Stmt {
	decl := p.functionDecl()
	if p.fn.strict || decl.Function.Async || decl.Function.Generator {
		fail(decl.Pos, misplacedFunction)
	}
	return decl
}

func (p *parser) block() *tree.Block {
	outer := p.openScope()
	block := p.blockInScope()
	p.closeScope(outer)
	return block
}

func (p *parser) blockInScope() *tree.Block {
	block := &tree.Block{Pos: p.pos}
	outer := p.open(tLeftBrace)
	block.Body = p.statements()
	p.close(tRightBrace, outer)
	return block
}

func (p *parser) varStatement() tree.Stmt {
	decl := p.varDecl()
	checkInitialized(decl)
	p.semicolon()
	return decl
}

func (p *parser) varDecl() *tree.VarDecl {
	decl := p.varDecls.new(tree.VarDecl{Pos: p.pos})
	switch p.kind {
	case tLet:
		decl.Kind = tree.Let
	case tConst:
		decl.Kind = tree.Const
	}
	p.next()
	start := p.bindings.begin()
	for more := true; more; more = p.eat(tComma) {
		binding := p.binding()
		p.declare(decl.Kind, binding.Target)
		p.bindings.add(binding)
	}
	decl.Bindings = p.bindings.end(start)
	return decl
}

func checkInitialized(decl *tree.VarDecl) {
	for _, binding := range decl.Bindings {
		switch {
		case binding.Value != nil:
		case !is[*tree.Name](binding.Target):
			fail(binding.Target.Position(), "Missing initializer in destructuring declaration")
		case decl.Kind == tree.Const:
			fail(binding.Target.Position(), "Missing initializer in const declaration")
		}
	}
}

func (p *parser) condition() tree.Expr { return p.enclosed(tLeftParen, tRightParen) }

func (p *parser) ifStatement() tree.Stmt {
	stmt := &tree.If{Pos: p.pos}
	p.next()
	stmt.Test = p.condition()
	stmt.Then = p.branch()
	switch {
	case !p.eat(tElse):
	case p.kind == tIf:
		stmt.Else = p.plainStatement(nil) // a ladder is flat, however long
	default:
		stmt.Else = p.branch()
	}
	return stmt
}

func (p *parser) branch() tree.Stmt {
	if p.kind != tFunction {
		return p.body()
	}
	block, outer := &tree.Block{Pos: p.pos}, p.openScope()
	block.Body = []tree.Stmt{p.sloppyFunction()}
	p.closeScope(outer)
	return block
}

func (p *parser) switchStatement() tree.Stmt {
	stmt := &tree.Switch{Pos: p.pos}
	p.next()
	stmt.Value = p.condition()
	outer, outerScope, canBreak := p.open(tLeftBrace), p.openScope(), p.fn.canBreak
	p.fn.canBreak = true
	for hasDefault := false; p.kind != tRightBrace; {
		clause := tree.Case{Pos: p.pos}
		if p.eat(tDefault) {
			if hasDefault {
				fail(clause.Pos, "More than one default clause in switch statement")
			}
			hasDefault = true
		} else {
			p.expect(tCase)
			clause.Test = p.expression()
		}
		p.expect(tColon)
		clause.Body = p.statements()
		stmt.Cases = append(stmt.Cases, clause)
	}
	p.fn.canBreak = canBreak
	p.closeScope(outerScope)
	p.close(tRightBrace, outer)
	return stmt
}

func (p *parser) returnStatement() tree.Stmt {
	stmt := &tree.Return{Pos: p.pos}
	if p.fn.noReturn {
		fail(p.pos, "Illegal return statement")
	}
	p.fn.returns = true
	p.next()
	if !p.atStatementEnd() {
		stmt.Value = p.expression()
	}
	p.semicolon()
	return stmt
}

func (p *parser) throwStatement() tree.Stmt {
	stmt := &tree.Throw{Pos: p.pos}
	p.next()
	if p.newline {
		fail(stmt.Pos, "Illegal newline after throw")
	}
	stmt.Value = p.expression()
	p.semicolon()
	return stmt
}

func (p *parser) tryStatement() tree.Stmt {
	stmt := &tree.Try{Pos: p.pos}
	p.next()
	stmt.Body = p.block()
	if p.kind != tCatch && p.kind != tFinally {
		fail(p.pos, "Missing catch or finally after try")
	}
	if p.eat(tCatch) {
		outer := p.openScope()
		if p.kind == tLeftParen {
			stmt.Param = p.catchParam()
		}
		stmt.Catch = p.blockInScope()
		p.closeScope(outer)
	}
	if p.eat(tFinally) {
		stmt.Finally = p.block()
	}
	return stmt
}

func (p *parser) catchParam() tree.Target {
	outer := p.open(tLeftParen)
	param := p.bindingTarget()
	p.rejectTypeAnnotation()
	p.close(tRightParen, outer)
	if name, ok := param.(*tree.Name); ok {
		p.scope.catchParam = name.Name
	} else {
		tree.EachName(param, func(name *tree.Name) { p.declareLexical(name, false) })
	}
	return param
}
