package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// choose emits two arms, of which the truth of a condition picks one.
func (g *generator) choose(condition tree.Expr, then, otherwise func()) {
	second, end := g.newLabel(), g.newLabel()
	g.test(condition, false, second)
	then()
	g.jump(end)
	g.place(second)
	otherwise()
	g.place(end)
}

// test jumps if the truth of a condition is want.
func (g *generator) test(condition tree.Expr, want bool, to label) {
	if value, ok := g.constant(condition); ok {
		if isTruthy(value) == want {
			g.jump(to)
		}
		return
	}
	top := g.top
	if !g.fusedTest(condition, want, to) {
		g.jumpOn(pick(want, bc.JumpTrue, bc.JumpFalse), g.operand(condition), to)
	}
	g.top = top
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// fusedTest is test for the conditions whose value need never be made.
func (g *generator) fusedTest(condition tree.Expr, want bool, to label) bool {
	switch e := condition.(type) {
	case *tree.Unary:
		if e.Op != tree.Not {
			return false
		}
		g.test(e.Value, !want, to)
	case *tree.Sequence:
		g.test(g.allButLast(e), want, to)
	case *tree.Conditional:
		g.choose(e.Test, func() { g.test(e.Then, want, to) }, func() { g.test(e.Else, want, to) })
	case *tree.Chain:
		end := g.newLabel()
		g.chainTo(pick(want, end, to), func() { g.test(e.Value, want, to) })
		g.place(end)
	case *tree.Logical:
		if e.Op == tree.Coalesce {
			return false
		}
		decisive, end := e.Op == tree.Or, g.newLabel()
		g.test(e.Left, decisive, pick(decisive == want, to, end))
		g.test(e.Right, want, to)
		g.place(end)
	case *tree.Binary:
		switch e.Op {
		case tree.StrictEqual, tree.Equal:
			g.testEquality(e, want, to)
		case tree.StrictNotEqual, tree.NotEqual:
			g.testEquality(e, !want, to)
		case tree.Less, tree.LessEqual, tree.Greater, tree.GreaterEqual:
			g.testOrder(e, want, to)
		default:
			return false
		}
	default:
		return g.groovyTest(condition, want, to)
	}
	return true
}

var types = map[wire.String]bc.Type{
	"undefined": bc.UndefinedType, "object": bc.ObjectType, "boolean": bc.BooleanType, "number": bc.NumberType,
	"string": bc.StringType, "symbol": bc.SymbolType, "bigint": bc.BigIntType, "function": bc.FunctionType,
}

// testEquality jumps if the operands are equal, or if they are not.
func (g *generator) testEquality(e *tree.Binary, equal bool, to label) {
	left, right := e.Left, e.Right
	if _, ok := g.constant(left); ok {
		left, right = right, left
	}
	value, known := g.constant(right)
	if unary, ok := left.(*tree.Unary); ok && unary.Op == tree.TypeOf {
		text, _ := value.(wire.String)
		if t, ok := types[text]; ok {
			g.branch(bc.Instruction{Op: pick(equal, bc.JumpType, bc.JumpNotType), A: g.typeOperand(unary.Value), X: uint32(t)}, to)
			return
		}
	}
	a := g.operand(left, right)
	switch {
	case e.Op == tree.StrictEqual || e.Op == tree.StrictNotEqual:
		g.testSame(a, right, equal, to)
	case known && isNullish(value):
		g.jumpOn(pick(equal, bc.JumpNullish, bc.JumpNotNullish), a, to)
	default:
		b := g.operand(right)
		g.at(e.Pos)
		g.branch(bc.Instruction{Op: pick(equal, bc.JumpLooseEqual, bc.JumpNotLooseEqual), A: a, B: b}, to)
	}
}

// testSame jumps if a === right, or if it is not.
func (g *generator) testSame(a register, right tree.Expr, equal bool, to label) {
	top := g.top
	value, known := g.constant(right)
	in := bc.Instruction{A: a}
	if k, ok := asInt32(value); ok {
		in.Op, in.X = pick(equal, bc.JumpEqualInt, bc.JumpNotEqualInt), uint32(k)
	} else if special, ok := asSpecial(value); ok && known {
		in.Op, in.X = pick(equal, bc.JumpIs, bc.JumpIsNot), uint32(special)
	} else {
		in.Op, in.B = pick(equal, bc.JumpEqual, bc.JumpNotEqual), g.operand(right)
	}
	g.branch(in, to)
	g.top = top
}

// orders describes each ordering operator.
var orders = [...]struct {
	mirror, opposite tree.Op
	withInt          bc.Op
}{
	tree.Less:         {tree.Greater, tree.GreaterEqual, bc.JumpLessInt},
	tree.LessEqual:    {tree.GreaterEqual, tree.Greater, bc.JumpLessEqualInt},
	tree.Greater:      {tree.Less, tree.LessEqual, bc.JumpGreaterInt},
	tree.GreaterEqual: {tree.LessEqual, tree.Less, bc.JumpGreaterEqualInt},
}

func (g *generator) testOrder(e *tree.Binary, want bool, to label) {
	op, left, right := e.Op, e.Left, e.Right
	if _, ok := g.smallInt(left); ok {
		op, left, right = orders[op].mirror, right, left
	}
	var ordering bc.Ordering
	if !want {
		op, ordering = orders[op].opposite, bc.IfUnordered
	}
	in := bc.Instruction{A: g.operand(left, right)}
	if k, ok := g.smallInt(right); ok {
		in.Op, in.X = orders[op].withInt, uint32(k)
	} else {
		in.B = g.operand(right)
		if op == tree.Greater || op == tree.GreaterEqual {
			op, in.A, in.B, ordering = orders[op].mirror, in.B, in.A, ordering|bc.RightFirst
		}
		in.Op = pick(op == tree.Less, bc.JumpLess, bc.JumpLessEqual)
	}
	in.C = uint16(ordering)
	g.at(e.Pos)
	g.branch(in, to)
}
