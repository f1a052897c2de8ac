package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func (g *generator) stmts(body []tree.Stmt) {
	for _, stmt := range body {
		g.stmt(stmt)
	}
}

func (g *generator) stmt(stmt tree.Stmt) {
	top := g.top
	g.pos = stmt.Position()
	switch s := stmt.(type) {
	case *tree.VarDecl:
		for _, b := range s.Bindings {
			if b.Value != nil {
				g.assignValue(b.Target, b.Value, b.Target.Position())
			} else if s.Kind != tree.Var {
				g.assignValue(b.Target, &tree.Undefined{}, s.Pos)
			}
			g.top = top
		}
	case *tree.FunctionDecl:
		if outer, ok := g.uses[s]; ok {
			g.write(outer, g.variableOperand(settled(g.uses[s.Function.Name].variable)))
		}
	case *tree.ClassDecl:
		g.assignValue(s.Class.Name, s.Class, s.Pos)
	case *tree.ExprStmt:
		g.effect(s.Value)
	case *tree.Block:
		g.enter(s)
		g.stmts(s.Body)
	case *tree.If:
		g.ifStmt(s)
	case *tree.While:
		g.loop(s.Test, nil, s.Body, nil)
	case *tree.DoWhile:
		g.doWhile(s)
	case *tree.For:
		g.forLoop(s)
	case *tree.ForEach:
		g.forEach(s)
	case *tree.Switch:
		g.switchStmt(s)
	case *tree.Labeled:
		g.labeled(s)
	case *tree.Break, *tree.Continue:
		to, _ := g.jumpOf(s)
		g.jump(to)
	case *tree.Return:
		g.returnStmt(s.Value)
	case *tree.Throw:
		value := g.operand(s.Value)
		g.at(s.Pos)
		g.op(bc.Throw, value, 0, 0)
	case *tree.Try:
		g.try(s)
	default:
		refuse(g.pos, "cannot compile %T here", stmt)
	}
	g.top = top
}

func (g *generator) ifStmt(s *tree.If) {
	if s.Else != nil {
		g.choose(s.Test, func() { g.stmt(s.Then) }, func() { g.stmt(s.Else) })
	} else if to, ok := g.jumpOf(s.Then); ok {
		g.test(s.Test, true, to)
	} else {
		end := g.newLabel()
		g.test(s.Test, false, end)
		g.stmt(s.Then)
		g.place(end)
	}
}

func (g *generator) switchStmt(s *tree.Switch) {
	value := g.operand(s.Value, s)
	g.enter(s)
	outer := g.nearest
	g.nearest.end = g.newTarget()
	fallback := g.nearest.end.label
	bodies := make([]label, len(s.Cases))
	for i, c := range s.Cases {
		if bodies[i] = g.newLabel(); c.Test == nil {
			fallback = bodies[i]
		} else {
			g.testSame(value, c.Test, true, bodies[i])
		}
	}
	g.jump(fallback)
	for i, c := range s.Cases {
		g.place(bodies[i])
		g.stmts(c.Body)
	}
	g.place(g.nearest.end.label)
	g.nearest = outer
}

func (g *generator) returnStmt(value tree.Expr) {
	top := g.top
	result := func(e tree.Expr) func() { return func() { g.returnStmt(e) } }
	conditional, isConditional := value.(*tree.Conditional)
	comparison, isBinary := value.(*tree.Binary)
	switch {
	case value == nil:
		g.returnNothing()
	case isConditional:
		g.choose(conditional.Test, result(conditional.Then), result(conditional.Else))
	case isBinary && onlyJumps(comparison):
		g.choose(comparison, result(&tree.Bool{Value: true}), result(&tree.Bool{}))
	case g.out.Kind == bc.AsyncGenerator:
		operand := g.operand(value)
		awaited := g.temp()
		g.await(awaited, operand)
		g.returnValue(awaited)
	default:
		g.returnValue(g.operand(value))
	}
	g.top = top
}

func (g *generator) returnNothing() {
	if g.out.Kind == bc.BaseConstructor {
		g.returnValue(bc.This)
	} else {
		g.returnValue(g.push(&tree.Undefined{}))
	}
}
