// Package pattern is the tree of a regular expression, whatever its dialect, and
// the generator that turns it into a program for package backtrack.
package pattern

import (
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// Unbounded is the Max of a [Repeat] that has none, and the largest Min.
const Unbounded = backtrack.Unbounded

// Pattern is a parsed regular expression. Its parser bounds the tree's depth.
type Pattern struct {
	Root    *Node
	Groups  int  // counting the whole match as group 0
	Unicode bool // characters are code points, not UTF-16 units
}

// Kind says what a [Node] matches.
type Kind uint8

// The kinds of node, with the fields that each uses. Flags have been applied
// already: a Class holds every case, and multiline anchors are a Look.
const (
	Sequence     Kind = iota // each of Subs in turn; with none, the empty string
	Alternatives             // the first of Subs, which are two or more, that leads to a match
	Text                     // the characters of Text, which is not empty, under Folding
	Class                    // one member of Set
	Repeat                   // Subs[0], from Min to Max times, perhaps Lazy; each pass clears its groups, unless it Keeps them
	Capture                  // Subs[0], recorded as Group; groups are numbered in the order they open
	Reference                // what Group recorded, under Folding; the empty string if nothing
	Atomic                   // Subs[0], never backtracked into; a possessive Repeat is inside one
	Look                     // no text, where Subs[0] matches ahead or Behind; perhaps Negated
	Boundary                 // no text, between a member of Set and a non-member; perhaps Negated
	Start                    // the start of the text
	End                      // the end of the text
)

// Node is one part of a pattern. No node appears twice in a tree.
type Node struct {
	Kind            Kind
	Lazy, Keeps     bool
	Behind, Negated bool
	Min, Max, Group uint32
	Subs            []*Node
	Text            []rune
	Set             charset.Set
	Folding         *charset.Folding // nil if case matters

	summary
}

// Wrap makes sub the only child of n, and returns n.
func (n *Node) Wrap(sub *Node) *Node {
	n.Subs = []*Node{sub}
	return n
}

// AsSet returns the characters that n matches, if it always matches exactly one.
func (n *Node) AsSet() (set charset.Set, ok bool) {
	if n.Kind == Text && len(n.Text) == 1 {
		return casesOf(n.Text[0], n.Folding), true
	}
	return n.Set, n.Kind == Class
}

func casesOf(r rune, folding *charset.Folding) charset.Set {
	ranges := []charset.Range{{Lo: r, Hi: r}}
	for _, other := range folding.Cases(r) {
		ranges = append(ranges, charset.Range{Lo: other, Hi: other})
	}
	return charset.Of(ranges...)
}
