package compile

import "github.com/toolcrib/toolcrib/plugins/internal/compile/tree"

func (r *resolver) newFunction(node *tree.Function) *function {
	if len(r.functions) >= tree.MaxFunctions {
		refuse(node.Pos, "script is too large: it has more than %d functions", tree.MaxFunctions)
	}
	fn := &function{Function: node, params: &scope{}}
	fn.host, fn.body = fn, fn.params
	if !node.HasSimpleParams() {
		fn.body = &scope{} // closures among the parameters must not see the body's vars
	}
	if r.fn != nil {
		fn.depth = r.fn.depth + 1
		if node.Kind == tree.Arrow {
			fn.host = r.fn.host
		}
	}
	given := variable{owner: fn, state: ready}
	fn.this, fn.newTarget, fn.arguments, fn.callee = given, given, given, given
	fn.arguments.scope, fn.callee.kind = fn.params, calleeKind
	if node.Kind == tree.DerivedConstructor {
		fn.this.kind, fn.this.state, fn.this.usedEarly = varKind, unready, true // undefined until super returns
	}
	r.functions[node] = fn
	return fn
}

// functionValue resolves a function expression, which may have a name of its own.
func (r *resolver) functionValue(fn *function) {
	if fn.Name == nil {
		r.function(fn)
		return
	}
	outer := r.visible[fn.Name.Name]
	r.visible[fn.Name.Name] = &fn.callee
	r.function(fn)
	r.visible[fn.Name.Name] = outer
}

func (r *resolver) method(node tree.Expr, home *variable) {
	fn := r.newFunction(node.(*tree.Function))
	fn.home = home
	r.function(fn)
}

func (r *resolver) function(fn *function) {
	outer, readied := r.fn, len(r.readied)
	r.fn, fn.inside = fn, true
	r.fields(fn)

	for _, param := range fn.Params {
		r.declareAll(fn.params, param.Target, letKind)
	}
	r.declareAll(fn.params, fn.Rest, letKind)
	for _, param := range fn.Params {
		r.binding(param, true)
	}
	r.binding(tree.Binding{Target: fn.Rest}, true)

	r.declareLexical(fn.body, fn.Body)
	r.declareVarsIn(fn.Body)
	r.hoist(fn.body)
	for _, stmt := range fn.Body {
		r.stmt(stmt)
		if s, ok := stmt.(*tree.ExprStmt); ok && fn.host == fn && isSuperCall(s.Value) {
			fn.this.state = ready
		}
	}
	r.aliasArguments(fn)

	if fn.body != fn.params {
		r.hide(fn.body)
	}
	r.hide(fn.params)
	r.fn, fn.inside, r.readied = outer, false, r.readied[:readied]
}

func isSuperCall(e tree.Expr) bool {
	call, ok := e.(*tree.Call)
	return ok && isSuper(call.Callee)
}

func isSuper(e tree.Expr) bool {
	_, ok := e.(*tree.Super)
	return ok
}

// hoist resolves the functions that are made when a scope begins.
func (r *resolver) hoist(s *scope) {
	for _, node := range s.hoisted {
		fn := r.newFunction(node)
		if v := r.visible[node.Name.Name]; v != nil && v.state == unready {
			v.function = fn
		}
		r.function(fn)
		r.store(node.Name, true)
	}
}

// aliasArguments makes accessors for each parameter, if fn might notice that a
// sloppy function's parameters are the elements of its arguments.
func (r *resolver) aliasArguments(fn *function) {
	if !fn.arguments.used || fn.Strict || fn.body != fn.params {
		return
	}
	seen := map[string]bool{}
	for i := len(fn.Params) - 1; i >= 0; i-- {
		param := fn.Params[i].Target.(*tree.Name)
		v := r.visible[param.Name]
		if noticed := len(v.writes) > 0 || v.used && fn.editsArgument; seen[param.Name] || !noticed {
			continue
		}
		seen[param.Name] = true
		name := func(text string) *tree.Name { return &tree.Name{Pos: param.Pos, Name: text} }
		arrow := func(result tree.Expr, params ...tree.Binding) *tree.Function {
			node := &tree.Function{Pos: param.Pos, Kind: tree.Arrow, Params: params, Body: []tree.Stmt{&tree.Return{Value: result}}}
			r.function(r.newFunction(node))
			return node
		}
		const value = "new value" // no parameter has this name
		fn.aliases = append(fn.aliases, alias{
			index: i,
			get:   arrow(name(param.Name)),
			set:   arrow(&tree.Assign{Target: name(param.Name), Value: name(value)}, tree.Binding{Target: name(value)}),
		})
	}
}

func (r *resolver) class(node *tree.Class) {
	c := &class{members: make([]member, len(node.Members))}
	r.classes[node] = c
	if node.Name != nil {
		c.self = r.declare(&c.scope, node.Name.Name, constKind)
	} else {
		c.self = r.hidden(&c.scope, constKind)
	}
	c.prototype = r.hidden(&c.scope, constKind)
	instance, static := r.declareMembers(c, node)
	r.expr(node.Extends)

	c.constructor = r.newFunction(constructorOf(node))
	c.forwards = node.Constructor == nil
	c.constructor.class, c.constructor.home, c.self.function = c, c.prototype, c.constructor
	if node.Extends == nil {
		c.constructor.fields = instance
	} else if len(instance) > 0 {
		c.initializer = r.hidden(&c.scope, constKind)
	}
	r.function(c.constructor)
	c.prototype.state = ready

	for _, m := range c.members {
		// Nothing can call a method before the class is complete, but a key can
		// ask for the class too soon.
		c.self.state = unready
		r.expr(m.Key)
		c.self.state = ready
		switch {
		case m.Kind == tree.MemberField, m.Kind == tree.MemberStaticBlock:
		case m.Static:
			r.method(m.Value, c.self)
		default:
			r.method(m.Value, c.prototype)
		}
	}
	for _, v := range c.variables {
		v.state = ready
	}
	if c.initializer != nil {
		c.instanceInit = r.initializer(node, instance, c.prototype)
	}
	if len(static) > 0 {
		c.classInit = r.initializer(node, static, c.self)
	}
	r.hide(&c.scope)
}

// declareMembers gives the members their variables. It returns those that are
// defined on each instance, and on the finished class, in the order of definition.
func (r *resolver) declareMembers(c *class, node *tree.Class) (instance, static []*member) {
	add := func(m *member) {
		if m.Static {
			static = append(static, m)
		} else {
			instance = append(instance, m)
		}
	}
	for i := range c.members {
		m := &c.members[i]
		m.ClassMember = &node.Members[i]
		if name, private := m.Key.(*tree.PrivateName); private {
			if m.key = r.declare(&c.scope, name.Name, constKind); m.key.state != ready {
				m.key.state, c.privateNames = ready, append(c.privateNames, m.key)
			}
			if m.Kind != tree.MemberField {
				m.method = r.hidden(&c.scope, constKind)
				add(m)
			}
		} else if _, plain := m.Key.(*tree.String); !plain && m.Kind == tree.MemberField {
			m.key = r.hidden(&c.scope, constKind)
		}
	}
	for i, m := range c.members {
		if m.Kind == tree.MemberField || m.Kind == tree.MemberStaticBlock {
			add(&c.members[i])
		}
	}
	return instance, static
}

// constructorOf returns the constructor of a class, written out if it is implied.
func constructorOf(node *tree.Class) *tree.Function {
	if node.Constructor != nil {
		return node.Constructor
	}
	fn := &tree.Function{Pos: node.Pos, Kind: tree.Constructor, Strict: true}
	if node.Extends != nil {
		args := []tree.Expr{&tree.Spread{Value: &tree.Name{Name: "args"}}}
		fn.Kind, fn.Rest = tree.DerivedConstructor, &tree.Name{Name: "args"}
		fn.Body = []tree.Stmt{&tree.ExprStmt{Pos: node.Pos, Value: &tree.Call{Pos: node.Pos, Callee: &tree.Super{}, Args: args}}}
	}
	return fn
}

// initializer makes a method that only defines fields.
func (r *resolver) initializer(node *tree.Class, fields []*member, home *variable) *function {
	fn := r.newFunction(&tree.Function{Pos: node.Pos, Kind: tree.Method, Strict: true})
	fn.fields, fn.home = fields, home
	r.function(fn)
	return fn
}

func (r *resolver) fields(fn *function) {
	fn.inFields = true
	for _, m := range fn.fields {
		if m.key != nil {
			r.read(m.key)
		}
		switch {
		case m.method != nil:
			r.read(m.method)
		case m.Kind == tree.MemberStaticBlock:
			r.method(m.Value, fn.home)
		default:
			r.expr(m.Value)
		}
	}
	fn.inFields = false
}
