package vm

// Text to and from the UTF-8 that JSON is read and written in. Lone surrogates pass
// through as three bytes each.

const highBits = 0x8080808080808080

func isASCII(data, length uint32) bool {
	for ; length >= 8; data, length = data+8, length-8 {
		if wordAt(data)&highBits != 0 {
			return false
		}
	}
	return wordAt(data)&highBits&(1<<(length*8&63)-1) == 0
}

// addUTF8 adds a code point to a builder that is never wide.
func (b *builder) addUTF8(c uint32) {
	switch {
	case c < 0x80:
		b.addByte(byte(c))
		return
	case c < 0x800:
		b.addByte(0xC0 | byte(c>>6))
	case c < 0x10000:
		b.addByte(0xE0 | byte(c>>12))
		b.addByte(0x80 | byte(c>>6)&0x3F)
	default:
		b.addByte(0xF0 | byte(c>>18))
		b.addByte(0x80 | byte(c>>12)&0x3F)
		b.addByte(0x80 | byte(c>>6)&0x3F)
	}
	b.addByte(0x80 | byte(c)&0x3F)
}

// codePoint is the code point at i, and how many units it takes.
func (s String) codePoint(i uint32) (c, size uint32) {
	c = s.unit(i)
	if c&0xFC00 == 0xD800 && i+1 < s.length() && s.unit(i+1)&0xFC00 == 0xDC00 {
		return (c-0xD7C0)<<10 | s.unit(i+1)&0x3FF, 2
	}
	return c, 1
}

func (b *builder) addAsUTF8(s String) {
	if !s.isWide() && isASCII(s.data(), s.length()) {
		b.add(s)
		return
	}
	for i := uint32(0); i < s.length(); {
		c, size := s.codePoint(i)
		b.addUTF8(c)
		i += size
	}
}

// readUTF8 reads the character that starts with a byte above 0x7F, and returns
// where it ends. A malformed one is U+FFFD.
func readUTF8(at uint32) (c, end uint32) {
	c = uint32(byteAt(at))
	more := uint32(1)
	if c >= 0xF0 {
		more = 3
	} else if c >= 0xE0 {
		more = 2
	}
	if c < 0xC2 || c > 0xF4 {
		return 0xFFFD, at + 1
	}
	c &= 0x3F >> more
	for end = at + 1; end <= at+more; end++ {
		next := uint32(byteAt(end))
		if next&0xC0 != 0x80 {
			return 0xFFFD, end
		}
		c = c<<6 | next&0x3F
	}
	if c > 0x10FFFF {
		return 0xFFFD, end
	}
	return c, end
}

// fromUTF8 reads the bytes of a narrow string as UTF-8.
func fromUTF8(bytes String) Value {
	at, end := bytes.data(), bytes.data()+bytes.length()
	if isASCII(at, end-at) {
		return bytes.value()
	}
	var b builder
	b.reserve(end - at)
	for at < end {
		c := uint32(byteAt(at))
		if c < 0x80 {
			at++
		} else {
			c, at = readUTF8(at)
		}
		b.addCodePoint(c)
	}
	return b.finish()
}
