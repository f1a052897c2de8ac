package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Code under @CompileStatic or @TypeChecked runs as any other. This file refuses what
// would run otherwise there, and the usual things that Groovy's checker rejects.

const checkingAnnotations = "CompileStatic TypeChecked"

// isChecked holds for a method, which may be nil, of a class.
func (l *lowerer) isChecked(c *class, m *syntax.Method) bool {
	if m != nil && l.isAnnotated(m.Modifiers, checkingAnnotations+" CompileDynamic") {
		return l.isAnnotated(m.Modifiers, checkingAnnotations)
	}
	if c.around != nil {
		return c.around.isChecked
	}
	return l.isAnnotated(c.Modifiers, checkingAnnotations) || c.outer != nil && l.isChecked(c.outer, nil)
}

// A vagueness says how many steps into a value its declared type becomes Object.
type vagueness int

const (
	precise vagueness = iota
	holdsObjects
	isObject
)

func vaguenessOfType(t *syntax.Type) vagueness {
	switch {
	case t == nil || t.Name == "Object" && t.Dimensions == 0:
		return isObject
	case syntax.IsContainer(t.Name) && !t.Precise:
		return holdsObjects
	}
	return precise
}

// maxSteps bounds how far vaguenessOf looks into a chain.
const maxSteps = 4

func (l *lowerer) vaguenessOf(expr syntax.Expr, steps int) vagueness {
	inside := func(e syntax.Expr) vagueness {
		if steps > 0 && l.vaguenessOf(e, steps-1) == holdsObjects {
			return isObject
		}
		return precise
	}
	switch e := expr.(type) {
	case *syntax.Name:
		if v := l.visible[e.Name]; v != nil {
			return v.vagueness
		} else if f := l.findField(l.fn.class, e.Name); f != nil {
			return vaguenessOfType(f.Type)
		}
	case *syntax.Typed:
		return vaguenessOfType(e.Type)
	case *syntax.Parenthesized:
		return l.vaguenessOf(e.Value, steps)
	case *syntax.Index:
		return inside(e.Object)
	case *syntax.Member:
		return inside(e.Object)
	case *syntax.Call:
		if callee, ok := e.Callee.(*syntax.Member); ok {
			if name, _ := constantName(callee); name == "parseText" {
				return isObject
			} else if isAmong(name, "get first last find") {
				return inside(callee.Object)
			}
		}
	}
	return precise
}

// needPrecise refuses a value whose type the checker would know only as Object.
func (l *lowerer) needPrecise(e syntax.Expr) {
	if l.fn.isChecked && !l.survey.narrows && l.vaguenessOf(e, maxSteps) == isObject {
		syntax.Refuse(e.Position(), "This use of a value that is declared only as Object, under @CompileStatic or @TypeChecked,")
	}
}

// checkStatically looks at one expression of checked code.
func (l *lowerer) checkStatically(expr syntax.Expr) {
	switch e := expr.(type) {
	case *syntax.Member:
		if name, _ := constantName(e); name != "class" {
			l.needPrecise(e.Object)
		}
	case *syntax.Index:
		if _, ok := e.Key.(*syntax.GString); ok {
			syntax.Refuse(e.Pos, "A GString as a subscript, under @CompileStatic or @TypeChecked,")
		}
	case *syntax.Binary:
		if _, ok := arithmetic(e.Op); ok {
			l.needPrecise(e.Left)
		}
	case *syntax.Call:
		name := ""
		switch callee := e.Callee.(type) {
		case *syntax.Name:
			name = callee.Name
		case *syntax.Member:
			if name, _ = constantName(callee); !isAmong(name, "toString equals hashCode getClass is asType with each eachWithIndex collect find findAll any every inject") {
				l.needPrecise(callee.Object)
			}
		}
		if l.isOverloaded(name) || l.survey.methods["methodMissing"] || name == "use" {
			syntax.Refuse(e.Pos, "A call whose method @CompileStatic or @TypeChecked may choose otherwise")
		}
	}
}

// isOverloaded holds if a class has methods of that name that only their types tell apart.
func (l *lowerer) isOverloaded(name string) bool {
	if l.overloaded == nil {
		l.overloaded = map[string]bool{}
		for _, c := range append(slices.Clone(l.registered), l.script) {
			seen := map[string]bool{}
			for _, m := range c.Methods {
				key := methodKey(m.Name, len(m.Params))
				l.overloaded[m.Name], seen[key] = l.overloaded[m.Name] || seen[key], true
			}
		}
	}
	return l.overloaded[name]
}

// checkAssignment refuses what the checker would want a cast for.
func (l *lowerer) checkAssignment(typ string, value syntax.Expr) {
	if !l.fn.isChecked || typ == "" || isAmong(typ, "void java.lang.String boolean java.lang.Boolean") {
		return
	}
	l.needPrecise(value)
	if e, ok := value.(*syntax.Binary); ok && e.Op == "/" && isAmong(typ, "int long java.lang.Integer java.lang.Long") {
		syntax.Refuse(e.Pos, "Giving a quotient to a whole number, under @CompileStatic or @TypeChecked,")
	}
}

// checkReceiver refuses a call on null, which static code does not hand to Groovy's methods of null.
func (l *lowerer) checkReceiver(object tree.Expr) tree.Expr {
	if !l.fn.isChecked {
		return object
	}
	refusal := l.call("refuse", l.text("Calling a method on null, under @CompileStatic or @TypeChecked,"))
	return &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: object, Right: refusal}
}
