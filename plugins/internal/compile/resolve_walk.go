package compile

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

func (r *resolver) stmts(body []tree.Stmt) {
	for _, stmt := range body {
		r.stmt(stmt)
	}
}

// perhaps resolves statements that may be skipped or left early.
func (r *resolver) perhaps(body ...tree.Stmt) {
	readied := len(r.readied)
	r.stmts(body)
	r.doubt(readied)
}

func (r *resolver) stmt(stmt tree.Stmt) {
	switch s := stmt.(type) {
	case *tree.VarDecl:
		for _, b := range s.Bindings {
			r.declaration(s.Kind, b)
		}
	case *tree.FunctionDecl:
		if v := r.blockFunctions[s]; v != nil {
			r.uses[s] = r.write(v)
		}
	case *tree.ClassDecl:
		r.class(s.Class)
		r.store(s.Class.Name, true)
	case *tree.ExprStmt:
		r.expr(s.Value)
	case *tree.Return:
		r.expr(s.Value)
	case *tree.Throw:
		r.expr(s.Value)
	case *tree.Block:
		inner := &scope{}
		r.declareLexical(inner, s.Body)
		r.hoist(inner)
		r.stmts(s.Body)
		r.close(s, inner)
	case *tree.If:
		r.expr(s.Test)
		r.perhaps(s.Then)
		r.perhaps(s.Else)
	case *tree.Labeled:
		r.perhaps(s.Body)
	case *tree.While:
		r.beginLoop()
		r.expr(s.Test)
		r.perhaps(s.Body)
		r.endLoop()
	case *tree.DoWhile:
		r.beginLoop()
		r.perhaps(s.Body)
		r.expr(s.Test)
		r.endLoop()
	case *tree.For:
		r.forLoop(s)
	case *tree.ForEach:
		r.forEach(s)
	case *tree.Switch:
		r.switchStmt(s)
	case *tree.Try:
		r.try(s)
	}
}

func (r *resolver) declaration(kind tree.DeclKind, b tree.Binding) {
	if kind == tree.Var && b.Value == nil {
		return
	}
	var v *variable
	if name, ok := b.Target.(*tree.Name); ok && kind != tree.Var {
		v = r.visible[name.Name]
	}
	if node, ok := b.Value.(*tree.Function); ok && v != nil {
		v.function = r.newFunction(node)
		r.functionValue(v.function)
	} else {
		r.expr(b.Value)
	}
	if v != nil && kind == tree.Const {
		v.constant, v.isConstant = r.constant(b.Value)
	}
	r.store(b.Target, true)
}

func (r *resolver) beginLoop() { r.fn.loops = append(r.fn.loops, r.now) }
func (r *resolver) endLoop()   { r.fn.loops = r.fn.loops[:len(r.fn.loops)-1] }

func (r *resolver) forLoop(s *tree.For) {
	head := &scope{}
	r.declareLexical(head, []tree.Stmt{s.Init})
	r.stmt(s.Init)
	r.beginLoop()
	for _, v := range head.variables {
		v.loops++
	}
	// Each pass has its own copy of the variables, whose life starts at the update.
	r.expr(s.Update)
	r.expr(s.Test)
	r.perhaps(s.Body)
	r.endLoop()
	r.close(s, head)
}

// subjectOf is the key of the scope in which a loop's subject sees the loop's
// variables, forever uninitialized.
type subjectOf struct{ *tree.ForEach }

func (r *resolver) forEach(s *tree.ForEach) {
	open := func() *scope {
		head := &scope{}
		if s.Declares && s.Decl != tree.Var {
			r.declareAll(head, s.Target, kindOf(s.Decl))
		}
		return head
	}
	head := open()
	r.inspect(s.Subject)
	r.close(subjectOf{s}, head)

	readied := len(r.readied)
	r.beginLoop()
	head = open()
	r.binding(tree.Binding{Target: s.Target}, s.Declares)
	r.stmt(s.Body)
	r.close(s, head)
	r.endLoop()
	r.doubt(readied)
}

func (r *resolver) switchStmt(s *tree.Switch) {
	r.expr(s.Value)
	inner := &scope{}
	for _, c := range s.Cases {
		r.declareLexical(inner, c.Body)
	}
	r.hoist(inner)
	start := r.now
	for _, c := range s.Cases {
		r.expr(c.Test)
	}
	r.noteWrites(s, start)
	for _, c := range s.Cases {
		r.perhaps(c.Body...)
	}
	r.close(s, inner)
}

func (r *resolver) try(s *tree.Try) {
	r.perhaps(s.Body)
	if s.Catch != nil {
		param := &scope{}
		r.declareAll(param, s.Param, letKind)
		r.binding(tree.Binding{Target: s.Param}, true)
		r.perhaps(s.Catch)
		r.close(s, param)
	}
	if s.Finally != nil {
		r.stmt(s.Finally)
	}
}

// binding resolves a target and its default.
func (r *resolver) binding(b tree.Binding, declares bool) {
	r.locate(b.Target)
	r.expr(b.Value)
	r.store(b.Target, declares)
}

// locate resolves the part of a target that runs before its value is known.
func (r *resolver) locate(t tree.Target) {
	switch t := t.(type) {
	case *tree.CallTarget:
		r.expr(t.Call)
	case *tree.Member:
		r.expr(t)
	case *tree.PrivateMember:
		r.expr(t)
	case *tree.Index:
		r.expr(t)
		r.fn.host.editsArgument = r.fn.host.editsArgument || isArguments(t.Object)
	}
}

func isArguments(e tree.Expr) bool {
	name, ok := e.(*tree.Name)
	return ok && name.Name == "arguments"
}

// inspect resolves an expression whose value is only read from.
func (r *resolver) inspect(e tree.Expr) {
	host := r.fn.host
	edits := host.editsArgument
	if r.expr(e); isArguments(e) {
		host.editsArgument = edits
	}
}

// store resolves the rest.
func (r *resolver) store(t tree.Target, declares bool) {
	start := r.now
	switch t := t.(type) {
	case *tree.Name:
		if v := r.lookup(t.Name); v != nil && declares {
			r.uses[t] = r.define(v)
		} else if v != nil {
			r.uses[t] = r.write(v)
		}
		return
	case *tree.ArrayPattern:
		for _, element := range t.Elements {
			r.binding(element, declares)
		}
		r.binding(tree.Binding{Target: t.Rest}, declares)
	case *tree.ObjectPattern:
		for _, property := range t.Properties {
			r.expr(property.Key)
			r.binding(property.Binding, declares)
		}
		r.binding(tree.Binding{Target: t.Rest}, declares)
	}
	r.noteWrites(t, start)
}

// modify resolves a target that is read, and then assigned after value has run.
func (r *resolver) modify(t tree.Target, value tree.Expr) {
	name, ok := t.(*tree.Name)
	if !ok {
		r.binding(tree.Binding{Target: t, Value: value}, false)
		return
	}
	r.expr(name)
	r.expr(value)
	if v := r.lookup(name.Name); v != nil {
		r.write(v)
	}
}

func (r *resolver) exprs(list []tree.Expr) {
	for _, e := range list {
		r.expr(e)
	}
}

func (r *resolver) expr(expr tree.Expr) {
	start := r.now
	switch e := expr.(type) {
	case *tree.Name:
		if v := r.lookup(e.Name); v != nil {
			r.uses[e] = r.read(v)
			r.fn.host.editsArgument = r.fn.host.editsArgument || v == &r.fn.host.arguments
		}
	case *tree.PrivateName:
		r.uses[e] = r.read(r.visible[e.Name])
	case *tree.This:
		r.uses[e] = r.read(&r.fn.host.this)
	case *tree.NewTarget:
		if r.fn.host.inFields {
			r.folded[e] = nil
		} else {
			r.read(&r.fn.host.newTarget)
		}
	case *tree.Super:
		r.uses[e] = r.read(&r.fn.host.this)
		r.read(r.fn.host.home)
	case *tree.Member:
		r.inspect(e.Object)
	case *tree.Index:
		r.inspect(e.Object)
		r.expr(e.Key)
	case *tree.PrivateMember:
		r.expr(e.Object)
		r.uses[e] = r.read(r.visible[e.Name])
	case *tree.Chain:
		r.expr(e.Value)
	case *tree.Call:
		r.call(e)
	case *tree.New:
		r.expr(e.Callee)
		r.exprs(e.Args)
	case *tree.TaggedTemplate:
		r.expr(e.Tag)
		r.exprs(e.Values)
	case *tree.Template:
		r.exprs(e.Values)
	case *tree.Array:
		r.exprs(e.Elements)
	case *tree.Object:
		r.object(e)
	case *tree.Spread:
		r.inspect(e.Value)
	case *tree.Unary:
		r.expr(e.Value)
		r.foldUnary(e)
	case *tree.Binary:
		r.expr(e.Left)
		r.expr(e.Right)
		r.foldBinary(e)
	case *tree.Logical:
		r.expr(e.Left)
		r.expr(e.Right)
	case *tree.Update:
		r.modify(e.Target, nil)
	case *tree.Assign:
		if e.Op == tree.NoOp {
			r.binding(tree.Binding{Target: e.Target, Value: e.Value}, false)
		} else {
			r.modify(e.Target, e.Value)
		}
	case *tree.Conditional:
		r.expr(e.Test)
		r.expr(e.Then)
		r.expr(e.Else)
	case *tree.Sequence:
		r.exprs(e.Values)
	case *tree.Yield:
		r.expr(e.Value)
	case *tree.Await:
		r.expr(e.Value)
	case *tree.Function:
		r.functionValue(r.newFunction(e))
	case *tree.Class:
		r.class(e)
	case tree.GroovyExpr:
		operands := e.Operands()
		r.exprs(operands[:])
	}
	r.noteWrites(expr, start)
}

func (r *resolver) call(e *tree.Call) {
	if !isSuper(e.Callee) {
		r.expr(e.Callee)
		r.exprs(e.Args)
		return
	}
	host := r.fn.host
	r.read(&host.callee)
	r.read(&host.newTarget)
	r.exprs(e.Args)
	r.read(&host.this)
	r.write(&host.this)
	if host.class.initializer != nil {
		r.read(host.class.initializer)
	}
}

func (r *resolver) object(e *tree.Object) {
	var home *variable
	for _, p := range e.Properties {
		r.expr(p.Key)
		switch p.Kind {
		case tree.PropertyMethod, tree.PropertyGetter, tree.PropertySetter:
			if home == nil {
				home = &variable{kind: constKind, owner: r.fn, state: ready}
			}
			r.method(p.Value, home)
		default:
			r.expr(p.Value)
		}
	}
	if home != nil && home.used {
		r.homes[e] = home
	}
}
