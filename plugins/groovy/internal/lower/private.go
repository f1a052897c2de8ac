package lower

import (
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Groovy finds a private member only in an object of exactly its class, unless that class's own methods use it.
// So in a class that has subclasses, such a member has a key that only this file's code knows.

func (l *lowerer) isWithheld(c *class, access string) bool {
	return access == "private" && (c.Keyword == "trait" || l.survey.extended[c.Name])
}

func (l *lowerer) withholds(c *class, method string) bool {
	return c.byName[method].private && l.isWithheld(c, "private")
}

// withheldMethods gives their names in order.
func (l *lowerer) withheldMethods(c *class) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.byName)), func(name string) bool { return !l.withholds(c, name) })
}

// holder is the object that has a field, in the code of m or in a closure or an inner class within it.
func (l *lowerer) holder(m *method, f *field) tree.Expr {
	if (l.fn.isGroovyClosure() || m != l.fn.method) && f.class.Keyword != "trait" && l.isWithheld(f.class, f.access) {
		return l.call("exactly", l.selfOf(m), l.classValue(f.class.name), l.text(f.Name))
	}
	return l.selfOf(m)
}

// readPrivate reads object.name if that may be a private field of the current class, and otherwise gives nil.
func (l *lowerer) readPrivate(object func() tree.Expr, name string) tree.Expr {
	c := l.fn.class
	if f := c.fields[name]; f == nil || f.static || l.fn.isGroovyClosure() || c.Keyword == "trait" || !l.isWithheld(c, f.access) || l.survey.hasGetter(name) {
		return nil
	}
	return l.call("readPrivate", object(), l.classValue(c.name), l.text(name))
}

// ownMethodName is what the current code calls a method of this by.
func (l *lowerer) ownMethodName(name string) string {
	if c := l.fn.class; l.withholds(c, name) && c.byName[name].instance && !l.fn.isStatic && (!l.fn.isGroovyClosure() || c.Keyword == "trait") {
		return c.name + "#" + name
	}
	return name
}

// mustSee refuses a private static member that the current class only inherits.
func (l *lowerer) mustSee(owner *class, isPrivate bool, name string) {
	for c := l.fn.class; isPrivate && c != owner; c = c.outer {
		if c == nil || c.parent == owner.name && owner.Keyword == "enum" {
			syntax.Refuse(l.pos, "Reaching the private %.100s of %s through a subclass", name, owner.name)
		}
	}
}
