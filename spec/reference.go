package spec

import (
	"errors"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// resolve finds what a reference names, or reports why it cannot.
func (b *bundler) resolve(ref, resource *node) (target, bool) {
	fail := func(why, fix string) (target, bool) {
		b.report.add(ref.place, b.field, fmt.Sprintf("cannot read %.200q: %s", ref.text, why), fix)
		return target{}, false
	}
	address, _, _ := strings.Cut(ref.text, "#")
	u, err := url.Parse(ref.text)
	switch {
	case err != nil || ref.text == "":
		return fail("it is not a path", "write a schema, or a relative path with forward slashes")
	case address == "":
	case b.identified(resource, address) != nil:
		resource = b.identified(resource, address)
	case u.Scheme != "" || u.Host != "" || path.IsAbs(u.Path):
		return fail(errOutside.Error(), "copy the schema into the tree, and give its relative path")
	case b.tree == nil:
		return fail("a file read on its own cannot refer to others", "write the schema in place, or load the folder")
	default:
		if resource, err = b.schemaFile(path.Join(path.Dir(ref.file.name), u.Path)); err != nil {
			return fail(err.Error(), "paths are relative to the file that holds them")
		}
	}
	n := resource
	if pointer, ok := strings.CutPrefix(u.Fragment, "/"); ok {
		for step := range strings.SplitSeq(pointer, "/") {
			n = b.step(n, pointerEscapes.Replace(step))
		}
	} else if u.Fragment != "" {
		n = b.identified(resource, "#"+u.Fragment)
	}
	if n == nil {
		return fail("there is nothing at that place", "# is the top of the schema, or of the schema file")
	}
	return target{n, resource}, true
}

// step is like get, but indexes a large object so that many references into it stay cheap.
func (l *loader) step(n *node, name string) *node {
	if n == nil || len(n.members) < 32 {
		return n.get(name)
	}
	if l.indexes[n] == nil {
		l.indexes[n] = map[string]*node{}
		for _, m := range n.members {
			l.indexes[n][m.name] = m.value
		}
	}
	return l.indexes[n][name]
}

// identified finds the schema within a resource that has an $id, or an anchor given as "#name".
func (l *loader) identified(resource *node, id string) *node {
	if l.identifiers[resource] == nil {
		l.identifiers[resource] = map[string]*node{}
		collectIdentifiers(resource, l.identifiers[resource])
	}
	return l.identifiers[resource][id]
}

func collectIdentifiers(n *node, found map[string]*node) {
	for _, m := range n.members {
		switch {
		case !m.value.is(rawjson.String):
			collectIdentifiers(m.value, found)
		case m.name == "$id":
			found[strings.TrimSuffix(m.value.text, "#")] = n
		case m.name == "$anchor" || m.name == "$dynamicAnchor":
			found["#"+m.value.text] = n
		}
	}
	for _, item := range n.items {
		collectIdentifiers(item, found)
	}
}

func (l *loader) schemaFile(name string) (*node, error) {
	root, seen := l.schemaFiles[name]
	if !seen {
		data, err := readInside(l.tree, name, MaxFileSize)
		if err != nil {
			return nil, err
		}
		if _, docs := readFile(name, data, l.report); len(docs) == 1 {
			root = docs[0]
		}
		l.schemaFiles[name] = root
	}
	if root == nil {
		return nil, errors.New("the file does not hold exactly one well-formed document")
	}
	return root, nil
}
