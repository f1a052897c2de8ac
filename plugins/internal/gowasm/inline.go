package gowasm

import (
	"go/ast"
	"go/types"
	"slices"
)

// Inlining lowers the callee's syntax again in the caller, with its parameters
// standing for the arguments. Constants then fold and dead branches vanish as the
// code is built, and a predicate's returns become the caller's jumps.

const (
	inlineBudget    = 24 // the weight of a body that is always inlined
	hotInlineBudget = 48 // and of one that is inlined in a loop
	callWeight      = 8
	loopWeight      = 100
)

// weigh estimates the size of optimised code, roughly in machine instructions.
func weigh(code []*instr) (weight int) {
	for _, in := range code {
		switch {
		case in.do == doLoop:
			weight += loopWeight
		case in.isCall():
			weight += callWeight + len(in.args)
		case in.do == doSet && in.dst[0].global, in.do == doBranchIf, in.do == doTable:
			weight += 1 + len(in.targets)
		}
		for _, arg := range in.args {
			arg.walk(func(n *node) {
				if n.op == opLoad {
					weight += 3 // with its bounds check
				} else if !n.isConst() && !n.isLocal() {
					weight++
				}
			})
		}
	}
	return weight
}

func (b *builder) mayInline(fn *function) bool {
	for s := b.scope; s != nil; s = s.caller {
		if s.fn == fn {
			return false
		}
	}
	budget := inlineBudget
	if b.loops > 0 {
		budget = hotInlineBudget
	}
	small := fn.code != nil && !fn.hasFrame && weigh(fn.code)-len(fn.params) <= budget
	// An initialiser can use any function that folds to a constant.
	return !fn.has("import") && (b.static || !fn.has("noinline") && (small || fn.has("inline")))
}

// An inlineExit says what the returns of an inlined call do.
type inlineExit struct {
	done    *label
	cond    *condition // if set, they branch instead of giving results
	results value
	returns int
	last    value // what the latest return gave,
	lastAt  int   // and where its assignments to the results begin
}

func (b *builder) inline(e *ast.CallExpr, fn *function, args []value, cond *condition) value {
	exit := &inlineExit{done: &label{}, cond: cond, results: b.resultVariables(e)}
	caller := b.scope
	b.scope = newScope(fn)
	b.scope.caller, b.scope.exit = caller, exit
	defer func() { b.scope = caller }()

	b.functionBody(args)
	b.land(exit.done)
	switch {
	case cond != nil:
		return nil
	case exit.returns == 1 && len(b.code) == exit.lastAt+len(exit.results):
		// The only return ends the code, so its trees can go on folding in the caller.
		b.code = b.code[:exit.lastAt]
		return each(exit.last, b.pinned)
	}
	return each(exit.results, func(n *node) *node { return get(n.v) })
}

func (b *builder) returnStatement(s *ast.ReturnStmt) {
	vars, exit := b.scope.fn.sig.Results(), b.scope.exit
	if exit != nil && exit.cond != nil && len(s.Results) == 1 {
		b.branch(s.Results[0], exit.cond.when, exit.cond.target)
		b.jump(exit.done)
		return
	}
	var places []place
	if len(s.Results) > 0 {
		places = b.operands(s.Results, vars.Len(), func(i int) types.Type { return b.typeOfVar(vars.At(i)) })
	} else {
		for v := range vars.Variables() {
			places = append(places, b.variable(s, v))
		}
	}
	var results value
	for _, p := range places {
		results = append(results, b.read(s, p)...)
	}
	if exit == nil && slices.ContainsFunc(results, b.pointsIntoFrame) {
		b.fail(s, "the address of a local variable cannot be returned")
	}
	b.leave(results)
}

func (b *builder) pointsIntoFrame(n *node) bool {
	return n.v == b.frame || n.op == opAdd && b.pointsIntoFrame(n.x)
}

// leave returns from the function of the current scope.
func (b *builder) leave(results value) {
	switch exit := b.scope.exit; {
	case b.dead:
	case exit == nil:
		b.emit(&instr{do: doReturn, args: results})
	case exit.cond != nil:
		b.jumpWhen(results[0], exit.cond.when, exit.cond.target)
		b.jump(exit.done)
	default:
		exit.returns++
		exit.last, exit.lastAt = results, len(b.code)
		for i, dst := range exit.results {
			b.set(dst, results[i])
		}
		b.jump(exit.done)
	}
}
