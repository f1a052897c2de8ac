package pattern

import (
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// MaxWords is the size of the largest program, which is 1 MiB.
const MaxWords = 1 << 18

type generator struct {
	assembler
	unicode   bool
	registers uint32
}

// A context is what surrounds a node.
type context struct {
	next      lead   // of all that follows it; never passes
	direction uint32 // backtrack.Backward or 0; leads are of no use backwards
	// always says that every match runs through the node exactly once, and that
	// nothing reads its captures before then, so they need no undoing.
	always bool
}

// branch is the context of a part that may be skipped or repeated.
func (c context) branch(next lead) context { return context{next: next, direction: c.direction} }

// ahead returns the lead of n and all that follows it.
func (c context) ahead(n *Node) lead {
	if c.direction == backtrack.Backward {
		return anything
	}
	return n.lead.then(c.next)
}

// Program returns p as a program for package backtrack, or false if that would
// be longer than [MaxWords]. It takes time in proportion to the size of the tree.
func (p Pattern) Program() (program []uint32, ok bool) {
	root := p.Root
	summarize(root)
	g := &generator{unicode: p.Unicode}
	g.code, g.offsets = make([]uint32, backtrack.HeaderSize, 64), map[tableKey]uint32{}
	g.node(root, context{next: success, always: !root.refers})
	g.emit(backtrack.OpMatch, 0)

	header := g.code[:backtrack.HeaderSize]
	header[backtrack.HeaderGroups], header[backtrack.HeaderRegisters] = uint32(p.Groups), g.registers
	header[backtrack.HeaderMinLength] = root.minLength
	if p.Unicode {
		header[backtrack.HeaderFlags] |= backtrack.Unicode
	}
	if root.anchored {
		header[backtrack.HeaderFlags] |= backtrack.Anchored
	} else {
		g.addShortcuts(root)
	}
	if g.tooLarge() {
		return nil, false
	}
	return g.finish(), true
}

// addShortcuts tells a search which starts it can skip.
func (g *generator) addShortcuts(root *Node) {
	if first := root.lead.then(success); !first.end {
		g.useLead(use{at: backtrack.HeaderFirst}, first)
		g.code[backtrack.HeaderMinLength] = max(root.minLength, 1)
	}
	// If a pattern opens with x*, then failing at the start of a run of x has tried
	// all that a later start in the run could. This keeps /\s+$/ linear.
	n := root
	for (n.Kind == Sequence || n.Kind == Capture) && len(n.Subs) > 0 {
		n = n.Subs[0]
	}
	if n.Kind == Repeat && n.Max == Unbounded && !root.refers {
		if set, ok := n.Subs[0].AsSet(); ok && g.width(set) == 0 {
			g.useSet(use{at: backtrack.HeaderRun}, set)
		}
	}
}

// width returns the mode in which to read the members of set.
func (g *generator) width(set charset.Set) uint32 {
	if g.unicode && (set.Overlaps(0xD800, 0xDFFF) || set.Overlaps(0x10000, unicode.MaxRune)) {
		return backtrack.CodePoints
	}
	return 0
}

// emitSet adds an instruction whose operand A is a set that it reads.
func (g *generator) emitSet(op uint32, set charset.Set, words ...uint32) {
	g.useSet(g.emit(op|g.width(set), 0, words...), set)
}

// registerPair returns the first of two new registers.
func (g *generator) registerPair() uint32 {
	g.registers += 2
	return g.registers - 2
}

func bitIf(condition bool, bit uint32) uint32 {
	if condition {
		return bit
	}
	return 0
}

func (g *generator) node(n *Node, c context) {
	if g.tooLarge() {
		return
	}
	switch n.Kind {
	case Sequence:
		g.sequence(n.Subs, c)
	case Alternatives:
		g.alternatives(n.Subs, c)
	case Text:
		g.text(n, c)
	case Class:
		g.emitSet(backtrack.OpSet|c.direction, n.Set)
	case Repeat:
		g.repeat(n, c)
	case Capture:
		save := backtrack.OpSave | bitIf(!c.always, backtrack.Undo)
		first := 2*n.Group + bitIf(c.direction == backtrack.Backward, 1)
		g.emit(save, first)
		g.node(n.Subs[0], c)
		g.emit(save, first^1)
	case Reference:
		g.emit(backtrack.OpReference|c.direction|bitIf(g.unicode, backtrack.CodePoints), n.Group, 0)
		if n.Folding != nil {
			g.useFolding(g.lastWord(), n.Folding)
		}
	case Atomic:
		g.atomic(n.Subs[0], c)
	case Look:
		g.look(n, c)
	case Boundary:
		g.emitSet(backtrack.OpBoundary|bitIf(n.Negated, backtrack.Negate), n.Set)
	case Start:
		g.emit(backtrack.OpStart, 0)
	case End:
		g.emit(backtrack.OpEnd, 0)
	}
}

func (g *generator) sequence(items []*Node, c context) {
	if c.direction == backtrack.Backward {
		c.next = anything
		for _, item := range slices.Backward(items) {
			g.node(item, c)
		}
		return
	}
	after := make([]lead, len(items))
	for i, item := range slices.Backward(items) {
		after[i], c.next = c.next, c.ahead(item)
	}
	for i, item := range items {
		c.next = after[i]
		g.node(item, c)
	}
}

func (g *generator) alternatives(branches []*Node, c context) {
	later := make([]lead, len(branches)) // of the branches after each one
	for i := len(branches) - 1; i > 0; i-- {
		later[i-1] = later[i].or(c.ahead(branches[i]))
	}
	last := len(branches) - 1
	done := make([]use, last)
	for i, branch := range branches[:last] {
		otherwise := g.fork(nil, c.ahead(branch), later[i])
		g.node(branch, c.branch(c.next))
		done[i] = g.emit(backtrack.OpJump, 0)
		g.land(otherwise...)
	}
	g.node(branches[last], c.branch(c.next))
	g.land(done...)
}

// fork prefers the code that comes next, and adds to jumps the ways to the other
// path. It keeps a choice only if the next unit cannot decide between the two.
func (g *generator) fork(jumps []use, preferred, other lead) []use {
	if preferred.end {
		return append(jumps, g.emit(backtrack.OpChoice, 0))
	}
	if unit, ok := preferred.onlyUnit(); ok {
		jumps = append(jumps, g.emit(backtrack.OpIfUnit, 0, unit))
	} else {
		jumps = append(jumps, g.emit(backtrack.OpIfSet, 0, 0))
		g.useLead(g.lastWord(), preferred)
	}
	if preferred.overlaps(other) {
		jumps = append(jumps, g.emit(backtrack.OpChoice, 0))
	}
	return jumps
}

func (g *generator) text(n *Node, c context) {
	if c.direction == backtrack.Backward {
		for i := len(n.Text) - 1; i >= 0 && !g.tooLarge(); i-- {
			g.emitSet(backtrack.OpSet|c.direction, casesOf(n.Text[i], n.Folding))
		}
		return
	}
	var units []uint32
	flush := func() {
		if len(units) == 1 {
			g.emit(backtrack.OpUnit, units[0])
		} else if len(units) > 1 {
			g.emit(backtrack.OpText, uint32(len(units)), units...)
		}
		units = units[:0]
	}
	for _, r := range n.Text {
		switch cases := n.Folding.Cases(r); {
		case len(cases) == 2 && cases[1] <= 0xFFFF:
			flush()
			g.emit(backtrack.OpEither, uint32(cases[0]), uint32(cases[1]))
		case cases != nil, g.unicode && utf16.IsSurrogate(r): // it must not match half of a pair
			flush()
			g.emitSet(backtrack.OpSet, casesOf(r, n.Folding))
		case r > 0xFFFF:
			high, low := utf16.EncodeRune(r)
			units = append(units, uint32(high), uint32(low))
		default:
			units = append(units, uint32(r))
		}
	}
	flush()
}

// atomic returns the register of its mark.
func (g *generator) atomic(body *Node, c context) uint32 {
	mark := g.registerPair()
	g.emit(backtrack.OpMark, mark)
	c.next = success
	g.node(body, c)
	g.emit(backtrack.OpCommit, mark)
	return mark
}

func (g *generator) look(n *Node, c context) {
	body := n.Subs[0]
	c.direction = bitIf(n.Behind, backtrack.Backward)
	if set, ok := body.AsSet(); ok {
		g.emitSet(backtrack.OpPeek|c.direction|bitIf(n.Negated, backtrack.Negate), set)
		return
	}
	if !n.Negated {
		g.emit(backtrack.OpRewind, g.atomic(body, c))
		return
	}
	mark := g.registerPair()
	g.emit(backtrack.OpMark, mark)
	absent := g.emit(backtrack.OpChoice, 0)
	g.node(body, c.branch(success))
	g.emit(backtrack.OpReject, mark)
	g.land(absent)
}
