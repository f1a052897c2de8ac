package lower

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// closureLabel is what Groovy calls the code of a closure.
const closureLabel = "doCall"

func (l *lowerer) closure(e *syntax.Closure) tree.Expr {
	params := e.Params
	if e.Implicit {
		params = []*syntax.Param{{Pos: e.Pos, Name: "it"}}
	}
	selfUses, outerCallsItself := l.selfUses, l.callsItself
	l.callsItself = false
	defer func() { l.callsItself = outerCallsItself }()
	out := l.callable(&function{method: l.fn.method, isClosure: true, hasImplicitIt: e.Implicit}, closureLabel, params, func() []tree.Stmt {
		body := l.stmts(e.Body.Body, true)
		if l.at(e).proxied[e] {
			rethrow := l.group(l.do(l.call("throwFromProxy", l.name("%thrown"))))
			return []tree.Stmt{&tree.Try{Pos: e.Pos, Body: l.group(body...), Param: l.name("%thrown"), Catch: rethrow}}
		}
		return body
	})
	out.Kind = tree.Arrow
	last := len(params) - 1
	isVariadic := last >= 0 && isArray(params[last].Type)
	if hasDefaults(params) && isVariadic {
		syntax.Refuse(e.Pos, "A closure with both default and variable arguments")
	}
	flexible := hasDefaults(params) || isVariadic
	if out.ChecksArity = !flexible; flexible {
		call := l.call("callVariant", l.variant(out, params), l.name("%arguments"))
		out = &tree.Function{
			Pos: e.Pos, Kind: tree.Arrow, Strict: true, Label: closureLabel,
			Rest: l.name("%arguments"), Body: []tree.Stmt{&tree.Return{Pos: e.Pos, Value: call}},
		}
	}
	var value tree.Expr = out
	if flexible {
		value = l.call("withArity", l.int(len(params)), value, l.bool(isVariadic))
	} else {
		l.checkSpreading(out, params)
	}
	if !l.survey.delegates {
		if l.callsItself { // in a scope of its own, which names it
			named := []tree.Stmt{l.let(closureSelf, value), &tree.Return{Pos: e.Pos, Value: l.name(closureSelf)}}
			return &tree.Call{Pos: e.Pos, Callee: &tree.Function{Pos: e.Pos, Kind: tree.Arrow, Strict: true, Body: named}}
		}
		return value
	}
	out.Kind, out.Name = tree.Normal, l.name(closureSelf)
	usesThis := l.int(flag(l.selfUses > selfUses, 1))
	if l.fn.isClosure {
		return l.call("ownedBy", l.name(closureSelf), value, usesThis)
	}
	owner := l.selfOf(l.fn.method)
	if l.inStaticOfScript() {
		owner = l.call("withoutBinding", owner)
	}
	return l.call("ownedBy", owner, value, usesThis)
}

// coercedTypes are those to which a call converts an argument of another class.
const coercedTypes = "double float java.lang.Double java.lang.Float java.lang.Long java.lang.String java.math.BigDecimal java.math.BigInteger"

// checkSpreading starts a closure, for Groovy converts no item of a list that it spreads over the parameters.
func (l *lowerer) checkSpreading(closure *tree.Function, params []*syntax.Param) {
	var checks []tree.Stmt
	for i, p := range params {
		if typ := l.resolve(p.Type); len(params) > 1 && isAmong(typ, coercedTypes) {
			checks = append(checks, l.do(l.call("checkSpreadItem", l.name(closure.Params[i].Target.(*tree.Name).Name), l.text(typ))))
		}
	}
	if checks != nil {
		isSpread := &tree.Binary{Pos: l.pos, Op: tree.StrictEqual, Left: l.call("argumentCount"), Right: l.int(1)}
		closure.Body = slices.Insert(closure.Body, 0, tree.Stmt(&tree.If{Pos: l.pos, Test: isSpread, Then: l.group(checks...)}))
	}
}

// proxyTakers are Java's methods that take a functional interface, for which Groovy makes a proxy of a closure.
const proxyTakers = `allMatch anyMatch averagingDouble averagingInt averagingLong collectingAndThen comparing comparingDouble comparingInt
	comparingLong compute computeIfAbsent computeIfPresent filter filtering flatMap flatMapping forEach forEachOrdered forEachRemaining generate
	groupingBy ifPresent ifPresentOrElse iterate map mapToDouble mapToInt mapToLong mapToObj mapping merge noneMatch orElseGet orElseThrow
	partitioningBy peek reduce reducing removeIf sorted summarizingDouble summarizingInt summarizingLong summingDouble summingInt summingLong
	thenComparing thenComparingDouble thenComparingInt thenComparingLong toMap`

// proxiedArguments lowers those of a call, so that its closures throw as they would through a proxy.
func (l *lowerer) proxiedArguments(name string, source []syntax.Expr) []tree.Expr {
	if !isAmong(name, proxyTakers) || l.survey.methods[name] {
		return l.arguments(name, source)
	}
	for _, arg := range source {
		if closure, ok := arg.(*syntax.Closure); ok {
			l.proxied[closure] = true
		}
	}
	args := l.arguments(name, source)
	firstFunction := flag(strings.HasPrefix(name, "compute"), 1) + flag(name == "merge", 2) // the others are data
	for i := firstFunction; i < len(args); i++ {
		switch source[i].(type) {
		case *syntax.Name, *syntax.Member, *syntax.Typed, *syntax.Call:
			args[i] = l.call("asProxy", args[i])
		}
	}
	return args
}
