package validate

import (
	"math"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

const (
	anyKind    = rawjson.Null | rawjson.Bool | rawjson.Number | rawjson.String | containers
	containers = rawjson.Array | rawjson.Object
	unbounded  = math.MaxInt32
)

// A node is one schema in a plan.
type node struct {
	admits   rawjson.Kind // no value of another kind is valid
	opaque   rawjson.Kind // for these kinds, only the library can say that a value is valid
	integer  bool         // a number must be one
	combines bool         // all, choices or conditions is set
	alias    bool         // it says nothing but all[0]
	looks    int32        // how many levels into a value it can see
	location string       // the library's name for it, unless it is a boolean

	enum   map[string]bool // the JSON text of the scalars among enum or const; nil for no such keyword
	number *numberRules
	text   *textRules
	array  *arrayRules
	object *objectRules

	all        []*node // $ref and allOf
	choices    []choice
	conditions *conditions
	dependents []*node // apply to objects only
}

var (
	anything = &node{admits: anyKind}
	nothing  = &node{}
)

// target sees through schemas that only refer to another.
func (n *node) target() *node {
	for n.alias {
		n = n.all[0]
	}
	return n
}

// onlyDelegates reports whether a schema that combines others leaves what is inside a value to one of them.
func (n *node) onlyDelegates() bool {
	return n.object == nil && n.array == nil && n.conditions == nil && len(n.all)+len(n.choices) == 1
}

// A bound is the nearest float to a limit. Rounding keeps order, so only a value
// that rounds to the same float needs more thought.
type bound struct {
	value     float64
	inclusive bool // and with so few digits that a short number with the same float equals it
}

type numberRules struct {
	min, max bound
	step     fraction // of multipleOf; zero for none
}

type fraction struct{ over, under uint64 }

type textRules struct {
	minLength, maxLength int
	pattern              *pattern
	format               func(any) error
}

type arrayRules struct {
	minItems, maxItems int
	unique             bool
	prefix             []*node
	items              *node
}

func (a *arrayRules) item(i int) *node {
	if i < len(a.prefix) {
		return a.prefix[i]
	}
	return a.items
}

type objectRules struct {
	minMembers, maxMembers int
	required, defaults     int // how many of the properties are, and have
	properties             []property
	index                  map[string]*property // when there are many
	patterns               []patternProperty
	names                  *node // for propertyNames, or nil
	others                 *node // nil when the schema is silent about them
	listed                 bool  // it has properties or patternProperties
	open                   bool  // it expressly allows others
}

type property struct {
	name     string
	node     *node
	required bool
	fallback []byte // the default
	place    uint   // of one with a default, among the properties
}

type patternProperty struct {
	pattern *pattern
	node    *node
}

func (o *objectRules) property(name []byte) *property {
	if o.index != nil {
		return o.index[string(name)]
	}
	for i := range o.properties {
		if p := &o.properties[i]; len(p.name) == len(name) && (len(name) == 0 || p.name[0] == name[0]) && p.name == string(name) {
			return p
		}
	}
	return nil
}

// conditions are not, if and contains. Each of not, test and contains may be nil.
type conditions struct {
	not                      *node
	test, then, otherwise    *node
	contains                 *node
	minContains, maxContains int
}

// A choice is an anyOf or a oneOf.
type choice struct {
	branches  []*node
	exclusive bool
	// tag is a property whose value, as JSON text, rules out all branches but one.
	tag   string
	byTag map[string]*node
}

// only gives the one branch that admits a kind, if there is just one.
func (c *choice) only(kind rawjson.Kind) (only *node) {
	for _, branch := range c.branches {
		if branch.admits&kind != 0 {
			if only != nil {
				return nil
			}
			only = branch
		}
	}
	return only
}
