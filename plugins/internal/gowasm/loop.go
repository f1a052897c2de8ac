package gowasm

import (
	"go/ast"
	"go/constant"
	"go/types"
)

var one = constant.MakeInt64(1)

func (b *builder) forStatement(s *ast.ForStmt, name string) {
	t := branchTarget{name: name, done: &label{}, next: &label{}}
	b.statement(s.Init)
	b.repeat(func() {
		if s.Cond != nil {
			b.test(s.Cond, false, t.done)
		}
		b.within(t, s.Body.List)
		b.land(t.next)
		b.statement(s.Post)
	})
	b.land(t.done)
}

func (b *builder) rangeStatement(s *ast.RangeStmt, name string) {
	var (
		addr, length *node
		elem         types.Type
		counter      = word
		keyType      = types.Type(types.Typ[types.Int])
	)
	valueName, _ := s.Value.(*ast.Ident)
	wantsElement := s.Value != nil && (valueName == nil || valueName.Name != "_")
	switch t := b.typeOf(s.X); {
	case isBasic(t, types.IsInteger):
		length, counter, keyType = b.value(s.X)[0], scalarOf(t), t
		if length.op == opExtendU { // count in 32 bits, which is what an index wants
			length, counter = length.x, word
		} else if length.isConst() && length.k>>31 == 0 {
			length, counter = const32(length.k), word
		}
	case is[*types.Array](t), is[*types.Pointer](t), is[*types.Slice](t):
		p := b.place(s.X)
		if v := b.survey.owner(s.X); wantsElement && is[*types.Array](t) && (v == nil || b.survey.changes(v)) {
			p = b.spill(s.X, p) // Go ranges over a copy
		}
		addr, length, elem = b.sequence(s.X, p)
		addr = b.frozen(addr)
	default:
		b.fail(s.X, "range over %s is not supported", typeName(t))
	}
	length = b.frozen(length)
	i := b.temp(konst(counter.typ, 0)) // not mutable: it changes only between iterations

	t := branchTarget{name: name, done: &label{}, next: &label{}}
	b.repeat(func() {
		b.jumpIf(binary(withSign(opGeS, counter.signed), i, length), t.done)
		key, element := b.target(s.Key), b.target(s.Value)
		if p := &element.place; p.addr != nil {
			p.addr = b.frozen(p.addr) // it may depend on the key's old value
		}
		b.assign(s, key, place{typ: keyType, slots: value{resize(i, scalarOf(keyType).typ, false)}})
		if wantsElement {
			b.assign(s, element, b.element(s, addr, elem, i))
		}
		b.within(t, s.Body.List)
		b.land(t.next)
		b.set(i, plus(i, 1))
	})
	b.land(t.done)
}
