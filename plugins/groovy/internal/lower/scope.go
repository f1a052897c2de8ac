package lower

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A method is the code that has one this: a method, a constructor, an initializer or the script's body.
type method struct {
	class      *class
	outer      *method // around an anonymous or an inner class
	inner      *method // if this only stands for the object around that one's
	typeParams []syntax.TypeParam
	self       string // a variable that holds this, if selfUsed

	isTop, isStatic, selfUsed bool
	isDeclaredStatic          bool // also in the script, whose methods run on its object all the same
	initializes               bool // a constructor or an initializer
	constructs                bool // a constructor
	isBeforeSuper             bool // while the arguments of this(...) or super(...) are lowered
}

// A function is a method's own body, or a closure within it.
type function struct {
	*method
	isClosure, isConstructor bool
	isSwitch, hasImplicitIt  bool
	hasEffects               bool   // see noteEffect
	isBridged                bool   // see lowerer.isBridged
	returns                  string // the type of its result

	temps, maxTemps  int
	loops, breakable int // how many statements around this one continue and break may name
	finallies        int // how many around it have a finally or resources
	labels           map[string]label
}

// isGroovyClosure also holds in a switch expression, of which Groovy makes a closure.
func (fn *function) isGroovyClosure() bool { return fn.isClosure || fn.isSwitch }

// A label has its function's counts at the statement that it names.
type label struct {
	body                 syntax.Stmt
	breakable, finallies int
}

type variable struct {
	source, name, typ string
	final, isShared   bool
	mayBeOmitted      bool // while the defaults of the parameters after it are lowered
	home              *function
	owner             *method
	shadows           *variable
	settledBy         map[syntax.Expr]bool // see awaitValue: the targets, not yet lowered, that give it its value
}

// closureSelf is how a closure that may have a delegate names itself.
const closureSelf = "%closure"

// function lowers a function, whose parameters the caller fills in.
func (l *lowerer) function(fn *function, body func() []tree.Stmt) *tree.Function {
	outer, declared := l.fn, len(l.scope)
	out := &tree.Function{Pos: l.pos, Kind: tree.Method, Strict: true}
	l.fn = fn
	out.Body = body()
	l.fn, l.pos = outer, out.Pos
	l.leave(declared)
	temps := &tree.VarDecl{Pos: l.pos, Kind: tree.Var}
	for i := range fn.maxTemps {
		temps.Bindings = append(temps.Bindings, tree.Binding{Target: l.name("%" + strconv.Itoa(i))})
	}
	start := []tree.Stmt{temps}
	if l.survey.hasViews && (fn.hasEffects || fn.isTop && !fn.isClosure) {
		start = append(start, l.do(l.call("noteEffect")))
	}
	if fn.selfUsed && !fn.isTop && (outer == nil || outer.method != fn.method) {
		start = append(start, l.let(fn.self, &tree.This{Pos: l.pos}))
	}
	out.Body = append(start, out.Body...)
	return out
}

// temp names a variable that is free until the current statement ends.
func (l *lowerer) temp() string {
	l.fn.temps++
	l.fn.maxTemps = max(l.fn.maxTemps, l.fn.temps)
	return "%" + strconv.Itoa(l.fn.temps-1)
}

// keep gives code that saves a value, and a way to name it afterwards.
func (l *lowerer) keep(value tree.Expr) (save tree.Expr, again func() tree.Expr) {
	t, k := l.temp(), l.kindOf(value)
	return l.known(k, l.set(l.name(t), value)), func() tree.Expr { return l.known(k, l.name(t)) }
}

func (l *lowerer) declareVariable(pos tree.Pos, source, typ string) *variable {
	v := &variable{source: source, name: source, typ: typ, home: l.fn, owner: l.fn.method, shadows: l.visible[source]}
	if v.shadows != nil && v.shadows.owner == v.owner && (source != "it" || !l.fn.hasImplicitIt || v.shadows.home == l.fn) {
		syntax.Fail(pos, "The current scope already contains a variable of the name %.100s", source)
	}
	if f := l.script.fields[source]; f != nil && v.owner.isTop && source != "it" {
		syntax.Fail(pos, "The script already has a @Field of the name %.100s", source)
	}
	if source == "arguments" || l.exists(source) { // which mean something else to the compiler
		v.name = "%" + source
	}
	l.visible[source], l.scope = v, append(l.scope, v)
	return v
}

// leave forgets all but the first variables.
func (l *lowerer) leave(count int) {
	for i := len(l.scope) - 1; i >= count; i-- {
		l.visible[l.scope[i].source] = l.scope[i].shadows
	}
	l.scope = l.scope[:count]
}

// selfOf is this, or in static code the class, for the current method or one around it.
func (l *lowerer) selfOf(m *method) tree.Expr {
	l.selfUses++
	switch {
	case m.inner != nil:
		return l.slot(l.selfOf(m.inner), "outer")
	case m.isStatic:
		return l.classValue(m.class.name)
	case m == l.fn.method && !m.isTop && !l.isDelegating():
		return &tree.This{Pos: l.pos}
	}
	m.selfUsed = true
	return l.name(m.self)
}

// inStaticOfScript holds in a static method of the script, which runs on the script's object but must not use it.
func (l *lowerer) inStaticOfScript() bool { return l.fn.isDeclaredStatic && l.fn.class.isScript() }

func (l *lowerer) isDelegating() bool { return l.fn.isClosure && l.survey.delegates }

// A place is something that can be read and assigned.
type place struct {
	get func() tree.Expr
	put func(value tree.Expr) tree.Expr

	converts bool // put gives the value as the place holds it
}

// typedPlace converts what is assigned to a variable or a field.
func (l *lowerer) typedPlace(name, typ string, final bool, target func() tree.Target) place {
	return place{
		converts: typ != "",
		get:      func() tree.Expr { return l.typed(typ, target().(tree.Expr)) },
		put: func(value tree.Expr) tree.Expr {
			if final {
				syntax.Fail(l.pos, "The variable %.100s is declared final but is reassigned", name)
			}
			return l.set(target(), l.convert(value, typ, bc.ByAssignment))
		},
	}
}

func (l *lowerer) propertyPlace(object func() tree.Expr, name string) place {
	return place{
		get: func() tree.Expr {
			if value := l.readPrivate(object, name); value != nil {
				return value
			}
			return &tree.GroovyGet{Pos: l.pos, Object: object(), Name: name}
		},
		put: func(value tree.Expr) tree.Expr {
			return &tree.GroovySet{Pos: l.pos, Object: object(), Name: name, Value: value}
		},
	}
}

// fieldPlace goes straight to a field, as the code of its own class does.
func (l *lowerer) fieldPlace(m *method, f *field) place {
	typ := l.fieldType(f)
	p := l.typedPlace(f.Name, typ, f.final && !m.initializes, func() tree.Target {
		if f.static {
			return l.slot(l.activeClass(f.class.name), f.key)
		}
		return l.slot(l.holder(m, f), f.key)
	})
	if put := p.put; f.class.Keyword == "trait" && typ != "" && !m.initializes {
		p.put = func(value tree.Expr) tree.Expr { return put(l.call("checkTraitValue", value, l.text(typ))) }
	} else if l.fn.isClosure && syntax.IsPrimitive(typ) && typ != "boolean" {
		p.put = func(value tree.Expr) tree.Expr { return put(l.rejectNull(value, typ)) }
	}
	return p
}

// rejectNull guards a primitive field in a closure, which assigns it as a property.
func (l *lowerer) rejectNull(value tree.Expr, typ string) tree.Expr {
	if operation, ok := value.(*tree.GroovyOperation); ok && operation.Op != bc.GroovyGetAt || l.kindOf(value) != bc.GroovyNoKind {
		return value
	}
	return &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: value, Right: l.call("checkAssignable", l.null(), l.text(typ))}
}

// declaredPlace finds a variable, a field or an imported constant.
func (l *lowerer) declaredPlace(name string) (place, bool) {
	v := l.visible[name]
	for m := l.fn.method; m != nil; m = m.outer {
		if v != nil && v.owner == m {
			v.isShared = v.isShared || v.home != l.fn
			return l.typedPlace(name, v.typ, v.final, func() tree.Target { return l.name(v.name) }), true
		}
		f := l.findField(m.class, name)
		switch {
		case f == nil, v != nil && f.class != m.class: // a variable around an anonymous class hides what that inherits
		case f.class != m.class && f.access == "private" && m.outer != nil:
		case m == l.fn.method && l.isHiddenByParameter(f):
			syntax.Refuse(l.pos, "An initializer that uses %.100s, which Groovy takes for the constructor's parameter,", name)
		case !f.static && m.isStatic:
			l.checkVariable(name)
			syntax.Refuse(l.pos, "Using the field %.100s, which is not static, in static code", name)
		case f.static:
			l.mustSee(f.class, f.access == "private", name)
			return l.fieldPlace(m, f), true
		case f.class == m.class && m == l.fn.method && f.class.Keyword == "trait":
			return l.fieldPlace(m, f), true
		case m != l.fn.method && (l.extendsMap(l.fn.class) || l.declaresMethod(l.fn.class, "get"+capitalized(name))):
			return place{}, false
		case l.isDelegating() && !m.class.isScript() && m == l.fn.method:
			return place{}, false
		case l.fn.isClosure && m.class.isScript() && !l.staticFields[name] && isCapitalizedWord(name):
			syntax.Refuse(l.pos, "Using the @Field %.100s in a closure, where Groovy does not find a field with such a capital,", name)
		case l.isDelegating() && m.class.isScript() && m == l.fn.method && !l.staticFields[name]:
			return place{}, false
		case m != l.fn.method && (f.isRedeclared || l.declaresMethod(m.class, "get"+capitalized(name)) || l.declaresMethod(m.class, "set"+capitalized(name))):
			syntax.Refuse(l.pos, "Using the field %.100s, which has an accessor, from an inner class", name)
		case f.class != m.class || l.goesThroughAccessor(name):
			return l.propertyPlace(func() tree.Expr { return l.selfOf(m) }, name), true
		default:
			return l.fieldPlace(m, f), true
		}
	}
	if i, ok := l.imports.statics[name]; ok {
		return l.propertyPlace(func() tree.Expr { return l.activeClass(i.class) }, i.name), true
	}
	return place{}, false
}

// isHiddenByParameter holds in the initializer of an object, which Groovy copies into each constructor.
func (l *lowerer) isHiddenByParameter(f *field) bool {
	fn := l.fn
	if !fn.initializes || fn.isStatic || fn.isConstructor || fn.isClosure {
		return false
	}
	return hasTupleConstructor(fn.class) && f.isProperty && !f.static || slices.ContainsFunc(fn.class.Constructors, func(m *syntax.Method) bool {
		l.chargeSearch(1 + len(m.Params))
		return slices.ContainsFunc(m.Params, func(p *syntax.Param) bool { return p.Name == f.Name })
	})
}

// isCapitalizedWord holds for N and Name, but not for NAME.
func isCapitalizedWord(name string) bool {
	letters := []rune(name)
	return unicode.IsUpper(letters[0]) && (len(letters) == 1 || unicode.IsLower(letters[1]))
}

// goesThroughAccessor holds in a closure, to which a field of its own class is a property.
func (l *lowerer) goesThroughAccessor(name string) bool {
	return l.fn.isClosure && (l.survey.hasGetter(name) || l.survey.methods["set"+capitalized(name)] || l.survey.methods["setProperty"])
}

// namedPlace also finds what is looked up as the script runs.
func (l *lowerer) namedPlace(name string) place {
	l.checkVariable(name)
	if p, ok := l.declaredPlace(name); ok {
		return p
	}
	l.checkName(l.pos, name, false)
	for verb := range strings.FieldsSeq("get is set") {
		if _, isImported := l.imports.statics[verb+capitalized(name)]; isImported {
			syntax.Refuse(l.pos, "Using an imported accessor as the property %.100s", name)
		}
	}
	if l.fn.isClosure && isAmong(name, "directive maximumNumberOfParameters parameterTypes") {
		syntax.Refuse(l.pos, "The name %s, which is a property of the closure itself,", name)
	}
	m := l.fn.method
	if l.extendsMap(m.class) {
		syntax.Refuse(l.pos, "The name %.100s, which Groovy takes for a key in a class that extends a map,", name)
	}
	for m.outer != nil && !l.declaresMethod(m.class, "get"+capitalized(name)) && !l.declaresMethod(m.class, "is"+capitalized(name)) {
		m = m.outer
	}
	if m.isStatic && !m.initializes && !l.fn.isClosure && !l.survey.hasGetter(name) && !l.survey.methods["set"+capitalized(name)] && l.staticStars() == nil {
		syntax.Refuse(l.pos, "The undeclared variable %.100s in a static method", name)
	}
	p := l.propertyPlace(func() tree.Expr { return l.selfOf(m) }, name)
	switch {
	case l.isDelegating():
		p.get = func() tree.Expr { return l.call("readFree", l.name(closureSelf), l.text(name)) }
		p.put = func(value tree.Expr) tree.Expr { return l.call("writeFree", l.name(closureSelf), l.text(name), value) }
	case m.isDeclaredStatic && m.class.isScript() && !m.class.byName["get"+capitalized(name)].static && l.staticStars() == nil:
		syntax.Refuse(l.pos, "The undeclared variable %.100s in a static method", name)
	case m.class.isScript() && !l.survey.hasGetter(name):
		bound := l.propertyPlace(func() tree.Expr { return l.name(bindingName) }, name)
		p.put = bound.put
		p.get = func() tree.Expr {
			return &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: bound.get(), Right: l.call("variable", l.name(bindingName), l.text(name))}
		}
	}
	hasGetter, hasSetter := l.declaresMethod(m.class, "get"+capitalized(name)), l.declaresMethod(m.class, "set"+capitalized(name))
	if m.class.isScript() && (hasGetter || hasSetter) || m != l.fn.method && hasGetter && !hasSetter {
		p.put = func(tree.Expr) tree.Expr {
			syntax.Refuse(l.pos, "Assigning the undeclared variable %.100s, which has a getter or a setter,", name)
			return nil
		}
	}
	if stars := l.staticStars(); stars != nil && (m.class.isScript() || !hasGetter) {
		get, put := p.get, p.put
		p.put = func(value tree.Expr) tree.Expr {
			l.refuseStarredField("Assigning", name)
			return put(value)
		}
		p.get = func() tree.Expr {
			found := &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: l.call("importedValue", stars, l.text(name)), Right: l.array(get())}
			return l.call("getAt", found, l.int(0))
		}
	}
	return p
}

// staticStars lists the classes whose static members are all imported, or is nil.
func (l *lowerer) staticStars() tree.Expr {
	if l.imports.staticStars == nil {
		return nil
	}
	return l.classNames(l.imports.staticStars)
}

// dottedName spells a chain of names whose first is no variable, or gives "".
func (l *lowerer) dottedName(e syntax.Expr, parts int) string {
	switch e := e.(type) {
	case *syntax.Name:
		if _, declared := l.at(e).declaredPlace(e.Name); !declared {
			return e.Name
		}
	case *syntax.Member:
		if name, ok := constantName(e); ok && e.Op == "." && parts > 1 {
			if start := l.dottedName(e.Object, parts-1); start != "" {
				return start + "." + name
			}
		}
	}
	return ""
}

// asClass resolves an expression that names a class, and refuses one that seems to
// name a class that the library lacks.
func (l *lowerer) asClass(e syntax.Expr) (string, bool) {
	if index, ok := e.(*syntax.Index); ok {
		if list, ok := index.Key.(*syntax.List); ok && len(list.Elements) == 0 {
			element, ok := l.asClass(index.Object)
			return element + "[]", ok
		}
	}
	name := l.dottedName(e, maxNameParts)
	last := name[strings.LastIndexByte(name, '.')+1:]
	if last == "" || !unicode.IsUpper(rune(last[0])) && !syntax.IsPrimitive(name) && l.classes[l.prefix+name] == nil {
		return "", false
	}
	if found, ok := l.find(name); ok {
		return found, true
	}
	prefix := strings.TrimSuffix(name, last)
	root, _, _ := strings.Cut(prefix, ".")
	qualified := (isPlatformPackage(root) || isAmong(root, "com jdk org sun")) && prefix == strings.ToLower(prefix)
	mayBeProperty := l.isDelegating() && !isAmong(name, forbiddenClasses)
	if qualified && !l.survey.assigned[root] || name == last && name != strings.ToUpper(name) && !l.survey.assigned[name] && !mayBeProperty {
		l.refuseClass(e.Position(), name)
	}
	return "", false
}
