package gowasm

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
)

var (
	integerOps = map[token.Token]op{
		token.ADD: opAdd, token.SUB: opSub, token.MUL: opMul, token.QUO: opDivS, token.REM: opRemS,
		token.AND: opAnd, token.OR: opOr, token.XOR: opXor, token.SHL: opShl, token.SHR: opShrS,
		token.EQL: opEq, token.NEQ: opNe, token.LSS: opLtS, token.GTR: opGtS, token.LEQ: opLeS, token.GEQ: opGeS,
	}
	floatOps = map[token.Token]uint64{
		token.ADD: floatAdd, token.SUB: floatSub, token.MUL: floatMul, token.QUO: floatDiv,
		token.EQL: floatEq, token.NEQ: floatNe, token.LSS: floatLt, token.GTR: floatGt, token.LEQ: floatLe, token.GEQ: floatGe,
	}
)

// floatOp applies the f64 instruction with this opcode, or its f32 counterpart.
func floatOp(opcode uint64, x, y *node) *node {
	result, distance := x.typ, uint64(floatAbs-float32Abs)
	if opcode <= floatGe {
		result, distance = i32, floatEq-float32Eq
	}
	if x.typ == f32 {
		opcode -= distance
	}
	return raw(opcode, result, x, y)
}

func (b *builder) arithmetic(at ast.Node, operator token.Token, t types.Type, x, y *node) *node {
	if isBasic(t, types.IsString) {
		b.fail(at, "strings cannot be concatenated")
	}
	s := scalarOf(t)
	if s.typ.isFloat() {
		if (operator == token.ADD || operator == token.SUB) && (x.product || y.product) {
			b.fail(at, "Go may fuse this multiplication and addition: round the product with %s(x*y)", t.Underlying())
		}
		n := floatOp(floatOps[operator], x, y)
		n.product = operator == token.MUL
		return n
	}
	o := withSign(integerOps[operator], s.signed)
	switch {
	case operator == token.AND_NOT:
		return binary(opAnd, x, binary(opXor, y, konst(s.typ, math.MaxUint64)))
	case o == opShl:
		return narrow(b.shift(o, x, y), s)
	case o == opShrS, o == opShrU:
		return b.shift(o, x, y)
	case o == opDivS && s.size >= 4 && y.ones() == s.typ.mask():
		// Dividing the least integer by -1 wraps in Go, and traps in WebAssembly.
		x, y = b.simple(x), b.simple(y)
		negates := binary(opEq, y, konst(s.typ, math.MaxUint64))
		quotient := binary(o, x, choose(negates, konst(s.typ, 1), y))
		return choose(negates, binary(opSub, konst(s.typ, 0), x), quotient)
	case o == opRemU && s.typ == i32 && y.isConst() && y.k&(y.k-1) != 0:
		x = b.simple(x) // so that the division may become a multiplication
		return binary(opSub, x, binary(opMul, binary(opDivU, x, y), y))
	case o <= opDivS:
		return narrow(binary(o, x, y), s)
	}
	return binary(o, x, y)
}

// shift gives Go's result for any count, where WebAssembly takes it modulo the width.
func (b *builder) shift(o op, x, count *node) *node {
	width := x.typ.bits()
	if count.ones() < width {
		return binary(o, x, resize(count, x.typ, false))
	}
	count = b.simple(count)
	within, resized := binary(opLtU, count, konst(count.typ, width)), resize(count, x.typ, false)
	if o == opShrS {
		return binary(o, x, choose(within, resized, konst(x.typ, width-1)))
	}
	return choose(within, binary(o, x, resized), konst(x.typ, 0))
}

// narrow wraps the result of an operation to the range of s.
func narrow(x *node, s scalar) *node {
	bits := 8 * s.size
	switch {
	case s.size >= 4, x.ones()>>(bits-1) == 0:
		return x
	case !s.signed:
		return binary(opAnd, x, const32(uint64(1)<<bits-1))
	case x.isConst():
		return const32(x.signed() << (64 - bits) >> (64 - bits))
	case s.size == 1:
		return raw(extend8, i32, x, nil)
	}
	return raw(extend16, i32, x, nil)
}

// convert converts a number, but never a float to an integer.
func convert(x *node, from, to scalar) *node {
	switch {
	case !to.typ.isFloat() && from.size < to.size && (to.signed || !from.signed):
		return resize(x, to.typ, from.signed)
	case !to.typ.isFloat():
		return narrow(resize(x, to.typ, from.signed), to)
	case from.typ == to.typ:
		rounded := *x
		rounded.product = false
		return &rounded
	case from.typ == f32:
		return raw(promote, f64, x, nil)
	case from.typ == f64:
		return raw(demote, f32, x, nil)
	}
	// The four conversions from integers are in the order i32, u32, i64, u64.
	opcode := uint64(convertToF64)
	if to.typ == f32 {
		opcode = convertToF32
	}
	if from.typ == i64 {
		opcode += 2
	}
	if !from.signed {
		opcode++
	}
	return raw(opcode, to.typ, x, nil)
}

// reinterpret returns the bits of x as another type of the same width.
func reinterpret(x *node, t valType) *node {
	opcodes := map[valType]uint64{i32: bitsOfF32, i64: bitsOfF64, f32: f32FromBits, f64: f64FromBits}
	switch {
	case x.isConst():
		return konst(t, x.k)
	case x.op == opRaw && x.k == opcodes[x.typ]:
		return x.x
	}
	return raw(opcodes[t], t, x, nil)
}

func (b *builder) comparison(at ast.Node, operator token.Token, t types.Type, x, y value) *node {
	leaves := b.leaves(at, t)
	equality := operator == token.EQL || operator == token.NEQ
	switch {
	case is[*types.Slice](t): // with nil
		leaves = leaves[:1]
	case isBasic(t, types.IsString) && equality && (x[1].is(0) || y[1].is(0)):
		return binary(integerOps[operator], x[1], y[1])
	}
	result, join := boolean(true), opAnd
	if operator == token.NEQ {
		result, join = boolean(false), opOr
	}
	first := true
	for i, l := range leaves {
		var holds *node
		switch {
		case l.blank:
			continue
		case l.text:
			b.fail(at, `a string can be compared only with ""`)
		case l.typ.isFloat():
			holds = floatOp(floatOps[operator], x[i], y[i])
		default:
			holds = binary(withSign(integerOps[operator], l.signed), x[i], y[i])
		}
		if !first {
			holds = binary(join, result, holds)
		}
		result, first = holds, false
	}
	return result
}
