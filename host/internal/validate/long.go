package validate

import (
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// The library keeps an error for every branch that every item fails. So it is shown a
// long value one branch and one item at a time, until enough items are past repair.
const (
	longValue   = 64 << 10 // bytes
	maxHopeless = 1000
)

func isLong(v rawjson.Value) bool { return v.End-v.Start >= longValue }

// judgeInParts finds the faults of the long value at d.path, if its schema lets it be taken apart.
func (d *decoder) judgeInParts(n *node, v rawjson.Value, depth int) bool {
	switch {
	case n.enum != nil || v.Kind()&containers&n.admits&^n.opaque == 0:
		return false
	case n.combines:
		d.judgeCombined(n, v, depth)
		return true
	case v.Kind() == rawjson.Array && n.array != nil:
		before := len(d.faults)
		d.judgeItems(n.array, v, depth)
		return !n.array.unique || len(d.faults) > before // only the library compares items
	}
	return false
}

func (d *decoder) judgeCombined(n *node, v rawjson.Value, depth int) {
	own, schema := *n, *d.lib.locations[n.location]
	own.combines, own.all, own.choices, own.conditions = false, nil, nil, nil
	schema.Not, schema.If, schema.Contains = nil, nil, nil
	schema.Ref, schema.AllOf, schema.AnyOf, schema.OneOf = nil, nil, nil, nil
	if n.array != nil || n.object != nil {
		d.ask(&schema, &own, v, depth)
	}
	for _, part := range n.all {
		d.judgePart(part, v, depth)
	}
	for i := range n.choices {
		d.judgeBranches(&n.choices[i], v, depth)
	}
	if n.conditions != nil {
		d.judgeConditions(n.conditions, v, depth)
	}
}

func (d *decoder) judgeConditions(c *conditions, v rawjson.Value, depth int) {
	if c.not != nil && d.fits(c.not, v, depth) {
		d.complain(&kind.Not{})
	}
	if c.test != nil && d.fits(c.test, v, depth) {
		d.judgePart(c.then, v, depth)
	} else if c.test != nil {
		d.judgePart(c.otherwise, v, depth)
	}
	if c.contains == nil || v.Kind() != rawjson.Array {
		return
	}
	var matches []int
	for i, item := range v.Items() {
		if d.fits(c.contains, item, depth+1) {
			matches = append(matches, i)
		}
	}
	if len(matches) < c.minContains {
		d.complain(&kind.MinContains{Got: matches, Want: c.minContains})
	}
	if len(matches) > c.maxContains {
		d.complain(&kind.MaxContains{Got: matches, Want: c.maxContains})
	}
}

// fits reports whether v is valid as it stands.
func (d *decoder) fits(n *node, v rawjson.Value, depth int) bool {
	if e := (examiner{&d.meter, d.opts.MaxDepth}); e.refutes(n, v) {
		return false
	} else if e.proves(n, v) {
		return true
	}
	apart, partial := decoder{run: d.run, lib: d.lib, size: d.size, decoded: d.decoded}, d.partial
	apart.judgePart(n, v, depth)
	d.partial = partial // its faults are not told
	return len(apart.faults) == 0
}

func (d *decoder) judgeBranches(c *choice, v rawjson.Value, depth int) {
	var failed [][]fault
	for _, branch := range c.branches {
		apart := decoder{run: d.run, lib: d.lib, size: d.size, decoded: d.decoded}
		if apart.judgePart(branch, v, depth); len(apart.faults) > 0 {
			failed = append(failed, apart.faults)
		} else if !c.exclusive {
			return
		}
	}
	if fitting := len(c.branches) - len(failed); fitting == 0 {
		d.keep((&faultReader{run: d.run}).likeliestBranch(nil, failed))
	} else if fitting > 1 {
		d.complain(&kind.OneOf{})
	}
}

func (d *decoder) judgeItems(rules *arrayRules, list rawjson.Value, depth int) {
	count := 0
	for i, item := range list.Items() {
		count++
		d.judgeChild(rules.item(i), item, depth+1, func() string { return strconv.Itoa(i) })
	}
	if count < rules.minItems {
		d.complain(&kind.MinItems{Got: count, Want: rules.minItems})
	}
	if count > rules.maxItems {
		d.complain(&kind.MaxItems{Got: count, Want: rules.maxItems})
	}
}

// judgeChild takes an item or a member of the value at d.path.
func (d *decoder) judgeChild(n *node, v rawjson.Value, depth int, step func() string) {
	if d.spend(1, stepCost); d.hopeless >= maxHopeless {
		d.partial = true
	} else if !d.surely(n, v, Options{MaxDepth: d.opts.MaxDepth}, d.size) {
		before := len(d.faults)
		d.path = append(d.path, step())
		d.judgePart(n, v, depth)
		if d.path = d.path[:len(d.path)-1]; isHopeless(d.faults[before:]) {
			d.hopeless++
		}
	}
}

func isHopeless(faults []fault) bool {
	return len(faults) > 0 && !slices.ContainsFunc(faults, func(f fault) bool { return f.remedy != 0 })
}

func (d *decoder) judgePart(n *node, v rawjson.Value, depth int) {
	if n == nothing {
		d.complain(&kind.FalseSchema{})
	} else if n != anything {
		d.spend(entryCost(d.lib.locations[n.location]), libraryCost)
		d.spend(v.End-v.Start, byteCost)
		d.ask(d.lib.locations[n.location], n, v, depth)
	}
}

func (d *decoder) complain(what jsonschema.ErrorKind) {
	d.keep((&faultReader{run: d.run}).read(nil, &jsonschema.ValidationError{ErrorKind: what}))
}

// keep takes faults whose paths start at d.path.
func (d *decoder) keep(faults []fault) {
	if d.path == nil && d.faults == nil {
		d.faults = faults
		return
	}
	for _, f := range faults {
		d.spend(len(d.path), stepCost)
		f.path = slices.Concat(d.path, f.path)
		d.faults = append(d.faults, f)
	}
}
