package rawjson

import (
	"bytes"
	"iter"
	"strconv"
)

// A Kind is one of JSON's six types. Kinds combine as bits.
type Kind uint8

// The kinds. The zero Value has none.
const (
	Null Kind = 1 << iota
	Bool
	Number
	String
	Array
	Object
)

var kinds = [256]Kind{
	'n': Null, 't': Bool, 'f': Bool, '"': String, '[': Array, '{': Object, '-': Number,
	'0': Number, '1': Number, '2': Number, '3': Number, '4': Number,
	'5': Number, '6': Number, '7': Number, '8': Number, '9': Number,
}

// KindOf gives the kind of the value that begins with c, or zero.
func KindOf(c byte) Kind { return kinds[c] }

// String names the kind as a sentence would: "an object".
func (k Kind) String() string {
	switch k {
	case Null:
		return "null"
	case Bool:
		return "a boolean"
	case Number:
		return "a number"
	case String:
		return "a string"
	case Array:
		return "an array"
	case Object:
		return "an object"
	}
	return "nothing"
}

// A Value is a view of part of some checked JSON. The zero Value stands for one
// that is absent. Values from one call of Read are for one goroutine.
type Value struct {
	doc        *document
	Start, End int
}

type document struct {
	data []byte
	// ends remembers the containers that were slow to cross, so that a walk takes
	// linear time however deep it goes.
	ends map[int]int
}

// Read gives the value in data, which has passed Check.
func Read(data []byte) Value {
	return Value{&document{data: data}, SkipSpace(data, 0), len(bytes.TrimRight(data, " \t\r\n"))}
}

// Kind gives the value's type.
func (v Value) Kind() Kind {
	if v.doc == nil {
		return 0
	}
	return kinds[At(v.doc.data, v.Start)]
}

// Raw gives the value as it is written.
func (v Value) Raw() []byte {
	if v.doc == nil {
		return nil
	}
	return v.doc.data[v.Start:v.End:v.End]
}

// Text gives what a string holds, and any other value as it is written.
func (v Value) Text() string { return string(v.text()) }

func (v Value) text() []byte {
	raw := v.Raw()
	switch {
	case v.Kind() != String:
		return raw
	case bytes.IndexByte(raw, '\\') < 0:
		return raw[1 : len(raw)-1]
	}
	return Unquote(nil, raw)
}

// Members gives an object's names and values, in order.
func (v Value) Members() iter.Seq2[Value, Value] {
	return func(yield func(name, value Value) bool) {
		if v.Kind() != Object {
			return
		}
		for name := v.doc.after(v.Start); name.doc != nil; {
			value := v.doc.after(SkipSpace(v.doc.data, name.End))
			if value.doc == nil || !yield(name, value) {
				return
			}
			name = v.doc.after(SkipSpace(v.doc.data, value.End))
		}
	}
}

// Items gives an array's values, in order.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() != Array {
			return
		}
		for i, item := 0, v.doc.after(v.Start); item.doc != nil && yield(i, item); i++ {
			item = v.doc.after(SkipSpace(v.doc.data, item.End))
		}
	}
}

// Get follows member names and array indexes.
func (v Value) Get(path ...string) Value {
	for _, step := range path {
		v = v.child(step)
	}
	return v
}

func (v Value) child(step string) Value {
	for name, value := range v.Members() {
		if string(name.text()) == step {
			return value
		}
	}
	if v.Kind() == Array {
		if index, err := strconv.Atoi(step); err == nil {
			for i, item := range v.Items() {
				if i == index {
					return item
				}
			}
		}
	}
	return Value{}
}

// after gives the value that follows the punctuation at i, if there is one.
func (d *document) after(i int) Value {
	if c := At(d.data, i); c == '}' || c == ']' {
		return Value{}
	}
	if i = SkipSpace(d.data, i+1); kinds[At(d.data, i)] == 0 {
		return Value{}
	}
	end, _ := d.cross(i)
	return Value{d, i, end}
}

// cross finds the end of the value at start, and says how many bytes it would
// take to do so again.
func (d *document) cross(start int) (end, cost int) {
	data, i := d.data, start+1
	switch kinds[data[start]] {
	case String:
		i = stringEnd(data, start)
		return i, i - start
	case Array, Object:
	default:
		for i < len(data) && data[i] > ' ' && data[i] != ',' && data[i] != ']' && data[i] != '}' {
			i++
		}
		return i, i - start
	}
	if end, ok := d.ends[start]; ok {
		return end, 1
	}
	for i < len(data) && data[i] != '}' && data[i] != ']' {
		if c := data[i]; c == '"' || c == '{' || c == '[' {
			next, inner := d.cross(i)
			i, cost = next, cost+inner
		} else {
			i, cost = i+1, cost+1
		}
	}
	end = min(i+1, len(data))
	if cost < 256 {
		return end, cost + 8
	}
	if d.ends == nil {
		d.ends = map[int]int{}
	}
	d.ends[start] = end
	return end, 1
}

func stringEnd(data []byte, start int) int {
	for i := plainEnd(data, start+1); i < len(data); i = plainEnd(data, i+1) {
		switch data[i] {
		case '"':
			return i + 1
		case '\\':
			i++
		}
	}
	return len(data)
}
