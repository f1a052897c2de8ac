package gowasm

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (b *builder) switchStatement(s *ast.SwitchStmt, name string) {
	b.statement(s.Init)
	done := &label{}
	otherwise := done
	var clauses []*ast.CaseClause
	var bodies []*label
	for _, c := range s.Body.List {
		clause, body := c.(*ast.CaseClause), &label{}
		clauses, bodies = append(clauses, clause), append(bodies, body)
		if clause.List == nil {
			otherwise = body
		}
	}

	var tag value
	if s.Tag != nil {
		tag = each(b.value(s.Tag), b.frozen)
	}
	test := func(e ast.Expr, when bool, target *label) {
		if s.Tag == nil {
			b.test(e, when, target)
		} else if t := b.typeOf(s.Tag); !b.dead {
			b.jumpWhen(b.comparison(e, token.EQL, t, tag, b.valueAs(e, t)), when, target)
		}
	}
	// Each test precedes its body, like a chain of ifs, unless a jump table is better
	// or the order of the bodies matters.
	ranges, constant := b.caseRanges(s.Tag, clauses, bodies)
	dispatched := constant && len(ranges) > maxCaseChain
	chained := !dispatched && !slices.ContainsFunc(clauses, fallsThrough)
	switch {
	case dispatched:
		b.dispatch(tag[0], scalarOf(b.typeOf(s.Tag)).signed, ranges, otherwise)
	case !chained:
		for i, clause := range clauses {
			for _, e := range clause.List {
				test(e, true, bodies[i])
			}
		}
		b.jump(otherwise)
	}

	lowerBody := func(i int) {
		b.land(bodies[i])
		b.within(branchTarget{name: name, done: done}, clauses[i].Body)
		if !fallsThrough(clauses[i]) {
			b.jump(done)
		}
	}
	for i, clause := range clauses {
		if !chained {
			lowerBody(i)
		} else if last := len(clause.List) - 1; last >= 0 {
			next := &label{}
			for _, e := range clause.List[:last] {
				test(e, true, bodies[i])
			}
			test(clause.List[last], false, next)
			lowerBody(i)
			b.land(next)
		}
	}
	if i := slices.Index(bodies, otherwise); chained && i >= 0 {
		lowerBody(i)
	}
	b.land(done)
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last := clause.Body[len(clause.Body)-1]
	for labeled, ok := last.(*ast.LabeledStmt); ok; labeled, ok = last.(*ast.LabeledStmt) {
		last = labeled.Stmt
	}
	branch, ok := last.(*ast.BranchStmt)
	return ok && branch.Tok == token.FALLTHROUGH
}

const (
	maxCaseChain = 3 // ranges that are tested one by one
	maxSparsity  = 6 // table entries for each range
)

// A caseRange sends the values from low to low+span to a body.
type caseRange struct {
	low  *node
	span uint64
	body *label
}

// distance returns how far the start of r is beyond that of an earlier range.
func (r caseRange) distance(earlier caseRange) uint64 { return binary(opSub, r.low, earlier.low).k }

// caseRanges returns the cases in order, if they are all integer constants.
func (b *builder) caseRanges(tag ast.Expr, clauses []*ast.CaseClause, bodies []*label) (ranges []caseRange, ok bool) {
	if tag == nil || !isBasic(b.typeOf(tag), types.IsInteger) {
		return nil, false
	}
	t := b.typeOf(tag)
	var cases []caseRange
	for i, clause := range clauses {
		for _, e := range clause.List {
			if b.info.Types[e].Value == nil {
				return nil, false
			}
			cases = append(cases, caseRange{low: b.valueAs(e, t)[0], body: bodies[i]})
		}
	}
	signed := scalarOf(t).signed
	slices.SortStableFunc(cases, func(x, y caseRange) int {
		if signed {
			return cmp.Compare(x.low.signed(), y.low.signed())
		}
		return cmp.Compare(x.low.k, y.low.k)
	})
	for _, c := range cases {
		if n := len(ranges) - 1; n >= 0 && ranges[n].body == c.body && c.distance(ranges[n]) == ranges[n].span+1 {
			ranges[n].span++
		} else {
			ranges = append(ranges, c)
		}
	}
	return ranges, true
}

// dispatch jumps to the body for tag: by a table where the cases are dense, and
// by a binary search where they are not.
func (b *builder) dispatch(tag *node, signed bool, ranges []caseRange, otherwise *label) {
	first, last := ranges[0], ranges[len(ranges)-1]
	span := last.distance(first) + last.span
	switch {
	case len(ranges) <= maxCaseChain || tag.isConst():
		for _, r := range ranges {
			if r.span == 0 {
				b.jumpIf(binary(opEq, tag, r.low), r.body)
			} else {
				b.jumpIf(binary(opLeU, binary(opSub, tag, r.low), konst(tag.typ, r.span)), r.body)
			}
		}
		b.jump(otherwise)
	case span < maxSparsity*uint64(len(ranges)):
		if first.low.k <= maxSparsity { // a few more entries save the subtraction
			span += first.low.k
			first.low = konst(tag.typ, 0)
		}
		targets := slices.Repeat([]*label{otherwise}, int(span)+2)
		for _, r := range ranges {
			for i := range r.span + 1 {
				targets[r.distance(first)+i] = r.body
			}
		}
		index := binary(opSub, tag, first.low)
		if index.typ == i64 {
			b.jumpIf(binary(opGtU, index, konst(i64, span)), otherwise)
		}
		b.emit(&instr{do: doTable, args: []*node{resize(index, i32, false)}, targets: targets})
	default:
		half, upper := len(ranges)/2, &label{}
		b.jumpIf(binary(withSign(opGeS, signed), tag, ranges[half].low), upper)
		b.dispatch(tag, signed, ranges[:half], otherwise)
		b.land(upper)
		b.dispatch(tag, signed, ranges[half:], otherwise)
	}
}
