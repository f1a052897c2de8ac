package lower

import (
	"strconv"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Groovy reads f().a += 1 as f().a = f().a + 1, and so calls f twice. Only x[i] += 1 works out
// its parts once, and x[i]++ its subscript.

// maxRepeats bounds the nesting of targets that are lowered twice.
const maxRepeats = 2

func isSafe(target syntax.Expr) bool {
	switch e := target.(type) {
	case *syntax.Member:
		return e.Op == "?." || e.Op == "?.@"
	case *syntax.Index:
		return e.Safe
	}
	return false
}

// update gives use a place to read and then assign. The op is that of the assignment, or ++ for either step,
// which has no operand.
func (l *lowerer) update(target syntax.Expr, op string, operand syntax.Expr, use func(place) tree.Expr) tree.Expr {
	switch e := target.(type) {
	case *syntax.Parenthesized:
		return l.update(e.Value, op, operand, use)
	case *syntax.Member:
		if isSafe(e) || !l.isPure(e.Object, e.Name) || !isKeyword(e.Object, "this") && !l.isPure(operand) {
			return l.updateInTwoSteps(e, use)
		}
	case *syntax.Index:
		switch {
		case op == "++" && (e.Safe || !l.isPure(e.Object)):
			defer l.leave(len(l.scope))
			key := l.declareVariable(e.Pos, "%key"+strconv.Itoa(len(l.scope)), "")
			key.name = l.temp()
			save := l.set(l.name(key.name), l.expr(e.Key))
			held := &syntax.Index{Pos: e.Pos, Object: e.Object, Safe: e.Safe, Key: &syntax.Name{Pos: e.Pos, Name: key.source}}
			return l.sequence(save, l.updateInTwoSteps(held, use))
		case op == "?" && !l.isPure(e), e.Safe && l.isPure(e):
			return l.updateInTwoSteps(e, use)
		case e.Safe:
			syntax.Refuse(e.Pos, "Updating a safe subscript whose parts may have side effects")
		}
	}
	return l.withPlace(target, true, use)
}

func (l *lowerer) updateInTwoSteps(target syntax.Expr, use func(place) tree.Expr) tree.Expr {
	if l.repeats++; l.repeats > maxRepeats {
		syntax.Refuse(target.Position(), "An update this deep in the target of another")
	}
	defer func() { l.repeats-- }()
	return use(place{
		get: func() tree.Expr { return l.withPlace(target, false, func(p place) tree.Expr { return p.get() }) },
		put: func(value tree.Expr) tree.Expr { return l.storeAfter(value, target) },
	})
}
