package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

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

// sortAsText is $sortAsText(list), the sort without a comparator. It reports
// whether it could do that without running a script.
func sortAsText(c call) Value {
	list := c.arg(0).array()
	values, n := list.values(), list.length()
	from, to := newBytes(n*valueSize).data(), newBytes(n*valueSize).data()
	for i, v := range values {
		if v.isObject() || v.isSymbol() {
			return falseValue
		}
		linear.Slice[sortItem](from, n)[i] = sortItem{toString(v).string(), uint32(i)}
	}
	for width := uint32(1); width < n; width *= 2 {
		for start := uint32(0); start < n; start += 2 * width {
			mergeItems(linear.Slice[sortItem](to, n), linear.Slice[sortItem](from, n), start, min(start+width, n), min(start+2*width, n))
		}
		from, to = to, from
	}
	for i, item := range linear.Slice[sortItem](from, n) {
		linear.Slice[Value](to, n)[i] = values[item.index]
	}
	copyValues(list.at().elements.address(0), to, n)
	return trueValue
}

func mergeItems(to, from []sortItem, start, middle, end uint32) {
	for i, left, right := start, start, middle; i < end; i++ {
		if left == middle || right < end && from[right].text.compare(from[left].text) < 0 {
			to[i] = from[right]
			right++
		} else {
			to[i] = from[left]
			left++
		}
	}
}
