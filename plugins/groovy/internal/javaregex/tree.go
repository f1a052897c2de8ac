package javaregex

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

func sequence(items ...*node) *node { return &node{Kind: pattern.Sequence, Subs: items} }
func member(set charset.Set) *node  { return &node{Kind: pattern.Class, Set: set} }
func text(s string) *node           { return &node{Kind: pattern.Text, Text: []rune(s)} }
func atomic(n *node) *node          { return (&node{Kind: pattern.Atomic}).Wrap(n) }
func ahead(n *node) *node           { return (&node{Kind: pattern.Look}).Wrap(n) }
func behind(n *node) *node          { return (&node{Kind: pattern.Look, Behind: true}).Wrap(n) }

func not(look *node) *node {
	look.Negated = true
	return look
}

func either(branches ...*node) *node {
	if len(branches) == 1 {
		return branches[0]
	}
	return &node{Kind: pattern.Alternatives, Subs: branches}
}

func size(n *node) int {
	total := 1
	for _, sub := range n.Subs {
		total += size(sub)
	}
	return total
}

func contains(n *node, test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.Subs, func(sub *node) bool { return contains(sub, test) })
}

func mayBeEmpty(n *node) bool {
	switch n.Kind {
	case pattern.Text, pattern.Class:
		return false
	case pattern.Sequence, pattern.Capture, pattern.Atomic:
		return !slices.ContainsFunc(n.Subs, func(sub *node) bool { return !mayBeEmpty(sub) })
	case pattern.Alternatives:
		return slices.ContainsFunc(n.Subs, mayBeEmpty)
	case pattern.Repeat:
		return n.Min == 0 || mayBeEmpty(n.Subs[0])
	default:
		return true
	}
}

func hasEarlyEmptyBranch(n *node) bool {
	return n.Kind == pattern.Alternatives && slices.ContainsFunc(n.Subs[:len(n.Subs)-1], mayBeEmpty)
}

// checkLookBehind refuses what depends on the direction, since Java reads forwards
// from each place behind, and what Java may find no bound for.
func checkLookBehind(n *node) {
	isSet := false
	if n.Kind == pattern.Repeat {
		_, isSet = n.Subs[0].AsSet()
	}
	switch {
	case n.Kind == pattern.Look:
		return
	case n.Kind == pattern.Atomic, n.Kind == pattern.Reference, n.Kind == pattern.Capture && varies(n),
		n.Kind == pattern.Repeat && (n.Max > 1<<12 || n.Max > 1 && !isSet):
		panic(Unsupported("this look-behind in a regular expression"))
	}
	if len(n.Subs) > 1 && varies(n) && contains(n, isCapture) {
		panic(Unsupported("a group in a look-behind of varying length"))
	}
	for _, sub := range n.Subs {
		checkLookBehind(sub)
	}
}

func isCapture(n *node) bool { return n.Kind == pattern.Capture }

// varies holds if there is more than one way to match.
func varies(n *node) bool {
	return n.Kind == pattern.Alternatives || n.Kind == pattern.Repeat && n.Min != n.Max || n.Kind != pattern.Look && slices.ContainsFunc(n.Subs, varies)
}

// checkGroups refuses a reference to a group that may be unset, which fails in Java but
// not in the matcher, and a group in which Java may leave the text of an abandoned attempt.
func checkGroups(root *node) {
	c := groupChecker{isSet: map[uint32]bool{}}
	c.visit(root)
	for _, group := range c.lingering {
		if !c.isSet[group] {
			panic(Unsupported("an optional group inside a look-around or an atomic group, in a regular expression"))
		}
	}
}

type groupChecker struct {
	isSet     map[uint32]bool // certainly, at this point
	order     []uint32        // in which they were set
	sealed    int             // how many of the nodes around this one do not undo their groups
	lingering []uint32
}

func (c *groupChecker) visit(n *node) {
	seals := n.Kind == pattern.Look || n.Kind == pattern.Atomic
	if seals {
		c.sealed++
	}
	for _, sub := range n.Subs {
		mark := len(c.order)
		c.visit(sub)
		if n.Kind == pattern.Repeat && n.Max > 1 && n.Min != n.Max && !n.Lazy && !varies(sub) {
			checkPass(sub, len(c.order)-mark)
		}
		if n.Kind == pattern.Alternatives || n.Negated || n.Kind == pattern.Repeat && n.Min == 0 {
			for _, group := range c.order[mark:] {
				delete(c.isSet, group)
			}
			c.order = c.order[:mark]
		}
	}
	switch {
	case seals:
		c.sealed--
	case n.Kind == pattern.Reference && !c.isSet[n.Group]:
		panic(Unsupported("a reference to a group that may not have matched, in a regular expression"))
	case n.Kind == pattern.Capture:
		if c.isSet[n.Group], c.order = true, append(c.order, n.Group); c.sealed > 0 {
			c.lingering = append(c.lingering, n.Group)
		}
	}
}

// checkPass takes a repeated body of one length. When Java gives a pass back, it restores only the outermost group.
func checkPass(body *node, groups int) {
	if groups > 1 || groups == 1 && !isCapture(body) {
		panic(Unsupported("a group inside a repeated group of fixed length, in a regular expression"))
	}
}
