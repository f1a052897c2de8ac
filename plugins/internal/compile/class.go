package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// class defines a class. If it is anonymous, it is named after the key.
func (g *generator) class(dst register, node *tree.Class, name key) {
	c, top := g.classes[node], g.top
	g.at(node.Pos)
	defer func(outer bool) { g.inClass = outer }(g.inClass)
	g.inClass = true
	g.createAll(&c.scope)
	self, prototype := c.self.register, c.prototype.register
	for _, v := range c.privateNames {
		g.callWithConstant(v.register, "privateName", wire.String(v.name))
	}
	var parent register
	if node.Extends != nil {
		parent = g.operand(node.Extends)
	}
	if node.Name != nil {
		name = key{name: node.Name.Name}
	}
	constructor := g.compile(c.constructor, name.name)
	constructor.out.SourceStart, constructor.out.SourceEnd = uint32(node.Source.Start), uint32(node.Source.End)
	g.emitClosure(self, constructor)
	if name.register != 0 {
		g.callIntrinsic(g.next(), "nameClass", self, name.register)
	}
	if node.Extends != nil {
		g.at(node.Extends.Position())
		g.callIntrinsic(g.next(), "extendClass", self, parent)
	}
	g.get(prototype, self, key{name: "prototype"})
	g.initialized(c.prototype)

	for _, m := range c.members {
		g.member(pick(m.Static, self, prototype), m)
	}
	g.initialized(c.self)
	if c.instanceInit != nil {
		g.closure(c.initializer.register, c.instanceInit, "")
		g.initialized(c.initializer)
	}
	if c.classInit != nil {
		g.at(node.Pos)
		g.callOn(self, func(dst register) { g.closure(dst, c.classInit, "") })
	}
	g.move(dst, self)
	g.top = top
}

// lacksStrictness holds in a class's heritage and computed keys, if they are in a
// sloppy function, whose instructions fail silently.
func (g *generator) lacksStrictness() bool { return g.inClass && !g.fn.Strict }

func definitionOf(kind tree.MemberKind) bc.Definition {
	switch kind {
	case tree.MemberGetter:
		return bc.DefineGetter
	case tree.MemberSetter:
		return bc.DefineSetter
	}
	return bc.DefineValue
}

// member does the part of a member's work that belongs to the class definition.
func (g *generator) member(object register, m member) {
	top, how := g.top, definitionOf(m.Kind)
	_, private := m.Key.(*tree.PrivateName)
	g.at(m.Pos)
	switch {
	case m.method != nil:
		g.named(m.method.register, m.Value, namePrefixes[how]+m.key.name)
		g.initialized(m.method)
	case m.Kind != tree.MemberField && m.Kind != tree.MemberStaticBlock:
		g.define(object, g.settledKey(m.Key, nil), m.Value, how, pick(how == bc.DefineValue, bc.Hidden, bc.Configurable))
	case m.key != nil && !private:
		g.move(m.key.register, g.keyRegister(g.settledKey(m.Key, nil)))
		g.initialized(m.key)
	}
	g.top = top
}

// defineFields defines fields and private methods on this, and runs static blocks.
func (g *generator) defineFields() {
	for _, m := range g.fn.fields {
		top := g.top
		g.at(m.Pos)
		var k key
		if m.key != nil {
			k = key{name: m.key.name, register: g.variableOperand(settled(m.key))}
		} else if m.Key != nil {
			k = g.key(m.Key, nil)
		}
		switch {
		case m.Kind == tree.MemberStaticBlock:
			g.callOn(bc.This, func(dst register) { g.into(dst, m.Value) })
		case m.method != nil:
			g.defineFrom(bc.This, k, g.variableOperand(settled(m.method)), definitionOf(m.Kind), 0)
		case m.Value == nil:
			g.define(bc.This, k, &tree.Undefined{}, bc.DefineValue, bc.Ordinary)
		default:
			g.define(bc.This, k, m.Value, bc.DefineValue, bc.Ordinary)
		}
		g.top = top
	}
}

func (g *generator) superCall(dst register, e *tree.Call) {
	host := g.fn.host
	result := g.temp()
	c := g.methodSite(g.window())
	c.op, c.pos, c.subject = bc.Construct, e.Pos, "Super constructor"
	g.read(c.callee, settled(&host.callee))
	g.callIntrinsic(c.callee, "getPrototypeOf", c.callee)
	g.read(c.window+bc.This, settled(&host.newTarget))
	if host.class.forwards { // without iterating, which scripts could observe
		g.invokeWithArray(result, c, g.operand(e.Args[0].(*tree.Spread).Value))
	} else {
		g.invoke(result, c, e.Args)
	}
	g.top = c.window

	first := g.newLabel()
	g.branch(bc.Instruction{Op: bc.JumpIs, A: g.variableOperand(settled(&host.this)), X: uint32(bc.Undefined)}, first)
	g.throwError(bc.ReferenceError, "Super constructor may only be called once")
	g.place(first)
	g.write(settled(&host.this), result)
	if initializer := host.class.initializer; initializer != nil {
		g.callOn(result, func(dst register) { g.read(dst, settled(initializer)) })
	}
	g.move(dst, result)
}

// derivedBody wraps the body of a derived constructor, whose result is checked
// where none of its own try statements can catch the error.
func (g *generator) derivedBody(body func()) {
	c := g.beginCleanup()
	body()
	g.endCleanup(c)
	for _, e := range c.exits {
		g.place(e.stub)
		implied := g.newLabel()
		g.branch(bc.Instruction{Op: bc.JumpIs, A: c.value, X: uint32(bc.Undefined)}, implied)
		g.at(g.fn.Pos)
		g.callIntrinsic(c.value, "derivedResult", c.value)
		g.op(bc.Return, c.value, 0, 0)
		g.place(implied)
		this := g.variableOperand(settled(&g.fn.this))
		g.requireThis(this)
		g.op(bc.Return, this, 0, 0)
	}
}
