package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/platform"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// This file checks the types that leave no trace as a script runs. They may be classes that the library lacks.

func (l *lowerer) isReal(binary string) bool {
	if l.exists(binary) {
		return true
	}
	_, ok := platform.Lookup(binary)
	return ok
}

// maxBounds bounds a chain of type parameters, each of which extends the next.
const maxBounds = 8

// realClass names a type's class, without its dimensions. A type parameter gives its bound.
func (l *lowerer) realClass(t *syntax.Type) string {
	for range maxBounds {
		param, isParam := l.typeParam(t.Name)
		switch {
		case t.Name == "", isParam && param.Bound == nil:
			return objectClass
		case isParam:
			t = param.Bound
			continue
		}
		if l.realClasses[t] == "" {
			name, ok := l.findAmong(t.Name, l.isReal)
			if !ok {
				l.refuseClass(t.Pos, t.Name)
			}
			l.realClasses[t] = name
		}
		return l.realClasses[t]
	}
	syntax.Refuse(t.Pos, "A type parameter that extends itself, or a chain of %d others,", maxBounds)
	return ""
}

// checkType looks at a type's arguments.
func (l *lowerer) checkType(t *syntax.Type) {
	if t == nil {
		return
	}
	isNamed := func(p syntax.TypeParam) bool { return p.Name == t.Name }
	if l.fn.isStatic && slices.ContainsFunc(l.fn.class.TypeParams, isNamed) && !slices.ContainsFunc(l.fn.typeParams, isNamed) {
		syntax.Refuse(t.Pos, "Using the type parameter %.100s of a class in its static code", t.Name)
	}
	if _, isParam := l.typeParam(t.Name); t.Args == nil || isParam {
		l.realClass(t)
		return
	}
	name := l.realClass(t)
	count, _ := platform.Lookup(name)
	own := l.classes[name]
	if own != nil {
		count = len(own.TypeParams)
	}
	if count == 0 || len(t.Args) > 0 && len(t.Args) != count {
		syntax.Fail(t.Pos, "The count of type arguments for %.100s must be %d", name, count)
	}
	for i, arg := range t.Args {
		l.checkType(arg)
		if param, isParam := l.typeParam(arg.Name); own == nil || arg.IsWildcard || isParam && param.Bound != nil {
			continue
		}
		bound := l.erasure(l.ancestorNamed(name), &syntax.Method{}, own.TypeParams[i].Bound)
		if bound != objectClass && !l.isSubtype(l.realClass(arg)+strings.Repeat("[]", arg.Dimensions), bound) {
			syntax.Fail(arg.Pos, "This type argument of %.100s must extend %.100s", name, bound)
		}
	}
}

// checkLoosely only finds the classes of types, as Groovy does for a bound and for the variable of a closure or a loop.
func (l *lowerer) checkLoosely(types ...*syntax.Type) {
	for _, t := range types {
		if t != nil {
			l.checked[t] = true
			l.realClass(t)
			l.checkLoosely(t.Args...)
		}
	}
}

// refusePrimitiveArguments looks at a type in a member's signature, which the JVM could not read with List<int> in it.
func refusePrimitiveArguments(t *syntax.Type) {
	for i := 0; t != nil && i < len(t.Args); i++ {
		if arg := t.Args[i]; syntax.IsPrimitive(arg.Name) && !isArray(arg) {
			syntax.Refuse(arg.Pos, "The type argument %s, at which Groovy fails,", arg.Name)
		}
		refusePrimitiveArguments(t.Args[i])
	}
}

// checkDeclaredTypes looks at the types and annotations of a class and its members.
func (l *lowerer) checkDeclaredTypes(c *class) {
	check := func(static bool, params []syntax.TypeParam, types ...*syntax.Type) {
		l.within(c, params, func() {
			for _, p := range params {
				l.checkLoosely(p.Bound)
				l.checkLoosely(p.Others...)
			}
			l.fn.isStatic = static
			for _, t := range types {
				l.checkType(t)
				refusePrimitiveArguments(t)
			}
		})
	}
	check(false, c.TypeParams, slices.Concat(c.Implements, c.Permits, []*syntax.Type{c.Base})...)
	if c.Base != nil && c.Base.Args != nil && (len(c.Base.Args) == 0 || slices.ContainsFunc(c.Base.Args, func(t *syntax.Type) bool { return t.IsWildcard })) {
		syntax.Fail(c.Base.Pos, "The type arguments of a parent must be written out")
	}
	l.checkAnnotations(c.Annotations, c.Keyword)
	for _, d := range c.Fields {
		l.checkAnnotations(d.Annotations, "field")
		check(d.Static, nil, d.Variables[0].Type)
	}
	for i, m := range slices.Concat(c.Methods, c.Constructors) {
		switch {
		case i >= len(c.Methods):
			l.checkAnnotations(m.Annotations, "constructor")
		case m.Body == nil:
			l.checkAnnotations(m.Annotations, "abstract method")
		case m.Returns != nil && m.Returns.Name == "void":
			l.checkAnnotations(m.Annotations, "void method")
		default:
			l.checkAnnotations(m.Annotations, "method")
		}
		types := append([]*syntax.Type{m.Returns}, m.Throws...)
		for _, p := range m.Params {
			if types = append(types, p.Type); m.Body == nil {
				l.checkAnnotations(p.Annotations, "parameter")
			}
		}
		check(m.Static, m.TypeParams, types...)
	}
}

// checkInstanceTest rejects the types that instanceof cannot test.
func (l *lowerer) checkInstanceTest(t *syntax.Type) {
	if _, isParam := l.typeParam(t.Name); isParam || syntax.IsPrimitive(t.Name) && t.Dimensions == 0 {
		syntax.Fail(t.Pos, "instanceof needs a class, which %.100s is not", t.Name)
	}
}
