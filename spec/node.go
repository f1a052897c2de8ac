package spec

import (
	"strconv"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A node is a JSON value that knows where it was written, in JSON or in YAML.
// Nodes never change once made, so that aliases and schemas can share them.
type node struct {
	place
	kind    rawjson.Kind
	style   style
	text    string // a string's content; any other scalar as it was written
	members []member
	items   []*node
}

type member struct {
	name  string
	at    place
	value *node
}

type place struct {
	file         *file
	line, column int32
}

func (p place) position() Position {
	if p.file == nil {
		return Position{}
	}
	return Position{p.file.name, int(p.line), int(p.column)}
}

// A style is how a scalar is written.
type style uint8

const (
	plain style = iota
	singleQuoted
	doubleQuoted
	block
)

// get gives a member or an item, or nil. A nil node has neither.
func (n *node) get(step string) *node {
	if n == nil {
		return nil
	}
	for _, m := range n.members {
		if m.name == step {
			return m.value
		}
	}
	if len(n.items) > 0 {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(n.items) {
			return n.items[i]
		}
	}
	return nil
}

func (n *node) is(kind rawjson.Kind) bool { return n != nil && n.kind == kind }

func (n *node) isTrue() bool { return n.is(rawjson.Bool) && n.text[0]|0x20 == 't' }

// appendJSON writes the node compactly, and calls unfit for each number that JSON cannot hold.
func (n *node) appendJSON(dst []byte, unfit func(*node, error)) []byte {
	switch n.kind {
	case rawjson.String:
		return rawjson.Quote(dst, n.text)
	case rawjson.Bool:
		return strconv.AppendBool(dst, n.isTrue())
	case rawjson.Number:
		text, err := jsonNumber(n.text)
		if err != nil {
			unfit(n, err)
			text = "0"
		}
		return append(dst, text...)
	case rawjson.Array:
		dst = append(dst, '[')
		for i, item := range n.items {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = item.appendJSON(dst, unfit)
		}
		return append(dst, ']')
	case rawjson.Object:
		dst = append(dst, '{')
		for i, m := range n.members {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = m.value.appendJSON(append(rawjson.Quote(dst, m.name), ':'), unfit)
		}
		return append(dst, '}')
	}
	return append(dst, "null"...)
}
