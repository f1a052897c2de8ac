package openapi

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A manifest is built of the library's nodes, which keep members in order and numbers as they are written.

func object() *yaml.Node { return &yaml.Node{Kind: yaml.MappingNode} }

func mapping(name string, value *yaml.Node) *yaml.Node {
	m := object()
	put(m, name, value)
	return m
}

func sequence(items ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// literal is a number, a boolean or null.
func literal(json string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: json} }

func text(value string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	// The library leaves bare a number too large for it, and miswrites some blocks that begin with space.
	if value == "" || value == "<<" || strings.ContainsAny(value[:1], "0123456789+-. \t\n") || strings.ContainsAny(value, "\u0085\u2028\u2029") {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}

func texts(values ...string) *yaml.Node {
	list := sequence()
	for _, value := range values {
		list.Content = append(list.Content, text(value))
	}
	return list
}

// prose tidies a description so that it can be written as a block.
func prose(n node) string {
	var tidy strings.Builder
	for line := range strings.Lines(n.text()) {
		tidy.WriteString(strings.TrimRight(line, " \t\r\n") + "\n")
	}
	return strings.TrimSpace(tidy.String())
}

func fromJSON(value node) *yaml.Node {
	switch value.Kind() {
	case rawjson.String:
		return text(value.Text())
	case rawjson.Array:
		list := sequence()
		for _, item := range value.items() {
			list.Content = append(list.Content, fromJSON(item))
		}
		return list
	case rawjson.Object:
		m := object()
		for name, member := range value.members() {
			put(m, name, fromJSON(member))
		}
		return m
	}
	return literal(value.Text())
}

// put adds a member that the mapping does not have.
func put(m *yaml.Node, name string, value *yaml.Node) {
	m.Content = append(m.Content, text(name), value)
}

func members(m *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for i := 0; i < len(m.Content) && yield(m.Content[i].Value, m.Content[i+1]); i += 2 {
		}
	}
}

func member(m *yaml.Node, name string) *yaml.Node {
	for own, value := range members(m) {
		if own == name {
			return value
		}
	}
	return nil
}

func remove(m *yaml.Node, name string) {
	if i := slices.Index(m.Content, member(m, name)); i > 0 {
		m.Content = slices.Delete(m.Content, i-1, i+1)
	}
}

const (
	maxFlowWidth = 72
	maxNodes     = 100_000 // the library spends a kilobyte on each as it writes
	nodeCost     = 16
)

// A layout puts small collections of scalars on one line, and counts what will be written.
type layout struct{ nodes, indentation int }

// arrange gives a node's width on one line, which is too much if it should not be on one.
func (l *layout) arrange(n *yaml.Node, depth int) (width int) {
	l.nodes++
	l.indentation += depth * (1 + strings.Count(n.Value, "\n"))
	if width = len(n.Value) + 2; strings.Contains(n.Value, "\n") {
		width += maxFlowWidth
	}
	for _, child := range n.Content {
		if width += l.arrange(child, depth+1); child.Kind == yaml.MappingNode {
			width += maxFlowWidth
		}
	}
	if n.Kind != yaml.ScalarNode && width <= maxFlowWidth && (depth > 2 || n.Kind == yaml.SequenceNode) {
		n.Style = yaml.FlowStyle
	}
	return width
}

func (r *reader) write(manifest *yaml.Node) ([]byte, error) {
	var l layout
	if l.arrange(manifest, 0); l.nodes > maxNodes {
		r.fail("its manifest would have more values than the limit of %d", maxNodes)
	}
	if !r.spend(l.nodes*nodeCost + l.indentation) {
		return nil, r.err
	}
	text, err := yaml.Dump(manifest, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode(true))
	return bytes.Clone(text), err // without the buffer's spare room
}
