package gowasm

import (
	"go/ast"
	"go/types"
	"slices"
)

// A builder lowers one function, and all that is inlined into it.
//
// An expression becomes instructions for its calls, and trees for the rest, which
// the statement evaluates afterwards. The Go compiler orders them the same way.
type builder struct {
	*generator
	scope     *scope
	code      []*instr
	dead      bool // control cannot reach the next instruction
	static    bool // lowering the initialiser of a package-level variable
	loops     int  // that enclose the next instruction
	frame     *variable
	frameSize uint64
}

// A scope is one activation of a Go function: the outermost, or an inlined call.
type scope struct {
	fn       *function
	caller   *scope
	vars     map[*types.Var]place
	gotos    map[string]*label
	branches []branchTarget // the enclosing loops and switches
	exit     *inlineExit    // nil in the outermost scope
}

func newScope(fn *function) *scope {
	return &scope{fn: fn, vars: map[*types.Var]place{}, gotos: map[string]*label{}}
}

func (g *generator) newBuilder(fn *function) *builder {
	return &builder{generator: g, scope: newScope(fn), frame: &variable{typ: i32}}
}

// A value has one tree for each leaf of its type.
type value = []*node

func (b *builder) typeOf(e ast.Expr) types.Type {
	return types.Default(b.scope.fn.typeArgs.apply(b.info.TypeOf(e)))
}

func (b *builder) typeOfVar(v *types.Var) types.Type { return b.scope.fn.typeArgs.apply(v.Type()) }

// shape returns the shape of a type that the code at the given node needs.
func (b *builder) shape(at ast.Node, t types.Type) *shape {
	s := b.shapeOf(t)
	if s.unsupported != nil {
		b.fail(at, "type %s is not supported", typeName(s.unsupported))
	}
	return s
}

func (b *builder) leaves(at ast.Node, t types.Type) []leaf {
	s := b.shape(at, t)
	if s.count > maxLeaves {
		b.fail(at, "%s is too large to pass, return or compare: use a pointer", typeName(t))
	}
	return s.leaves
}

func (b *builder) zero(at ast.Node, t types.Type) (zero value) {
	for _, l := range b.leaves(at, t) {
		zero = append(zero, konst(l.typ, 0))
	}
	return zero
}

// newVariables returns fresh locals for a value of type t.
func (b *builder) newVariables(at ast.Node, t types.Type) (vars value) {
	for _, l := range b.leaves(at, t) {
		vars = append(vars, get(&variable{typ: l.typ}))
	}
	return vars
}

func (b *builder) emit(in *instr) {
	if b.dead {
		return
	}
	for _, l := range in.targets {
		l.uses++
	}
	b.code, b.dead = append(b.code, in), in.endsFlow()
}

// set assigns to a variable or to memory.
func (b *builder) set(dst, src *node) {
	if dst.op == opLoad {
		b.emit(&instr{do: doStore, args: []*node{dst, src}})
		return
	}
	dst.v.product = dst.v.product || src.product && !dst.v.global
	b.emit(setInstr(dst.v, src))
}

func (b *builder) jump(l *label) { b.emit(jumpInstr(l)) }

func (b *builder) jumpIf(cond *node, l *label) {
	switch {
	case !cond.isConst():
		b.emit(&instr{do: doBranchIf, args: []*node{cond}, targets: []*label{l}})
	case !cond.is(0):
		b.jump(l)
	}
}

// land places a forward label.
func (b *builder) land(l *label) {
	if last := len(b.code) - 1; l.uses > 0 && b.code[last].do == doJump && b.code[last].targets[0] == l {
		b.code, b.dead = b.code[:last], false
		l.uses--
	}
	if l.uses > 0 {
		b.dead = false
		b.emit(&instr{do: doLabel, label: l})
	}
}

// repeat lowers an endless loop around body.
func (b *builder) repeat(body func()) {
	if b.dead {
		return
	}
	header := &label{}
	b.emit(&instr{do: doLoop, label: header})
	b.loops++
	body()
	b.loops--
	b.jump(header)
	b.code = append(b.code, &instr{do: doEndLoop, label: header})
}

func (b *builder) memoryOp(opcode uint64, args ...*node) {
	b.emit(&instr{do: doMemory, opcode: opcode, args: args})
}

// temp evaluates n now, into a new local.
func (b *builder) temp(n *node) *node {
	v := &variable{typ: n.typ}
	b.set(get(v), n)
	return get(v)
}

// hold evaluates now whatever part of n is not a constant or a local that keep
// accepts. It leaves an offset or a widening outside, where it can still fold.
func (b *builder) hold(n *node, keep func(*variable) bool) *node {
	switch {
	case n.isConst(), n.isLocal() && keep(n.v):
		return n
	case n.addsOffset():
		return binary(opAdd, b.hold(n.x, keep), n.y)
	case n.isExtend():
		return extend(b.hold(n.x, keep), n.op == opExtendS)
	}
	return b.temp(n)
}

// simple returns n in a form that is cheap to repeat within one statement.
func (b *builder) simple(n *node) *node { return b.hold(n, func(*variable) bool { return true }) }

// frozen is like simple, but the result outlasts assignments.
func (b *builder) frozen(n *node) *node {
	return b.hold(n, func(v *variable) bool { return !v.mutable })
}

// pinned returns n in a form that a later call cannot change.
func (b *builder) pinned(n *node) *node {
	if n.readsState() {
		return b.simple(n)
	}
	return n
}

func each(v value, f func(*node) *node) value {
	v = slices.Clone(v)
	for i, n := range v {
		v[i] = f(n)
	}
	return v
}
