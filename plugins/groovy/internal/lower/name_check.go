package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// This file rejects the uses of a name that its place does not allow.

// hasNoObject holds in static code, and in the arguments of this(...) and super(...). Groovy does not look into closures.
func (l *lowerer) hasNoObject() bool {
	return !l.fn.isGroovyClosure() && (l.fn.isStatic || l.fn.isDeclaredStatic || l.fn.isBeforeSuper)
}

// seesStaticMethod holds if the current class, or one around it, may have or import a static method of a name.
func (l *lowerer) seesStaticMethod(name string) bool {
	for c := l.fn.class; c != nil; c = c.outer {
		if slices.ContainsFunc(l.lineage(c), func(a *class) bool { return a.byName[name].static }) {
			return true
		}
	}
	_, isImported := l.imports.statics[name]
	return isImported || l.mayBeStarred(name)
}

// mayBeStarred holds if a static import with a star may bring in a name. The members of the library's classes are not known here.
func (l *lowerer) mayBeStarred(name string) bool {
	return slices.ContainsFunc(l.imports.staticStars, func(star string) bool {
		c := l.classes[star]
		return c == nil || c.Keyword == "enum" || slices.ContainsFunc(l.lineage(c), func(a *class) bool {
			l.charge(0)
			return a.byName[name].static || a.fields[name] != nil && a.fields[name].static
		})
	})
}

// refuseStarredField refuses a use of a field that a star imports from one of the script's classes.
func (l *lowerer) refuseStarredField(use, name string) {
	for _, star := range l.imports.staticStars {
		if c := l.classes[star]; c != nil && l.findField(c, name) != nil && l.findField(c, name).static {
			syntax.Refuse(l.pos, "%s the field %.100s, which is imported with a star,", use, name)
		}
	}
}

// checkVariable looks at a name that is read or assigned.
func (l *lowerer) checkVariable(name string) {
	if v := l.visible[name]; v != nil {
		if v.mayBeOmitted && v.home.isConstructor {
			syntax.Refuse(l.pos, "A constructor's default argument that uses another")
		}
		return
	}
	c := l.fn.class
	_, isTypeParam := l.typeParam(name)
	f := l.findField(c, name)
	_, isImported := l.imports.statics[name]
	switch suffix := capitalized(name); {
	case f != nil && f.static:
		isConstant := f.final && f.Type != nil && (syntax.IsPrimitive(f.Type.Name) || f.Type.Name == "String")
		if c.Keyword == "enum" && f.class == c && l.fn.constructs && !isConstant {
			syntax.Fail(l.pos, "An enum's constructor cannot use its static field %.100s", name)
		}
	case !l.hasNoObject(), isImported, c.isScript() && l.staticFields[name], f == nil && l.mayBeStarred(name):
	case f == nil && c.Keyword == "enum" && isAmong(name, "MIN_VALUE MAX_VALUE"):
	case f == nil && c.isInner:
		syntax.Refuse(l.pos, "Using %.100s of an outer class before there is an object", name)
	case isTypeParam, f == nil && slices.ContainsFunc(l.lineage(c)[1:], func(a *class) bool { return l.classes[a.name+"$"+name] != nil }):
		syntax.Refuse(l.pos, "Using %.100s, a type parameter or an inherited class, as a value", name)
	case !l.seesStaticMethod("get"+suffix) && !l.seesStaticMethod("is"+suffix) && !l.seesStaticMethod("set"+suffix):
		syntax.Fail(l.pos, "There is no object here, and %.100s is neither a variable nor a static field", name)
	case l.fn.isBeforeSuper:
		syntax.Refuse(l.pos, "Using a static accessor as the property %.100s here", name)
	}
}

// checkCall looks at a call with no receiver.
func (l *lowerer) checkCall(name string) {
	if syntax.IsPrimitive(name) {
		syntax.Refuse(l.pos, "Calling the type %s (convert with as)", name)
	}
	if l.fn.isBeforeSuper && l.visible[name] == nil && l.findField(l.fn.class, name) == nil && !l.seesStaticMethod(name) {
		syntax.Fail(l.pos, "There is no object yet on which to call %.100s", name)
	}
}

// checkAssignment looks at what is assigned or, with isStep, incremented.
func (l *lowerer) checkAssignment(target syntax.Expr, isStep bool) {
	var f *field
	switch e := target.(type) {
	case *syntax.Parenthesized:
		l.checkAssignment(e.Value, isStep)
	case *syntax.List:
		for _, element := range e.Elements {
			l.checkVariable(element.(*syntax.Name).Name)
			l.visible[element.(*syntax.Name).Name].checkSettling(element)
		}
	case *syntax.Name:
		if v := l.visible[e.Name]; v != nil {
			v.checkSettling(e)
			return
		}
		if f = l.findField(l.fn.class, e.Name); f != nil {
			break
		}
		if _, isClass := l.findAmong(e.Name, l.isReal); isClass {
			syntax.Fail(e.Pos, "The class %.100s cannot be assigned", e.Name)
		}
	case *syntax.Member:
		if name, _ := constantName(e); isKeyword(e.Object, "this") {
			f = l.fn.class.fields[name]
		}
		if c := l.fn.class; f != nil && c.Compact != nil && c.Constructors == nil && l.fn.constructs && e.Pos > c.Compact.Pos {
			syntax.Fail(e.Pos, "A compact constructor assigns %.100s without this", f.Name)
		}
	}
	switch {
	case f == nil, !f.final && (f.static || !f.isProperty || !isAnnotated(f.class.Class, "Immutable")):
	case l.fn.initializes && l.fn.isStatic == f.static && (f.static || l.fn.constructs || !l.fn.isClosure):
	case isStep, l.fn.initializes && l.fn.isClosure, f.class.isScript(), f.class.Keyword == "trait", l.fn.isStatic && !f.static:
		syntax.Refuse(target.Position(), "Changing the final field %.100s", f.Name)
	default:
		syntax.Fail(target.Position(), "The final field %.100s can be assigned only as it is initialized", f.Name)
	}
}
