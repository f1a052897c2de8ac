package spec

import (
	"encoding/json"
	"net/url"
	"strings"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A shape is what schemas declare of an object's properties, wherever in them
// they do so: behind a $ref, or in one branch of an anyOf.
type shape struct {
	listed     bool // some schema has "properties", so other names are undeclared
	names      []string
	properties map[string][]subschema
	inner      map[string]*shape
	work       *int // shared with the inner shapes
}

type subschema struct {
	schema rawjson.Value
	refs   *references
}

// maxShapeWork stops many paths into one large recursive schema from taking quadratic time.
const maxShapeWork = 1 << 20

// references resolves the "#/..." references of one schema.
type references struct {
	root    rawjson.Value
	members map[int]map[string]rawjson.Value // of the objects passed so far, by offset
}

func shapeOf(schemas ...json.RawMessage) *shape {
	var roots []subschema
	for _, schema := range schemas {
		if schema != nil && rawjson.Check(schema, rawjson.MaxDepth) == nil {
			root := rawjson.Read(schema)
			roots = append(roots, subschema{root, &references{root, map[int]map[string]rawjson.Value{}}})
		}
	}
	return newShape(roots, new(int))
}

func newShape(pending []subschema, work *int) *shape {
	s := &shape{properties: map[string][]subschema{}, inner: map[string]*shape{}, work: work}
	seen := map[subschema]bool{}
	for i := 0; i < len(pending) && *work <= maxShapeWork; i++ {
		at := pending[i]
		if seen[at] {
			continue
		}
		seen[at] = true
		*work += 1 + (at.schema.End-at.schema.Start)/256
		for keyword, value := range at.schema.Members() {
			switch keyword.Text() {
			case "properties":
				s.listed = true
				for name, schema := range value.Members() {
					name := name.Text()
					*work++
					if !s.declares(name) {
						s.names = append(s.names, name)
					}
					s.properties[name] = append(s.properties[name], subschema{schema, at.refs})
				}
			case "$ref":
				pending = append(pending, subschema{at.refs.resolve(value.Text(), work), at.refs})
			case "then", "else":
				pending = append(pending, subschema{value, at.refs})
			case "allOf", "anyOf", "oneOf":
				for _, branch := range value.Items() {
					pending = append(pending, subschema{branch, at.refs})
				}
			}
		}
	}
	return s
}

func (r *references) resolve(ref string, work *int) rawjson.Value {
	ref, _ = url.PathUnescape(ref)
	steps := strings.Split(ref, "/")
	if steps[0] != "#" {
		return rawjson.Value{}
	}
	v := r.root
	for _, step := range steps[1:] {
		if v.Kind() != rawjson.Object {
			*work += (v.End - v.Start) / 64
			v = v.Get(step)
			continue
		}
		if r.members[v.Start] == nil {
			r.members[v.Start] = map[string]rawjson.Value{}
			for name, value := range v.Members() {
				r.members[v.Start][name.Text()] = value
			}
		}
		v = r.members[v.Start][pointerEscapes.Replace(step)]
	}
	return v
}

// incomplete reports whether the work ran out, so that properties may be missing.
func (s *shape) incomplete() bool { return *s.work > maxShapeWork }

func (s *shape) declares(name string) bool { return s.properties[name] != nil }

// undeclared finds the first step of a path that the schemas leave out, and the
// shape that lacks it. Below an object that lists no properties, any name will do.
func (s *shape) undeclared(path Path) (step string, in *shape) {
	for _, step := range path {
		if !s.listed {
			break
		}
		if !s.declares(step) {
			return step, s
		}
		if s.inner[step] == nil {
			s.inner[step] = newShape(s.properties[step], s.work)
		}
		s = s.inner[step]
	}
	return "", nil
}

func (t *Tool) inputShape() *shape {
	return shapeOf(t.Input, t.Interface.ModelInput, t.Interface.RuntimeInput)
}
