package lower

import (
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// This file lowers the declarations of methods and constructors, and the parameters that closures have too.

// newMethod starts some code of a class.
func (l *lowerer) newMethod(c *class, static bool) *function {
	depth := 0
	for m := c.around; m != nil; m = m.outer {
		depth++
	}
	own := &method{class: c, outer: c.around, isStatic: static, self: "%this" + strconv.Itoa(depth)}
	for m := own; m.class.isInner && !static; m = m.outer {
		m.outer = &method{class: m.class.outer, inner: m}
	}
	return &function{method: own}
}

func (l *lowerer) method(c *class, m *syntax.Method) (variant tree.Expr) {
	if f := c.fields[m.Name]; c.Keyword == "record" && f != nil && !f.static && len(m.Params) == 0 {
		syntax.Refuse(m.Pos, "A record's own accessor for %.100s", m.Name)
	}
	for _, ancestor := range l.lineage(c)[1:] {
		if ancestor.Keyword == "trait" && ancestor.declares(m.Name) && (m.Static || m.Access == "private" || hasDefaults(m.Params)) {
			syntax.Refuse(m.Pos, "This overload of a method of the trait %s", ancestor.name)
		}
		old := ancestor.byKey[methodKey(m.Name, len(m.Params))]
		if !m.Static && old.static {
			syntax.Refuse(m.Pos, "Overloading a static method of %s with one that is not", ancestor.name)
		}
		if old.private && old.instance { // which it would not override
			syntax.Refuse(m.Pos, "A method that hides a private one of %s", ancestor.name)
		}
	}
	fn := l.newMethod(c, m.Static)
	fn.isDeclaredStatic = m.Has("static")
	fn.typeParams, fn.isBridged = m.TypeParams, l.isBridged(c, m)
	l.within(c, m.TypeParams, func() {
		fn.returns = l.resolve(m.Returns)
		l.checkSetter(c, m)
		var code tree.Expr = l.at(m).callable(fn, m.Name, m.Params, func() []tree.Stmt {
			return append(l.stmts(m.Body.Body, true), l.at(m).result(l.zero(fn.returns)))
		})
		if fn.returns == "void" {
			l.loopValues.drop(m.Body)
		}
		if l.takeAnnotation(&m.Modifiers, "Memoized") {
			code = l.call("memoized", code, l.int(len(m.Params)))
		}
		variant = l.variant(code, m.Params)
	})
	return variant
}

// constructorsOf adds a record's own.
func constructorsOf(c *class) []*syntax.Method {
	isCanonical := func(m *syntax.Method) bool {
		return slices.EqualFunc(m.Params, c.Components, func(a, b *syntax.Param) bool { return a.Name == b.Name })
	}
	if c.Keyword != "record" || slices.ContainsFunc(c.Constructors, isCanonical) {
		return c.Constructors
	}
	body := &syntax.Block{Pos: c.Pos}
	if c.Compact != nil {
		body.Body = []syntax.Stmt{c.Compact.Body}
	}
	for _, p := range c.Components {
		target := &syntax.Member{Pos: p.Pos, Op: ".", Object: &syntax.Keyword{Pos: p.Pos, Word: "this"}, Name: &syntax.String{Pos: p.Pos, Value: p.Name}}
		body.Body = append(body.Body, &syntax.Assign{Pos: p.Pos, Target: target, Value: &syntax.Name{Pos: p.Pos, Name: p.Name}})
	}
	return append(c.Constructors, &syntax.Method{Pos: c.Pos, Params: c.Components, Body: body})
}

// chainedCall is the this(...) or super(...) with which a constructor starts, or nil.
func chainedCall(m *syntax.Method) *syntax.Call {
	if m.Body != nil && len(m.Body.Body) > 0 {
		if call, ok := m.Body.Body[0].(*syntax.Call); ok && (isKeyword(call.Callee, "super") || isKeyword(call.Callee, "this")) {
			return call
		}
	}
	return nil
}

func (l *lowerer) constructor(c *class, m *syntax.Method) (variant tree.Expr) {
	if m.Body == nil {
		syntax.Fail(m.Pos, "A constructor needs a body")
	}
	fn, body, first := l.newMethod(c, false), m.Body.Body, "constructSuper"
	fn.initializes, fn.isConstructor, fn.constructs, fn.isBeforeSuper = true, true, true, true
	var args []syntax.Expr
	target := l.parentOf(c)
	if call := chainedCall(m); call != nil {
		if args, body = call.Args, body[1:]; isKeyword(call.Callee, "this") {
			first, target = "chainConstructor", c.name
		}
	}
	l.within(c, nil, func() {
		variant = l.variant(l.at(m).callable(fn, "<init>", m.Params, func() []tree.Stmt {
			values := l.arguments(target, args)
			if c.Keyword == "enum" && first == "constructSuper" && len(body) < len(m.Body.Body) {
				syntax.Refuse(m.Pos, "Calling super in an enum's constructor")
			}
			if last := len(m.Params) - 1; spreads(values) || last >= 0 && m.Params[last].Default != nil && isArray(m.Params[last].Type) {
				syntax.Refuse(m.Pos, "A constructor that spreads a list over this or super, or ends with an array that has a default,")
			}
			fn.isBeforeSuper = false
			start := l.at(m).do(l.call(first, l.classValue(c.name), l.selfOf(fn.method), l.array(values...)))
			if first == "constructSuper" && len(args) == 0 && l.parentOf(c) == objectClass && !l.initializesObjects(c) && len(c.Implements) == 0 {
				start = l.group()
			}
			return append(append([]tree.Stmt{start}, l.stmts(body, false)...), l.at(m).result(l.null()))
		}), m.Params)
	})
	return variant
}

func hasDefaults(params []*syntax.Param) bool {
	return slices.ContainsFunc(params, func(p *syntax.Param) bool { return p.Default != nil })
}

// signature declares a function's parameters. It gives them, and the statements that
// fill in those that the library marks as omitted and that check their types.
func (l *lowerer) signature(params []*syntax.Param) (bindings []tree.Binding, start []tree.Stmt) {
	how := bc.ByCall
	if l.fn.isConstructor {
		how = bc.ByConstruction
	} else if l.fn.isBridged {
		how = bc.ByBridge
	}
	for i, p := range params {
		var fallback tree.Expr
		if p.Default != nil {
			fallback = l.expr(p.Default)
		}
		if l.fn.isClosure {
			l.checkLoosely(p.Type)
		}
		v := l.at(p).declareVariable(p.Pos, p.Name, l.resolve(p.Type))
		v.final, v.mayBeOmitted = p.Final, p.Default != nil
		defer func() { v.mayBeOmitted = false }()
		l.checkAnnotations(p.Annotations, "parameter")
		bindings = append(bindings, tree.Binding{Target: l.name(v.name)})
		var check tree.Stmt = l.group()
		if v.typ != "" {
			var given tree.Expr = l.name(v.name)
			if isArray(p.Type) && i < len(params)-1 {
				given = l.call("innerArray", given, l.classValue(v.typ))
			}
			check = l.do(l.set(l.name(v.name), l.convert(given, v.typ, how)))
		}
		if fallback != nil {
			omitted := &tree.Binary{Pos: l.pos, Op: tree.StrictEqual, Left: l.name(v.name), Right: l.intrinsic("omitted")}
			check = &tree.If{Pos: l.pos, Test: omitted, Then: l.do(l.set(l.name(v.name), l.convert(fallback, v.typ, bc.ByAssignment))), Else: check}
		}
		start = append(start, check)
	}
	return bindings, start
}

// callable lowers a function with parameters.
func (l *lowerer) callable(fn *function, label string, params []*syntax.Param, body func() []tree.Stmt) *tree.Function {
	var bindings []tree.Binding
	out := l.function(fn, func() (start []tree.Stmt) {
		bindings, start = l.signature(params)
		return append(start, body()...)
	})
	out.Params, out.Label, out.Instantiates = bindings, label, fn.isConstructor
	return out
}

// variant describes one overload to the library: its function, the types of its
// parameters, and which of them have defaults.
func (l *lowerer) variant(fn tree.Expr, params []*syntax.Param) tree.Expr {
	var types, optional []tree.Expr
	for i, p := range params {
		if types = append(types, l.text(l.resolve(p.Type))); p.Default != nil {
			optional = append(optional, l.int(i))
		}
	}
	return l.array(fn, l.array(types...), l.array(optional...))
}
