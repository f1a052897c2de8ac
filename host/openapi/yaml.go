package openapi

import (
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
