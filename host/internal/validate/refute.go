package validate

import (
	"bytes"
	"cmp"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// The keywords not, if and contains turn on whether a value fails a schema. The quick check
// cannot say that, since it may refuse any value. So it has a counterpart, which may pass any.

// An examiner decides what it can about well-formed values, as they stand.
type examiner struct {
	*meter
	maxDepth int
}

// proves reports whether v is certainly valid.
func (e examiner) proves(n *node, v rawjson.Value) bool {
	if n == anything {
		return true
	}
	e.spend(1, stepCost+len(v.Raw())*byteCost)
	return quickly(n, v.Raw(), Options{MaxDepth: e.maxDepth}, e.meter)
}

// meets reports whether v certainly meets the conditions.
func (e examiner) meets(c *conditions, v rawjson.Value) bool {
	if c.not != nil && !e.refutes(c.not, v) {
		return false
	}
	if c.test != nil {
		if branch := e.branch(c, v); branch == nil || !e.proves(branch, v) {
			return false
		}
	}
	if c.contains == nil || v.Kind() != rawjson.Array {
		return true
	}
	least, most := e.count(c.contains, v)
	return least >= c.minContains && most <= c.maxContains
}

// breaks reports whether v certainly fails one of the conditions.
func (e examiner) breaks(c *conditions, v rawjson.Value) bool {
	if c.not != nil && e.proves(c.not, v) {
		return true
	}
	if c.test != nil {
		if branch := e.branch(c, v); branch != nil && e.refutes(branch, v) {
			return true
		}
	}
	if c.contains == nil || v.Kind() != rawjson.Array {
		return false
	}
	least, most := e.count(c.contains, v)
	return most < c.minContains || least > c.maxContains
}

// branch gives then or else, or nil if that is in doubt.
func (e examiner) branch(c *conditions, v rawjson.Value) *node {
	switch {
	case e.refutes(c.test, v):
		return c.otherwise
	case e.proves(c.test, v):
		return c.then
	}
	return nil
}

// count bounds how many of a list's items are valid.
func (e examiner) count(n *node, list rawjson.Value) (least, most int) {
	e.spend(len(list.Raw()), byteCost)
	for _, item := range list.Items() {
		if !e.refutes(n, item) {
			if most++; e.proves(n, item) {
				least++
			}
		}
	}
	return least, most
}

// refutes reports whether v is certainly not valid.
func (e examiner) refutes(n *node, v rawjson.Value) bool {
	if n == anything {
		return false
	}
	e.spend(1, stepCost)
	if n = n.target(); n.admits&v.Kind() == 0 || e.refutesOwn(n, v) {
		return true
	}
	for _, part := range n.all {
		if e.refutes(part, v) {
			return true
		}
	}
	for _, c := range n.choices {
		refuted := 0
		for refuted < len(c.branches) && e.refutes(c.branches[refuted], v) {
			refuted++
		}
		if refuted == len(c.branches) {
			return true
		}
	}
	return n.conditions != nil && n.opaque&v.Kind() == 0 && e.breaks(n.conditions, v)
}

// refutesOwn leaves out the schemas that n combines.
func (e examiner) refutesOwn(n *node, v rawjson.Value) bool {
	text := v.Raw()
	e.spend(len(text), byteCost)
	switch v.Kind() {
	case rawjson.Array:
		return n.array != nil && e.refutesItems(n.array, v)
	case rawjson.Object:
		return n.object != nil && e.refutesMembers(n.object, v)
	case rawjson.String:
		if n.text != nil && n.opaque&rawjson.String == 0 && !n.text.allows(text, bytes.IndexByte(text, '\\') >= 0, e.meter) {
			return true
		}
	case rawjson.Number:
		digits, scale, short := shortNumber(text)
		value := float64(digits) / float64(scale)
		if short && (n.integer && int64(digits)%scale != 0 || n.number != nil && (value < n.number.min.value || value > n.number.max.value)) {
			return true
		}
	}
	return n.enum != nil && hasOneSpelling(text) && !n.enum[string(text)]
}

func (e examiner) refutesItems(a *arrayRules, list rawjson.Value) bool {
	count := 0
	for i, item := range list.Items() {
		if count++; e.refutes(a.item(i), item) {
			return true
		}
	}
	return count < a.minItems || count > a.maxItems
}

func (e examiner) refutesMembers(o *objectRules, object rawjson.Value) bool {
	members, required := 0, 0
	for name, value := range object.Members() {
		n := cmp.Or(o.others, anything)
		if p := o.property([]byte(name.Text())); p != nil {
			if n = p.node; p.required {
				required++
			}
		}
		if members++; o.patterns == nil && e.refutes(n, value) {
			return true
		}
	}
	return required < o.required || members < o.minMembers || members > o.maxMembers
}
