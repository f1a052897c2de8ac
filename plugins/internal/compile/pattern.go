package compile

import (
	"slices"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// assignFrom gives a target the value in src. Source, if not nil, is the
// expression that the value came from.
func (g *generator) assignFrom(t tree.Target, src register, source tree.Expr) {
	top := g.top
	switch t := t.(type) {
	case *tree.ArrayPattern:
		g.arrayPattern(t, src, source)
	case *tree.ObjectPattern:
		g.objectPattern(t, src, source)
	default:
		ref := g.reference(t, nil)
		g.at(ref.pos)
		g.store(ref, src)
	}
	g.top = top
}

// applyDefault replaces the value in a scratch register if it is undefined.
func (g *generator) applyDefault(b tree.Binding, value register) {
	if b.Value != nil {
		defined := g.newLabel()
		g.jumpIfDefined(value, defined)
		g.named(value, b.Value, nameFor(b.Target))
		g.place(defined)
	}
}

// bind gives one element of a pattern the value that fetch emits. The parts of
// its target are evaluated first.
func (g *generator) bind(b tree.Binding, fetch func(dst register)) {
	top := g.top
	var ref reference
	if !isPattern(b.Target) {
		ref = g.reference(b.Target, b.Value)
	}
	var value register
	if b.Value == nil || g.uses[b.Target].initializes {
		value = g.destination(b.Target)
	} else {
		value = g.temp()
	}
	fetch(value)
	g.applyDefault(b, value)
	if isPattern(b.Target) {
		g.assignFrom(b.Target, value, nil)
	} else {
		g.at(ref.pos)
		g.store(ref, value)
	}
	g.top = top
}

func (g *generator) objectPattern(p *tree.ObjectPattern, object register, source tree.Expr) {
	if source != nil || !g.startsWithRead(p) {
		g.about(p.Pos, describe(source))
		g.op(bc.RequireObject, object, 0, 0)
	}
	var taken register // the keys that the rest leaves out
	if p.Rest != nil {
		taken = g.temp()
		g.op(bc.NewArray, taken, 0, 0)
	}
	for _, property := range p.Properties {
		top := g.top
		k := g.settledKey(property.Key, p)
		if p.Rest != nil {
			g.op(bc.Append, taken, g.keyRegister(k), 1)
		}
		g.bind(property.Binding, func(dst register) {
			g.at(property.Key.Position())
			g.get(dst, object, k)
		})
		g.top = top
	}
	if p.Rest != nil {
		g.bind(tree.Binding{Target: p.Rest}, func(dst register) {
			rest := g.temp()
			g.op(bc.NewObject, rest, 0, 0)
			g.at(p.Rest.Position())
			g.callIntrinsic(dst, "copyProperties", rest, object, taken)
		})
	}
}

// startsWithRead reports whether the first thing that p does is to read a
// property, which by itself refuses null and undefined.
func (g *generator) startsWithRead(p *tree.ObjectPattern) bool {
	if len(p.Properties) == 0 {
		return false
	}
	_, constant := g.constant(p.Properties[0].Key)
	_, name := p.Properties[0].Target.(*tree.Name)
	return constant && name
}

func (g *generator) arrayPattern(p *tree.ArrayPattern, iterable register, source tree.Expr) {
	iterator := g.reserve(2)
	g.about(p.Pos, describe(source))
	g.op(bc.Iterate, iterator, iterable, 0)
	next := func(dst register) {
		after := g.newLabel()
		g.at(p.Pos)
		g.branch(bc.Instruction{Op: bc.Next, A: dst, B: iterator}, after)
		g.place(after)
	}
	elements := func() {
		for _, element := range p.Elements {
			if element.Target == nil {
				next(g.next())
			} else {
				g.bind(element, next)
			}
		}
		if p.Rest != nil {
			g.bind(tree.Binding{Target: p.Rest}, func(dst register) { g.drain(dst, iterator) })
		}
	}
	closeIterator := func(quietly bool) { g.closeIterator(iterator, p.Pos, quietly) }
	mayThrow := func(b tree.Binding) bool { return b.Value != nil || b.Target != nil && g.writable(b.Target) == nil }
	if slices.ContainsFunc(p.Elements, mayThrow) || mayThrow(tree.Binding{Target: p.Rest}) {
		c := g.beginCleanup()
		elements()
		g.endCleanup(c)
		g.emitClosing(c, closeIterator)
	} else {
		elements()
	}
	closeIterator(false)
}

// drain makes an array of what an iterator has left.
func (g *generator) drain(dst, iterator register) {
	array, value := g.temp(), g.temp()
	add, next := g.wantedLabel(), g.newLabel()
	g.op(bc.NewArray, array, 0, 0)
	g.jump(next)
	g.place(add)
	g.op(bc.Append, array, value, 1)
	g.place(next)
	g.branch(bc.Instruction{Op: bc.Next, A: value, B: iterator}, add)
	g.move(dst, array)
}

// closeIterator leaves an iterator early. Quietly, it drops any error.
func (g *generator) closeIterator(iterator register, pos tree.Pos, quietly bool) {
	g.at(pos)
	g.op(bc.CloseIterator, iterator, pick[uint16](quietly, 1, 0), 0)
}
