package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The natives behind the library's sort.js.

// copyPart is $copyPart(array, start, end). It gives undefined unless all of that is
// dense elements other than undefined, which is not sorted.
func copyPart(c call) Value {
	a, start, end := c.arg(0).array(), uint32(c.integer(1, 0)), uint32(c.integer(2, 0))
	if !c.arg(0).is(kindArray) || end > a.at().dense {
		return undefined
	}
	for _, v := range a.values()[start:end] {
		if v == hole || v == undefined {
			return undefined
		}
	}
	return arrayOf(a.at().elements.address(start), end-start).value()
}

// moveDown is $moveDown(list, from, to), which moves an element to an earlier place.
func moveDown(c call) Value {
	elements := c.arg(0).array().at().elements
	at, to := elements.address(uint32(c.integer(1, 0))), elements.address(uint32(c.integer(2, 0)))
	v := load(at)
	for ; at > to; at -= valueSize {
		store(at, load(at-valueSize))
	}
	store(to, v)
	return undefined
}

// A sortItem is an element's text, and the index that the element had.
type sortItem struct {
	text  String
	index uint32
}

func (a sortItem) precedes(b sortItem) bool { return a.text.compare(b.text) < 0 }

// sortAsText is $sortAsText(list), the sort without a comparator. It reports
// whether it could do that without running a script.
func sortAsText(c call) Value {
	list := c.arg(0).array()
	values, n := list.values(), list.length()
	items, spare := newBytes(n*valueSize).data(), newBytes(n*valueSize).data()
	for i, v := range values {
		if v.isObject() || v.isSymbol() {
			return falseValue
		}
		linear.Slice[sortItem](items, n)[i] = sortItem{toString(v).string(), uint32(i)}
	}
	mergeSort[sortItem](items, spare, n)
	for i, item := range linear.Slice[sortItem](items, n) {
		linear.Slice[Value](spare, n)[i] = values[item.index]
	}
	copyValues(list.at().elements.address(0), spare, n)
	return trueValue
}

// A sortNumber is an element that is a number, or its negation.
type sortNumber float64

func (a sortNumber) precedes(b sortNumber) bool { return a < b }

// sortNumbers is $sortNumbers(list, direction), where that is 1 or -1. It reports whether
// it could: NaN has no place, and -0 has one only in a typed array.
func sortNumbers(c call) Value {
	values, direction := c.arg(0).array().values(), c.number(1)
	n := uint32(len(values))
	for _, v := range values {
		if !v.isNumber() || v.isNaN() || v.isDouble() && v.double() == 0 {
			return falseValue
		}
	}
	items, spare := newBytes(n*valueSize).data(), newBytes(n*valueSize).data()
	for i, v := range values {
		linear.Slice[float64](items, n)[i] = v.number() * direction
	}
	mergeSort[sortNumber](items, spare, n)
	for i, f := range linear.Slice[float64](items, n) {
		values[i] = numberValue(f * direction)
	}
	return trueValue
}

// subtraction is $subtraction(f). It gives 1 for (a, b) => a - b, -1 for
// (a, b) => b - a, and 0 for any other function.
func subtraction(c call) Value {
	const a, b = bytecode.FirstArgument, bytecode.FirstArgument + valueSize
	if !c.arg(0).is(kindClosure) {
		return 0
	}
	code := Closure(c.arg(0)).code()
	first, second := instructionAt(code.entry()), instructionAt(code.entry()+instructionSize)
	switch {
	case first.Op != bytecode.Sub || second.Op != bytecode.Return || second.A != first.A:
	case first.B == a && first.C == b:
		return 1
	case first.B == b && first.C == a:
		return intValue(-1)
	}
	return 0
}

type sortable[T any] interface{ precedes(T) bool }

// mergeSort is stable. The items are 8 bytes each, and there is as much spare room.
func mergeSort[T sortable[T]](items, spare, n uint32) {
	from, to := items, spare
	for width := uint32(1); width < n; width *= 2 {
		for start := uint32(0); start < n; start += 2 * width {
			merge(linear.Slice[T](to, n), linear.Slice[T](from, n), start, min(start+width, n), min(start+2*width, n))
		}
		from, to = to, from
	}
	if from != items {
		copyValues(items, from, n)
	}
}

func merge[T sortable[T]](to, from []T, start, middle, end uint32) {
	for i, left, right := start, start, middle; i < end; i++ {
		if left == middle || right < end && from[right].precedes(from[left]) {
			to[i] = from[right]
			right++
		} else {
			to[i] = from[left]
			left++
		}
	}
}
