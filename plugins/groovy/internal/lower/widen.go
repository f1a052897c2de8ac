package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Even dynamic Groovy compiles some code by the types that are written in it: c ? 1 : 2d is a Double.

// The types of numbers that widen, from the narrowest.
var (
	primitiveNumbers = []string{"byte", "short", "int", "long", "float", "double"}
	boxedNumbers     = []string{"java.lang.Byte", "java.lang.Short", "java.lang.Integer", "java.lang.Long", "java.lang.Float", "java.lang.Double"}
	literalTypes     = map[bc.GroovyKind]string{bc.GroovyInteger: "int", bc.GroovyLong: "long", bc.GroovyFloat: "float", bc.GroovyDouble: "double"}
)

// A writtenType is what Groovy's compiler knows of a value, and the variable that it is in, if any.
type writtenType struct {
	name     string
	variable *variable
}

// width is -1 for a type that does not widen.
func (t writtenType) width() int {
	return max(slices.Index(primitiveNumbers, t.name), slices.Index(boxedNumbers, t.name))
}

// isPrimitive does not hold for a variable that a closure shares, which Groovy boxes.
func (t writtenType) isPrimitive() bool {
	return syntax.IsPrimitive(t.name) && (t.variable == nil || !t.variable.isShared)
}

func (l *lowerer) writtenTypeOf(expr syntax.Expr) writtenType {
	switch e := expr.(type) {
	case *syntax.Number:
		return writtenType{name: literalTypes[l.kindOf(l.number(e))]}
	case *syntax.Name:
		if v := l.visible[e.Name]; v != nil {
			return writtenType{v.typ, v}
		}
		for m := l.fn.method; m != nil; m = m.outer {
			if f := l.findField(m.class, e.Name); f != nil && !f.class.isScript() && f.class.Keyword != "trait" {
				return writtenType{name: l.fieldType(f)}
			}
		}
	case *syntax.Parenthesized:
		return l.writtenTypeOf(e.Value)
	case *syntax.Unary:
		if e.Op != "!" {
			return l.writtenTypeOf(e.Value)
		}
	case *syntax.Typed:
		if e.Op == "as" || e.Op == "()" {
			return writtenType{name: l.resolve(e.Type)}
		}
	case *syntax.New:
		return writtenType{name: l.resolve(e.Type)}
	}
	return writtenType{}
}

// widen gives a choice between two numbers the wider of their types, if either is primitive.
func (l *lowerer) widen(choice *tree.Conditional, then, otherwise syntax.Expr) tree.Expr {
	a, b := l.writtenTypeOf(then), l.writtenTypeOf(otherwise)
	if a.width() < 0 || b.width() < 0 || a.width() == b.width() {
		return choice
	}
	narrower := &choice.Then
	if a.width() > b.width() {
		narrower = &choice.Else
	}
	l.atEnd = append(l.atEnd, func() { // a closure further on may yet share a variable
		if a.isPrimitive() || b.isPrimitive() {
			*narrower = l.at(choice).convert(*narrower, boxedNumbers[max(a.width(), b.width())], bc.ByAssignment)
		}
	})
	return choice
}

// checkUnboxing refuses null where a variable of a boxed type gives a primitive its value.
// Which exception Groovy throws there depends on how the variable is reached.
func (l *lowerer) checkUnboxing(value tree.Expr, typ string) tree.Expr {
	if i := slices.Index(primitiveNumbers, typ); i < 0 || l.types[value] != boxedNumbers[i] {
		return value
	}
	return l.refuseNull(value, "Converting null to "+typ)
}
