package validate

import (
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

// The library's compiler takes time quadratic in both of these.
const (
	maxSchemaDepth = 256
	maxSubschemas  = 10_000
)

func compile(src source, opts Options) (s *Schema, mistake *SchemaError) {
	defer stopAtLimit(func(message string) { s, mistake = nil, &SchemaError{Message: "the schema " + message} })
	if err := rawjson.Check(src.text, maxSchemaDepth); err != nil {
		return nil, &SchemaError{Message: err.Error()}
	}
	found := survey{defaults: map[string][]byte{}}
	if found.walk(rawjson.Read(src.text), nil); found.mistake != nil {
		return nil, found.mistake
	}
	lib, err := src.compile()
	if err != nil {
		return nil, explain(err, src)
	}
	p := planner{nodes: map[*jsonschema.Schema]*node{}, defaults: found.defaults}
	root := p.plan(lib.root)
	if p.mistake == nil && opts.Defaults {
		p.checkDefaults(lib, len(src.text))
	}
	if p.mistake != nil {
		return nil, p.mistake
	}
	return &Schema{opts: opts, root: root, libraries: libraries{source: src}}, nil
}

// A survey bounds a schema's size, and finds each default as it is written.
type survey struct {
	subschemas int
	defaults   map[string][]byte // by the key of the object that has it
	mistake    *SchemaError
}

var countKeywords = []string{"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains"}

func (s *survey) walk(v rawjson.Value, path []string) {
	if v.Kind()&(rawjson.Object|rawjson.Bool) != 0 {
		if s.subschemas++; s.subschemas == maxSubschemas+1 {
			s.mistake = &SchemaError{Message: fmt.Sprintf("the schema has more parts than the limit of %d", maxSubschemas)}
		}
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
		s.walk(value, append(path, keyword))
	}
	for i, item := range v.Items() {
		s.walk(item, append(path, strconv.Itoa(i)))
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
func (p *planner) checkDefaults(lib *library, size int) {
	r := &run{opts: Options{Defaults: true, MaxDepth: rawjson.MaxDepth}, meter: newMeter(size)}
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
