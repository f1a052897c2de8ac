package compile

import (
	"strings"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// enter begins the scope of a node. Lowering g.top again ends it.
func (g *generator) enter(node tree.Node) *scope {
	s := g.scopes[node]
	if s != nil {
		g.createAll(s)
		g.hoist(s)
	}
	return s
}

func (g *generator) createAll(s *scope) {
	for _, v := range s.variables {
		if v.used || v.kind != varKind {
			g.create(v)
		}
	}
}

// create gives v its registers, and any value that it needs before its first.
func (g *generator) create(v *variable) {
	if v.register == 0 {
		v.register = g.temp()
	}
	boxed := v.boxed()
	if boxed {
		v.box = g.temp()
	}
	first := v.register
	switch {
	case v.startsAs != nil:
		g.read(first, settled(v.startsAs))
	case v.kind == varKind && (v.usedEarly || boxed):
		g.loadSpecial(first, bc.Undefined)
	case v.usedEarly:
		g.loadSpecial(first, bc.Uninitialized)
	case v.boxedEarly():
		first = v.box // the register may hold an argument
		g.loadSpecial(first, bc.Uninitialized)
	}
	if boxed && v.boxedOnEntry() {
		g.op(bc.NewBox, v.box, first, 0)
	}
}

// hoist makes the functions that a scope declares.
func (g *generator) hoist(s *scope) {
	for _, node := range s.hoisted {
		fn, top := g.functions[node], g.top
		dst := g.destination(node.Name)
		inner := g.compile(fn, node.Name.Name)
		if _, declared := g.uses[node.Name]; !declared && inner.out.Kind == bc.Plain {
			inner.out.Kind = bc.Method // an intrinsic
		}
		g.emitClosure(dst, inner)
		g.storeName(node.Name, dst)
		g.top = top
	}
}

// initialized follows the code that put v's first value in its register.
func (g *generator) initialized(v *variable) {
	if !v.boxed() {
		return
	}
	if v.boxedOnEntry() {
		g.op(bc.SetBox, v.box, v.register, 0)
	} else {
		g.op(bc.NewBox, v.box, v.register, 0)
	}
}

// standIn replaces the variable that holds a running function by its Callee.
func standIn(u use) use {
	if u.variable != nil && u.function != nil && u.function.inside && len(u.writes) == 0 {
		return settled(&u.function.callee)
	}
	return u
}

// isLocal reports whether u can be read straight from its register.
func (g *generator) isLocal(u use) bool {
	return u.variable != nil && u.owner == g.fn && !u.shared && (u.readiness == ready || u.kind == varKind)
}

// writable returns the variable that t names, if t may be assigned by computing
// the value straight into the variable's register.
func (g *generator) writable(t tree.Target) *variable {
	if name, ok := t.(*tree.Name); ok {
		if u := g.uses[name]; u.initializes || g.isLocal(u) && (u.kind == letKind || u.kind == varKind) {
			return u.variable
		}
	}
	return nil
}

// destination returns a register in which to put a finished value for t.
func (g *generator) destination(t tree.Target) register {
	if v := g.writable(t); v != nil {
		return v.register
	}
	return g.temp()
}

// variableOperand returns a register that holds the value of u.
func (g *generator) variableOperand(u use) register {
	if u = standIn(u); g.isLocal(u) {
		return u.register
	}
	dst := g.temp()
	g.read(dst, u)
	return dst
}

func (g *generator) read(dst register, u use) {
	switch u = standIn(u); {
	case g.isLocal(u):
		g.move(dst, u.register)
	case u.owner != g.fn && u.boxed():
		g.op(bc.GetCapturedBox, dst, g.capture(u.variable), g.name(u.name))
	case u.owner != g.fn:
		g.op(bc.GetCapture, dst, g.capture(u.variable), 0)
	case u.readiness == unready && u.kind != varKind:
		g.throwError(bc.ReferenceError, "Cannot access '"+u.name+"' before initialization")
	case u.shared:
		g.op(bc.GetBox, dst, u.box, g.name(u.name))
	default:
		g.op(bc.CheckInitialized, u.register, 0, g.name(u.name))
		g.move(dst, u.register)
	}
}

func (g *generator) write(u use, src register) {
	mutable := u.kind == letKind || u.kind == varKind
	if u.readiness != ready && u.kind != varKind && (u.owner == g.fn || !mutable) {
		g.read(g.next(), u) // for its check
	}
	switch {
	case u.initializes:
		g.move(u.register, src)
		g.initialized(u.variable)
	case u.kind == calleeKind && !g.fn.Strict && !g.inClass:
	case !mutable:
		g.throwError(bc.TypeError, "Assignment to constant variable.")
	case u.owner != g.fn:
		g.op(bc.SetCapturedBox, g.capture(u.variable), src, g.name(u.name))
	default:
		if !u.shared {
			g.move(u.register, src)
		}
		if u.boxed() {
			g.op(bc.SetBox, u.box, src, 0)
		}
	}
}

// intrinsic returns the intrinsic that an undeclared name stands for, if any.
func (g *generator) intrinsic(name *tree.Name) (string, bool) {
	text, ok := strings.CutPrefix(name.Name, "$")
	return text, ok && g.Library
}

func (g *generator) loadName(dst register, name *tree.Name) {
	u, declared := g.uses[name]
	if u.readiness != ready {
		g.at(name.Pos)
	}
	if declared {
		g.read(dst, u)
	} else if text, ok := g.intrinsic(name); ok {
		g.op(bc.GetIntrinsic, dst, 0, g.name(text))
	} else {
		g.op(bc.GetGlobal, dst, 0, g.name(name.Name))
	}
}

func (g *generator) storeName(name *tree.Name, src register) {
	if u, declared := g.uses[name]; declared {
		g.write(u, src)
	} else if text, ok := g.intrinsic(name); ok {
		table := g.next()
		g.op(bc.GetIntrinsic, table, 0, g.name("intrinsics"))
		g.op(bc.DefineProp, table, src, g.name(text))
	} else if g.lacksStrictness() {
		k := g.keyRegister(key{name: name.Name})
		g.callIntrinsic(g.next(), "setGlobalStrictly", k, src)
	} else {
		g.op(bc.SetGlobal, src, 0, g.name(name.Name))
	}
}

// this returns a register that holds the receiver, for a This or Super node.
func (g *generator) this(node tree.Node) register {
	u := g.uses[node]
	r := g.variableOperand(u)
	if u.readiness != ready {
		g.at(node.Position())
		g.requireThis(r)
	}
	return r
}

func (g *generator) requireThis(this register) {
	bound := g.newLabel()
	g.jumpIfDefined(this, bound)
	g.throwError(bc.ReferenceError, "Must call super constructor in derived class before accessing 'this' or returning from derived constructor")
	g.place(bound)
}
