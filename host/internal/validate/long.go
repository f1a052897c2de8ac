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
	case n.choices != nil && n.onlyDelegates():
		return d.judgeBranches(&n.choices[0], v, depth)
	case v.Kind() == rawjson.Array && !n.combines && n.array != nil && !n.array.unique:
		d.judgeItems(n.array, v, depth)
		return true
	}
	return false
}

// judgeBranches leaves a value that fits more than one branch of a oneOf to the library.
func (d *decoder) judgeBranches(c *choice, v rawjson.Value, depth int) bool {
	var failed [][]fault
	for _, branch := range c.branches {
		d.spend(v.End-v.Start, byteCost)
		apart := decoder{run: d.run, lib: d.lib, size: d.size, decoded: d.decoded}
		if apart.judgePart(branch, v, depth); apart.faults != nil {
			failed = append(failed, apart.faults)
		} else if !c.exclusive {
			return true
		}
	}
	fitting := len(c.branches) - len(failed)
	if fitting == 0 {
		d.keep((&faultReader{run: d.run}).likeliestBranch(nil, failed))
	}
	return fitting <= 1
}

func (d *decoder) judgeItems(rules *arrayRules, list rawjson.Value, depth int) {
	count := 0
	for i, item := range list.Items() {
		count++
		if d.spend(1, stepCost); d.hopeless >= maxHopeless {
			d.partial = true
		} else if n := rules.item(i); !d.surely(n, item, Options{MaxDepth: d.opts.MaxDepth}, d.size) {
			before := len(d.faults)
			d.path = append(d.path, strconv.Itoa(i))
			d.judgePart(n, item, depth+1)
			d.path = d.path[:len(d.path)-1]
			if found := d.faults[before:]; len(found) > 0 && !slices.ContainsFunc(found, func(f fault) bool { return f.remedy != 0 }) {
				d.hopeless++
			}
		}
	}
	if count < rules.minItems {
		d.complain(&kind.MinItems{Got: count, Want: rules.minItems})
	}
	if count > rules.maxItems {
		d.complain(&kind.MaxItems{Got: count, Want: rules.maxItems})
	}
}

func (d *decoder) judgePart(n *node, v rawjson.Value, depth int) {
	if n == nothing {
		d.complain(&kind.FalseSchema{})
	} else if n != anything {
		d.spend(entryCost(d.lib.locations[n.location]), libraryCost)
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
