package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// maxInlineDepth keeps a long chain of references from becoming as deep a schema.
const maxInlineDepth = 12

// definitions are the schemas that references name. Each is translated once, after
// the schema that first names it, so recursion needs no care.
type definitions struct {
	queue    []*definition
	byTarget map[node]*definition
	names    map[string]bool
	defaults map[*yaml.Node]node
}

type definition struct {
	name   string
	source node
	within scope
	depth  int          // of its first use
	uses   []*yaml.Node // the schemas that have its $ref
	schema *yaml.Node
}

func newDefinitions() definitions {
	return definitions{byTarget: map[node]*definition{}, names: map[string]bool{}, defaults: map[*yaml.Node]node{}}
}

// lastStep gives the name that a reference ends with.
func lastStep(ref node) string {
	text := unescape(ref.text())
	return pointerEscapes.Replace(text[strings.LastIndexByte(text, '/')+1:])
}

func (t *translator) define(ref, target node, within scope) *definition {
	d := &definition{name: asInput(lastStep(ref)), source: target, within: within, depth: t.depth}
	for stem, i := d.name, len(t.queue); t.names[d.name]; i++ {
		d.name = fmt.Sprintf("%s_%d", stem, i+1)
	}
	t.names[d.name], t.queue = true, append(t.queue, d)
	return d
}

func (t *translator) use(d *definition, schema *yaml.Node) {
	put(schema, "$ref", text("#/$defs/"+d.name))
	d.uses = append(d.uses, schema)
}

// finish translates the definitions. One that is used once goes where it is used, and the rest under $defs.
func (t *translator) finish(root *yaml.Node) *yaml.Node {
	for i := 0; i < len(t.queue) && t.err == nil; i++ {
		d := t.queue[i]
		if t.depth = d.depth; d.depth > maxInlineDepth {
			t.depth = 0
		}
		d.schema = t.schema(t.shared(d.source), d.within)
	}
	if t.err != nil {
		return root
	}
	var kept []*definition
	for _, d := range slices.Backward(t.queue) { // so that each is complete before it moves
		if !t.inline(d) {
			kept = append(kept, d)
		}
	}
	defs := object()
	for _, d := range slices.Backward(kept) {
		put(defs, d.name, d.schema)
	}
	if kept != nil {
		put(root, "$defs", defs)
	}
	for schema, value := range t.defaults {
		describeDefault(schema, value)
	}
	return root
}

func (t *translator) inline(d *definition) bool {
	use := d.uses[0]
	if len(d.uses) > 1 || d.depth > maxInlineDepth || d.schema.Kind != yaml.MappingNode {
		return false
	}
	for keyword := range members(use) {
		if keyword != "$ref" && !isAnnotation(keyword) {
			return false
		}
	}
	remove(use, "$ref")
	for keyword := range members(use) {
		remove(d.schema, keyword)
	}
	use.Content = slices.Concat(d.schema.Content, use.Content)
	if value := t.defaults[use].or(t.defaults[d.schema]); value.present() {
		t.defaults[use] = value
	}
	delete(t.defaults, d.schema)
	return true
}

func describeDefault(schema *yaml.Node, value node) {
	var compact bytes.Buffer
	_ = json.Compact(&compact, value.Raw()) // it was checked
	description := "Default: " + compact.String() + "."
	if own := member(schema, "description"); own != nil {
		*own = *text(own.Value + " " + description)
	} else {
		put(schema, "description", text(description))
	}
}
