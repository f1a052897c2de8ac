package vm

import "github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"

// A builder makes a string whose length is not known in advance. It writes into
// what becomes the string's cell, and grows in place while that is the newest.
// The zero builder is empty.
type builder struct {
	start, at, end uint32 // the addresses of the units, of the next one, and of the room's end
	shift          uint32
}

func (b *builder) length() uint32 { return (b.at - b.start) >> (b.shift & 1) }

// reserve makes room for n more bytes.
func (b *builder) reserve(n uint32) {
	if n > b.end-b.at {
		b.grow(n)
	}
}

//gowasm:noinline
func (b *builder) grow(n uint32) {
	used := b.at - b.start
	if b.end == heapTop {
		allocateLarge(uint64(n) + uint64(min(used, 1<<16)))
	} else {
		start := allocateLarge(stringCellSize+uint64(used)+uint64(n)+uint64(used/2)+48) + stringCellSize
		copyBytes(start, b.start, used)
		b.start, b.at = start, start+used
	}
	b.end = heapTop
}

//gowasm:noinline
func (b *builder) widen() {
	narrow, length := b.start, b.length()
	*b = builder{shift: wide}
	b.grow(length*2 + 2)
	copyUnits(b.start, wide, narrow, 0, length)
	b.at += length * 2
}

// addByte is for a builder that is never wide.
//
//gowasm:inline
func (b *builder) addByte(c byte) {
	b.reserve(1)
	*linear.At[byte](b.at) = c
	b.at++
}

func (b *builder) addUnit(unit uint32) {
	if b.shift == 0 {
		if unit <= 0xFF {
			b.addByte(byte(unit))
			return
		}
		b.widen()
	}
	b.reserve(2)
	*linear.At[uint16](b.at) = uint16(unit)
	b.at += 2
}

func (b *builder) addCodePoint(c uint32) {
	if c > 0xFFFF {
		b.addUnit(0xD7C0 + c>>10)
		c = 0xDC00 | c&0x3FF
	}
	b.addUnit(c)
}

// addUnits adds count units of the given width from an address.
func (b *builder) addUnits(data, shift, count uint32) {
	if shift > b.shift {
		b.widen()
	}
	size := count << (b.shift & 1)
	b.reserve(size)
	copyUnits(b.at, b.shift, data, shift, count)
	b.at += size
}

func (b *builder) add(s String) { b.addUnits(s.data(), s.shift(), s.length()) }

// addShort is add with no calls, for a narrow string that is shorter than two words.
// It reports whether it could.
//
//gowasm:inline
func (b *builder) addShort(s String) bool {
	c := s.at()
	data, length, at := c.data, c.length, b.at
	if data == 0 || length >= 16 || s.shift()|b.shift != 0 || b.end-at < 16 {
		return false
	}
	b.at = at + length
	if length >= 8 {
		store(at, load(data))
		at, data = at+8, data+8
	}
	store(at, load(data)&(1<<(length*8&63)-1)) // the room that is left must stay zero
	return true
}

// addPart adds the units of s from start up to end.
func (b *builder) addPart(s String, start, end uint32) {
	b.addUnits(s.data()+start<<s.shift(), s.shift(), end-start)
}

//gowasm:noinline
func (b *builder) addText(ascii string) {
	for i := range len(ascii) {
		b.addUnit(uint32(ascii[i]))
	}
}

// finish gives the string, or throws if it is too long. The builder is spent.
func (b *builder) finish() Value {
	if b.length() > maxStringLength {
		return tooLong()
	}
	if b.start == 0 {
		return realm().empty.value()
	}
	release(align(b.at), b.end)
	return placeString(b.start-stringCellSize, b.length(), b.shift).value()
}
