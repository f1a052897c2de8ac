package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// flow is what break, continue and return need to know.
type flow struct {
	nearest  targets             // of a break or continue without a label
	byLabel  map[string]*targets // of those with one
	labeling *targets            // of the labels on the loop that is about to begin
	cleanup  *cleanup            // the innermost
}

// targets are where break and continue go.
type targets struct{ end, next target }

// A target is a label and the innermost cleanup around it. The zero target is the
// function's caller.
type target struct {
	label   label
	cleanup *cleanup
}

// A cleanup is a stretch of code that must not be left without further work: a
// finally block to run, or an iterator to close.
//
// A jump out of it goes to a stub after its end, which does the work and then goes
// on outward, one cleanup at a time. So no block is ever emitted twice.
type cleanup struct {
	outer *cleanup
	start uint32   // its first instruction
	value register // what is being returned or thrown
	exits []exit
	stubs map[target]label
}

type exit struct {
	stub label
	to   target
}

func (g *generator) newTarget() target { return target{g.newLabel(), g.cleanup} }

func (g *generator) beginCleanup() *cleanup {
	g.cleanup = &cleanup{outer: g.cleanup, start: g.here(), value: g.temp()}
	return g.cleanup
}

func (g *generator) endCleanup(c *cleanup) { g.cleanup = c.outer }

// route returns the label to jump to from here in order to reach a target.
func (g *generator) route(to target) label {
	c := g.cleanup
	if c == to.cleanup {
		return to.label
	}
	stub, ok := c.stubs[to]
	if !ok {
		if c.stubs == nil {
			c.stubs = map[target]label{}
		}
		stub = g.newLabel()
		c.stubs[to], c.exits = stub, push(c.exits, exit{stub, to})
	}
	return stub
}

// jumpOf returns where a statement goes, if it is no more than a break or continue.
func (g *generator) jumpOf(stmt tree.Stmt) (label, bool) {
	find := func(name string) *targets {
		if name == "" {
			return &g.nearest
		}
		return g.byLabel[name]
	}
	if block, ok := stmt.(*tree.Block); ok && len(block.Body) == 1 {
		stmt = block.Body[0]
	}
	switch s := stmt.(type) {
	case *tree.Break:
		return g.route(find(s.Label).end), true
	case *tree.Continue:
		return g.route(find(s.Label).next), true
	}
	return 0, false
}

func (g *generator) labeled(s *tree.Labeled) {
	if g.byLabel == nil {
		g.byLabel = map[string]*targets{}
	}
	t := &targets{end: g.newTarget()}
	var body tree.Stmt
	for more := true; more; s, more = body.(*tree.Labeled) {
		g.byLabel[s.Label], body = t, s.Body
	}
	g.labeling = t // if the body is no loop, nothing will ask for t.next
	g.stmt(body)
	g.place(t.end.label)
}

// returnValue leaves the function, by way of every cleanup.
func (g *generator) returnValue(value register) {
	switch {
	case g.cleanup != nil:
		g.move(g.cleanup.value, value)
		g.jump(g.route(target{}))
	case g.out.Kind == bc.Async:
		g.settle("resolvePromise", value)
	case g.out.Kind == bc.Generator:
		g.op(bc.Finish, value, g.frame, 0)
	default:
		g.op(bc.Return, value, 0, 0)
	}
}

// carryOn continues a jump that has done the work of c.
func (g *generator) carryOn(c *cleanup, to target) {
	if to == (target{}) {
		g.returnValue(c.value)
	} else {
		g.jump(g.route(to))
	}
}

// emitExits emits the stubs of a cleanup that closes an iterator.
func (g *generator) emitExits(c *cleanup, closeIterator func(quietly bool)) {
	for _, e := range c.exits {
		g.place(e.stub)
		closeIterator(false)
		g.carryOn(c, e.to)
	}
}

// emitClosing also emits its handler, and a jump over both.
func (g *generator) emitClosing(c *cleanup, closeIterator func(quietly bool)) {
	failed, end := g.newLabel(), g.newLabel()
	g.catch(c.start, c.value, failed)
	g.jump(end)
	g.place(failed)
	closeIterator(true)
	g.op(bc.Rethrow, c.value, 0, 0)
	g.emitExits(c, closeIterator)
	g.place(end)
}

// Why a finally block is running. Its exits are numbered from firstExit.
const (
	finished = iota
	threw
	firstExit
)

func (g *generator) try(s *tree.Try) {
	if s.Finally == nil {
		g.tryCatch(s)
		return
	}
	reason, c := g.temp(), g.beginCleanup()
	g.tryCatch(s)
	g.endCleanup(c)

	failed, done, finally, end := g.newLabel(), g.newLabel(), g.newLabel(), g.newLabel()
	g.catch(c.start, c.value, failed)
	g.jump(done)
	enter := func(from label, why int) {
		g.place(from)
		g.loadInt(reason, why)
		g.jump(finally)
	}
	enter(failed, threw)
	for i, e := range c.exits {
		enter(e.stub, firstExit+i)
	}
	g.place(done)
	g.loadInt(reason, finished)
	g.place(finally)
	g.stmt(s.Finally)

	if g.labels[done-1].wanted {
		g.branch(bc.Instruction{Op: bc.JumpEqualInt, A: reason, X: finished}, end)
	}
	for i, e := range c.exits {
		other := g.newLabel()
		g.branch(bc.Instruction{Op: bc.JumpNotEqualInt, A: reason, X: uint32(firstExit + i)}, other)
		g.carryOn(c, e.to)
		g.place(other)
	}
	g.op(bc.Rethrow, c.value, 0, 0)
	g.place(end)
}

func (g *generator) tryCatch(s *tree.Try) {
	start := g.here()
	g.stmt(s.Body)
	if s.Catch == nil {
		return
	}
	top, exception := g.top, g.temp()
	caught, end := g.newLabel(), g.newLabel()
	g.catch(start, exception, caught)
	g.jump(end)
	g.place(caught)
	if s.Param != nil {
		if u := g.uses[s.Param]; u.initializes {
			u.register = exception
		}
		g.enter(s)
		g.assignFrom(s.Param, exception, nil)
	}
	g.stmt(s.Catch)
	g.place(end)
	g.top = top
}
