package lower

import (
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func (l *lowerer) expr(expr syntax.Expr) tree.Expr {
	l.noteEffect(expr)
	switch l.at(expr); e := expr.(type) {
	case *syntax.Keyword:
		return l.keyword(e)
	case *syntax.Number:
		return l.number(e)
	case *syntax.String:
		l.noteTemplate(e)
		return l.text(e.Value)
	case *syntax.GString:
		return l.gstring(e)
	case *syntax.List:
		elements := l.exprs(e.Elements)
		return l.at(e).array(elements...)
	case *syntax.Map:
		return l.mapLiteral(e)
	case *syntax.Name, *syntax.Member, *syntax.Index:
		if class, ok := l.asClass(e); ok {
			return l.at(e).classLiteral(class)
		}
		return l.read(e)
	case *syntax.Parenthesized:
		return l.expr(e.Value)
	case *syntax.Call:
		return l.invocation(e)
	case *syntax.New:
		return l.creation(e)
	case *syntax.NewArray:
		return l.newArray(e)
	case *syntax.Closure:
		return l.closure(e)
	case *syntax.Unary:
		return l.unary(e)
	case *syntax.Binary:
		return l.binary(e)
	case *syntax.Typed:
		return l.typeOperation(e)
	case *syntax.Assign:
		return l.assign(e, true)
	case *syntax.Conditional:
		return l.widen(l.choose(l.condition(e.Test), l.expr(e.Then), l.expr(e.Else)), e.Then, e.Else)
	case *syntax.Switch:
		return l.switchExpression(e)
	case *syntax.Intrinsic:
		args := l.exprs(e.Args)
		return l.at(e).call(e.Name, args...)
	}
	syntax.Fail(l.pos, "A value cannot be spread here")
	return nil
}

func (l *lowerer) keyword(e *syntax.Keyword) tree.Expr {
	switch e.Word {
	case "null":
		return l.null()
	case "this":
		if l.inStaticOfScript() {
			syntax.Refuse(e.Pos, "Using this in a static method of the script")
		}
		if l.fn.isBeforeSuper {
			syntax.Fail(e.Pos, "There is no object yet for this to be")
		}
		return l.selfOf(l.fn.method)
	case "super":
		syntax.Refuse(e.Pos, "Using super for anything but a call")
	}
	return l.bool(e.Word == "true")
}

func isKeyword(e syntax.Expr, word string) bool {
	k, ok := e.(*syntax.Keyword)
	return ok && k.Word == word
}

func (l *lowerer) condition(e syntax.Expr) tree.Expr {
	value := l.expr(e)
	return l.at(e).truth(value)
}

func (l *lowerer) truth(value tree.Expr) tree.Expr {
	if l.kindOf(value) == bc.GroovyBoolean {
		return value
	}
	return l.known(bc.GroovyBoolean, &tree.GroovyTruth{Pos: l.pos, Value: value})
}

func (l *lowerer) unary(e *syntax.Unary) tree.Expr {
	switch e.Op {
	case "!":
		return l.not(l.condition(e.Value))
	case "++", "--":
		return l.increment(e, true)
	}
	if word, ok := e.Value.(*syntax.Keyword); ok && e.Op != "~" && word.Word != "this" {
		syntax.Refuse(e.Pos, "A sign before %s", word.Word)
	}
	value := l.expr(e.Value)
	switch l.at(e); e.Op {
	case "-":
		return l.operation(bc.GroovyNegate, value, nil)
	case "+":
		return l.call("positive", value)
	}
	return l.callMethod(value, "bitwiseNegate", nil)
}

func arithmetic(op string) (bc.Op, bool) {
	for i, symbol := range [...]string{"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>", "**"} {
		if op == symbol {
			return bc.GroovyAdd + bc.Op(i), true
		}
	}
	return 0, false
}

func isPrimitiveNumber(k bc.GroovyKind) bool { return k <= bc.GroovyFloat }

// operation knows the kind of its result, where that saves a conversion.
func (l *lowerer) operation(op bc.Op, left, right tree.Expr) tree.Expr {
	e := &tree.GroovyOperation{Pos: l.pos, Op: op, Left: left, Right: right}
	k := l.kindOf(left)
	if right != nil {
		k = max(k, l.kindOf(right))
	}
	switch {
	case k > bc.GroovyDouble, op == bc.GroovyPow, op == bc.GroovyGetAt, op == bc.GroovyDiv && k != bc.GroovyDouble:
		return e
	case op >= bc.GroovyShl && op <= bc.GroovyUshr:
		k = l.kindOf(left)
	}
	return l.known(k, e)
}

func relation(op string) bc.Relation {
	switch op {
	case "==":
		return bc.ByEquality | bc.IsEqual
	case "!=":
		return bc.ByEquality | bc.IsLess | bc.IsGreater
	case "<":
		return bc.IsLess
	case "<=":
		return bc.IsLess | bc.IsEqual
	case ">":
		return bc.IsGreater
	case ">=":
		return bc.IsGreater | bc.IsEqual
	}
	return 0
}

func (l *lowerer) binary(e *syntax.Binary) tree.Expr {
	switch e.Op {
	case "&&":
		return l.known(bc.GroovyBoolean, &tree.Logical{Pos: e.Pos, Op: tree.And, Left: l.condition(e.Left), Right: l.condition(e.Right)})
	case "||":
		return l.known(bc.GroovyBoolean, &tree.Logical{Pos: e.Pos, Op: tree.Or, Left: l.condition(e.Left), Right: l.condition(e.Right)})
	}
	left, right := l.expr(e.Left), l.expr(e.Right)
	if e.Op == "?:" {
		return l.widen(l.at(e).elvis(left, right), e.Left, e.Right)
	}
	return l.combine(e, e.Op, left, right)
}

func (l *lowerer) elvis(left, right tree.Expr) *tree.Conditional {
	save, again := l.keep(left)
	return l.choose(l.truth(save), again(), right)
}

// combine applies an infix operator, at the place of a node.
func (l *lowerer) combine(node tree.Node, op string, left, right tree.Expr) tree.Expr {
	l.at(node)
	if code, ok := arithmetic(op); ok {
		return l.operation(code, left, right)
	}
	if r := relation(op); r != 0 {
		return l.comparison(r, left, right)
	}
	switch op {
	case "<=>":
		return l.call("compare", left, right)
	case "=~":
		return l.call("findOperator", left, right)
	case "==~":
		return l.test(true, "matchOperator", left, right)
	case "===", "!==":
		return l.test(op == "===", "is", left, right)
	case "in", "!in":
		return l.test(op == "in", "isIn", left, right)
	}
	return l.call("range", left, right, l.bool(strings.HasPrefix(op, "<")), l.bool(strings.HasSuffix(op, "<")))
}

// test calls a function of the library that gives true or false.
func (l *lowerer) test(want bool, name string, args ...tree.Expr) tree.Expr {
	e := l.known(bc.GroovyBoolean, l.call(name, args...))
	if want {
		return e
	}
	return l.not(e)
}

func (l *lowerer) comparison(r bc.Relation, left, right tree.Expr) tree.Expr {
	if _, null := right.(*tree.Null); null && r&bc.ByEquality != 0 {
		test := l.isNull(left)
		if l.loopValues.nullTests = append(l.loopValues.nullTests, test.(*tree.Binary)); r&bc.IsEqual != 0 {
			return test
		}
		return l.not(test)
	}
	if isPrimitiveNumber(l.kindOf(left)) && isPrimitiveNumber(l.kindOf(right)) {
		r |= bc.ByPrimitive
	}
	return l.known(bc.GroovyBoolean, &tree.GroovyComparison{Pos: l.pos, Relation: r, Left: left, Right: right})
}

func (l *lowerer) typeOperation(e *syntax.Typed) tree.Expr {
	value, typ := l.expr(e.Value), l.resolve(e.Type)
	switch l.at(e); e.Op {
	case "as":
		if isAmong(typ, "java.util.HashSet java.lang.CharSequence") {
			value = l.call("copiedByAs", value, l.classValue(typ))
		}
		return l.convert(value, typ, bc.ByAs)
	case "()":
		return l.convert(value, typ, bc.ByAssignment)
	}
	l.checkInstanceTest(e.Type)
	return l.test(e.Op == "instanceof", "isInstance", value, l.classValue(typ))
}
