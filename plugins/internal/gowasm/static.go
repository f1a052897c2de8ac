package gowasm

import (
	"go/ast"
	"go/types"
	"slices"
)

// maxStatic bounds the stack and the static data together.
const maxStatic = 1 << 26

func alignUp(n, align uint64) uint64 { return (n + align - 1) / align * align }

// reserve returns the address of new, zeroed static data.
func (g *generator) reserve(at ast.Node, size, align uint64) uint64 {
	addr := alignUp(uint64(len(g.data)), align)
	if size > maxStatic || addr+size > maxStatic {
		g.fail(at, "static data exceeds %d MiB", maxStatic>>20)
	}
	g.data = append(g.data, make([]byte, addr+size-uint64(len(g.data)))...)
	return addr
}

// intern returns the address of a constant string.
func (g *generator) intern(at ast.Node, s string) uint64 {
	addr, ok := g.strings[s]
	if !ok {
		addr = g.reserve(at, uint64(len(s)), 1)
		copy(g.data[addr:], s)
		g.strings[s] = addr
	}
	return addr
}

// global returns the place of a package-level variable, which it lays out and
// initialises on first use.
func (g *generator) global(at ast.Node, v *types.Var) place {
	if p, seen := g.globals[v]; p != nil {
		return *p
	} else if seen {
		panic(abandoned{}) // its declaration has the error
	}
	spec := g.survey.specs[v]
	if spec == nil {
		g.fail(at, "%s.%s is not available in WebAssembly", v.Pkg().Path(), v.Name())
	}
	if code := g.survey.startup[v]; code != nil {
		g.report(code, "this may change %s before main, where only init's plain assignments of constants are translated", v.Name())
	}
	g.globals[v] = nil
	b := g.newBuilder(&function{})
	b.static = true

	p := place{typ: v.Type()}
	var init ast.Expr
	if len(spec.Values) == len(spec.Names) {
		init = spec.Values[slices.IndexFunc(spec.Names, func(name *ast.Ident) bool { return name.Pos() == v.Pos() })]
	} else if spec.Values != nil {
		g.fail(spec, "the initial value of %s is not constant", v.Name())
	}
	switch {
	case b.needsMemory(v):
		p = b.allocate(spec, p.typ)
	case g.survey.changes(v):
		p.slots = b.newVariables(spec, p.typ)
		for _, n := range p.slots {
			n.v.global = true
		}
	case init == nil:
		p.slots = b.zero(spec, p.typ)
	default: // a constant in all but name
		p.slots = b.valueAs(init, p.typ)
		if b.evaluate(init, v); !allConst(p.slots...) {
			g.fail(init, "the initial value of %s is not constant", v.Name())
		}
		init = nil
	}
	g.globals[v] = &p
	if init != nil {
		b.initialize(p, init)
		b.evaluate(init, v)
	}
	// Go rejects a table whose functions refer back to it, unless init fills it.
	for _, s := range g.survey.initAssigns[v] {
		b.statement(s)
		b.evaluate(s, v)
	}
	return p
}

// evaluate runs the code built so far at generation time. After folding, all that
// a constant initialiser leaves are stores of constants.
func (b *builder) evaluate(at ast.Node, v *types.Var) {
	for _, in := range b.code {
		switch {
		case in.do == doSet && in.dst[0].global && allConst(in.args...) && b.isSlotOf(v, in.dst[0]):
			in.dst[0].initial = in.args[0].k
		case in.do == doStore && allConst(in.args[0].x, in.args[1]) && in.args[0].k+in.args[0].cell.size <= uint64(len(b.data)):
			for i := range in.args[0].cell.size {
				b.data[in.args[0].k+i] = byte(in.args[1].k >> (8 * i))
			}
		case in.do == doMemory && in.opcode == memoryFill && allConst(in.args...) && in.args[1].is(0) &&
			in.args[0].k+in.args[2].k <= uint64(len(b.data)):
			clear(b.data[in.args[0].k:][:in.args[2].k])
		default:
			b.fail(at, "the initial value of %s is not constant", v.Name())
		}
	}
	b.code = nil
}

func (g *generator) isSlotOf(v *types.Var, slot *variable) bool {
	p := g.globals[v]
	return p != nil && slices.ContainsFunc(p.slots, func(n *node) bool { return n.v == slot })
}

func allConst(nodes ...*node) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !n.isConst() })
}
