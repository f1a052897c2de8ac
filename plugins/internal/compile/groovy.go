package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// groovy is into for Groovy's own nodes.
func (g *generator) groovy(dst register, expr tree.GroovyExpr) {
	in := bc.Instruction{A: dst}
	switch e := expr.(type) {
	case *tree.Intrinsic:
		in.Op, in.C = bc.GetIntrinsic, g.name(e.Name)
	case *tree.GroovyNumber:
		in.Op, in.B, in.C, in.K, in.X = bc.GroovyNumber, uint16(e.Kind), e.Scale, int32(e.Bits), uint32(e.Bits>>32)
	case *tree.GroovyOperation:
		in.Op, in.B = e.Op, g.operand(e.Left, e.Right)
		if e.Right != nil {
			in.C, in.K = g.registerOrInt(e.Right)
		}
	case *tree.GroovyCast:
		in.Op, in.B, in.C, in.K = bc.GroovyCast, g.operand(e.Value), g.name(e.Type), bc.CastOperand(e.Conversion, e.Kind)
	case *tree.GroovyGet:
		in.Op, in.B, in.C = bc.GroovyGet, g.operand(e.Object), g.name(e.Name)
	case *tree.GroovySet:
		g.move(dst, g.groovySet(e))
		return
	default:
		g.choose(e, func() { g.loadSpecial(dst, bc.True) }, func() { g.loadSpecial(dst, bc.False) })
		return
	}
	g.at(expr.Position())
	g.emit(in)
}

// registerOrInt gives the register 0, which no operand has, for a small integer.
func (g *generator) registerOrInt(e tree.Expr) (register, int32) {
	if k, ok := g.smallInt(e); ok {
		return 0, k
	}
	return g.operand(e), 0
}

// groovySet returns a register that holds the value.
func (g *generator) groovySet(e *tree.GroovySet) register {
	in := bc.Instruction{A: g.operand(e.Object, e.Key, e.Value)}
	var value register
	if e.Key == nil {
		value = g.operand(e.Value)
		in.Op, in.B, in.C = bc.GroovySet, value, g.name(e.Name)
	} else {
		in.Op, in.B = bc.GroovyPutAt, g.operand(e.Key, e.Value)
		value = g.operand(e.Value)
		in.C = value
	}
	g.at(e.Pos)
	g.emit(in)
	return value
}

// groovyTest is fusedTest for Groovy's own nodes.
func (g *generator) groovyTest(condition tree.Expr, want bool, to label) bool {
	var in bc.Instruction
	switch e := condition.(type) {
	case *tree.Call:
		operation := g.groovyInstruction(e)
		return operation != nil && g.groovyTest(operation, want, to)
	case *tree.GroovyTruth:
		in.Op, in.A, in.C = bc.GroovyJumpTruth, g.operand(e.Value), pick[uint16](want, 1, 0)
	case *tree.GroovyComparison:
		in.Op, in.A, in.C = bc.GroovyJumpCompare, g.operand(e.Left, e.Right), uint16(pick(want, e.Relation, e.Relation^bc.Outcomes))
		right, k := g.registerOrInt(e.Right)
		in.B, in.X = right, uint32(k)
	default:
		return false
	}
	g.at(condition.Position())
	g.branch(in, to)
	return true
}
