package pattern_test

import (
	"slices"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
)

// JavaScript has no syntax for Atomic, so its tests do not reach it.
func TestAtomic(t *testing.T) {
	text := func(s string) *pattern.Node { return &pattern.Node{Kind: pattern.Text, Text: []rune(s)} }
	node := func(kind pattern.Kind, subs ...*pattern.Node) *pattern.Node {
		return &pattern.Node{Kind: kind, Subs: subs}
	}
	group := func(sub *pattern.Node) *pattern.Node {
		return (&pattern.Node{Kind: pattern.Capture, Group: 1}).Wrap(sub)
	}
	possessive := func(sub *pattern.Node) *pattern.Node {
		return node(pattern.Atomic, (&pattern.Node{Kind: pattern.Repeat, Max: pattern.Unbounded}).Wrap(sub))
	}
	for name, test := range map[string]struct {
		root *pattern.Node
		text string
		want []int32
	}{
		"(a*+)a":      {node(pattern.Sequence, group(possessive(text("a"))), text("a")), "aaa", nil},
		"(ab)*+c":     {node(pattern.Sequence, possessive(group(text("ab"))), text("c")), "ababc", []int32{0, 5, 2, 4}},
		"(?>(a|ab))c": {node(pattern.Sequence, node(pattern.Atomic, group(node(pattern.Alternatives, text("a"), text("ab")))), text("c")), "abc ac", []int32{4, 6, 4, 5}},
		"(?>(a))b|ac": {node(pattern.Alternatives, node(pattern.Sequence, node(pattern.Atomic, group(text("a"))), text("b")), text("ac")), "ac", []int32{0, 2, -1, -1}},
	} {
		program, _ := pattern.Pattern{Root: test.root, Groups: 2}.Program()
		got := make([]int32, 4)
		if backtrack.Search(program, []byte(test.text), 0, false, got, make([]uint32, 256)) != backtrack.Matched {
			got = nil
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s on %q: got %v, want %v", name, test.text, got, test.want)
		}
	}
}
