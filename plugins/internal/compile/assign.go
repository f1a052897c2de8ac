package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// nameFor returns the name that an anonymous function takes from its target.
func nameFor(t tree.Target) string {
	if name, ok := t.(*tree.Name); ok && !name.Parenthesized {
		return name.Name
	}
	return ""
}

func isPattern(t tree.Target) bool {
	switch t.(type) {
	case *tree.ArrayPattern, *tree.ObjectPattern:
		return true
	}
	return false
}

// assign runs an assignment, and returns a register that holds its value.
func (g *generator) assign(e *tree.Assign) register {
	if e.Op == tree.NoOp {
		return g.assignValue(e.Target, e.Value, e.Pos)
	}
	ref := g.reusableReference(e.Target, e.Value)
	v, result := g.writable(e.Target), g.destination(e.Target)
	if settle, logical := settles[e.Op]; logical {
		end := g.newLabel()
		g.load(result, ref)
		g.jumpOn(settle, result, end)
		g.replace(result, e.Value, nameFor(e.Target))
		g.at(e.Pos)
		g.store(ref, result)
		g.place(end)
		return result
	}
	old := result
	if v != nil && g.assignedIn(v, e.Value) {
		old = g.temp()
	}
	g.load(old, ref)
	g.operate(result, e.Op, e.Pos, old, e.Value)
	g.store(ref, result)
	return result
}

// replace computes a value into a register whose old value may still be read.
func (g *generator) replace(dst register, value tree.Expr, name string) {
	outer := g.guarded
	g.guarded = dst
	g.named(dst, value, name)
	g.guarded = outer
}

// assignValue runs target = value, be it an assignment or a declaration, and
// returns a register that holds the value.
func (g *generator) assignValue(t tree.Target, value tree.Expr, pos tree.Pos) (result register) {
	if isPattern(t) {
		result = g.operand(value, t)
		g.assignFrom(t, result, value)
		return result
	}
	ref := g.reference(t, value)
	switch v := g.writable(t); {
	case v != nil && g.uses[t].initializes:
		result = v.register
		g.named(result, value, nameFor(t))
	case v != nil:
		result = v.register
		g.replace(result, value, nameFor(t))
	case tree.IsAnonymous(value):
		result = g.temp()
		g.named(result, value, nameFor(t))
	default:
		result = g.operand(value)
	}
	g.at(pos)
	g.store(ref, result)
	return result
}

func delta(e *tree.Update) int32 { return pick[int32](e.Op == tree.Increment, 1, -1) }

// updateInPlace runs ++ or --, and returns a register that holds the new value.
func (g *generator) updateInPlace(e *tree.Update) register {
	ref, result := g.reusableReference(e.Target, nil), g.destination(e.Target)
	g.load(result, ref)
	g.at(e.Pos)
	g.opInt(bc.Increment, result, result, delta(e))
	g.store(ref, result)
	return result
}

func (g *generator) update(dst register, e *tree.Update) {
	if e.Prefix {
		g.move(dst, g.updateInPlace(e))
		return
	}
	old := g.scratch(dst)
	ref, result := g.reusableReference(e.Target, nil), g.destination(e.Target)
	g.load(result, ref)
	g.at(e.Pos)
	g.opInt(bc.Increment, old, result, 0)
	g.opInt(bc.Increment, result, old, delta(e))
	g.store(ref, result)
	g.move(dst, old)
}
