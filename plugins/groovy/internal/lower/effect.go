package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// pureMethods change nothing and give the same each time, on any class of the library.
const pureMethods = `abs capitalize collect contains containsKey count doubleValue drop endsWith findAll first getKey getOrDefault getTime
	getValue head indexOf intValue isEmpty join keySet last length longValue max min name negate ordinal padLeft padRight parseDouble
	parseInt parseLong round size split startsWith substring sum take text toBigDecimal toDouble toInteger toLong toLowerCase toString
	toUpperCase tokenize trim valueOf values`

// hooks are the methods through which an operator, a property or a call may run a script's code.
const hooks = `asBoolean asType compareTo div equals get getAt getProperty hashCode isCase iterator methodMissing minus mod multiply
	negative plus propertyMissing toString`

// markPure tells the library of a key closure that it need not call as often as Groovy does.
func (l *lowerer) markPure(name string, source []syntax.Expr, args []tree.Expr) {
	if last := len(source) - 1; last >= 0 && (name == "sort" || name == "toSorted" || name == "unique") {
		if closure, ok := source[last].(*syntax.Closure); ok && (closure.Implicit || len(closure.Params) == 1) && !l.survey.hasHooks && l.isPure(closure) {
			args[last] = l.call("pure", args[last])
		}
	}
}

// isPure holds for code that is sure to have no side effects.
func (l *lowerer) isPure(nodes ...syntax.Expr) bool {
	return !slices.ContainsFunc(nodes, func(node syntax.Expr) bool { return !l.isPureNode(node) })
}

func (l *lowerer) isPureNode(node syntax.Expr) bool {
	switch e := node.(type) {
	case nil, *syntax.Keyword, *syntax.Number, *syntax.String:
		return true
	case *syntax.Name:
		return !l.survey.hasGetter(e.Name)
	case *syntax.Member:
		name, constant := constantName(e)
		return constant && !l.survey.hasGetter(name) && l.isPure(e.Object)
	case *syntax.Call:
		callee, ok := e.Callee.(*syntax.Member)
		if !ok {
			return false
		}
		name, _ := constantName(callee)
		return isAmong(name, pureMethods) && !l.survey.methods[name] && l.isPure(callee.Object) && l.isPure(e.Args...)
	case *syntax.Closure:
		return !hasDefaults(e.Params) &&
			!slices.ContainsFunc(e.Body.Body, func(s syntax.Stmt) bool { return !l.isPureNode(s) })
	case *syntax.Exit:
		return l.isPure(e.Value)
	case *syntax.Index:
		return l.isPure(e.Object, e.Key)
	case *syntax.List:
		return l.isPure(e.Elements...)
	case *syntax.GString:
		return l.isPure(e.Values...)
	case *syntax.Parenthesized:
		return l.isPure(e.Value)
	case *syntax.Typed:
		return l.isPure(e.Value)
	case *syntax.Unary:
		return e.Op != "++" && e.Op != "--" && l.isPure(e.Value)
	case *syntax.Binary:
		return isAmong(e.Op, "+ - * / % == != < <= > >= <=> && || ?: in !in") && l.isPure(e.Left, e.Right)
	case *syntax.Conditional:
		return l.isPure(e.Test, e.Then, e.Else)
	}
	return false
}

// comparingMethods change nothing either, and are usual in a comparator.
const comparingMethods = `after before charAt compare compareTo compareToIgnoreCase equals equalsIgnoreCase get hashCode isAfter isBefore
	isInteger isNumber matches parse signum toEpochMilli`

// noteEffect records that a function may itself change something outside it. The library
// refuses such a function as the order of a view. What the script's methods do, they report.
func (l *lowerer) noteEffect(node syntax.Expr) {
	if !l.survey.hasViews {
		return
	}
	isLocal := func(target syntax.Expr) bool {
		name, ok := target.(*syntax.Name)
		return ok && l.visible[name.Name] != nil && l.visible[name.Name].home == l.fn
	}
	changes := false
	switch e := node.(type) {
	case *syntax.Assign:
		changes = !isLocal(e.Target) || e.Op == "<<"
	case *syntax.Unary:
		changes = (e.Op == "++" || e.Op == "--") && !isLocal(e.Value)
	case *syntax.Binary:
		changes = e.Op == "<<"
	case *syntax.Call:
		name := calleeName(e)
		_, isBare := e.Callee.(*syntax.Name)
		isGetter := len(e.Args) == 0 && strings.HasPrefix(name, "get") && !strings.HasPrefix(name, "getAnd")
		changes = !isGetter && !isAmong(name, pureMethods) && !isAmong(name, comparingMethods) && (!isBare || !l.survey.methods[name])
	}
	l.fn.hasEffects = l.fn.hasEffects || changes
}
