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

func isCapture(n *node) bool { return n.Kind == pattern.Capture }

// varies holds if there is more than one way to match.
func varies(n *node) bool {
	return n.Kind == pattern.Alternatives || n.Kind == pattern.Repeat && n.Min != n.Max || n.Kind != pattern.Look && slices.ContainsFunc(n.Subs, varies)
}
