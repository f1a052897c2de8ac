package validate

import (
	"bytes"
	"cmp"
	"math/bits"
	"strconv"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// quickly reports whether data is certainly well-formed, valid and complete. It
// may say no to any value, and never says why.
func quickly(n *node, data []byte, opts Options, m *meter) bool {
	q := quick{splicer: splicer{data: data}, opts: opts}
	return q.whole(n, m)
}

// quicklyComplete is quickly, but also fills in the defaults that are beyond doubt.
func quicklyComplete(n *node, data []byte, opts Options, m *meter) (completed []byte, ok bool) {
	q := quick{splicer: splicer{data: data}, opts: opts, fills: true}
	if !q.whole(n, m) {
		return nil, false
	}
	return q.result(), true
}

func (q *quick) whole(n *node, m *meter) bool {
	q.scan, q.meter = rawjson.NewScanner(q.data, q.opts.MaxDepth), *m
	end := q.value(n, rawjson.SkipSpace(q.data, 0), 0)
	q.scan.Release()
	*m = q.meter
	return end != unsure && rawjson.SkipSpace(q.data, end) == len(q.data)
}

// The methods of quick take the offset of a value, and give the offset after it, or unsure.
type quick struct {
	meter
	splicer
	scan *rawjson.Scanner
	opts Options
	// fills holds while one schema alone has a say in the value. Any other would have to see the default too.
	fills bool
}

const unsure = rawjson.Failed

func (q *quick) value(n *node, i, depth int) (end int) {
	n = n.target()
	if n.combines && q.fills && !n.onlyDelegates() {
		return q.shared(n, i, depth)
	}
	kind := rawjson.KindOf(rawjson.At(q.data, i))
	switch {
	case kind&n.admits&^n.opaque == 0:
		return unsure
	case kind == rawjson.String:
		var escaped bool
		if end, escaped = q.scan.String(i); end != unsure && n.text != nil && !n.text.allows(q.data[i:end], escaped, &q.meter) {
			return unsure
		}
	case kind == rawjson.Number:
		var whole bool
		end, whole = q.scan.Number(i)
		if end == unsure || n.integer && !whole || n.number != nil && !n.number.allows(q.data[i:end]) {
			return unsure
		}
	case kind == rawjson.Object && n.object != nil:
		end = q.object(n.object, i, depth)
	case kind == rawjson.Array && n.array != nil:
		end = q.array(n.array, i, depth)
	case n.combines && n.enum == nil:
		return q.combined(n, kind, i, depth) // which scans it anyway
	default:
		end = q.scan.Value(i, depth)
	}
	if end == unsure || n.enum != nil && !n.enum[string(q.data[i:end])] {
		return unsure
	}
	if n.combines {
		q.spend(end-i, byteCost)
		return q.combined(n, kind, i, depth)
	}
	return end
}

// shared checks a value without filling it in.
func (q *quick) shared(n *node, i, depth int) int {
	fills := q.fills
	q.fills = false
	end := q.value(n, i, depth)
	q.fills = fills
	return end
}

func (q *quick) combined(n *node, kind rawjson.Kind, i, depth int) (end int) {
	end = i
	for _, sub := range n.all {
		q.spend(1, stepCost+(end-i)*byteCost)
		if end = q.value(sub, i, depth); end == unsure {
			return unsure
		}
	}
	for c := range n.choices {
		q.spend(1, stepCost+(end-i)*byteCost+len(n.choices[c].branches))
		if end = q.choice(&n.choices[c], kind, i, depth); end == unsure {
			return unsure
		}
	}
	if n.conditions == nil {
		return end
	}
	if end == i {
		end = q.scan.Value(i, depth)
	}
	// Which properties are declared depends on both then and else, so that is for the completer.
	if end == unsure || q.opts.Closed && n.conditions.test != nil && kind&containers != 0 ||
		!(examiner{&q.meter, q.opts.MaxDepth}).meets(n.conditions, rawjson.Read(q.data[i:end])) {
		return unsure
	}
	return end
}

func (q *quick) choice(c *choice, kind rawjson.Kind, i, depth int) int {
	branch := c.only(kind)
	if kind == rawjson.Object && c.byTag != nil {
		branch = c.byTag[string(q.peek(c.tag, i, depth))]
	}
	if branch != nil {
		return q.value(branch, i, depth)
	}
	if c.exclusive || kind&containers != 0 {
		return unsure
	}
	end := q.scan.Value(i, depth)
	if end == unsure {
		return unsure
	}
	for _, branch := range c.branches {
		if q.spend(1, stepCost+(end-i)*byteCost); q.value(branch, i, depth) != unsure {
			return end
		}
	}
	return unsure
}

// peek gives the text of an object's member, or nil.
func (q *quick) peek(name string, i, depth int) []byte {
	data := q.data
	for {
		start := rawjson.SkipSpace(data, i+1)
		if rawjson.At(data, start) != '"' {
			return nil
		}
		end, escaped := q.scan.String(start)
		if end == unsure || escaped {
			return nil
		}
		from := q.afterColon(end)
		if i = q.scan.Value(from, depth+1); i == unsure {
			return nil
		}
		if q.spend(i-start, byteCost); string(data[start+1:end-1]) == name {
			return data[from:i]
		}
		if i = rawjson.SkipSpace(data, i); rawjson.At(data, i) != ',' {
			return nil
		}
	}
}

// afterColon gives the offset of the value that follows a name, or one at which there is none.
func (q *quick) afterColon(i int) int {
	if i = rawjson.SkipSpace(q.data, i); rawjson.At(q.data, i) != ':' {
		return len(q.data)
	}
	return rawjson.SkipSpace(q.data, i+1)
}

func (q *quick) object(o *objectRules, i, depth int) int {
	if depth >= q.opts.MaxDepth {
		return unsure
	}
	data, names := q.data, q.scan.Open()
	members, required, defaults := 0, 0, 0
	var given uint64 // a bit for each of the first 64 properties
	for i = rawjson.SkipSpace(data, i+1); members > 0 || rawjson.At(data, i) != '}'; i = rawjson.SkipSpace(data, i+1) {
		if rawjson.At(data, i) != '"' {
			return unsure
		}
		name, end := q.scan.Name(&names, i)
		if end == unsure || o.names != nil && q.value(o.names, i, depth) == unsure {
			return unsure
		}
		i = q.afterColon(end)
		var n *node
		if p := o.property(name); p != nil {
			if n = p.node; p.required {
				required++
			}
			if p.fallback != nil {
				defaults, given = defaults+1, given|1<<p.place
			}
		}
		if o.patterns != nil {
			n = q.matching(o.patterns, name, n, i, depth+1)
		}
		if n == nil {
			if n = cmp.Or(o.others, anything); o.others == nil && q.opts.Closed && o.listed {
				return unsure
			}
		}
		if o.patterns != nil {
			i = q.shared(n, i, depth+1)
		} else {
			i = q.value(n, i, depth+1)
		}
		if i == unsure {
			return unsure
		}
		members++
		if i = rawjson.SkipSpace(data, i); rawjson.At(data, i) != ',' {
			break
		}
	}
	if rawjson.At(data, i) != '}' || !q.scan.Distinct(names) || required < o.required || members < o.minMembers || members > o.maxMembers ||
		q.opts.Defaults && defaults < o.defaults && !q.fill(o, given, members, i, depth) {
		return unsure
	}
	return i + 1
}

// fill adds the defaults that were not given to the object that closes at end, if it then stays valid.
func (q *quick) fill(o *objectRules, given uint64, members, end, depth int) bool {
	if !q.fills || len(o.properties) > 64 || o.patterns != nil || o.names != nil {
		return false
	}
	q.spend(len(o.properties), stepCost)
	for i := range o.properties {
		if p := &o.properties[i]; p.fallback != nil && given&(1<<i) == 0 {
			if !q.fits(p, depth+1) {
				return false
			}
			q.addMember(end, members == 0, p.name, p.fallback, &q.meter)
			members++
		}
	}
	return members <= o.maxMembers
}

// fits checks a property's default as if it were in the value.
func (q *quick) fits(p *property, depth int) bool {
	data, scan := q.data, q.scan
	q.data, q.scan = p.fallback, rawjson.NewScanner(p.fallback, q.opts.MaxDepth)
	end := q.shared(p.node, 0, depth)
	q.scan.Release()
	q.data, q.scan = data, scan
	return end != unsure
}

// matching holds a member's value to all but the last of n and the schemas whose
// patterns match its name, and gives that last one, if any.
func (q *quick) matching(patterns []patternProperty, name []byte, n *node, i, depth int) *node {
	for _, p := range patterns {
		if !p.pattern.match(name, &q.meter) {
			continue
		}
		if n != nil {
			end := q.shared(n, i, depth)
			if end == unsure {
				return nothing
			}
			q.spend(1, stepCost+(end-i)*byteCost)
		}
		n = p.node
	}
	return n
}

func (q *quick) array(a *arrayRules, i, depth int) int {
	if depth >= q.opts.MaxDepth {
		return unsure
	}
	data, items, count := q.data, q.scan.Open(), 0
	for i = rawjson.SkipSpace(data, i+1); count > 0 || rawjson.At(data, i) != ']'; i = rawjson.SkipSpace(data, i+1) {
		end := q.value(a.item(count), i, depth+1)
		if end == unsure || a.unique && (count == maxDecoded || !hasOneSpelling(data[i:end])) {
			return unsure
		}
		if count++; a.unique {
			q.scan.Add(&items, i, end)
		}
		if i = rawjson.SkipSpace(data, end); rawjson.At(data, i) != ',' {
			break
		}
	}
	if rawjson.At(data, i) != ']' || !q.scan.Distinct(items) || count < a.minItems || count > a.maxItems {
		return unsure
	}
	return i + 1
}

// hasOneSpelling picks out values that, among themselves, are equal only if their texts are.
func hasOneSpelling(text []byte) bool {
	switch rawjson.KindOf(text[0]) {
	case rawjson.String:
		return bytes.IndexByte(text, '\\') < 0
	case rawjson.Number:
		return !bytes.ContainsAny(text, ".eE") && string(text) != "-0"
	case rawjson.Array, rawjson.Object:
		return false
	}
	return true
}

func (t *textRules) allows(quoted []byte, escaped bool, m *meter) bool {
	text := quoted[1 : len(quoted)-1]
	if escaped {
		text = rawjson.Unquote(make([]byte, 0, len(text)), quoted)
	}
	if len(text) > t.maxLength || (len(text)+utf8.UTFMax-1)/utf8.UTFMax < t.minLength {
		if length := utf8.RuneCount(text); length < t.minLength || length > t.maxLength {
			return false
		}
	}
	return (t.pattern == nil || t.pattern.match(text, m)) && (t.format == nil || t.format(string(text)) == nil)
}

// exactDigits is how many decimal digits a float always keeps.
const exactDigits = 15

func (r *numberRules) allows(text []byte) bool {
	digits, scale, short := shortNumber(text)
	if r.step.over != 0 && (!short || !r.step.divides(fraction{digits, uint64(max(scale, -scale))})) {
		return false
	}
	value := float64(digits) / float64(scale) // both are exact, so it is rounded once
	if !short {
		var err error
		if value, err = strconv.ParseFloat(string(text), 64); err != nil {
			return false
		}
	}
	return (value > r.min.value || value == r.min.value && short && r.min.inclusive) &&
		(value < r.max.value || value == r.max.value && short && r.max.inclusive)
}

// divides reports whether value is certainly a multiple of f.
func (f fraction) divides(value fraction) bool {
	overflow, divisor := bits.Mul64(value.under, f.over)
	high, low := bits.Mul64(value.over, f.under)
	return overflow == 0 && bits.Rem64(high, low, divisor) == 0
}

// shortNumber reads a number with few digits and no exponent, as digits over a signed scale.
func shortNumber(text []byte) (digits uint64, scale int64, ok bool) {
	if len(text) > exactDigits {
		return 0, 0, false
	}
	scale, pastPoint := 1, false
	for _, c := range text {
		switch c {
		case '-':
			scale = -1
		case '.':
			pastPoint = true
		case 'e', 'E':
			return 0, 0, false
		default:
			if digits = digits*10 + uint64(c-'0'); pastPoint {
				scale *= 10
			}
		}
	}
	return digits, scale, true
}
