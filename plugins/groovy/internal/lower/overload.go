package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// The library chooses a method by the values in a call. This file has the calls for which Groovy does not.

// bindsStatically holds for a call with no receiver that goes to a static method of c, whatever a subclass declares.
func (l *lowerer) bindsStatically(c *class, name string, count int) bool {
	return slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.staticMethods[methodKey(name, count)] }) &&
		!slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.instanceMethods[name] })
}

// exactTypes have no subclasses, so that a cast to one can choose another method only for null.
const exactTypes = "java.lang.String java.lang.Integer java.lang.Long java.lang.Double java.lang.Boolean java.math.BigDecimal"

// arguments lowers those of a call. It refuses a cast that might choose among the script's overloads.
func (l *lowerer) arguments(callee string, source []syntax.Expr) []tree.Expr {
	args := l.exprs(source)
	for i, arg := range source {
		cast, ok := arg.(*syntax.Typed)
		if !ok || cast.Op != "as" && cast.Op != "()" || !l.isOverloaded(methodKey(callee, len(source))) {
			continue
		}
		const what = "A cast that chooses among overloads"
		if typ := l.at(cast).resolve(cast.Type); isAmong(typ, exactTypes) || l.classes[typ] != nil && isAmong(l.classes[typ].Keyword, "enum record") {
			args[i] = l.refuseNull(args[i], what)
		} else if !syntax.IsPrimitive(typ) {
			syntax.Refuse(cast.Pos, what)
		}
	}
	return args
}

// isOverloaded holds if methods of the script with one key differ in their types. A constructor's name is its class's.
func (l *lowerer) isOverloaded(key string) bool {
	if l.overloaded == nil {
		l.overloaded = map[string]bool{}
		seen := map[string][]*syntax.Param{}
		note := func(name string, methods ...*syntax.Method) {
			for _, m := range methods {
				key := methodKey(name, len(m.Params))
				if other, ok := seen[key]; ok && !slices.EqualFunc(m.Params, other, haveOneType) {
					l.overloaded[key] = true
				}
				seen[key] = m.Params
			}
		}
		for _, c := range append(slices.Clone(l.registered), l.script) {
			note(c.name, c.Constructors...)
			for _, m := range c.Methods {
				note(m.Name, m)
			}
		}
	}
	return l.overloaded[key]
}

func haveOneType(a, b *syntax.Param) bool {
	if a.Type == nil || b.Type == nil {
		return a.Type == b.Type
	}
	return a.Type.Name == b.Type.Name && a.Type.Dimensions == b.Type.Dimensions
}
