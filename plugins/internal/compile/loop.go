package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// loopBody emits the body of a loop, which break leaves for end.
func (g *generator) loopBody(body tree.Stmt, end target) {
	outer := g.nearest
	g.nearest = targets{end: end, next: g.newTarget()}
	if g.labeling != nil {
		g.labeling.next, g.labeling = g.nearest.next, nil
	}
	g.stmt(body)
	g.place(g.nearest.next.label)
	g.nearest = outer
}

// loop emits a while or for loop, with its test at the bottom.
func (g *generator) loop(test, update tree.Expr, body tree.Stmt, head *scope) {
	if test == nil {
		test = &tree.Bool{Value: true}
	}
	start, check, end := g.wantedLabel(), g.newLabel(), g.newTarget()
	if g.isOneJump(test) {
		g.test(test, false, end.label)
	} else {
		g.jump(check)
	}
	g.place(start)
	g.loopBody(body, end)
	g.renew(head)
	if update != nil {
		g.effect(update)
	}
	g.place(check)
	g.test(test, true, start)
	g.place(end.label)
}

// isOneJump reports whether repeating a test costs no more than jumping to it.
func (g *generator) isOneJump(test tree.Expr) bool {
	isAtHand := func(e tree.Expr) bool {
		_, constant := g.constant(e)
		_, name := e.(*tree.Name)
		return constant || name && g.holder(e) != nil
	}
	if e, ok := test.(*tree.Binary); ok {
		return isAtHand(e.Left) && isAtHand(e.Right)
	}
	return isAtHand(test)
}

func (g *generator) doWhile(s *tree.DoWhile) {
	start, end := g.wantedLabel(), g.newTarget()
	g.place(start)
	g.loopBody(s.Body, end)
	g.test(s.Test, true, start)
	g.place(end.label)
}

func (g *generator) forLoop(s *tree.For) {
	head := g.enter(s)
	if s.Init != nil {
		g.stmt(s.Init)
	}
	g.renew(head)
	g.loop(s.Test, s.Update, s.Body, head)
}

// renew gives the next pass of a for loop its own copy of the loop's variables.
func (g *generator) renew(head *scope) {
	if head == nil {
		return
	}
	for _, v := range head.variables {
		if v.boxed() && v.kind == letKind {
			g.read(v.register, settled(v))
			g.op(bc.NewBox, v.box, v.register, 0)
		}
	}
}

func (g *generator) forEach(s *tree.ForEach) {
	state := g.reserve(2)
	top := g.top
	g.enter(subjectOf{s})
	subject := g.operand(s.Subject)
	g.about(s.Pos, describe(s.Subject))
	switch s.Kind {
	case tree.ForIn:
		g.callIntrinsic(state, "Object", subject)
		g.top = top
		g.forIn(s, state, state+step)
	case tree.ForOf:
		g.op(bc.Iterate, state, subject, 0)
		g.top = top
		g.forOf(s, func(value register, start label) {
			g.branch(bc.Instruction{Op: bc.Next, A: value, B: state}, start)
		}, func(quietly bool) { g.closeIterator(state, s.Pos, quietly) })
	case tree.ForAwaitOf:
		g.callIntrinsic(state, "iterateAsync", subject)
		g.top = top
		g.forOf(s, func(value register, start label) { g.nextAsync(value, state, start) },
			func(quietly bool) { g.closeAsync(state, s.Pos, quietly) })
	}
}

// loopValue returns the register in which each pass of s receives its value. If
// the loop declares one plain name, that is the variable's own.
func (g *generator) loopValue(s *tree.ForEach) register {
	value := g.temp()
	if u := g.uses[s.Target]; u.initializes {
		u.register = value
	}
	return value
}

func (g *generator) pass(s *tree.ForEach, value register, end target) {
	top := g.top
	g.enter(s)
	g.assignFrom(s.Target, value, nil)
	g.loopBody(s.Body, end)
	g.top = top
}

func (g *generator) forIn(s *tree.ForEach, object, keys register) {
	index, count, key := g.temp(), g.temp(), g.loopValue(s)
	start, check, end := g.wantedLabel(), g.newLabel(), g.newTarget()
	g.callIntrinsic(keys, "enumerate", object)
	g.op(bc.GetLength, count, keys, 0)
	g.loadInt(index, 0)
	g.jump(check)

	g.place(start)
	g.op(bc.GetIndex, key, keys, index)
	g.opInt(bc.AddInt, index, index, 1)
	g.op(bc.In, g.next(), key, object) // it may have been deleted since
	g.jumpOn(bc.JumpFalse, g.next(), check)
	g.pass(s, key, end)

	g.place(check)
	g.branch(bc.Instruction{Op: bc.JumpLess, A: index, B: count}, start)
	g.place(end.label)
}

// forOf emits a loop over an iterator. Next emits the code that fetches a value
// and jumps to start, or falls through at the end.
func (g *generator) forOf(s *tree.ForEach, next func(value register, start label), closeIterator func(quietly bool)) {
	value := g.loopValue(s)
	start, failed, check, end := g.wantedLabel(), g.wantedLabel(), g.newLabel(), g.newTarget()
	c := g.beginCleanup()
	g.jump(check)

	// The handler stands here so that the loop need not jump over it.
	g.place(failed)
	closeIterator(true)
	g.op(bc.Rethrow, c.value, 0, 0)

	g.place(start)
	c.start = g.here()
	g.pass(s, value, end)
	g.endCleanup(c)
	g.catch(c.start, c.value, failed)

	g.place(check)
	g.at(s.Pos)
	next(value, start)
	if len(c.exits) > 0 {
		g.jump(end.label)
		g.emitExits(c, closeIterator)
	}
	g.place(end.label)
}
