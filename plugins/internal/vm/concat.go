package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// A string that is built by appending is a slice of a buffer with room to spare.
// The slice that ends where the buffer's used part does may append in place, so
// s += x in a loop takes linear time and leaves nothing behind but the text.

type bufferCell struct {
	header
	capacity uint32 // in bytes
	used     uint32
	_        uint32
}

const (
	maxFlatConcat = 64  // up to this many units are simply copied
	maxLeaf       = 512 // up to this many are copied to start a buffer
)

func tooLong() Value { return throwRange("Invalid string length") }

// concat joins two strings, or throws.
func concat(left, right String) Value {
	m, n := left.length(), right.length()
	shift := left.shift() | right.shift()
	switch {
	case n == 0:
		return left.value()
	case m == 0:
		return right.value()
	case m+n > maxStringLength:
		return tooLong()
	case m+n <= maxFlatConcat:
		s := placeString(allocate(stringCellSize+align((m+n)<<shift)), m+n, shift)
		copyBoth(uint32(s)+stringCellSize, shift, left, right)
		return s.value()
	case left.at().kind == kindRope:
		if last := left.tail().right; n <= maxLeaf && last.at().kind != kindRope {
			return newRope(left.tail().left, appendTo(last, right)).value()
		}
		return newRope(left, right).value()
	}
	return appendTo(left, right).value()
}

//gowasm:inline
func copyBoth(to, shift uint32, left, right String) {
	m := left.length()
	copyUnits(to, shift, left.data(), left.shift(), m)
	copyUnits(to+m<<shift, shift, right.data(), right.shift(), right.length())
}

// appendTo joins a string that is not a rope and any other.
func appendTo(left, right String) String {
	m, n := left.length(), right.length()
	shift := left.shift() | right.shift()
	var old *bufferCell
	if owner := left.tipOf(); owner != 0 {
		old = linear.At[bufferCell](owner)
		if used := old.used; shift == left.shift() && n<<shift <= old.capacity-used {
			copyUnits(owner+stringCellSize+used, shift, right.data(), right.shift(), n)
			s := newSlice(owner, left.at().data, m+n, shift)
			old.used = used + n<<shift
			return s
		}
	}
	if n > maxLeaf && n > m || old == nil && m > maxLeaf {
		return newRope(left, right)
	}
	used := (m + n) << shift
	capacity := align(used + used/2)
	owner := allocate(stringCellSize + capacity)
	*linear.At[bufferCell](owner) = bufferCell{header: header{kind: kindBuffer}, capacity: capacity, used: used}
	copyBoth(owner+stringCellSize, shift, left, right)
	s := newSlice(owner, owner+stringCellSize, m+n, shift)
	if old != nil {
		old.used = 0 // left is no tip now, so it will not be copied again
	}
	return s
}

// tipOf is the buffer whose used part s ends, or 0.
func (s String) tipOf() uint32 {
	if s.at().kind != kindSlice {
		return 0
	}
	owner := uint32(s.tail().left)
	b := linear.At[bufferCell](owner)
	if b.kind != kindBuffer || s.at().data+s.length()<<s.shift() != owner+stringCellSize+b.used {
		return 0
	}
	return owner
}

func newRope(left, right String) String {
	s := String(allocate(stringCellSize + 8))
	*s.tail() = stringTail{left, right}
	c := s.at()
	c.length, c.kind, c.flags = left.length()+right.length(), kindRope, uint8(left.shift()|right.shift())
	return s
}

// flatten turns a rope into a slice of a flat string, and returns its data.
//
//gowasm:noinline
func (s String) flatten() uint32 {
	flat := newString(s.length(), s.shift())
	data := flat.at().data
	s.writeTo(data, s.shift())
	*s.tail() = stringTail{left: flat}
	s.at().kind, s.at().data = kindSlice, data
	return data
}

// writeTo recurses only into the shorter side of a rope, which bounds its depth.
func (s String) writeTo(to, shift uint32) {
	for s.at().kind == kindRope {
		left, right := s.tail().left, s.tail().right
		middle := to + left.length()<<shift
		if left.length() < right.length() {
			left.writeTo(to, shift)
			s, to = right, middle
		} else {
			right.writeTo(middle, shift)
			s = left
		}
	}
	copyUnits(to, shift, s.at().data, s.shift(), s.length())
}

// concatAll joins the count strings at an address, or throws.
func concatAll(at, count uint32) Value {
	parts := linear.Slice[Value](at, count)
	var length uint64
	var shift uint32
	for _, part := range parts {
		length += uint64(part.string().length())
		shift |= part.string().shift()
	}
	if length > maxLeaf { // a part may be the string that a loop is building
		joined := realm().empty.value()
		for _, part := range parts {
			if joined = concat(joined.string(), part.string()); joined == thrown {
				break
			}
		}
		return joined
	}
	s := newString(uint32(length), shift)
	to := s.at().data
	for _, part := range parts {
		part.string().writeTo(to, shift)
		to += part.string().length() << shift
	}
	return s.value()
}
