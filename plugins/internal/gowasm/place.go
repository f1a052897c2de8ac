package gowasm

import (
	"go/ast"
	"go/types"
	"slices"
)

// A place is where a value is: in memory at addr or, if addr is nil, in slots.
// The slots of a variable that changes are locals or globals. Those of any other
// are just its value.
type place struct {
	typ   types.Type
	addr  *node
	valid uint64 // bytes known to exist from addr, if more than the type's size
	slots value
}

// place lowers an expression without reading its value.
func (b *builder) place(e ast.Expr) place {
	e = ast.Unparen(e)
	if b.info.Types[e].Value != nil {
		return place{typ: b.typeOf(e), slots: b.value(e)}
	}
	switch e := e.(type) {
	case *ast.Ident:
		if v, ok := b.info.ObjectOf(e).(*types.Var); ok {
			return b.variable(e, v)
		}
	case *ast.StarExpr:
		return b.deref(e, b.place(e.X))
	case *ast.SelectorExpr:
		if sel := b.info.Selections[e]; sel == nil {
			return b.place(e.Sel)
		} else if sel.Kind() == types.FieldVal {
			return b.follow(e, b.place(e.X), sel.Index())
		}
	case *ast.IndexExpr:
		if !is[*types.Signature](b.typeOf(e.X)) {
			return b.index(e)
		}
	case *ast.CompositeLit:
		if t := b.typeOf(e); b.shape(e, t).count > bulkLeaves {
			p := b.allocate(e, t)
			b.initialize(p, e)
			return p
		}
	}
	return place{typ: b.typeOf(e), slots: b.compute(e)}
}

func (b *builder) variable(at ast.Node, v *types.Var) place {
	if v.Kind() == types.PackageVar {
		return b.global(at, v)
	}
	p, ok := b.scope.vars[v]
	if body := b.scope.fn.body; !ok && body != nil && v.Pos() < body.Pos() {
		b.fail(at, "a function literal may not capture %s", v.Name())
	} else if !ok {
		panic(abandoned{}) // its declaration has the error
	}
	p.slots = each(p.slots, func(n *node) *node {
		if n.op == opGet && n.v.mutable {
			return get(n.v) // it may hold a product by now
		}
		return n
	})
	return p
}

// read returns the trees that read p. If p can be assigned, so can they.
func (b *builder) read(at ast.Node, p place) (v value) {
	if p.addr == nil {
		return p.slots
	}
	leaves := b.leaves(at, p.typ)
	if len(leaves) > 1 {
		p.addr = b.simple(p.addr)
	}
	for _, l := range leaves {
		v = append(v, load(l.scalar, plus(p.addr, l.offset), 0, max(p.valid, b.shapeOf(p.typ).size)-l.offset))
	}
	return v
}

func (b *builder) write(at ast.Node, p place, v value) {
	if len(v) > 1 {
		v = each(v, b.frozen) // one leaf may depend on another's old value
	}
	for i, dst := range b.read(at, p) {
		b.set(dst, v[i])
	}
}

// isBulk reports whether p is better handled as a block of memory than by leaves.
func (b *builder) isBulk(p place) bool { return p.addr != nil && b.shapeOf(p.typ).count > bulkLeaves }

func (b *builder) move(at ast.Node, dst, src place) {
	if b.isBulk(dst) && src.addr != nil {
		b.memoryOp(memoryCopy, dst.addr, src.addr, const32(b.shapeOf(dst.typ).size))
	} else {
		b.write(at, dst, b.read(at, src))
	}
}

func (b *builder) clear(at ast.Node, p place) {
	const maxStores = 12 // memory.fill is a loop around memmove in wazero
	switch s := b.shape(at, p.typ); {
	case p.addr != nil && s.size%8 == 0 && s.size <= 8*maxStores:
		addr := b.simple(p.addr)
		for left := s.size; left > 0; left -= 8 {
			b.set(load(octetCell, plus(addr, left-8), 0, 8), konst(i64, 0))
		}
	case b.isBulk(p):
		b.memoryOp(memoryFill, p.addr, const32(0), const32(s.size))
	default:
		b.write(at, p, b.zero(at, p.typ))
	}
}

// allocate returns uninitialised memory that lasts until the function returns or,
// in the initialiser of a package-level variable, for ever.
func (b *builder) allocate(at ast.Node, t types.Type) place {
	size := b.shape(at, t).size
	if b.static {
		return place{typ: t, addr: const32(b.reserve(at, size, 8))}
	}
	p := place{typ: t, addr: plus(get(b.frame), b.frameSize)}
	if b.frameSize += alignUp(max(size, 1), 8); b.frameSize > b.stackSize-smallOffset {
		b.fail(at, "local variables need %d bytes, more than the stack holds", b.frameSize)
	}
	return p
}

// snapshot returns a copy of p that no assignment changes.
func (b *builder) snapshot(at ast.Node, p place) place {
	if b.isBulk(p) {
		return b.spill(at, p)
	}
	return place{typ: p.typ, slots: each(b.read(at, p), b.frozen)}
}

// spill copies p to new memory.
func (b *builder) spill(at ast.Node, p place) place {
	copied := b.allocate(at, p.typ)
	b.move(at, copied, p)
	return copied
}

func (b *builder) deref(at ast.Node, pointer place) place {
	p := place{typ: elemOf(pointer.typ), addr: b.read(at, pointer)[0]}
	b.shape(at, p.typ)
	return p
}

// follow selects a path of fields, through any pointers on the way.
func (b *builder) follow(at ast.Node, p place, path []int) place {
	for _, i := range path {
		if is[*types.Pointer](p.typ) {
			p = b.deref(at, p)
		}
		p = b.field(p, i)
	}
	return p
}

func (b *builder) field(p place, i int) place {
	fields := p.typ.Underlying().(*types.Struct)
	t := fields.Field(i).Type()
	if p.addr != nil {
		offset := uint64(fieldOffsets(fields)[i])
		return place{typ: t, addr: plus(p.addr, offset), valid: max(p.valid, b.shapeOf(p.typ).size) - offset}
	}
	slots := p.slots
	for before := range i {
		slots = slots[b.shapeOf(fields.Field(before).Type()).count:]
	}
	return place{typ: t, slots: slots[:b.shapeOf(t).count]}
}

// sequence returns the address and length of a string, slice, array or pointer to
// an array, with the type of its elements.
func (b *builder) sequence(at ast.Node, p place) (addr, length *node, elem types.Type) {
	if is[*types.Pointer](p.typ) {
		p = b.deref(at, p)
	}
	if array, ok := p.typ.Underlying().(*types.Array); ok {
		if p.addr == nil {
			p = b.spill(at, p)
		}
		return p.addr, const32(array.Len()), array.Elem()
	}
	v := b.read(at, p)
	return v[0], v[1], elemOf(p.typ)
}

func (b *builder) element(at ast.Node, addr *node, elem types.Type, i *node) place {
	return place{typ: elem, addr: binary(opAdd, addr, b.byteCount(at, i, elem))}
}

func (b *builder) byteCount(at ast.Node, n *node, elem types.Type) *node {
	return binary(opMul, n, const32(b.shape(at, elem).size))
}

func (b *builder) index(e *ast.IndexExpr) place {
	addr, _, elem := b.sequence(e, b.place(e.X))
	return b.element(e, addr, elem, b.indexValue(e.Index))
}

func (b *builder) indexValue(e ast.Expr) *node {
	return resize(b.valueAs(e, types.Typ[types.Int])[0], i32, false)
}

func (b *builder) slice(e *ast.SliceExpr) value {
	addr, high, elem := b.sequence(e, b.place(e.X))
	low := const32(0)
	if e.Low != nil {
		low = b.simple(b.indexValue(e.Low))
	}
	if e.High != nil {
		high = b.indexValue(e.High)
	}
	if e.Max != nil {
		b.indexValue(e.Max) // for its calls: a slice has no capacity here
	}
	return value{b.element(e, addr, elem, low).addr, binary(opSub, high, low)}
}

// needsMemory reports whether a variable cannot be split into locals or globals.
func (b *builder) needsMemory(v *types.Var) bool {
	s := b.shape(position(v.Pos()), b.typeOfVar(v))
	return b.survey.addressed[v] || s.hasArray || s.count > 2*bulkLeaves
}

// declare brings a local variable into being. One that never changes gets no
// storage: it stands for its value, as hold returns it.
func (b *builder) declare(v *types.Var, init value, hold func(*node) *node) {
	if !b.survey.changes(v) && !b.needsMemory(v) {
		b.scope.vars[v] = place{typ: b.typeOfVar(v), slots: each(init, hold)}
		return
	}
	b.write(position(v.Pos()), b.declareStorage(v), init)
}

func (b *builder) declareZero(v *types.Var) {
	if at := position(v.Pos()); b.needsMemory(v) {
		b.clear(at, b.declareStorage(v))
	} else {
		b.declare(v, b.zero(at, b.typeOfVar(v)), b.frozen)
	}
}

func (b *builder) declareFrom(v *types.Var, src place) {
	if at := position(v.Pos()); b.needsMemory(v) {
		b.move(at, b.declareStorage(v), src)
	} else {
		b.declare(v, b.read(at, src), b.frozen)
	}
}

func (b *builder) declareStorage(v *types.Var) place {
	at, p := position(v.Pos()), place{typ: b.typeOfVar(v)}
	if b.needsMemory(v) {
		p = b.allocate(at, p.typ)
	} else {
		p.slots = b.newVariables(at, p.typ)
		for _, n := range p.slots {
			n.v.mutable = true
		}
	}
	b.scope.vars[v] = p
	return p
}

// A member is one element of a composite literal.
type member struct {
	index int
	value ast.Expr
}

// members returns the elements of a literal of type t, and the length they imply.
func (b *builder) members(lit *ast.CompositeLit, t types.Type) (members []member, length int) {
	next := 0
	for _, e := range lit.Elts {
		if pair, ok := e.(*ast.KeyValueExpr); ok {
			if fields, ok := t.Underlying().(*types.Struct); ok {
				name := pair.Key.(*ast.Ident).Name
				next = slices.IndexFunc(slices.Collect(fields.Fields()), func(f *types.Var) bool { return f.Name() == name })
			} else {
				next = int(b.indexValue(pair.Key).k)
			}
			e = pair.Value
		}
		members = append(members, member{next, e})
		next++
		length = max(length, next)
	}
	return members, length
}

// part returns a field or element of the struct or array at p.
func (b *builder) part(at ast.Node, p place, i int) place {
	if is[*types.Struct](p.typ) {
		return b.field(p, i)
	}
	elem := elemOf(p.typ)
	if p.addr != nil {
		return b.element(at, p.addr, elem, const32(i))
	}
	n := int(b.shapeOf(elem).count)
	return place{typ: elem, slots: p.slots[i*n:][:n]}
}

// initialize stores e in memory that e cannot refer to.
func (b *builder) initialize(dst place, e ast.Expr) {
	lit, ok := ast.Unparen(e).(*ast.CompositeLit)
	if ok && (is[*types.Struct](dst.typ) || is[*types.Array](dst.typ)) && b.isBulk(dst) {
		b.fill(dst, lit)
	} else {
		b.move(e, dst, b.placeAs(e, dst.typ))
	}
}

func (b *builder) fill(dst place, lit *ast.CompositeLit) {
	members, _ := b.members(lit, dst.typ)
	if uint64(len(members)) != b.shape(lit, dst.typ).count || is[*types.Struct](dst.typ) {
		b.clear(lit, dst)
	}
	for _, m := range members {
		b.try(func() { b.initialize(b.part(lit, dst, m.index), m.value) })
	}
}

// composite returns the value of a literal of type t.
func (b *builder) composite(lit *ast.CompositeLit, t types.Type) value {
	if is[*types.Pointer](t) { // within another literal, which lets it omit the &
		p := b.allocate(lit, elemOf(t))
		b.write(lit, p, b.composite(lit, p.typ))
		return value{p.addr}
	}
	whole := place{typ: t, slots: b.zero(lit, t)}
	members, length := b.members(lit, t)
	if is[*types.Slice](t) {
		array := b.allocate(lit, types.NewArray(elemOf(t), int64(length)))
		b.fill(array, lit)
		return value{array.addr, const32(length)}
	}
	for _, m := range members {
		part := b.part(lit, whole, m.index)
		copy(part.slots, b.valueAs(m.value, part.typ))
	}
	return whole.slots
}
