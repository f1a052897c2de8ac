package validate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// The library's compiler takes time quadratic in a schema's depth, and compares
// the path of each subschema with those of all the others.
const (
	maxSchemaDepth = 256
	maxSubschemas  = 10_000
	maxPathBytes   = 2 << 20
)

func compile(src source, opts Options) (s *Schema, mistake *SchemaError) {
	m, keptWithin := cmp.Or(opts.Budget, new(Budget)).lend(len(src.text))
	defer func() {
		if !keptWithin() {
			s, mistake = nil, &SchemaError{Message: "the schema " + overBudget}
		}
	}()
	defer stopAtLimit(func(message string) {
		if s, mistake = nil, (&SchemaError{Message: "the schema " + message}); message == string(tooCostly) {
			m.left = -1 // the one that ran out may have been a copy
		}
	})
	if err := rawjson.Check(src.text, maxSchemaDepth); err != nil {
		return nil, &SchemaError{Message: err.Error()}
	}
	found := survey{defaults: map[string][]byte{}}
	if found.walk(rawjson.Read(src.text), nil, 0); found.mistake != nil {
		return nil, found.mistake
	}
	m.spend(found.subschemas, 4*found.subschemas+found.pathBytes/16)
	lib, err := src.compile(m)
	if err != nil {
		return nil, explain(err, src)
	}
	p := planner{nodes: map[*jsonschema.Schema]*node{}, defaults: found.defaults}
	root := p.plan(lib.root)
	if p.mistake == nil && opts.Defaults {
		p.checkDefaults(lib, m)
	}
	if p.mistake != nil {
		return nil, p.mistake
	}
	return &Schema{opts: opts, root: root, libraries: libraries{source: src}}, nil
}

// A survey bounds a schema's size, and finds each default as it is written.
type survey struct {
	subschemas int
	pathBytes  int               // of all subschemas, as a URL spells them
	defaults   map[string][]byte // by the key of the object that has it
	mistake    *SchemaError
}

var countKeywords = []string{"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains"}

func (s *survey) walk(v rawjson.Value, path []string, pathBytes int) {
	if v.Kind()&(rawjson.Object|rawjson.Bool) != 0 {
		s.subschemas, s.pathBytes = s.subschemas+1, s.pathBytes+pathBytes
	}
	switch {
	case s.mistake != nil:
		return
	case s.subschemas > maxSubschemas:
		s.mistake = &SchemaError{Message: fmt.Sprintf("the schema has more parts than the limit of %d", maxSubschemas)}
	case s.pathBytes > maxPathBytes:
		s.mistake = &SchemaError{Message: fmt.Sprintf("the paths to the schema's parts are past the limit of %d MiB together; move deep parts under $defs", maxPathBytes>>20)}
	}
	for name, value := range v.Members() {
		keyword := name.Text()
		if keyword == "default" {
			s.defaults[key(path)] = value.Raw()
		} else if value.Kind() == rawjson.Number && slices.Contains(countKeywords, keyword) {
			// The library would keep only the low bits.
			if count, _ := strconv.ParseFloat(value.Text(), 64); count >= math.MaxInt && value.Text() != strconv.Itoa(math.MaxInt) {
				s.mistake = &SchemaError{slices.Concat(path, []string{keyword}), "is too large"}
			}
		}
		s.walk(value, append(path, keyword), pathBytes+1+len(url.PathEscape(keyword)))
	}
	for i, item := range v.Items() {
		index := strconv.Itoa(i)
		s.walk(item, append(path, index), pathBytes+1+len(index))
	}
}

// key makes a path fit for a map.
func key(path []string) string {
	var text []byte
	for _, step := range path {
		text = rawjson.Quote(text, step)
	}
	return string(text)
}

// checkDefaults refuses a default that would make a call fail. Generators write
// "default: null" for "optional" whatever the type, so that one is only dropped.
func (p *planner) checkDefaults(lib *library, m *meter) {
	r := &run{opts: Options{Defaults: true, MaxDepth: rawjson.MaxDepth}, meter: *m}
	defer func() { *m = r.meter }()
	for _, nulls := range []bool{true, false} {
		for _, d := range p.defaulted {
			prop := &d.object.properties[d.index]
			if prop.fallback == nil || (string(prop.fallback) == "null") != nulls {
				continue
			}
			r.root, r.judge = prop.node, func() (*library, *jsonschema.Schema) { return lib, d.schema }
			if _, err := r.settle(prop.fallback); err != nil && nulls {
				prop.fallback = nil
				d.object.defaults--
			} else if err != nil {
				p.refuse(d.schema, "default", "does not fit its own schema: "+err.Error())
			}
		}
	}
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// pathOf reads the JSON Pointer in one of the library's locations.
func pathOf(location string) []string {
	_, pointer, _ := strings.Cut(location, "#")
	path := strings.Split(pointer, "/")[1:]
	for i, step := range path {
		step, _ = url.PathUnescape(step)
		path[i] = pointerEscapes.Replace(step)
	}
	return path
}

func explain(err error, src source) *SchemaError {
	if e, ok := errors.AsType[*jsonschema.InvalidRegexError](err); ok {
		return &SchemaError{pathOf(e.URL), e.Err.Error()}
	}
	if e, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return &SchemaError{Message: fmt.Sprintf("refers to %.200q, which is neither part of the schema nor a known draft", strings.TrimPrefix(e.URL, src.base()))}
	}
	if e, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if tree, ok := errors.AsType[*jsonschema.ValidationError](e.Err); ok {
			base := pathOf(e.URL)
			r := run{meter: newMeter(len(src.text))}
			reader := faultReader{run: &r, value: r.decodeAll(rawjson.Read(src.text).Get(base...))}
			faults := sortFaults(reader.read(nil, tree))
			return &SchemaError{slices.Concat(base, faults[0].path), faults[0].message}
		}
	}
	return &SchemaError{Message: strings.NewReplacer(src.url(), "", src.base(), "").Replace(err.Error())}
}
