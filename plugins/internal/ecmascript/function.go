package ecmascript

import (
	"fmt"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// function is what the parser knows of the innermost function.
type function struct {
	scope scopeID // of its parameters and body

	// What may be written here.
	strict, async, generator bool
	superCall, superProperty bool
	canBreak, canContinue    bool
	awaitReserved            bool
	noArguments, noReturn    bool
	inParams                 bool

	// What has been. An arrow's head is known for one only after it is parsed,
	// and is then searched by comparing these places with its start.
	awaits, returns bool
	lastSuspension  tree.Pos  // the last yield or await expression, or 0
	lastAwaitName   tree.Span // the last use of await as an identifier
}

// enclosing is the state to restore at the end of a function.
type enclosing struct {
	fn       function
	scope    scope
	siblings int
}

func (p *parser) enterFunction(fn *tree.Function) enclosing {
	if p.functions++; p.functions > tree.MaxFunctions {
		fail(fn.Pos, fmt.Sprintf("script is too large: it has more than %d functions", tree.MaxFunctions))
	}
	outer := enclosing{p.fn, p.openScope(), p.descend()}
	p.fn = function{
		scope: p.scope.id, strict: outer.fn.strict,
		async: fn.Async, awaitReserved: fn.Async, generator: fn.Generator,
		superCall: fn.Kind == tree.DerivedConstructor, superProperty: fn.Kind != tree.Normal,
	}
	if fn.Kind == tree.Arrow {
		p.fn.superCall, p.fn.superProperty, p.fn.noArguments = outer.fn.superCall, outer.fn.superProperty, outer.fn.noArguments
	}
	return outer
}

func (p *parser) leaveFunction(fn *tree.Function, outer enclosing) {
	fn.Strict, fn.Awaits = p.fn.strict, p.fn.awaits
	fn.Source = tree.Span{Start: fn.Pos, End: p.prevEnd}
	p.fn = outer.fn
	p.closeScope(outer.scope)
	p.ascend(outer.siblings)
}

const suspensionInParams = "yield and await expressions are not allowed in formal parameters"

// noteSuspension records that the current token starts a yield or an await.
func (p *parser) noteSuspension() {
	if p.fn.inParams {
		fail(p.pos, suspensionInParams)
	}
	p.fn.lastSuspension = p.pos
}

// atFunction reports whether "function" or "async function" comes next.
func (p *parser) atFunction() bool {
	if p.isKeyword(tAsync) {
		ahead := p.peek()
		return ahead.kind == tFunction && !ahead.newline
	}
	return p.kind == tFunction
}

func (p *parser) function(isDecl bool) *tree.Function {
	fn := &tree.Function{Pos: p.pos}
	fn.Async = p.eat(tAsync)
	p.next()
	fn.Generator = p.skipIf(p.isStar())
	switch {
	case isDecl && p.kind == tLeftParen:
		fail(fn.Pos, "Function statements require a function name")
	case isDecl:
		fn.Name = p.identifier()
	case p.kind != tLeftParen:
		// The name of an expression is inside it, and so obeys its rules for yield and await.
		outer := p.fn
		p.fn = function{strict: outer.strict, generator: fn.Generator, awaitReserved: fn.Async}
		fn.Name = p.identifier()
		p.fn = outer
	}
	p.paramsAndBody(fn)
	return fn
}

func (p *parser) paramsAndBody(fn *tree.Function) {
	outer := p.enterFunction(fn)
	p.fn.inParams = true
	fn.Params, fn.Rest = p.bindingList(tLeftParen, tRightParen, restParamLast)
	p.fn.inParams = false
	p.rejectTypeAnnotation()
	repeated := p.declareParams(fn)
	p.functionBody(fn)
	p.checkSignature(fn, repeated)
	p.leaveFunction(fn, outer)
}

func (p *parser) functionBody(fn *tree.Function) {
	outer := p.open(tLeftBrace)
	body, directives := p.functionStatements(fn)
	fn.Body = body[directives:]
	p.close(tRightBrace, outer)
}

// functionStatements parses a body, obeys its directives and says how many there are.
func (p *parser) functionStatements(fn *tree.Function) (body []tree.Stmt, directives int) {
	start := p.stmts.begin()
	var sloppyString token
	for p.kind == tString {
		first, length := p.token, p.offset-int(p.pos)
		stmt := p.statement()
		p.stmts.add(stmt)
		if !is[*tree.String](stmt.(*tree.ExprStmt).Value) {
			break
		}
		directives++
		if first.legacy != 0 {
			sloppyString = first
		}
		if first.text == "use strict" && length == len(`"use strict"`) {
			if !fn.HasSimpleParams() {
				fail(first.pos, "Illegal 'use strict' directive in function with non-simple parameter list")
			}
			if sloppyString.legacy != 0 {
				fail(sloppyString.pos, legacyMessages[sloppyString.legacy])
			}
			p.fn.strict = true
		}
	}
	p.addStatements()
	return p.stmts.end(start), directives
}

// checkSignature runs after the body, which may have made the function strict.
func (p *parser) checkSignature(fn *tree.Function, repeated *tree.Name) {
	if repeated != nil && (p.fn.strict || fn.Kind != tree.Normal || !fn.HasSimpleParams()) {
		fail(repeated.Pos, "Duplicate parameter name not allowed in this context")
	}
	if p.fn.strict {
		if fn.Name != nil {
			p.checkWritable(fn.Name)
		}
		eachParamName(fn, p.checkWritable)
	}
}

// arrowOrOperand parses an arrow function that starts with ( or async, or else
// the start of the expression that looked like one.
func (p *parser) arrowOrOperand() (e tree.Expr, isArrow bool) {
	start := p.pos
	if p.kind == tLeftParen {
		list, trailingComma, pending := p.parenthesizedList("")
		if p.kind == tArrow {
			return p.arrow(start, false, list), true
		}
		return p.group(list, trailingComma, pending), false
	}

	ahead := p.peek()
	if ahead.newline || ahead.kind != tLeftParen && !ahead.kind.isIdentifier() {
		return p.primary(), false
	}
	async := p.identifier()
	if p.kind != tLeftParen {
		return p.arrow(start, true, []tree.Expr{p.identifier()}), true
	}
	list, _, pending := p.parenthesizedList("")
	if p.kind == tArrow {
		return p.arrow(start, true, list), true
	}
	pending.report()
	return &tree.Call{Pos: start, Callee: async, Args: list}, false
}

// arrow parses from the => of a function that began at start.
func (p *parser) arrow(start tree.Pos, async bool, head []tree.Expr) tree.Expr {
	if p.kind != tArrow || p.newline {
		p.unexpected()
	}
	if p.fn.lastSuspension > start {
		fail(p.fn.lastSuspension, suspensionInParams)
	}
	if async && p.fn.lastAwaitName.Start > start {
		fail(p.fn.lastAwaitName.Start, "'await' is not a valid identifier name in an async function")
	}
	fn := &tree.Function{Pos: start, Kind: tree.Arrow, Async: async}
	p.toParams(fn, head)
	p.next()

	outer := p.enterFunction(fn)
	repeated := p.declareParams(fn)
	if p.kind == tLeftBrace {
		p.functionBody(fn)
	} else {
		result := &tree.Return{Pos: p.pos}
		p.nest()
		result.Value = p.assignment()
		p.unnest()
		fn.Body = []tree.Stmt{result}
	}
	p.checkSignature(fn, repeated)
	p.leaveFunction(fn, outer)
	return fn
}
