package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// into computes e into dst, and takes no registers for good.
//
// Dst may be the first free register, which lets a chain of any length run in a
// few registers. So code must write dst last, or else go through scratch.
func (g *generator) into(dst register, expr tree.Expr) {
	if value, ok := g.constant(expr); ok {
		g.loadConstant(dst, value)
		return
	}
	top := g.top
	switch e := expr.(type) {
	case *tree.Name:
		g.loadName(dst, e)
	case *tree.This:
		if u := g.uses[e]; u.readiness == ready {
			g.read(dst, u)
		} else {
			g.move(dst, g.this(e))
		}
	case *tree.NewTarget:
		g.read(dst, settled(&g.fn.host.newTarget))
	case *tree.Member, *tree.Index, *tree.PrivateMember:
		g.load(dst, g.reference(e, nil))
	case *tree.Chain:
		g.chain(dst, nil, func() { g.into(dst, e.Value) })
	case *tree.Call:
		g.call(dst, e)
	case *tree.New:
		g.construct(dst, e)
	case *tree.TaggedTemplate:
		g.taggedTemplate(dst, e)
	case *tree.Template:
		g.template(dst, e)
	case *tree.Regexp:
		g.at(e.Pos)
		g.callWithConstant(dst, "regexp", e.Compiled)
	case *site:
		g.callWithConstant(dst, "templateObject", e.list)
	case *tree.Array:
		g.array(dst, e.Elements)
	case *tree.Object:
		g.object(dst, e)
	case *tree.Function, *tree.Class:
		g.named(dst, e, "")
	case *tree.Unary:
		g.unary(dst, e)
	case *tree.Binary:
		g.binary(dst, e)
	case *tree.Logical:
		result, end := g.scratch(dst), g.newLabel()
		g.logicalInto(result, e, end)
		g.place(end)
		g.move(dst, result)
	case *tree.Update:
		g.update(dst, e)
	case *tree.Assign:
		g.move(dst, g.assign(e))
	case *tree.Conditional:
		g.choose(e.Test, func() { g.into(dst, e.Then) }, func() { g.into(dst, e.Else) })
	case *tree.Sequence:
		g.into(dst, g.allButLast(e))
	case *tree.Yield:
		g.yield(dst, e)
	case *tree.Await:
		value := g.operand(e.Value)
		g.at(e.Pos)
		g.await(dst, value)
	case tree.GroovyExpr:
		g.groovy(dst, e)
	default:
		refuse(expr.Position(), "cannot compile %T here", expr)
	}
	g.top = top
}

// scratch returns a register that is taken and may hold unfinished values. It is
// dst itself if possible.
func (g *generator) scratch(dst register) register {
	if dst >= g.top || dst == g.guarded {
		return g.temp()
	}
	return dst
}

// push computes e into a new register.
func (g *generator) push(e tree.Expr) register {
	g.into(g.next(), e)
	return g.temp()
}

// holder returns the variable in whose register e leaves its value, if any.
func (g *generator) holder(expr tree.Expr) *variable {
	switch e := expr.(type) {
	case *tree.Name:
		if u := standIn(g.uses[e]); g.isLocal(u) {
			return u.variable
		}
	case *tree.This:
		if u := g.uses[e]; g.isLocal(u) && u.readiness == ready {
			return u.variable
		}
	case *tree.Assign:
		return g.writable(e.Target)
	case *tree.Update:
		if e.Prefix {
			return g.writable(e.Target)
		}
	}
	return nil
}

// operand returns a register that holds the value of e until the later nodes have
// run. The register must not be written: it may be a variable's own.
func (g *generator) operand(e tree.Expr, later ...tree.Node) register {
	v := g.holder(e)
	if v == nil {
		return g.push(e)
	}
	switch e.(type) {
	case *tree.Assign, *tree.Update:
		g.effect(e)
	}
	if g.assignedIn(v, later...) {
		return g.copy(v.register)
	}
	return v.register
}

func (g *generator) assignedIn(v *variable, nodes ...tree.Node) bool {
	if len(v.writes) > 0 {
		for _, node := range nodes {
			if v.writtenDuring(g.assigning[node]) {
				return true
			}
		}
	}
	return false
}

// effect runs e and drops its value.
func (g *generator) effect(expr tree.Expr) {
	top := g.top
	switch e := expr.(type) {
	case *tree.Assign:
		g.assign(e)
	case *tree.Update:
		g.updateInPlace(e)
	case *tree.GroovySet:
		g.groovySet(e)
	case *tree.Sequence:
		g.effect(g.allButLast(e))
	case *tree.Conditional:
		g.choose(e.Test, func() { g.effect(e.Then) }, func() { g.effect(e.Else) })
	case *tree.Logical:
		end := g.newLabel()
		if e.Op == tree.Coalesce {
			g.jumpOn(bc.JumpNotNullish, g.operand(e.Left), end)
		} else {
			g.test(e.Left, e.Op == tree.Or, end)
		}
		g.effect(e.Right)
		g.place(end)
	default:
		if _, ok := g.constant(e); !ok {
			g.operand(e)
		}
	}
	g.top = top
}

// allButLast runs a sequence up to its last expression, which it returns.
func (g *generator) allButLast(e *tree.Sequence) tree.Expr {
	last := len(e.Values) - 1
	for _, value := range e.Values[:last] {
		g.effect(value)
	}
	return e.Values[last]
}

// named is into, but gives a name to an anonymous function or class.
func (g *generator) named(dst register, expr tree.Expr, name string) {
	top := g.top
	switch e := expr.(type) {
	case *tree.Function:
		g.closure(dst, g.functions[e], name)
	case *tree.Class:
		g.class(dst, e, key{name: name})
	default:
		g.into(dst, e)
	}
	g.top = top
}

// settles is the jump that skips the right side of a logical operator.
var settles = map[tree.Op]bc.Op{tree.And: bc.JumpFalse, tree.Or: bc.JumpTrue, tree.Coalesce: bc.JumpNotNullish}

// logicalInto computes e into a scratch register, and may jump to end when done.
func (g *generator) logicalInto(result register, e *tree.Logical, end label) {
	if left, ok := e.Left.(*tree.Logical); ok && left.Op == e.Op {
		g.logicalInto(result, left, end)
	} else {
		g.into(result, e.Left)
	}
	g.jumpOn(settles[e.Op], result, end)
	g.into(result, e.Right)
}

// chain emits an optional chain, which gives dst the value short if it stops early.
func (g *generator) chain(dst register, short wire.Value, links func()) {
	stopped, end := g.newLabel(), g.newLabel()
	g.chainTo(stopped, links)
	g.jump(end)
	g.place(stopped)
	g.loadConstant(dst, short)
	g.place(end)
}

func (g *generator) chainTo(stopped label, links func()) {
	outer := g.chainEnd
	g.chainEnd = stopped
	links()
	g.chainEnd = outer
}

var unaryOps = map[tree.Op]bc.Op{tree.Negate: bc.Negate, tree.Plus: bc.ToNumber, tree.Not: bc.Not, tree.BitNot: bc.BitNot}

func (g *generator) unary(dst register, e *tree.Unary) {
	switch e.Op {
	case tree.Void:
		g.effect(e.Value)
		g.loadSpecial(dst, bc.Undefined)
	case tree.Delete:
		g.delete(dst, e.Value)
	case tree.TypeOf:
		g.op(bc.TypeOf, dst, g.typeOperand(e.Value), 0)
	default:
		value := g.operand(e.Value)
		g.at(e.Pos)
		g.op(unaryOps[e.Op], dst, value, 0)
	}
}

// typeOperand is operand, except that a missing global is undefined.
func (g *generator) typeOperand(e tree.Expr) register {
	if name, ok := e.(*tree.Name); ok && g.uses[name].variable == nil {
		if _, ok := g.intrinsic(name); !ok {
			dst := g.temp()
			g.op(bc.GetGlobal, dst, 1, g.name(name.Name))
			return dst
		}
	}
	return g.operand(e)
}

// An operator has an opcode, and perhaps another for a small integer on its right.
type operator struct{ general, withInt bc.Op }

var operators = [...]operator{
	tree.Add: {bc.Add, bc.AddInt}, tree.Subtract: {bc.Sub, bc.SubInt}, tree.Multiply: {bc.Mul, bc.MulInt},
	tree.Divide: {bc.Div, bc.DivInt}, tree.Remainder: {bc.Mod, bc.ModInt}, tree.Power: {general: bc.Pow},
	tree.BitAnd: {bc.And, bc.AndInt}, tree.BitOr: {bc.Or, bc.OrInt}, tree.BitXor: {bc.Xor, bc.XorInt},
	tree.ShiftLeft: {bc.Shl, bc.ShlInt}, tree.ShiftRight: {bc.Shr, bc.ShrInt}, tree.ShiftRightUnsigned: {bc.Ushr, bc.UshrInt},
	tree.StrictEqual: {general: bc.Equal}, tree.StrictNotEqual: {general: bc.NotEqual},
	tree.In: {general: bc.In}, tree.InstanceOf: {general: bc.InstanceOf},
}

func (g *generator) binary(dst register, e *tree.Binary) {
	if onlyJumps(e) {
		g.choose(e, func() { g.loadSpecial(dst, bc.True) }, func() { g.loadSpecial(dst, bc.False) })
		return
	}
	if name, ok := e.Left.(*tree.PrivateName); ok {
		object := g.operand(e.Right)
		key := g.variableOperand(g.uses[name])
		g.at(e.Pos)
		g.op(bc.HasPrivate, dst, object, key)
		return
	}
	left, right := e.Left, e.Right
	if _, ok := g.smallInt(left); ok && commutes(e) {
		left, right = right, left
	}
	g.operate(dst, e.Op, e.Pos, g.operand(left, right), right)
}

// onlyJumps reports whether e is a comparison with no opcode that gives its value.
func onlyJumps(e *tree.Binary) bool { return operators[e.Op] == operator{} }

// commutes reports whether a number on the left of e may change sides.
func commutes(e *tree.Binary) bool {
	switch e.Op {
	case tree.Multiply, tree.BitAnd, tree.BitOr, tree.BitXor:
		return true
	case tree.Add: // unless the other side may be a string
		right, ok := e.Right.(*tree.Binary)
		return ok && right.Op != tree.Add
	}
	return false
}

func (g *generator) operate(dst register, op tree.Op, pos tree.Pos, left register, right tree.Expr) {
	if k, ok := g.smallInt(right); ok && operators[op].withInt != 0 {
		g.at(pos)
		g.opInt(operators[op].withInt, dst, left, k)
		return
	}
	value := g.operand(right)
	g.at(pos)
	g.op(operators[op].general, dst, left, value)
}
