package lower

import "github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"

// folded gives the value of a constant of a primitive type, or nil for any other field. Groovy works it out as
// it compiles, and gives each step the field's type, so that the product for a long does not wrap as an int.
func (l *lowerer) folded(f *field) syntax.Expr {
	if f == nil || !f.static || !f.final || f.Default == nil || f.Type == nil || f.Type.Dimensions > 0 || !isAmong(f.Type.Name, "byte short int long float double") {
		return nil
	}
	if !f.isFoldTried {
		f.isFoldTried = true
		if f.folded = l.fold(f.Default, f); f.folded != nil {
			f.class.folded = append(f.class.folded, f)
		}
	}
	return f.folded
}

// fold gives nil unless an expression has only numbers and constants.
func (l *lowerer) fold(expr syntax.Expr, f *field) syntax.Expr {
	switch e := expr.(type) {
	case *syntax.Parenthesized:
		return l.fold(e.Value, f)
	case *syntax.Binary:
		if !isAmong(e.Op, "+ - * / ** & | ^ << >> >>>") {
			return nil
		}
		left, right := l.fold(e.Left, f), l.fold(e.Right, f)
		if left == nil || right == nil {
			return nil
		}
		return &syntax.Typed{Pos: e.Pos, Op: "()", Type: f.Type, Value: &syntax.Binary{Pos: e.Pos, Op: e.Op, Left: left, Right: right}}
	}
	if isConstant(expr, false) || l.folded(l.namedField(expr, f.class)) != nil {
		return expr
	}
	return nil
}

// namedField finds the field that NAME or Class.NAME stands for in a class, or gives nil.
func (l *lowerer) namedField(expr syntax.Expr, c *class) *field {
	switch e := expr.(type) {
	case *syntax.Name:
		return l.findField(c, e.Name)
	case *syntax.Member:
		name, _ := constantName(e)
		if owner, ok := e.Object.(*syntax.Name); ok {
			return l.findField(l.classes[l.prefix+owner.Name], name)
		}
	}
	return nil
}
