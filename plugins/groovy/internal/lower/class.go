package lower

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A class is one that the script declares, or the script's own.
type class struct {
	*syntax.Class
	name                 string
	parent               string  // see parentOf
	outer                *class  // the class whose source it stands in
	around               *method // the code that makes an anonymous class
	fields               map[string]*field
	ordered              []*field
	folded               []*field // its constants, each after those that it uses
	lineage              []*class
	methods, staticNames map[string]bool

	instanceMethods, publicSetters map[string]bool // by name
	staticMethods, privateMethods  map[string]bool // by methodKey

	hasHeirs            bool // of those verified so far
	hasHooks            bool // it declares methodMissing or the like
	isInner             bool // its objects have one of the outer class
	declaring, declared bool
}

type field struct {
	*syntax.Param
	class                     *class
	key                       string // in an object, or for a static field in the class
	access                    string
	static, final, isProperty bool

	folded      syntax.Expr // see lowerer.folded
	isFoldTried bool
}

func (c *class) isScript() bool { return c.Keyword == "script" }

// maxAncestors bounds the classes that one inherits from, and so the work of finding a member.
const maxAncestors = 64

func (l *lowerer) register(decl *syntax.Class, outer *class) {
	name := l.prefix + decl.Name
	if outer != nil {
		name = outer.name + "$" + decl.Name
	}
	if decl.Keyword == "@" {
		syntax.Refuse(decl.Pos, "Declaring an annotation in a class")
	}
	if l.exists(name) || name == l.prefix+"Tool" {
		syntax.Fail(decl.Pos, "The class %.100s is declared twice", name)
	}
	c := l.newClass(decl, name, outer)
	c.isInner = outer != nil && decl.Keyword == "class" && !decl.Static && outer.Keyword != "interface"
	l.classes[name], l.registered = c, append(l.registered, c)
	for _, nested := range decl.Classes {
		l.register(nested, c)
	}
}

func (l *lowerer) newClass(decl *syntax.Class, name string, outer *class) *class {
	c := &class{Class: decl, name: name, outer: outer, fields: map[string]*field{}, methods: map[string]bool{}, staticNames: map[string]bool{}}
	c.instanceMethods, c.staticMethods, c.privateMethods = map[string]bool{}, map[string]bool{}, map[string]bool{}
	c.publicSetters = map[string]bool{}
	add := func(f field) {
		if other := c.fields[f.Name]; other != nil && other.isProperty != f.isProperty {
			syntax.Refuse(f.Pos, "Declaring %.100s as both a field and a property", f.Name)
		} else if other != nil {
			syntax.Fail(f.Pos, "The field %.100s is declared twice", f.Name)
		}
		if f.class, f.key = c, "$"+f.Name; l.survey.hasGetter(f.Name) || isCopiedOut(decl, f.Type) {
			f.key = "#" + f.Name // so that other classes go through the getter
		}
		if f.static && f.isProperty {
			c.staticNames["get"+capitalized(f.Name)] = true
		}
		c.fields[f.Name], c.ordered = &f, append(c.ordered, &f)
	}
	for _, constant := range decl.Constants {
		add(field{Param: &syntax.Param{Pos: constant.Pos, Name: constant.Name}, static: true, final: true, access: "public"})
	}
	for _, p := range decl.Components {
		add(field{Param: &syntax.Param{Pos: p.Pos, Name: p.Name, Type: p.Type}, final: true, isProperty: true})
	}
	for _, d := range decl.Fields {
		for _, p := range d.Variables {
			if d.Static && decl.Keyword == "trait" && !d.Final {
				syntax.Refuse(p.Pos, "A static field of a trait that is not final")
			}
			if d.Access == "public" && decl.Keyword == "trait" {
				syntax.Refuse(p.Pos, "A public field of a trait")
			}
			constant := decl.Keyword == "interface"
			add(field{Param: p, access: d.Access, static: d.Static || constant, final: d.Final || constant, isProperty: d.Access == "" && !c.isScript()})
		}
	}
	for _, m := range decl.Methods {
		if m.Static && (decl.Keyword == "trait" || strings.HasSuffix(m.Name, "Missing")) || strings.HasPrefix(m.Name, "$static_") {
			syntax.Refuse(m.Pos, "The static method %.100s of this %s", m.Name, decl.Keyword)
		}
		c.hasHooks = c.hasHooks || !m.Static && isAmong(m.Name, "methodMissing propertyMissing invokeMethod getProperty setProperty")
		c.methods[m.Name], c.staticNames[m.Name] = true, c.staticNames[m.Name] || m.Static || m.Has("static")
		if strings.HasPrefix(m.Name, "set") && len(m.Params) == 1 && !isAmong(m.Access, "private protected") {
			c.publicSetters[m.Name] = true
		}
		if key := methodKey(m.Name, len(m.Params)); m.Static {
			c.staticMethods[key] = true
		} else {
			c.instanceMethods[m.Name], c.privateMethods[key] = true, c.privateMethods[key] || m.Access == "private"
		}
	}
	return c
}

// isCopiedOut holds for the type of a property whose getter gives a copy.
func isCopiedOut(c *syntax.Class, t *syntax.Type) bool {
	return t != nil && (t.Dimensions > 0 || isAmong(t.Name, "Date java.util.Date")) && isAnnotated(c, "Immutable")
}

// within runs f with names meaning what they do in a class.
func (l *lowerer) within(c *class, typeParams []syntax.TypeParam, f func()) {
	outer := l.fn
	l.fn = &function{method: &method{class: c, outer: c.around, typeParams: typeParams}}
	f()
	l.fn = outer
}

func (l *lowerer) fieldType(f *field) (typ string) {
	l.within(f.class, nil, func() { typ = l.resolve(f.Type) })
	return typ
}

// parentOf names the class that c extends.
func (l *lowerer) parentOf(c *class) string {
	switch {
	case c.parent != "":
	case c.Keyword == "enum":
		c.parent = "java.lang.Enum"
	case c.Keyword == "record":
		c.parent = "java.lang.Record"
	case c.isScript():
		c.parent = "groovy.lang.Script"
	case c.Extends == nil:
		c.parent = objectClass
	default:
		l.within(c, nil, func() { c.parent = l.mustFind(c.Extends.Pos, c.Extends.Name) })
		if own := l.classes[c.parent]; own == nil && c.parent != objectClass && !isExtensible(c.parent) || own != nil && own.isInner && (!c.isInner || own.outer != c.outer) {
			syntax.Refuse(c.Extends.Pos, "Extending %s", c.parent)
		}
	}
	return c.parent
}

// isExtensible holds for the library's classes that a script may extend.
func isExtensible(name string) bool {
	return strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Error") || name == "java.lang.Throwable" || isMapClass(name)
}

func isMapClass(name string) bool { return isAmong(name, "java.util.HashMap java.util.LinkedHashMap") }

// extendsMap holds for a class in whose code Groovy takes a name that is not its own for a key.
func (l *lowerer) extendsMap(c *class) bool {
	return slices.ContainsFunc(l.lineage(c), func(c *class) bool { return isMapClass(l.parentOf(c)) })
}

func (l *lowerer) interfacesOf(c *class) (names []string) {
	l.within(c, nil, func() {
		for _, t := range c.Implements {
			names = append(names, l.mustFind(t.Pos, t.Name))
		}
	})
	return names
}

// lineage lists c and the script's classes that it inherits from.
func (l *lowerer) lineage(c *class) []*class {
	if c.lineage != nil {
		return c.lineage
	}
	all := []*class{c}
	for i := 0; i < len(all); i++ {
		for _, name := range append(l.interfacesOf(all[i]), l.parentOf(all[i])) {
			if ancestor := l.classes[name]; ancestor != nil && !slices.Contains(all, ancestor) {
				all = append(all, ancestor)
			}
		}
		if len(all) > maxAncestors || len(all[i].Implements) > maxAncestors {
			syntax.Refuse(c.Pos, "A class with more than %d ancestors", maxAncestors)
		}
	}
	c.lineage = all
	return all
}

func (l *lowerer) declaresMethod(c *class, name string) bool {
	return l.survey.methods[name] && slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.methods[name] })
}

// findField looks in a class's ancestors, and for a static field in the classes around it.
func (l *lowerer) findField(c *class, name string) *field {
	for own := true; c != nil; c, own = c.outer, false {
		for _, ancestor := range l.lineage(c) {
			if f := ancestor.fields[name]; f != nil && (own || f.static) {
				return f
			}
		}
	}
	return nil
}

// declare adds the statements that declare a class, its ancestors first.
func (l *lowerer) declare(stmts []tree.Stmt, c *class) []tree.Stmt {
	if c == nil || c.declared {
		return stmts
	}
	if c.declaring {
		syntax.Fail(c.Pos, "The class %.100s inherits from itself", c.name)
	}
	c.declaring = true
	l.lineage(c) // which bounds this recursion
	for _, name := range append(l.interfacesOf(c), l.parentOf(c)) {
		stmts = l.declare(stmts, l.classes[name])
	}
	description := l.describe(c)
	c.declared = true
	return append(stmts, l.at(c).do(l.call("declareClass", description)))
}

// The flags of a field's description, as the library reads them.
const (
	staticField = 1 << iota
	finalField
	propertyField
	publicField
	hiddenSetter
)

func flag(set bool, value int) int {
	if set {
		return value
	}
	return 0
}

// describe gives what the library makes a class of.
func (l *lowerer) describe(c *class) tree.Expr {
	l.verify(c)
	out := &tree.Object{Pos: c.Pos}
	add := func(key string, value tree.Expr) {
		out.Properties = append(out.Properties, tree.Property{Pos: c.Pos, Key: l.text(key), Value: value})
	}
	var interfaces, fields, methods, abstracts, constructors, getters, predicates []tree.Expr
	for _, name := range l.interfacesOf(c) {
		interfaces = append(interfaces, l.text(name))
	}
	for _, d := range c.Fields {
		if d.Tuple != nil {
			syntax.Fail(d.Pos, "Fields cannot be declared as a tuple")
		}
	}
	for _, f := range c.ordered {
		for _, ancestor := range l.lineage(c)[1:] {
			if hidden := ancestor.fields[f.Name]; hidden != nil && (!f.static || !hidden.static) {
				syntax.Refuse(f.Pos, "A field that hides one of %s", ancestor.name)
			}
		}
		typ := l.at(f).fieldType(f)
		flags := flag(f.static, staticField) | flag(f.final, finalField) | flag(f.isProperty, propertyField) | flag(f.access == "public", publicField)
		setter := "set" + capitalized(f.Name)
		flags |= flag(c.methods[setter] && !c.publicSetters[setter], hiddenSetter)
		parts := []tree.Expr{l.text(f.Name), l.text(f.key), l.text(typ), l.int(flags), l.zero(typ), l.int(int(l.kindOfAll(typ)))}
		if l.isParameterDefault(f) {
			parts = append(parts, l.parameterDefault(f))
		}
		fields = append(fields, l.array(parts...))
	}
	for _, m := range c.Methods {
		if m.Body != nil {
			methods = append(methods, l.array(l.text(m.Name), l.bool(m.Static), l.method(c, m)))
		} else {
			l.within(c, m.TypeParams, func() {
				abstracts = append(abstracts, l.array(l.text(m.Name), l.int(len(m.Params)), l.text(l.resolve(m.Returns))))
			})
		}
		if property := propertyRead(m); property != "" {
			if getters = append(getters, l.text(property)); strings.HasPrefix(m.Name, "is") {
				predicates = append(predicates, l.text(m.Name))
			}
		}
	}
	for _, m := range constructorsOf(c) {
		constructors = append(constructors, l.constructor(c, m))
	}
	add("name", l.at(c).text(c.name))
	add("keyword", l.text(c.Keyword))
	add("isAbstract", l.bool(c.Abstract))
	add("isInner", l.bool(c.isInner))
	add("hasHooks", l.bool(c.hasHooks))
	add("abstracts", l.array(abstracts...))
	add("parent", l.text(l.parentOf(c)))
	add("interfaces", l.array(interfaces...))
	add("fields", l.array(fields...))
	add("getters", l.array(getters...))
	add("predicates", l.array(predicates...))
	add("methods", l.array(methods...))
	add("constructors", l.array(constructors...))
	add("annotations", l.annotations(c))
	add("initializer", l.initializer(c, false))
	add("staticInitializer", l.initializer(c, true))
	return out
}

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
	if m.Name == "equals" && len(m.Params) == 1 && m.Params[0].Type != nil && (m.Params[0].Type.Dimensions > 0 || !isAmong(m.Params[0].Type.Name, "Object "+objectClass)) {
		syntax.Refuse(m.Pos, "An equals that does not take an Object, which collections would ignore,")
	}
	for _, ancestor := range l.lineage(c)[1:] {
		if ancestor.privateMethods[methodKey(m.Name, len(m.Params))] { // which it would not override
			syntax.Refuse(m.Pos, "A method that hides a private one of %s", ancestor.name)
		}
	}
	fn := l.newMethod(c, m.Static)
	fn.isDeclaredStatic = m.Has("static")
	fn.typeParams = m.TypeParams
	l.within(c, m.TypeParams, func() {
		fn.returns = l.resolve(m.Returns)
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

func (l *lowerer) constructor(c *class, m *syntax.Method) (variant tree.Expr) {
	if m.Body == nil {
		syntax.Fail(m.Pos, "A constructor needs a body")
	}
	fn, body, first := l.newMethod(c, false), m.Body.Body, "constructSuper"
	fn.initializes, fn.isConstructor, fn.constructs, fn.isBeforeSuper = true, true, true, true
	var args []syntax.Expr
	target := l.parentOf(c)
	if len(body) > 0 {
		if call, ok := body[0].(*syntax.Call); ok && (isKeyword(call.Callee, "super") || isKeyword(call.Callee, "this")) {
			if args, body = call.Args, body[1:]; isKeyword(call.Callee, "this") {
				first, target = "constructAs", c.name
			}
		}
	}
	l.within(c, nil, func() {
		variant = l.variant(l.at(m).callable(fn, "<init>", m.Params, func() []tree.Stmt {
			values := l.arguments(target, args)
			fn.isBeforeSuper = false
			start := l.at(m).do(l.call(first, l.classValue(c.name), l.selfOf(fn.method), l.array(values...)))
			if first == "constructSuper" && len(args) == 0 && l.parentOf(c) == objectClass && !initializesObjects(c) && len(c.Implements) == 0 {
				start = l.group()
			}
			return append(append([]tree.Stmt{start}, l.stmts(body, false)...), l.at(m).result(l.null()))
		}), m.Params)
	})
	return variant
}

func initializesObjects(c *class) bool {
	return len(c.Initializers) > 0 || slices.ContainsFunc(c.ordered, func(f *field) bool { return !f.static && f.Default != nil })
}

// initializer runs the initial values of fields and then the blocks. It is null if there are none.
func (l *lowerer) initializer(c *class, static bool) tree.Expr {
	fn, empty := l.newMethod(c, static), true
	fn.initializes = true
	out := l.at(c).function(fn, func() (body []tree.Stmt) {
		fill := func(constants bool) {
			for _, f := range c.ordered {
				if isAnnotated(c.Class, "Immutable") && l.isParameterDefault(f) {
					continue // only the constructor works it out
				}
				if f.static == static && f.Default != nil && l.folded(f) == nil && (static && isConstant(f.Default, f.final)) == constants {
					value := l.expr(f.Default)
					body = append(body, l.do(l.at(f).fieldPlace(fn.method, f).put(value)))
					fn.temps = 0
				}
			}
		}
		fill(true)                   // Groovy gives static fields their constants before all else
		for _, f := range c.folded { // which that has found
			if static {
				value := l.expr(f.folded)
				body = append(body, l.do(l.at(f).fieldPlace(fn.method, f).put(value)))
				fn.temps = 0
			}
		}
		for i, constant := range c.Constants {
			if static {
				body = append(body, l.do(l.fieldPlace(fn.method, c.fields[constant.Name]).put(l.constant(c, constant, i))))
			}
		}
		fill(false)
		if static && isAnnotated(c.Class, "Singleton") {
			body = append(body, l.do(l.call("startSingleton", l.classValue(c.name))))
		}
		for _, block := range c.Initializers {
			if block.Static == static {
				body = append(body, l.block(block.Body, false))
			}
		}
		empty = body == nil
		return body
	})
	if out.Label = "<init>"; empty {
		return l.null()
	}
	return out
}

// hasTupleConstructor holds where Groovy works out initial values twice, and with the constructor's parameters in scope.
func hasTupleConstructor(c *class) bool {
	return len(c.Constructors) == 0 && isAnnotated(c.Class, "TupleConstructor Canonical Immutable")
}

// isParameterDefault holds for an initial value that the tuple constructor works out for an omitted argument, if that could show.
func (l *lowerer) isParameterDefault(f *field) bool {
	switch e := f.Default.(type) {
	case *syntax.Closure:
		return false
	case *syntax.Map:
		if len(e.Entries) == 0 {
			return false
		}
	}
	return f.isProperty && !f.static && hasTupleConstructor(f.class) && !l.isPure(f.Default)
}

func (l *lowerer) parameterDefault(f *field) tree.Expr {
	fn := l.newMethod(f.class, false)
	fn.initializes = true
	out := l.at(f).function(fn, func() []tree.Stmt { return []tree.Stmt{&tree.Return{Pos: f.Pos, Value: l.expr(f.Default)}} })
	out.Label = "<init>"
	return out
}

// isConstant holds for a literal and, if it folds, for arithmetic on literals.
func isConstant(expr syntax.Expr, folds bool) bool {
	switch e := expr.(type) {
	case *syntax.Number, *syntax.String, *syntax.Keyword:
		return true
	case *syntax.Unary:
		_, isNumber := e.Value.(*syntax.Number)
		return isNumber && e.Op == "-"
	case *syntax.Binary:
		_, ok := arithmetic(e.Op)
		return ok && folds && isConstant(e.Left, folds) && isConstant(e.Right, folds)
	}
	return false
}

func (l *lowerer) constant(enum *class, constant *syntax.Constant, ordinal int) tree.Expr {
	description := l.null()
	if constant.Body != nil {
		c := l.newClass(constant.Body, enum.name+"$"+strconv.Itoa(ordinal+1), enum)
		c.parent = enum.name
		description = l.describe(c)
	}
	args := l.exprs(constant.Args)
	return l.at(constant).call("enumConstant", l.classValue(enum.name), description, l.text(constant.Name), l.array(args...))
}

// propertyRead names the property that a method is the getter of, if any.
func propertyRead(m *syntax.Method) string {
	name, ok := strings.CutPrefix(m.Name, "get")
	if !ok && m.Returns != nil && m.Returns.Name == "boolean" {
		name, ok = strings.CutPrefix(m.Name, "is")
	}
	switch isVoid := m.Returns != nil && m.Returns.Name == "void"; {
	case !ok || name == "" || m.Static || isVoid || len(m.Params) > 0 || m.Access == "private" || m.Access == "protected":
		return ""
	case len(name) > 1 && unicode.IsUpper(rune(name[0])) && unicode.IsUpper(rune(name[1])):
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}
