package gowasm

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
)

func (b *builder) value(e ast.Expr) value {
	if c := b.info.Types[e].Value; c != nil {
		return b.constant(e, c, b.typeOf(e))
	}
	return b.read(e, b.place(e))
}

// placeAs lowers an expression that is assigned to a variable of type t.
func (b *builder) placeAs(e ast.Expr, t types.Type) place {
	b.shape(e, t)
	switch tv := b.info.Types[e]; {
	case tv.IsNil():
		return place{typ: t, slots: b.zero(e, t)}
	case tv.Value != nil:
		return place{typ: t, slots: b.constant(e, tv.Value, t)}
	}
	return b.place(e)
}

func (b *builder) valueAs(e ast.Expr, t types.Type) value { return b.read(e, b.placeAs(e, t)) }

func (b *builder) constant(at ast.Node, c constant.Value, t types.Type) value {
	var bits uint64
	switch {
	case isBasic(t, types.IsString):
		s := constant.StringVal(c)
		return value{const32(b.intern(at, s)), const32(len(s))}
	case isBasic(t, types.IsBoolean):
		return value{boolean(constant.BoolVal(c))}
	case isBasic(t, types.IsInteger) && constant.Sign(c) < 0:
		n, _ := constant.Int64Val(constant.ToInt(c))
		bits = uint64(n)
	case isBasic(t, types.IsInteger):
		bits, _ = constant.Uint64Val(constant.ToInt(c))
	case b.leaves(at, t)[0].typ == f32:
		f, _ := constant.Float32Val(c)
		bits = uint64(math.Float32bits(f))
	default:
		f, _ := constant.Float64Val(c)
		bits = math.Float64bits(f)
	}
	return value{konst(scalarOf(t).typ, bits)}
}

// compute lowers an expression that is neither a constant nor a place.
func (b *builder) compute(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.CallExpr:
		return b.call(e, nil)
	case *ast.CompositeLit:
		return b.composite(e, b.typeOf(e))
	case *ast.SliceExpr:
		return b.slice(e)
	case *ast.UnaryExpr:
		return value{b.unary(e)}
	case *ast.BinaryExpr:
		return value{b.binary(e)}
	}
	if fn := b.namedFunction(e); fn != nil {
		return value{b.functionValue(fn)}
	}
	if _, ok := e.(*ast.SelectorExpr); ok {
		b.fail(e, "a method value captures its receiver: use a method expression")
	}
	b.fail(e, "%s is not supported", types.ExprString(e))
	return nil
}

func (b *builder) unary(e *ast.UnaryExpr) *node {
	if e.Op == token.AND {
		p := b.place(e.X)
		if p.addr == nil { // a composite literal
			p = b.spill(e, p)
		}
		return p.addr
	}
	x, s := b.value(e.X)[0], scalarOf(b.typeOf(e))
	switch {
	case e.Op == token.NOT:
		return not(x)
	case e.Op == token.XOR:
		return narrow(binary(opXor, x, konst(s.typ, math.MaxUint64)), s)
	case e.Op == token.SUB && s.typ.isFloat():
		negative := floatOp(floatNeg, x, nil)
		negative.product = x.product
		return negative
	case e.Op == token.SUB:
		return narrow(binary(opSub, konst(s.typ, 0), x), s)
	}
	return x
}

func (b *builder) binary(e *ast.BinaryExpr) *node {
	switch e.Op {
	case token.LAND, token.LOR:
		result, done := get(&variable{typ: i32}), &label{}
		decided := e.Op == token.LOR
		b.set(result, boolean(decided))
		b.branch(e.X, decided, done)
		if !b.dead {
			b.set(result, b.value(e.Y)[0])
		}
		b.land(done)
		return result
	case token.EQL, token.NEQ, token.LSS, token.GTR, token.LEQ, token.GEQ:
		t := b.typeOf(e.X)
		if tv := b.info.Types[e.X]; tv.IsNil() || tv.Value != nil {
			t = b.typeOf(e.Y)
		}
		return b.comparison(e, e.Op, t, b.valueAs(e.X, t), b.valueAs(e.Y, t))
	}
	t := b.typeOf(e)
	return b.arithmetic(e, e.Op, t, b.valueAs(e.X, t)[0], b.rightOperand(e.Op, e.Y, t))
}

func (b *builder) rightOperand(operator token.Token, e ast.Expr, t types.Type) *node {
	if operator == token.SHL || operator == token.SHR {
		t = types.Typ[types.Uint64] // if it is a constant
	}
	return b.valueAs(e, t)[0]
}

// A condition asks for a jump to target if an expression's value is when.
type condition struct {
	when   bool
	target *label
}

// branch jumps to target if e is when, without computing a boolean if it can.
func (b *builder) branch(e ast.Expr, when bool, target *label) {
	if b.dead {
		return
	}
	if b.info.Types[e].Value == nil {
		switch e := ast.Unparen(e).(type) {
		case *ast.UnaryExpr:
			if e.Op == token.NOT {
				b.branch(e.X, !when, target)
				return
			}
		case *ast.BinaryExpr:
			if e.Op == token.LAND || e.Op == token.LOR {
				skip := &label{}
				if decided := e.Op == token.LOR; decided == when {
					b.branch(e.X, decided, target)
				} else {
					b.branch(e.X, decided, skip)
				}
				b.branch(e.Y, when, target)
				b.land(skip)
				return
			}
		case *ast.CallExpr:
			if v := b.call(e, &condition{when, target}); v != nil {
				b.jumpWhen(v[0], when, target)
			}
			return
		}
	}
	b.jumpWhen(b.value(e)[0], when, target)
}

func (b *builder) jumpWhen(cond *node, when bool, target *label) {
	if !when {
		cond = not(cond)
	}
	b.jumpIf(cond, target)
}

func (b *builder) conversion(e *ast.CallExpr) value {
	arg := e.Args[0]
	from, to := b.typeOf(arg), b.typeOf(e)
	const numeric = types.IsInteger | types.IsFloat
	switch tv := b.info.Types[arg]; {
	case isBasic(from, numeric) && isBasic(to, numeric) && tv.Value == nil:
		b.shape(e, to)
		if isBasic(from, types.IsFloat) && isBasic(to, types.IsInteger) {
			b.fail(e, "converting a float to an integer depends on the platform: use linear.Int32 or linear.Int64")
		}
		return value{convert(b.value(arg)[0], scalarOf(from), scalarOf(to))}
	case tv.IsNil(), isBasic(from, numeric) && isBasic(to, numeric),
		types.IdenticalIgnoreTags(from.Underlying(), to.Underlying()),
		is[*types.Pointer](from) && is[*types.Pointer](to):
		return b.valueAs(arg, to)
	case is[*types.Slice](from) && is[*types.Pointer](to):
		return b.value(arg)[:1]
	case is[*types.Slice](from) && is[*types.Array](to):
		return b.read(e, place{typ: to, addr: b.value(arg)[0]})
	}
	b.fail(e, "converting %s to %s is not supported", typeName(from), typeName(to))
	return nil
}
