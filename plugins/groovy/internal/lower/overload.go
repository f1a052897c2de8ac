package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// The library chooses a method by the values in a call. This file has the calls for which Groovy does not.

// staticOwner gives the class whose static method a call with no receiver goes to, whatever a subclass declares, or nil.
func (l *lowerer) staticOwner(c *class, name string, count int) *class {
	all := l.lineage(c)
	if !slices.ContainsFunc(all, func(c *class) bool { return c.byKey[methodKey(name, count)].static }) ||
		slices.ContainsFunc(all, func(c *class) bool { return c.byName[name].instance }) {
		return nil
	}
	return all[slices.IndexFunc(all, func(c *class) bool { return c.declares(name) || c.byKey[methodKey(name, count)].static })]
}

// isBridged holds for a method that may override one whose parameter has a generic type. Groovy casts the argument on the way.
func (l *lowerer) isBridged(c *class, m *syntax.Method) bool {
	isGeneric := func(t *syntax.Type) bool { return t != nil && len(t.Args) > 0 }
	all := l.lineage(c)
	if m.Static || !slices.ContainsFunc(all, func(c *class) bool { return isGeneric(c.Extends) || slices.ContainsFunc(c.Implements, isGeneric) }) {
		return false
	}
	return isAmong(m.Name, "accept apply compare compareTo test") ||
		slices.ContainsFunc(all[1:], func(c *class) bool { return c.byKey[methodKey(m.Name, len(m.Params))].generic })
}

// exactTypes have no subclasses, so that a cast to one can choose another method only for null.
const exactTypes = "java.lang.String java.lang.Integer java.lang.Long java.lang.Double java.lang.Boolean java.math.BigDecimal"

// maxRivals bounds the types that a cast argument is tried against.
const maxRivals = 16

// arguments lowers those of a call. A cast that might choose among the script's overloads is checked as it runs.
func (l *lowerer) arguments(callee string, source []syntax.Expr) []tree.Expr {
	args := l.exprs(source)
	for i, arg := range source {
		cast, ok := unwrapped(arg).(*syntax.Typed)
		if !ok || cast.Op != "as" && cast.Op != "()" {
			continue
		}
		types := l.parameterTypes(methodKey(callee, len(source)))
		if !slices.ContainsFunc(types, func(rivals []string) bool { return len(rivals) > 1 }) {
			continue
		}
		const what = "A cast that chooses among overloads"
		switch typ := l.at(cast).resolve(cast.Type); {
		case syntax.IsPrimitive(typ):
		case isAmong(typ, exactTypes) || l.classes[typ] != nil && isAmong(l.classes[typ].Keyword, "enum record"):
			args[i] = l.refuseNull(args[i], what)
		case len(types[i]) > maxRivals:
			syntax.Refuse(cast.Pos, what)
		default:
			args[i] = l.call("castArgument", args[i], l.classValue(typ), l.classNames(types[i]), l.bool(len(source) == 1))
		}
	}
	return args
}

func unwrapped(e syntax.Expr) syntax.Expr {
	if inner, ok := e.(*syntax.Parenthesized); ok {
		return unwrapped(inner.Value)
	}
	return e
}

// parameterTypes lists, for each parameter, the types that the script's methods with one key give it.
// A constructor's name is its class's.
func (l *lowerer) parameterTypes(key string) [][]string {
	if l.parameters == nil {
		l.parameters = map[string][][]string{}
		for _, c := range append(slices.Clone(l.registered), l.script) {
			for _, ancestor := range l.lineage(c) {
				for _, m := range ancestor.Constructors {
					l.noteParameters(ancestor, c.name, m)
				}
				if !isAnnotated(c.Class, "InheritConstructors") {
					break
				}
			}
			for _, m := range c.Methods {
				l.noteParameters(c, m.Name, m)
			}
		}
	}
	return l.parameters[key]
}

func (l *lowerer) noteParameters(c *class, name string, m *syntax.Method) {
	l.charge(len(m.Params))
	key := methodKey(name, len(m.Params))
	if l.parameters[key] == nil {
		l.parameters[key] = make([][]string, len(m.Params))
	}
	l.within(c, m.TypeParams, func() {
		for i, rivals := range l.parameters[key] {
			if typ := l.resolve(m.Params[i].Type); len(rivals) <= maxRivals && !slices.Contains(rivals, typ) {
				l.parameters[key][i] = append(rivals, typ)
			}
		}
	})
}
