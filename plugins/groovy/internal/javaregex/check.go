package javaregex

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// checkLookBehind refuses what depends on the direction, since Java reads forwards
// from each place behind, and what Java may find no bound for.
func checkLookBehind(n *node) {
	isBounded := n.Kind != pattern.Repeat || n.Max <= 1
	if !isBounded {
		_, isSet := n.Subs[0].AsSet()
		isBounded = isSet && n.Max < 1<<16
	}
	if !isBounded || n.Kind == pattern.Atomic || n.Kind == pattern.Reference {
		panic(Unsupported("this look-behind in a regular expression"))
	}
	if n.Kind != pattern.Look {
		for _, sub := range n.Subs {
			checkLookBehind(sub)
		}
	}
}

// checkGroups refuses a reference to a group that may be unset, which fails in Java but not
// in the matcher. It doubts a group in which Java may leave the text of an abandoned attempt.
func (p *parser) checkGroups(root *node) {
	c := groupChecker{parser: p, isSet: map[uint32]bool{}}
	c.visit(root)
	if slices.ContainsFunc(c.lingering, func(group uint32) bool { return !c.isSet[group] }) {
		p.doubt = "an optional group inside a look-around or an atomic group"
	}
	if p.doubt != "" && c.refers {
		panic(Unsupported("a reference in a regular expression that has " + p.doubt))
	}
}

type groupChecker struct {
	*parser
	isSet     map[uint32]bool // certainly, at this point
	order     []uint32        // in which they were set
	sealed    int             // how many of the nodes around this one do not undo their groups
	lingering []uint32        // the groups inside those
	refers    bool
}

func (c *groupChecker) visit(n *node) {
	seals := n.Kind == pattern.Look || n.Kind == pattern.Atomic
	if seals {
		c.sealed++
	}
	for _, sub := range n.Subs {
		mark := len(c.order)
		c.visit(sub)
		// When Java gives back a pass of fixed length, it restores only the outermost group.
		if n.Kind == pattern.Repeat && n.Max > 1 && n.Min != n.Max && !n.Lazy && !varies(sub) &&
			slices.ContainsFunc(c.order[mark:], func(group uint32) bool { return !isCapture(sub) || group != sub.Group }) {
			c.doubt = "a group inside a repeated group of fixed length"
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
	case n.Kind == pattern.Reference:
		if c.refers = true; !c.isSet[n.Group] {
			panic(Unsupported("a reference to a group that may not have matched, in a regular expression"))
		}
	case n.Kind == pattern.Capture:
		if c.isSet[n.Group], c.order = true, append(c.order, n.Group); c.sealed > 0 {
			c.lingering = append(c.lingering, n.Group)
		}
	}
}
