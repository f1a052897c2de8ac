package validate

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// Limits on the schemas that apply to one value, with every $ref followed.
const (
	maxExpansion = 10_000
	maxChain     = 32
)

// A planner turns the library's compiled schemas into nodes.
type planner struct {
	nodes     map[*jsonschema.Schema]*node
	extents   map[*jsonschema.Schema]extent
	defaults  map[string][]byte
	defaulted []defaulted
	mistake   *SchemaError
}

type defaulted struct {
	object *objectRules
	index  int
	schema *jsonschema.Schema
}

func (p *planner) refuse(s *jsonschema.Schema, keyword, message string) {
	if p.mistake == nil {
		p.mistake = &SchemaError{pathOf(s.Location), message}
		if keyword != "" {
			p.mistake.Path = append(p.mistake.Path, keyword)
		}
	}
}

func (p *planner) plan(root *jsonschema.Schema) *node {
	n := p.node(root)
	p.extents = map[*jsonschema.Schema]extent{}
	schemas := slices.SortedFunc(maps.Keys(p.nodes), func(a, b *jsonschema.Schema) int { return cmp.Compare(a.Location, b.Location) })
	for _, s := range schemas {
		p.measure(s)
	}
	if p.mistake != nil {
		return nil
	}
	for _, s := range schemas {
		for i := range p.nodes[s].choices {
			p.nodes[s].choices[i].findTag()
		}
		p.findDefaults(s)
	}
	return n
}

var kindsByType = map[string]rawjson.Kind{
	"null": rawjson.Null, "boolean": rawjson.Bool, "number": rawjson.Number, "integer": rawjson.Number,
	"string": rawjson.String, "array": rawjson.Array, "object": rawjson.Object,
}

func (p *planner) node(s *jsonschema.Schema) *node {
	if n := p.nodes[s]; n != nil {
		return n
	}
	if s.Bool != nil {
		return p.orBool(*s.Bool, nil)
	}
	n := &node{admits: anyKind, looks: unbounded, location: s.Location} // as a schema that reaches itself will find it
	p.nodes[s] = n
	if s.DynamicRef != nil || s.RecursiveRef != nil {
		p.refuse(s, "", "$dynamicRef and $recursiveRef are not supported; use $ref")
	}
	if s.Ref != nil && s.DraftVersion < 2019 { // the library compiles these, but never applies them
		s.If, s.Contains, s.PropertyNames = nil, nil, nil
	}
	if s.Types != nil && !s.Types.IsEmpty() {
		types := s.Types.ToStrings()
		n.admits, n.integer = 0, slices.Contains(types, "integer") && !slices.Contains(types, "number")
		for _, name := range types {
			n.admits |= kindsByType[name]
		}
	}
	n.planEnum(s)
	n.number, n.text, n.array, n.object = planNumber(s), planText(s), p.array(s), p.object(s)
	n.all = p.list(schemasIn(s.Ref, s.AllOf))
	n.conditions, n.dependents = p.conditions(s), p.list(dependents(s))
	if s.AnyOf != nil {
		n.choices = append(n.choices, choice{branches: p.list(s.AnyOf)})
	}
	if s.OneOf != nil {
		n.choices = append(n.choices, choice{branches: p.list(s.OneOf), exclusive: true})
	}
	n.opaque |= opaqueKinds(s) | n.conditions.opaqueKinds()
	n.combines = len(n.all)+len(n.choices) > 0 || n.conditions != nil
	n.alias = len(n.all) == 1 && n.choices == nil && n.conditions == nil && n.admits == anyKind && !n.integer && n.opaque == 0 &&
		n.enum == nil && n.number == nil && n.text == nil && n.array == nil && n.object == nil
	n.looks = p.looks(s, n)
	return n
}

func (p *planner) conditions(s *jsonschema.Schema) *conditions {
	if cmp.Or(s.Not, s.If, s.Contains) == nil {
		return nil
	}
	c := &conditions{not: p.orBool(s.Not, nil), contains: p.orBool(s.Contains, nil)}
	c.test, c.then, c.otherwise = p.orBool(s.If, nil), p.orBool(s.Then, anything), p.orBool(s.Else, anything)
	c.minContains, c.maxContains = between(cmp.Or(s.MinContains, new(1)), s.MaxContains)
	return c
}

// opaqueKinds leaves to the library a condition that can see to any depth. To prove and to
// refute it at every level of a value would take exponential time.
func (c *conditions) opaqueKinds() rawjson.Kind {
	isDeep := func(n *node) bool { return n != nil && n.looks == unbounded }
	switch {
	case c == nil:
	case isDeep(c.not) || isDeep(c.test):
		return anyKind
	case isDeep(c.contains):
		return rawjson.Array
	}
	return 0
}

// opaqueKinds lists the keywords that the quick check does not know.
func opaqueKinds(s *jsonschema.Schema) (kinds rawjson.Kind) {
	if s.UnevaluatedProperties != nil || s.Dependencies != nil || s.DependentRequired != nil || s.DependentSchemas != nil {
		kinds |= rawjson.Object
	}
	if s.UnevaluatedItems != nil {
		kinds |= rawjson.Array
	}
	if s.Format != nil && s.Format.Name == "regex" { // which can be costly
		kinds |= rawjson.String
	}
	if s.MultipleOf != nil && stepOf(s) == (fraction{}) {
		kinds |= rawjson.Number
	}
	return kinds
}

func (p *planner) looks(s *jsonschema.Schema, n *node) (looks int32) {
	if n.array != nil || n.object != nil || s.Contains != nil || n.opaque&containers != 0 {
		looks = 1
	}
	for _, sub := range inPlace(s) {
		looks = max(looks, p.node(sub).looks)
	}
	for _, sub := range nested(s) {
		looks = max(looks, min(p.node(sub).looks, unbounded-1)+1)
	}
	if s.UniqueItems || n.enum != nil && n.admits&containers != 0 {
		return unbounded
	}
	return looks
}

func (p *planner) list(schemas []*jsonschema.Schema) (nodes []*node) {
	for _, s := range schemas {
		nodes = append(nodes, p.node(s))
	}
	return nodes
}

// orBool plans a field of the library's that holds a schema, a boolean or neither.
func (p *planner) orBool(field any, absent *node) *node {
	switch schemas := schemasIn(field); {
	case field == true:
		return anything
	case field == false:
		return nothing
	case schemas != nil:
		return p.node(schemas[0])
	}
	return absent
}

func (n *node) planEnum(s *jsonschema.Schema) {
	var values []any
	switch {
	case s.Const != nil:
		if values = []any{*s.Const}; s.Enum != nil {
			n.opaque = anyKind
		}
	case s.Enum != nil:
		values = s.Enum.Values
	default:
		return
	}
	var kinds rawjson.Kind
	n.enum = make(map[string]bool, len(values))
	for _, v := range values {
		if kinds |= kindOf(v); kindOf(v)&containers == 0 {
			n.enum[jsonText(v)] = true
		}
		if number, ok := v.(json.Number); ok && !hasOneSpelling([]byte(number)) {
			if exact, ok := new(big.Rat).SetString(string(number)); ok && exact.IsInt() {
				n.enum[exact.Num().String()] = true // so that 1 is found where 1.0 was written
			}
		}
	}
	n.admits &= kinds
}

func kindOf(v any) rawjson.Kind {
	switch v.(type) {
	case nil:
		return rawjson.Null
	case bool:
		return rawjson.Bool
	case json.Number:
		return rawjson.Number
	case string:
		return rawjson.String
	case []any:
		return rawjson.Array
	}
	return rawjson.Object
}

func jsonText(v any) string {
	if text, ok := v.(string); ok {
		return string(rawjson.Quote(nil, text))
	}
	text, _ := json.Marshal(v) // it was decoded from JSON
	return string(text)
}

func planNumber(s *jsonschema.Schema) *numberRules {
	if cmp.Or(s.Minimum, s.Maximum, s.ExclusiveMinimum, s.ExclusiveMaximum, s.MultipleOf) == nil {
		return nil
	}
	return &numberRules{tighter(s.Minimum, s.ExclusiveMinimum, -1), tighter(s.Maximum, s.ExclusiveMaximum, +1), stepOf(s)}
}

// stepOf gives multipleOf in its lowest terms, if those are small.
func stepOf(s *jsonschema.Schema) fraction {
	if step := s.MultipleOf; step != nil && step.Num().IsUint64() && step.Denom().IsUint64() {
		return fraction{step.Num().Uint64(), step.Denom().Uint64()}
	}
	return fraction{}
}

// tighter merges the two limits on one side.
func tighter(inclusive, exclusive *big.Rat, side int) bound {
	if exclusive != nil && (inclusive == nil || exclusive.Cmp(inclusive) != side) {
		value, _ := exclusive.Float64()
		return bound{value: value}
	}
	if inclusive == nil {
		return bound{value: math.Inf(side)}
	}
	value, _ := inclusive.Float64()
	short, ok := new(big.Rat).SetString(strconv.FormatFloat(value, 'g', exactDigits, 64))
	return bound{value, ok && short.Cmp(inclusive) == 0}
}

func between(low, high *int) (int, int) {
	return *cmp.Or(low, new(0)), *cmp.Or(high, new(math.MaxInt))
}

func planText(s *jsonschema.Schema) *textRules {
	if s.MinLength == nil && s.MaxLength == nil && s.Pattern == nil && s.Format == nil {
		return nil
	}
	t := new(textRules)
	t.minLength, t.maxLength = between(s.MinLength, s.MaxLength)
	if s.Pattern != nil {
		t.pattern = s.Pattern.(meteredPattern).pattern
	}
	if s.Format != nil {
		t.format = s.Format.Validate
	}
	return t
}

func (p *planner) array(s *jsonschema.Schema) *arrayRules {
	a := &arrayRules{unique: s.UniqueItems, prefix: p.list(s.PrefixItems), items: p.orBool(s.Items2020, anything)}
	if tuple, ok := s.Items.([]*jsonschema.Schema); ok {
		a.prefix, a.items = p.list(tuple), p.orBool(s.AdditionalItems, anything)
	} else {
		a.items = p.orBool(s.Items, a.items)
	}
	if s.MinItems == nil && s.MaxItems == nil && !a.unique && a.prefix == nil && a.items == anything {
		return nil
	}
	a.minItems, a.maxItems = between(s.MinItems, s.MaxItems)
	return a
}

func (p *planner) object(s *jsonschema.Schema) *objectRules {
	o := &objectRules{others: p.orBool(s.AdditionalProperties, nil), listed: s.Properties != nil || s.PatternProperties != nil}
	o.open = cmp.Or(o.others, p.orBool(s.UnevaluatedProperties, nothing)) != nothing
	o.names = p.orBool(s.PropertyNames, nil)
	if s.MinProperties == nil && s.MaxProperties == nil && s.Required == nil && o.others == nil && o.names == nil && !o.listed && !o.open {
		return nil
	}
	o.minMembers, o.maxMembers = between(s.MinProperties, s.MaxProperties)
	for re, sub := range s.PatternProperties {
		o.patterns = append(o.patterns, patternProperty{re.(meteredPattern).pattern, p.node(sub)})
	}
	required := map[string]bool{}
	for _, name := range s.Required {
		if s.Properties[name] == nil && !required[name] {
			o.properties = append(o.properties, property{name: name, node: cmp.Or(o.others, anything), required: true})
		}
		required[name] = true
	}
	o.required, o.properties = len(required), slices.Grow(o.properties, len(s.Properties))
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		o.properties = append(o.properties, property{name: name, node: p.node(s.Properties[name]), required: required[name]})
	}
	if len(o.properties) > 16 {
		o.index = make(map[string]*property, len(o.properties))
		for i := range o.properties {
			o.index[o.properties[i].name] = &o.properties[i]
		}
	}
	return o
}

// An extent measures the schemas that apply to one value. The zero extent marks a measurement under way.
type extent struct{ count, chain int }

// measure refuses references that loop or explode, and narrows admits by what it passes.
func (p *planner) measure(s *jsonschema.Schema) extent {
	e, seen := p.extents[s]
	switch {
	case s.Bool != nil || p.mistake != nil:
		return extent{1, 1}
	case seen && e.count == 0:
		p.refuse(s, "", "refers to itself without going into a property or an item")
		fallthrough
	case seen:
		return e
	}
	p.extents[s], e = extent{}, extent{1, 1}
	for _, sub := range inPlace(s) {
		inner := p.measure(sub)
		e = extent{e.count + inner.count, max(e.chain, inner.chain+1)}
	}
	if e.count > maxExpansion || e.chain > maxChain {
		p.refuse(s, "", fmt.Sprintf("expands past the limit of %d schemas for one value, or %d inside one another", maxExpansion, maxChain))
	}
	p.extents[s] = e

	n := p.nodes[s]
	for _, sub := range n.all {
		n.admits &= sub.admits
	}
	for _, c := range n.choices {
		var kinds rawjson.Kind
		for _, branch := range c.branches {
			kinds |= branch.admits
		}
		n.admits &= kinds
	}
	return e
}

func (p *planner) findDefaults(s *jsonschema.Schema) {
	o := p.nodes[s].object
	if o == nil || len(p.defaults) == 0 {
		return
	}
	for i := range o.properties {
		sub := s.Properties[o.properties[i].name]
		if text := p.defaultOf(sub); text != nil {
			o.properties[i].fallback, o.properties[i].place = text, uint(i)
			o.defaults++
			p.defaulted = append(p.defaulted, defaulted{o, i, sub})
		}
	}
}

func (p *planner) defaultOf(s *jsonschema.Schema) []byte {
	switch {
	case s == nil:
		return nil
	case s.Default != nil:
		return p.defaults[key(pathOf(s.Location))]
	case s.Ref == nil && len(s.AllOf) == 1:
		return p.defaultOf(s.AllOf[0])
	}
	return p.defaultOf(s.Ref)
}

// findTag looks for a property to which each branch for objects gives strings of its own.
func (c *choice) findTag() {
	var objects []*node
	for _, branch := range c.branches {
		if branch.admits&rawjson.Object != 0 {
			if objects = append(objects, branch); branch.target().object == nil {
				return
			}
		}
	}
	if len(objects) < 2 {
		return
	}
	candidates := 0
	for _, p := range objects[0].target().object.properties {
		if p.node.target().enum == nil {
			continue
		}
		if c.tag, c.byTag = p.name, branchesByTag(objects, p.name); c.byTag != nil || candidates == 8 {
			return
		}
		candidates++
	}
}

func branchesByTag(branches []*node, tag string) map[string]*node {
	const maxValues = 64
	byTag := map[string]*node{}
	for _, branch := range branches {
		p := branch.target().object.property([]byte(tag))
		if p == nil || p.node.target().enum == nil || len(p.node.target().enum) > maxValues {
			return nil
		}
		for text := range p.node.target().enum {
			if byTag[text] != nil || !strings.HasPrefix(text, `"`) {
				return nil
			}
			byTag[text] = branch
		}
	}
	return byTag
}
