package spec

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Each tool gets its own copy of what it refers to. The allowance keeps many
// small tools that name one large schema from multiplying it without bound.
const (
	baseAllowance    = 32 << 20
	allowancePerByte = 32
	nodeCost         = 16
)

// The keywords whose values hold schemas. Elsewhere, "$ref" is only data.
var (
	schemaKeywords = []string{
		"additionalItems", "additionalProperties", "allOf", "anyOf", "contains", "contentSchema", "else", "if", "items",
		"not", "oneOf", "prefixItems", "propertyNames", "then", "unevaluatedItems", "unevaluatedProperties",
	}
	schemaMapKeywords = []string{"$defs", "definitions", "dependencies", "dependentSchemas", "patternProperties", "properties"}
)

// A bundler makes one schema self-contained. What it refers to in other files
// is copied under its $defs, once each, and the references are pointed there.
type bundler struct {
	*loader
	field string
	root  target
	names map[*node]string // of the copies
	taken map[string]bool
	queue []target
	spent bool
}

// A target is a schema, and the resource against which its "#" references resolve.
type target struct{ schema, resource *node }

// schema reads a schema that is written in place, or a path to one.
func (l *loader) schema(v value, doc *document) json.RawMessage {
	if !v.present() {
		return nil
	}
	b := bundler{loader: l, field: v.field, root: target{v.node, v.node}}
	ref := v.node
	if len(v.members) == 1 {
		ref = v.get("$ref")
	}
	if ref.is(rawjson.String) {
		var ok bool
		if b.root, ok = b.resolve(ref, v.node); !ok {
			return nil
		}
		if b.spend(b.root.schema); b.spent {
			return nil
		}
	}
	if b.root.schema.kind&(rawjson.Object|rawjson.Bool) == 0 {
		v.problem("must be a JSON Schema or the path of one, not "+b.root.schema.kind.String(), "{} accepts any value")
		return nil
	}
	if bundle := b.bundle(); bundle != v.node {
		if doc.bundles == nil {
			doc.bundles = map[Field]*node{}
		}
		doc.bundles[Field(v.field)], v.node = bundle, bundle
	}
	if b.spent {
		return nil
	}
	return v.json()
}

func (b *bundler) bundle() *node {
	root := b.rewrite(b.root.schema, b.root.resource, b.root.schema != b.root.resource)
	var added []member
	if dialect := b.root.resource.get("$schema"); dialect != nil && root.is(rawjson.Object) && root.get("$schema") == nil {
		added = append(added, member{"$schema", dialect.place, dialect})
	}
	if len(b.queue) > 0 {
		defs := &node{place: root.place, kind: rawjson.Object}
		if own := root.get("$defs"); own != nil {
			defs.members = slices.Clone(own.members)
		}
		for i := 0; i < len(b.queue) && !b.spent; i++ {
			t := b.queue[i]
			copied := b.rewrite(t.schema, t.resource, true)
			b.spend(copied)
			defs.members = append(defs.members, member{b.names[t.schema], t.schema.place, copied})
		}
		root = edit(root, func(m member) *node {
			if m.name == "$defs" {
				return nil
			}
			return m.value
		})
		added = append(added, member{"$defs", root.place, defs})
	}
	if added == nil {
		return root
	}
	return &node{place: root.place, kind: rawjson.Object, members: slices.Concat(root.members, added)}
}

func (b *bundler) spend(n *node) {
	if b.spent {
		return
	}
	if b.allowance -= nodeCost + len(n.text); b.allowance < 0 {
		b.spent = true
		b.report.add(n.place, b.field, fmt.Sprintf("the copies that $refs make are too large in all: the limit is %d times the manifests' size, plus %d MiB",
			allowancePerByte, baseAllowance>>20), "refer to only the parts that each tool needs")
	}
	for _, m := range n.members {
		b.allowance -= len(m.name)
		b.spend(m.value)
	}
	for _, item := range n.items {
		b.spend(item)
	}
}

// edit gives n with each member's value replaced, or dropped for nil. It copies n only if need be.
func edit(n *node, replace func(member) *node) *node {
	result := n
	for i, m := range n.members {
		value := replace(m)
		if value != m.value && result == n {
			result = &node{place: n.place, kind: n.kind, members: slices.Clone(n.members[:i])}
		}
		if value != nil && result != n {
			result.members = append(result.members, member{m.name, m.at, value})
		}
	}
	return result
}

// rewrite repoints the references in a schema, or in a list of schemas. One that
// has moved out of its resource loses the keywords that tied it there.
func (b *bundler) rewrite(n, resource *node, moved bool) *node {
	if n.is(rawjson.Array) {
		items := make([]*node, len(n.items))
		for i, item := range n.items {
			items[i] = b.rewrite(item, resource, moved)
		}
		if slices.Equal(items, n.items) {
			return n
		}
		return &node{place: n.place, kind: n.kind, items: items}
	}
	if id := n.get("$id"); id.is(rawjson.String) && !strings.HasPrefix(id.text, "#") {
		resource = n
	}
	return edit(n, func(m member) *node {
		switch {
		case moved && slices.Contains([]string{"$id", "$schema", "$anchor", "$defs", "definitions"}, m.name):
			return nil
		case moved && (m.name == "$dynamicRef" || m.name == "$recursiveRef"):
			b.report.add(m.at, b.field, m.name+" is not supported in a schema that another refers to", "use $ref")
		case m.name == "$ref" && m.value.is(rawjson.String):
			return b.repoint(m.value, resource, moved)
		case slices.Contains(schemaKeywords, m.name):
			return b.rewrite(m.value, resource, moved)
		case slices.Contains(schemaMapKeywords, m.name):
			return edit(m.value, func(m member) *node { return b.rewrite(m.value, resource, moved) })
		}
		return m.value
	})
}

func (b *bundler) repoint(ref, resource *node, moved bool) *node {
	address, _, _ := strings.Cut(ref.text, "#")
	if !moved && address != "" && b.identified(b.root.resource, address) != nil {
		return ref
	}
	t, ok := b.resolve(ref, resource)
	if !ok || !moved && address == "" {
		return ref
	}
	pointer := "#"
	if t.schema != b.root.schema {
		pointer = "#/$defs/" + b.name(t, ref.text)
	}
	return &node{place: ref.place, kind: rawjson.String, text: pointer}
}

var unfitForName = regexp.MustCompile(`(?i)^.*[/#]|(\.schema)?\.(json|ya?ml)$|[^\w.-]`)

// name gives the name of a target's copy, and sees that the copy is made.
func (b *bundler) name(t target, ref string) string {
	if name, ok := b.names[t.schema]; ok {
		return name
	}
	if b.names == nil {
		b.names, b.taken = map[*node]string{}, map[string]bool{}
		if own := b.root.schema.get("$defs"); own != nil && b.root.schema == b.root.resource {
			for _, m := range own.members {
				b.taken[m.name] = true
			}
		}
	}
	name := cmp.Or(unfitForName.ReplaceAllString(strings.TrimSuffix(ref, "#"), ""), "schema")
	for b.taken[name] {
		name += "_" + strconv.Itoa(len(b.queue))
	}
	b.names[t.schema], b.taken[name], b.queue = name, true, append(b.queue, t)
	return name
}
