package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/platform"
	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
)

// This file lists what a class inherits, from the script and from the platform. Object has its name here.

// An ancestor is a class as one of its descendants sees it, or itself.
type ancestor struct {
	*syntax.Class // nil if the platform has no header for it
	name          string
	own           *class   // nil unless the script declares it
	args          []string // for its type parameters, if it is given any
}

func (a ancestor) isInterface() bool { return a.Keyword == "interface" || a.Keyword == "trait" }

func (l *lowerer) ancestorNamed(name string) ancestor {
	l.charge(len(name) / bytesPerCharge)
	if c := l.classes[name]; c != nil {
		return ancestor{Class: c.Class, name: name, own: c}
	}
	return ancestor{Class: platform.Header(name), name: name}
}

// erasure names a type that stands in a class, or in its method m. A type parameter gives its argument or its bound.
func (l *lowerer) erasure(a ancestor, m *syntax.Method, t *syntax.Type) (name string) {
	if t == nil || t.Name == "" {
		return objectClass
	}
	isNamed := func(p syntax.TypeParam) bool { return p.Name == t.Name }
	params := slices.Concat(m.TypeParams, a.TypeParams)
	switch i := slices.IndexFunc(params, isNamed); {
	case i >= len(m.TypeParams) && len(a.args) == len(a.TypeParams):
		name = a.args[i-len(m.TypeParams)]
	case i >= 0 && (a.own == nil || i < len(m.TypeParams)): // whose bound may be a parameter of the class
		name = l.erasure(a, &syntax.Method{TypeParams: m.TypeParams[:min(i, len(m.TypeParams))]}, params[i].Bound)
	case a.own != nil:
		l.within(a.own, m.TypeParams, func() { name = l.realClass(t) })
	case strings.Contains(t.Name, ".") || syntax.IsPrimitive(t.Name):
		name = t.Name
	default:
		name = "java.lang." + t.Name
	}
	l.charge(len(params) + len(name)/bytesPerCharge)
	return name + strings.Repeat("[]", t.Dimensions)
}

// parents lists a class's interfaces and then, unless it is one, the class that it extends.
func (l *lowerer) parents(a ancestor) (all []ancestor) {
	outside := &syntax.Method{}
	add := func(name string, t *syntax.Type) *ancestor {
		all = append(all, l.ancestorNamed(name))
		parent := &all[len(all)-1]
		if parent.Class == nil {
			syntax.Refuse(l.pos, "Inheriting from %s", name)
		}
		for i := 0; t != nil && i < len(t.Args); i++ {
			parent.args = append(parent.args, l.erasure(a, outside, t.Args[i]))
		}
		return parent
	}
	for _, t := range a.Implements {
		add(l.erasure(a, outside, t), t)
	}
	switch {
	case a.isInterface():
	case a.own == nil:
		add(l.erasure(a, outside, a.Extends), a.Extends)
	case a.Keyword == "enum":
		add(l.parentOf(a.own), nil).args = []string{a.name}
	default:
		lacks := func(name string) bool {
			return !slices.ContainsFunc(all, func(a ancestor) bool { return a.name == name })
		}
		if isAnnotated(a.Class, "Sortable") && lacks(comparableClass) {
			add(comparableClass, nil).args = []string{a.name}
		}
		if isAnnotated(a.Class, "AutoClone") && lacks(cloneableClass) {
			add(cloneableClass, nil)
		}
		add(l.parentOf(a.own), a.Base)
	}
	return all
}

const (
	comparableClass = "java.lang.Comparable"
	cloneableClass  = "java.lang.Cloneable"
	groovyObject    = "groovy.lang.GroovyObject"
)

// ancestry lists a class and its ancestors, in the order in which their methods count.
func (l *lowerer) ancestry(start ancestor) (all []ancestor) {
	if start.own != nil {
		l.lineage(start.own) // which bounds this recursion
	}
	seen := map[string]ancestor{}
	var visit func(a ancestor)
	visit = func(a ancestor) {
		l.charge(0)
		if first, ok := seen[a.name]; !ok {
			seen[a.name], all = a, append(all, a)
			parents := l.parents(a)
			slices.Reverse(parents[:len(parents)-flag(!a.isInterface(), 1)]) // since the last trait wins
			for _, parent := range parents {
				visit(parent)
			}
		} else if start.own != nil && first.args != nil && a.args != nil && !slices.Equal(first.args, a.args) {
			syntax.Fail(start.Pos, "%.100s inherits %.100s twice, with different type arguments", start.name, a.name)
		}
	}
	if visit(start); start.own != nil {
		visit(l.ancestorNamed(groovyObject))
	}
	visit(l.ancestorNamed(objectClass))
	return all
}

// isSubtype also holds for a class whose ancestors are not known.
func (l *lowerer) isSubtype(sub, super string) bool {
	element, isArray := strings.CutSuffix(sub, "[]")
	switch {
	case sub == super:
		return true
	case syntax.IsPrimitive(sub):
		return false
	case super == objectClass, isArray && isAmong(super, "java.io.Serializable "+cloneableClass):
		return true
	case isArray:
		return strings.HasSuffix(super, "[]") && l.isSubtype(element, strings.TrimSuffix(super, "[]"))
	}
	a := l.ancestorNamed(sub)
	return a.Class == nil || slices.ContainsFunc(l.ancestry(a), func(a ancestor) bool { return a.name == super })
}

// An heirloom is a method that a class has: one that it declares, or that Groovy adds to it.
type heirloom struct {
	*syntax.Method
	owner ancestor

	signature, result           string // as the JVM has them
	boundSignature, boundResult string // with the owner's type arguments
	isAbstract                  bool
}

func (l *lowerer) signatureOf(a ancestor, m *syntax.Method, params []*syntax.Param) string {
	types := make([]string, len(params))
	for i, p := range params {
		types[i] = l.erasure(a, m, p.Type)
	}
	signature := m.Name + "(" + strings.Join(types, ", ") + ")"
	l.charge(len(params) + len(signature)/bytesPerCharge)
	return signature
}

// heirlooms has a method once for each count of arguments that its defaults allow.
func (l *lowerer) heirlooms(a ancestor) (all []heirloom) {
	raw := ancestor{Class: a.Class, own: a.own}
	if a.own != nil {
		l.charge(len(a.own.ordered))
	}
	for _, m := range slices.Concat(a.Methods, addedMethods(a.own)) {
		h := heirloom{Method: m, owner: a, result: l.erasure(raw, m, m.Returns), boundResult: l.erasure(a, m, m.Returns), isAbstract: m.Body == nil}
		for params, i := slices.Clone(m.Params), len(m.Params); i >= 0; i-- {
			if i < len(m.Params) {
				if params[i].Default == nil {
					continue
				}
				params, h.isAbstract = slices.Delete(params, i, i+1), false
			}
			h.signature, h.boundSignature = l.signatureOf(raw, m, params), l.signatureOf(a, m, params)
			all = append(all, h)
		}
	}
	return all
}

// addedMethods gives accessors, and the method of @Sortable.
func addedMethods(c *class) (added []*syntax.Method) {
	if c == nil || c.Keyword == "interface" {
		return nil
	}
	named := func(name string) *syntax.Type { return &syntax.Type{Pos: c.Pos, Name: name} }
	add := func(pos syntax.Pos, static bool, returns *syntax.Type, name string, types ...*syntax.Type) {
		m := &syntax.Method{Pos: pos, Modifiers: syntax.Modifiers{Static: static}, Returns: returns, Name: name, Body: &syntax.Block{}}
		for _, t := range types {
			m.Params = append(m.Params, &syntax.Param{Type: t})
		}
		added = append(added, m)
	}
	for _, f := range c.ordered {
		if !f.isProperty {
			continue
		}
		suffix := capitalized(f.Name)
		getters := []string{"get" + suffix}
		if c.Keyword == "record" && !f.static {
			getters[0] = f.Name
		} else if f.isBoolean() {
			getters = append(getters, "is"+suffix)
		}
		for _, name := range getters {
			if !c.declares(name) {
				add(f.Pos, f.static, f.Type, name)
			}
		}
		if !f.final && !c.declares("set"+suffix) {
			add(f.Pos, f.static, named("void"), "set"+suffix, f.Type)
		}
	}
	if isAnnotated(c.Class, "Sortable") && !c.declares("compareTo") {
		add(c.Pos, false, named("int"), "compareTo", named(c.Name))
	}
	return added
}
