package gowasm

import "math/bits"

// The constructors here simplify as they build, because wazero does not.

// smallOffset bounds the constants that may move outward through an addition.
// Nothing is stored below this address, so taking such a constant from a valid
// address cannot wrap, and a load may then add it back as its offset.
const smallOffset = 1024

func (n *node) isSmall() bool { return n.isConst() && n.signed() < smallOffset }

// addsOffset reports whether n is x + k for a constant that a load could hold.
func (n *node) addsOffset() bool {
	return n.op == opAdd && n.typ == i32 && n.y.isConst() && n.y.signed() > 0
}

func load(cell scalar, base *node, offset, valid uint64) *node {
	if base.addsOffset() && offset < smallOffset {
		return load(cell, base.x, offset+base.y.k, valid)
	}
	if base.isConst() && base.k+offset <= i32.mask() {
		base, offset = const32(0), offset+base.k
	}
	return &node{op: opLoad, typ: cell.typ, cell: cell, x: base, k: offset, valid: valid}
}

func plus[T int | int64 | uint64](x *node, k T) *node {
	return binary(opAdd, x, konst(x.typ, uint64(k)))
}

func not(x *node) *node { return binary(opEq, x, const32(0)) }

func choose(cond, x, y *node) *node {
	switch {
	case cond.is(0):
		return y
	case cond.isConst():
		return x
	}
	return &node{op: opSelect, typ: x.typ, x: x, y: y, z: cond}
}

func wrap(x *node) *node {
	narrow := func(n *node) bool { return n.isConst() || n.isExtend() }
	switch x.op {
	case opConst:
		return const32(x.k)
	case opExtendS, opExtendU:
		return x.x
	case opAdd, opSub, opMul, opAnd, opOr, opXor:
		if narrow(x.x) || narrow(x.y) {
			return binary(x.op, wrap(x.x), wrap(x.y))
		}
	case opShl:
		if x.y.isConst() && x.y.k < 32 {
			return binary(opShl, wrap(x.x), wrap(x.y))
		}
	}
	return &node{op: opWrap, typ: i32, x: x}
}

func extend(x *node, signed bool) *node {
	switch {
	case x.isConst() && signed:
		return konst(i64, uint64(x.signed()))
	case x.isConst():
		return konst(i64, x.k)
	case x.op == opWrap && x.x.ones()>>31 == 0, x.op == opWrap && !signed && x.x.ones()>>32 == 0:
		return x.x
	case signed && x.ones()>>31 != 0:
		return &node{op: opExtendS, typ: i64, x: x}
	}
	return &node{op: opExtendU, typ: i64, x: x}
}

// resize converts an integer to the width of t.
func resize(x *node, t valType, signed bool) *node {
	switch {
	case x.typ == t:
		return x
	case t == i32:
		return wrap(x)
	}
	return extend(x, signed)
}

// ones returns a mask of the bits that may be set in an integer.
func (n *node) ones() uint64 {
	all := n.typ.mask()
	switch {
	case n.op == opConst:
		return n.k
	case n.op >= opEq:
		return 1
	case n.op == opLoad && !n.cell.signed:
		return 1<<(8*n.cell.size) - 1
	case n.op == opWrap, n.op == opExtendU:
		return n.x.ones() & all
	case n.op == opAnd:
		return n.x.ones() & n.y.ones()
	case n.op == opOr, n.op == opXor, n.op == opSelect:
		return n.x.ones() | n.y.ones()
	case n.op == opShrU && n.y.isConst():
		return n.x.ones() >> (n.y.k % n.typ.bits())
	case n.op == opShl && n.y.isConst():
		return n.x.ones() << (n.y.k % n.typ.bits()) & all
	case n.op == opAdd:
		return (1<<(bits.Len64(n.x.ones()|n.y.ones())+1) - 1) & all
	}
	return all
}

var (
	mirrored = map[op]op{
		opAdd: opAdd, opMul: opMul, opAnd: opAnd, opOr: opOr, opXor: opXor, opEq: opEq, opNe: opNe,
		opLtS: opGtS, opGtS: opLtS, opLeS: opGeS, opGeS: opLeS, opLtU: opGtU, opGtU: opLtU, opLeU: opGeU, opGeU: opLeU,
	}
	negated = map[op]op{
		opEq: opNe, opNe: opEq,
		opLtS: opGeS, opGeS: opLtS, opGtS: opLeS, opLeS: opGtS, opLtU: opGeU, opGeU: opLtU, opGtU: opLeU, opLeU: opGtU,
	}
	unsignedOp = map[op]op{opDivS: opDivU, opRemS: opRemU, opShrS: opShrU, opLtS: opLtU, opGtS: opGtU, opLeS: opLeU, opGeS: opGeU}
)

// withSign returns the signed operator o or its unsigned counterpart.
func withSign(o op, signed bool) op {
	if u, ok := unsignedOp[o]; ok && !signed {
		return u
	}
	return o
}

// binary applies an integer operator or comparison.
func binary(o op, x, y *node) *node {
	t := x.typ
	if x.isConst() && y.isConst() {
		if n := evaluate(o, x, y); n != nil {
			return n
		}
	} else if m, ok := mirrored[o]; ok && x.isConst() {
		// Only a right operand can be an immediate. wazero 1.12 on amd64 also gets
		// 0 < x&y wrong when the zero is on the left.
		o, x, y = m, y, x
	}
	if u, ok := unsignedOp[o]; ok && (x.ones()|y.ones())>>(t.bits()-1) == 0 {
		o = u
	}
	if o >= opEq {
		return compare(o, x, y)
	}
	switch {
	case y.isConst():
		if n := foldConstOperand(o, x, y); n != nil {
			return n
		}
	case o == opAdd && x.addsOffset() && x.y.isSmall():
		return binary(opAdd, binary(opAdd, x.x, y), x.y)
	case o == opAdd && y.addsOffset() && y.y.isSmall():
		return binary(opAdd, binary(opAdd, x, y.x), y.y)
	case o >= opShl && y.op == opAnd && y.y.is(t.bits()-1):
		y = y.x // the instruction masks its count
	}
	return &node{op: o, typ: t, x: x, y: y}
}

// foldConstOperand simplifies x o y for a constant y, or returns nil.
func foldConstOperand(o op, x, y *node) *node {
	t, k := x.typ, y.k
	powerOfTwo, log := bits.OnesCount64(k) == 1, konst(t, uint64(bits.TrailingZeros64(k)))
	nested := x.op == o && x.y.isConst()
	switch {
	case k == 0 && (o == opMul || o == opAnd):
		return y
	case k == 0 && (o <= opSub || o >= opOr):
		return x
	case o == opSub:
		return plus(x, -k)
	case o == opAdd && nested && y.isSmall(), nested && (o == opAnd || o == opOr || o == opXor):
		return binary(o, x.x, binary(o, x.y, y))
	case o == opMul && powerOfTwo:
		return binary(opShl, x, log)
	case o == opDivU && powerOfTwo:
		return binary(opShrU, x, log)
	case o == opRemU && powerOfTwo:
		return binary(opAnd, x, konst(t, k-1))
	case o == opDivU && t == i32 && k != 0:
		return divideByMultiplying(x, k)
	case o == opAnd && x.ones()&^k == 0:
		return x
	case o == opAnd && x.ones()&k == 0, o == opShrU && x.ones()>>(k%t.bits()) == 0:
		return konst(t, 0)
	case o == opAnd && t == i64 && k == i32.mask():
		return extend(wrap(x), false)
	case (o == opAnd || o == opShrU) && x.op == opOr && x.y.isConst() && binary(o, x.x, y).is(0):
		return binary(o, x.y, y) // the tag of a value that was just boxed
	case o == opShl && nested && x.y.k+k < t.bits(), o == opShrU && nested && x.y.k+k < t.bits():
		return binary(o, x.x, konst(t, x.y.k+k))
	case o == opShl && x.addsOffset() && x.y.k < smallOffset>>k:
		return plus(binary(opShl, x.x, y), x.y.k<<k)
	}
	return nil
}

// divideByMultiplying returns the 32-bit quotient x/d as a multiplication by a
// 32-bit reciprocal, or nil if none is exact for every x.
func divideByMultiplying(x *node, d uint64) *node {
	shift := uint64(31 + bits.Len64(d))
	m := 1<<shift/d + 1
	if m*d-1<<shift > 1<<(shift-32) {
		return nil
	}
	return wrap(binary(opShrU, binary(opMul, extend(x, false), konst(i64, m)), konst(i64, shift)))
}

func compare(o op, x, y *node) *node {
	switch {
	case x.op >= opEq && y.is(0) && o == opEq:
		return binary(negated[x.op], x.x, x.y)
	case x.op >= opEq && y.is(0) && o == opNe:
		return x
	case y.isConst() && (o == opEq || o == opNe) && y.k&^x.ones() != 0:
		return boolean(o == opNe)
	case y.isConst() && (o == opLtU || o == opGeU) && x.ones() < y.k:
		return boolean(o == opLtU)
	case x.isExtend() && (y.op == x.op || y.isConst() && extend(wrap(y), x.op == opExtendS).k == y.k):
		return binary(withSign(o, x.op == opExtendS), x.x, wrap(y))
	}
	return &node{op: o, typ: i32, x: x, y: y}
}

// evaluate applies o to two constants. It returns nil for a division that traps.
func evaluate(o op, x, y *node) *node {
	t, a, b, sa, sb := x.typ, x.k, y.k, x.signed(), y.signed()
	count := b % t.bits()
	if o >= opDivS && o <= opRemU && b == 0 {
		return nil
	}
	switch o {
	case opAdd:
		return konst(t, a+b)
	case opSub:
		return konst(t, a-b)
	case opMul:
		return konst(t, a*b)
	case opDivS:
		return konst(t, uint64(sa/sb))
	case opDivU:
		return konst(t, a/b)
	case opRemS:
		return konst(t, uint64(sa%sb))
	case opRemU:
		return konst(t, a%b)
	case opAnd:
		return konst(t, a&b)
	case opOr:
		return konst(t, a|b)
	case opXor:
		return konst(t, a^b)
	case opShl:
		return konst(t, a<<count)
	case opShrS:
		return konst(t, uint64(sa>>count))
	case opShrU:
		return konst(t, a>>count)
	case opRotl:
		return konst(t, a<<count|a>>(t.bits()-count))
	}
	holds := [...]bool{a == b, a != b, sa < sb, a < b, sa > sb, a > b, sa <= sb, a <= b, sa >= sb, a >= b}
	return boolean(holds[o-opEq])
}
