package openapi

import (
	"iter"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A node is a value in one of a document's files. The zero node is an absent one,
// and has no members or items.
type node struct {
	rawjson.Value
	file string
}

const container = rawjson.Object | rawjson.Array

func (n node) is(kinds rawjson.Kind) bool { return n.Kind()&kinds != 0 }
func (n node) present() bool              { return n.is(^rawjson.Null) }
func (n node) isTrue() bool               { return n.is(rawjson.Bool) && n.Text() == "true" }
func (n node) isFalse() bool              { return n.is(rawjson.Bool) && !n.isTrue() }
func (n node) size() int                  { return n.End - n.Start }
func (n node) get(name string) node       { return node{n.Get(name), n.file} }

// or gives n if it is present.
func (n node) or(other node) node {
	if n.present() {
		return n
	}
	return other
}

// text takes any scalar, since people leave the quotes off a title such as 2024.
func (n node) text() string {
	if n.is(container | rawjson.Null) {
		return ""
	}
	return n.Text()
}

// texts gives an array's items, less the empty ones.
func (n node) texts() (texts []string) {
	for _, item := range n.items() {
		if text := item.text(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (n node) items() (items []node) {
	for _, item := range n.Items() {
		items = append(items, node{item, n.file})
	}
	return items
}

func (n node) members() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		for name, value := range n.Members() {
			if !yield(name.Text(), node{value, n.file}) {
				return
			}
		}
	}
}
