package lower

import "github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"

// Groovy follows the flow of a script to see that a final variable gets one value. This file knows only the usual form.

const lateFinal = "This use of a final variable that gets its value later (remove final)"

// awaitValue takes the statements after a declaration. The first must give the value, and no closure may use it.
func (l *lowerer) awaitValue(v *variable, rest []syntax.Stmt) {
	pos := l.pos
	v.final, v.settledBy = false, map[syntax.Expr]bool{}
	if len(rest) == 0 || l.fn.isGroovyClosure() || !v.settle(rest[0]) {
		syntax.Refuse(pos, lateFinal)
	}
	l.atEnd = append(l.atEnd, func() {
		if v.isShared {
			syntax.Refuse(pos, lateFinal)
		}
	})
}

// settle holds if each way through a statement exits, or ends by assigning the variable. It notes those assignments.
func (v *variable) settle(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.Assign:
		name, isName := s.Target.(*syntax.Name)
		v.settledBy[s.Target] = true
		return isName && name.Name == v.source && s.Op == ""
	case *syntax.Exit:
		return true
	case *syntax.Block:
		return len(s.Body) > 0 && v.settle(s.Body[len(s.Body)-1])
	case *syntax.If:
		return v.settle(s.Then) && v.settle(s.Else)
	}
	return false
}

// checkSettling refuses any other assignment. There may be no variable.
func (v *variable) checkSettling(target syntax.Expr) {
	if v != nil && v.settledBy != nil && !v.settledBy[target] {
		syntax.Refuse(target.Position(), lateFinal)
	}
}
