package validate

import (
	"errors"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A source is a schema's text.
type source struct {
	text  []byte
	plain bool // see isPlain
}

// base is where the library takes the schema to be; nothing is ever fetched. It
// does not check a schema under json-schema.org against the metaschema.
func (src source) base() string {
	if src.plain {
		return "https://json-schema.org/toolcrib/"
	}
	return "https://toolcrib.invalid/"
}

func (src source) url() string { return src.base() + "schema" }

// A library is a schema as jsonschema/v6 compiled it. Its hooks spend from one
// meter, so it serves one run at a time.
type library struct {
	root      *jsonschema.Schema
	meter     *meter
	locations map[string]*jsonschema.Schema // nil until the hooks are in
}

// compile charges its patterns to m, unless that is nil.
func (src source) compile(m *meter) (*library, error) {
	r := &run{meter: newMeter(len(src.text))}
	lib := &library{meter: &r.meter}
	c := jsonschema.NewCompiler()
	c.UseLoader(jsonschema.SchemeURLLoader{}) // the default reads local files
	c.UseRegexpEngine(func(text string) (jsonschema.Regexp, error) {
		if m != nil {
			m.spend(1, patternCost(text))
		}
		p, err := compilePattern(text)
		return meteredPattern{p, lib}, err
	})
	// The library's own check refuses valid templates such as /x{?q}.
	c.RegisterFormat(&jsonschema.Format{Name: "uri-template", Validate: func(any) error { return nil }})
	err := c.AddResource(src.url(), r.decodeAll(rawjson.Read(src.text)))
	if err == nil {
		lib.root, err = c.Compile(src.url())
	}
	m = nil // the engine also checks values of the format regex, for which hook charges
	return lib, err
}

type meteredPattern struct {
	*pattern
	lib *library
}

func (p meteredPattern) MatchString(text string) bool { return p.match([]byte(text), p.lib.meter) }

func (p meteredPattern) String() string { return p.source }

// libraries compiles a schema again once a value needs it, and once more for
// each run that needs it meanwhile. Most tools never pay for that memory.
type libraries struct {
	source source
	mu     sync.Mutex
	idle   []*library
}

func (l *libraries) get() *library {
	l.mu.Lock()
	if last := len(l.idle) - 1; last >= 0 {
		defer l.mu.Unlock()
		lib := l.idle[last]
		l.idle = l.idle[:last]
		return lib
	}
	l.mu.Unlock()
	lib, err := l.source.compile(nil)
	if err != nil {
		panic(limit("cannot be checked, because its schema was changed after it was compiled"))
	}
	return lib
}

func (l *libraries) put(lib *library) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if lib != nil && len(l.idle) < runtime.GOMAXPROCS(0) {
		l.idle = append(l.idle, lib)
	}
}

func (r *run) askLibrary(data []byte) []fault {
	lib, schema := r.judge()
	if lib.locations == nil {
		lib.locations = map[string]*jsonschema.Schema{}
		lib.hook(lib.root)
	}
	d := decoder{run: r, lib: lib, size: len(data)}
	d.ask(schema, r.root, rawjson.Read(data), 0)
	return d.faults
}

// ask has the library judge the value at d.path.
func (d *decoder) ask(schema *jsonschema.Schema, n *node, v rawjson.Value, depth int) {
	value := d.decode(n, v, depth)
	// Every error holds its whole path, so deep values cost more.
	scale := int64(1 + d.deepest/32)
	d.lib.meter = &meter{d.left / scale}
	err := schema.Validate(value)
	d.left = d.lib.meter.left * scale
	if tree, ok := errors.AsType[*jsonschema.ValidationError](err); ok {
		d.keep((&faultReader{run: d.run, value: value, locations: d.lib.locations}).read(nil, tree))
	}
}

// hook makes every schema pay for the ones that it is about to apply. A format is
// the only code of ours that the library calls before it descends.
func (lib *library) hook(s *jsonschema.Schema) {
	if lib.locations[s.Location] != nil {
		return
	}
	lib.locations[s.Location] = s
	fixed, perChild := len(s.Required)/16+len(s.DependentRequired), 0
	for _, sub := range inPlace(s) {
		fixed += entryCost(sub)
		lib.hook(sub)
	}
	for _, sub := range nested(s) {
		perChild = max(perChild, entryCost(sub))
		lib.hook(sub)
	}
	perChild *= 1 + len(s.PatternProperties)
	if s.UniqueItems {
		s.UniqueItems, s.Extensions = false, append(s.Extensions, uniqueItems{lib})
	}
	format := jsonschema.Format{Validate: func(any) error { return nil }}
	if s.Format != nil {
		format = *s.Format
	}
	s.Format = &jsonschema.Format{Name: format.Name, Validate: func(v any) error {
		children := 0
		switch v := v.(type) {
		case map[string]any:
			children = len(v)
		case []any:
			children = len(v)
		case string:
			if lib.meter.spend(len(v), byteCost); format.Name == "regex" {
				lib.meter.spend(1, patternCost(v))
			}
		}
		lib.meter.spend(children, stepCost)
		lib.meter.spend(fixed+children*perChild, libraryCost)
		return format.Validate(v)
	}}
}

// entryCost covers what a schema does before its hook is called.
func entryCost(s *jsonschema.Schema) int {
	if s.Enum == nil {
		return 1
	}
	notText := 0
	for _, v := range s.Enum.Values {
		if _, ok := v.(string); !ok {
			notText++
		}
	}
	return 1 + notText + len(s.Enum.Values)/64
}

// inPlace gives the schemas that s applies to the same value.
func inPlace(s *jsonschema.Schema) []*jsonschema.Schema {
	return slices.Concat(schemasIn(s.Ref, s.Not, s.If, s.Then, s.Else), s.AllOf, s.AnyOf, s.OneOf, dependents(s))
}

func dependents(s *jsonschema.Schema) []*jsonschema.Schema {
	all := slices.Collect(maps.Values(s.DependentSchemas))
	for _, dependency := range s.Dependencies {
		all = append(all, schemasIn(dependency)...)
	}
	return all
}

// nested gives the schemas that s applies to a value's members and items.
func nested(s *jsonschema.Schema) []*jsonschema.Schema {
	all := schemasIn(s.PropertyNames, s.AdditionalProperties, s.UnevaluatedProperties,
		s.Contains, s.Items, s.AdditionalItems, s.PrefixItems, s.Items2020, s.UnevaluatedItems)
	return slices.AppendSeq(slices.AppendSeq(all, maps.Values(s.Properties)), maps.Values(s.PatternProperties))
}

// schemasIn picks the schemas out of the library's loosely typed fields.
func schemasIn(fields ...any) (all []*jsonschema.Schema) {
	for _, field := range fields {
		switch field := field.(type) {
		case *jsonschema.Schema:
			if field != nil {
				all = append(all, field)
			}
		case []*jsonschema.Schema:
			all = append(all, field...)
		}
	}
	return all
}
