package validate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// maxNumberSize bounds a number's digits and exponent together. The library
// makes an exact fraction of each number, every time that it compares one.
const maxNumberSize = 1000

// maxDecoded bounds the memory that the library's form of a value, and its errors, take.
const maxDecoded = 1_000_000

// checked stands in for a part that needs no more judging. The library
// objects to it as not JSON, and that objection is set aside.
type checked struct{}

// A decoder makes the Go values that the library needs, and no more.
type decoder struct {
	*run
	lib     *library
	size    int
	deepest int
	decoded int

	path     []string // to the part at hand, if that is long or the child of one
	faults   []fault
	hopeless int // children of long values that no repair can cure
}

// decode follows the plan for as long as each part is judged on its own, by one schema.
func (d *decoder) decode(n *node, v rawjson.Value, depth int) any {
	n = n.target()
	costly := v.End-v.Start > 64 || v.Kind() == rawjson.Number && numberSize(v.Raw()) > maxNumberSize
	if costly && depth > 0 && d.surely(n, v, Options{MaxDepth: d.opts.MaxDepth}, d.size) || isLong(v) && d.judgeInParts(n, v, depth) {
		return checked{}
	}
	switch {
	case n.combines || n.enum != nil || n.opaque&v.Kind() != 0:
	case n.admits&v.Kind() == 0:
		return d.upTo(0, v, depth) // its type is all that the library will look at
	case v.Kind() == rawjson.Array && n.array != nil && !n.array.unique:
		return d.one(v, depth, func(_ string, i int, item rawjson.Value) any { return d.decode(n.array.item(i), item, depth+1) })
	case v.Kind() == rawjson.Object && n.object != nil && n.object.patterns == nil:
		return d.one(v, depth, func(name string, _ int, member rawjson.Value) any {
			inner := cmp.Or(n.object.others, anything)
			if p := n.object.property([]byte(name)); p != nil {
				inner = p.node
			}
			// The library sees for itself a member that is not allowed, or that may stand for an absent one.
			if text := member.Raw(); !isLong(v) || inner == nothing || string(text) == "null" || string(text) == `""` {
				return d.decode(inner, member, depth+1)
			}
			d.judgeChild(inner, member, depth+1, func() string { return name })
			return checked{}
		})
	}
	return d.upTo(n.looks, v, depth)
}

// upTo decodes so many levels. Below them, objects and arrays are left empty.
func (d *decoder) upTo(levels int32, v rawjson.Value, depth int) any {
	if levels == 0 && v.Kind() == rawjson.Object {
		return map[string]any(nil)
	} else if levels == 0 && v.Kind() == rawjson.Array {
		return []any(nil)
	}
	return d.one(v, depth, func(_ string, _ int, child rawjson.Value) any { return d.upTo(levels-1, child, depth+1) })
}

func (r *run) decodeAll(v rawjson.Value) any { return (&decoder{run: r}).upTo(unbounded, v, 0) }

func (d *decoder) one(v rawjson.Value, depth int, child func(name string, index int, v rawjson.Value) any) any {
	if d.decoded++; d.decoded > maxDecoded {
		panic(tooCostly)
	}
	d.spend(1, libraryCost/2)
	d.deepest = max(d.deepest, depth)
	switch v.Kind() {
	case rawjson.Object:
		members := map[string]any{}
		for name, value := range v.Members() {
			name := name.Text()
			members[name] = child(name, 0, value)
		}
		return members
	case rawjson.Array:
		items := []any{}
		for i, item := range v.Items() {
			items = append(items, child("", i, item))
		}
		return items
	case rawjson.String:
		return v.Text()
	case rawjson.Number:
		size := numberSize(v.Raw())
		if size > maxNumberSize {
			panic(limit(fmt.Sprintf("holds a number that is past the limit of %d digits for comparing", maxNumberSize)))
		}
		d.spend(size, stepCost)
		return json.Number(v.Raw())
	case rawjson.Bool:
		return v.Raw()[0] == 't'
	}
	return nil
}

func numberSize(text []byte) int {
	e := bytes.IndexAny(text, "eE")
	if e < 0 {
		return len(text)
	}
	exponent, _ := strconv.Atoi(string(text[e+1:]))
	return e + max(exponent, -exponent)
}
