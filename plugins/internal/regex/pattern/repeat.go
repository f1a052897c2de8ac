package pattern

import (
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

func (g *generator) repeat(n *Node, c context) {
	if c.direction == backtrack.Backward {
		c.next = anything
	}
	switch set, isSet := n.Subs[0].AsSet(); {
	case n.Max == 0:
	case isSet:
		g.span(n, set, c)
	default:
		g.loop(n, c)
	}
}

// span repeats one character, with at most one choice on the stack however long the run.
func (g *generator) span(n *Node, set charset.Set, c context) {
	switch {
	case n.Min == n.Max, !n.Subs[0].lead.overlaps(c.next), c.next.certain && !n.Lazy:
		// What follows could make no use of a shorter run.
		g.emitSet(backtrack.OpSpan|c.direction, set, n.Min, n.Max)
	case n.Lazy:
		if n.Min > 0 {
			g.emitSet(backtrack.OpSpan|c.direction, set, n.Min, n.Min)
		}
		g.emit(backtrack.OpLimit, 0, n.Max-n.Min)
		g.emitSet(backtrack.OpLazy|c.direction, set, 0)
		g.useLead(g.lastWord(), c.next)
	default:
		g.emitSet(backtrack.OpSpan|c.direction|backtrack.Retry, set, n.Min, n.Max)
		g.useLead(g.emit(backtrack.OpGiveBack|c.direction|g.width(set), 0), c.next)
	}
}

// loop repeats anything else. The body is emitted once, whatever the counts:
//
//	       OpZero, or for x+ a jump to body
//	head:  OpCount, if counted
//	       fork between body and exit
//	body:  OpEnter, OpClear, the body, OpProgress, OpIncrement, each if needed
//	       jump to head, unless it is x?
//	exit:
func (g *generator) loop(n *Node, c context) {
	body := n.Subs[0]
	mayBeEmpty := body.minLength == 0
	optional := n.Min == 0 && n.Max == 1
	counted := !optional && (n.Max != Unbounded || n.Min > 1 || n.Min == 1 && mayBeEmpty)

	afterPass := c.next
	if !optional {
		afterPass = c.ahead(body).or(c.next)
		afterPass.certain = c.next.certain && n.Min <= 1
	}
	if mayBeEmpty {
		afterPass = afterPass.uncertain() // OpProgress can fail
	}
	inside := c.branch(afterPass)

	var start, count uint32
	if counted || mayBeEmpty {
		start = g.registerPair()
		count = start + 1
	}
	var toBody, toExit []use
	if counted {
		g.emit(backtrack.OpZero, count)
	} else if n.Min == 1 {
		toBody = append(toBody, g.emit(backtrack.OpJump, 0))
	}
	head := g.here()
	if counted {
		g.emit(backtrack.OpCount, count, n.Min, n.Max, 0, 0)
		toBody, toExit = append(toBody, use{at: g.here() - 2}), append(toExit, g.lastWord())
	}
	if n.Lazy {
		toBody = g.fork(toBody, c.next, inside.ahead(body))
		toExit = append(toExit, g.emit(backtrack.OpJump, 0))
	} else {
		toExit = g.fork(toExit, inside.ahead(body), c.next)
	}

	g.land(toBody...)
	if mayBeEmpty {
		g.emit(backtrack.OpEnter, start)
	}
	if body.endGroup != 0 && !optional && !n.Keeps {
		g.emit(backtrack.OpClear, 2*body.firstGroup, 2*body.endGroup)
	}
	g.node(body, inside)
	if mayBeEmpty {
		g.emit(backtrack.OpProgress, start, n.Min)
	}
	if counted {
		g.emit(backtrack.OpIncrement, count)
	}
	if !optional {
		g.emit(backtrack.OpJump, head)
	}
	g.land(toExit...)
}
