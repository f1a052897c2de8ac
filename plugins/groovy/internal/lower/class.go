package lower

import (
	"slices"
	"strconv"
	"strings"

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

	instanceMethods, withheld     map[string]bool   // by name; see isWithheld
	staticMethods, privateMethods map[string]bool   // by methodKey
	genericMethods                map[string]bool   // likewise: those with a parameter of one of its type parameters
	parts                         map[string][]part // see gatherParts
	suffixes                      []string          // their keys

	hasHeirs            bool // of those verified so far
	hasStatics          bool // fields or initializers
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
	c.withheld, c.genericMethods = map[string]bool{}, map[string]bool{}
	c.hasStatics = isAnnotated(decl, "Singleton") || slices.ContainsFunc(decl.Initializers, func(m *syntax.Method) bool { return m.Static })
	add := func(f field) {
		if other := c.fields[f.Name]; other != nil && other.isProperty != f.isProperty {
			syntax.Refuse(f.Pos, "Declaring %.100s as both a field and a property", f.Name)
		} else if other != nil {
			syntax.Fail(f.Pos, "The field %.100s is declared twice", f.Name)
		}
		if f.class, f.key = c, "$"+f.Name; l.survey.hasGetter(f.Name) || isCopiedOut(decl, f.Type) || l.isWithheld(c, f.access) {
			f.key = "#" + f.Name // so that other classes go through the getter
		}
		if f.static && f.isProperty {
			c.staticNames["get"+capitalized(f.Name)] = true
		}
		c.fields[f.Name], c.ordered = &f, append(c.ordered, &f)
		if c.hasStatics = c.hasStatics || f.static; f.static && f.isProperty {
			c.staticMethods[methodKey("get"+capitalized(f.Name), 0)], c.staticMethods[methodKey("set"+capitalized(f.Name), 1)] = true, true
		}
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
		if l.isWithheld(c, m.Access) {
			c.withheld[m.Name] = true
		}
		if slices.ContainsFunc(m.Params, func(p *syntax.Param) bool { return c.isTypeParam(p.Type) }) {
			c.genericMethods[methodKey(m.Name, len(m.Params))] = true
		}
		if key := methodKey(m.Name, len(m.Params)); m.Static {
			c.staticMethods[key] = true
		} else {
			c.instanceMethods[m.Name], c.privateMethods[key] = true, c.privateMethods[key] || m.Access == "private"
		}
	}
	gatherParts(c)
	return c
}

func (c *class) isTypeParam(t *syntax.Type) bool {
	return t != nil && slices.ContainsFunc(c.TypeParams, func(p syntax.TypeParam) bool { return p.Name == t.Name })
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

func flag(set bool, value int) int {
	if set {
		return value
	}
	return 0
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
		hasDefaults := slices.ContainsFunc(m.Params, func(p *syntax.Param) bool { return p.Default != nil })
		if ancestor.Keyword == "trait" && ancestor.methods[m.Name] && (m.Static || m.Access == "private" || hasDefaults) {
			syntax.Refuse(m.Pos, "This overload of a method of the trait %s", ancestor.name)
		}
		if !m.Static && ancestor.staticMethods[methodKey(m.Name, len(m.Params))] {
			syntax.Refuse(m.Pos, "Overloading a static method of %s with one that is not", ancestor.name)
		}
		if ancestor.privateMethods[methodKey(m.Name, len(m.Params))] { // which it would not override
			syntax.Refuse(m.Pos, "A method that hides a private one of %s", ancestor.name)
		}
	}
	fn := l.newMethod(c, m.Static)
	fn.isDeclaredStatic = m.Has("static")
	fn.typeParams, fn.isBridged = m.TypeParams, l.isBridged(c, m)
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
				first, target = "chainConstructor", c.name
			}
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
			if first == "constructSuper" && len(args) == 0 && l.parentOf(c) == objectClass && !initializesObjects(c) && len(c.Implements) == 0 {
				start = l.group()
			}
			return append(append([]tree.Stmt{start}, l.stmts(body, false)...), l.at(m).result(l.null()))
		}), m.Params)
	})
	return variant
}
