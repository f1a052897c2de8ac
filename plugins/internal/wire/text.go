package wire

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Units gives s as UTF-16 code units. A byte that is not WTF-8 gives U+FFFD.
func (s String) Units() []uint16 { return slices.AppendSeq(make([]uint16, 0, len(s)), s.units) }

func (s String) units(yield func(uint16) bool) {
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(string(s))
		if s.startsWithSurrogate() {
			r, size = 0xD000|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F), 3
		}
		if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			if r = low; !yield(uint16(high)) {
				return
			}
		}
		if s = s[size:]; !yield(uint16(r)) {
			return
		}
	}
}

func (s String) startsWithSurrogate() bool {
	return len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}

// UTF8 gives s with each lone surrogate replaced by U+FFFD.
func (s String) UTF8() string {
	if utf8.ValidString(string(s)) {
		return string(s)
	}
	var b strings.Builder
	b.Grow(len(s)) // both take three bytes
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(string(s))
		if s.startsWithSurrogate() {
			size = 3
		}
		b.WriteRune(r)
		s = s[size:]
	}
	return b.String()
}

// FromUnits is the inverse of String.Units.
func FromUnits(units []uint16) String {
	var b strings.Builder
	b.Grow(3 * len(units))
	for i := 0; i < len(units); i++ {
		switch u := units[i]; {
		case u&0xF800 != 0xD800:
			b.WriteRune(rune(u))
		case u&0xFC00 == 0xD800 && i+1 < len(units) && units[i+1]&0xFC00 == 0xDC00:
			i++
			b.WriteRune(utf16.DecodeRune(rune(u), rune(units[i])))
		default:
			b.Write([]byte{0xED, 0x80 | byte(u>>6)&0x3F, 0x80 | byte(u)&0x3F})
		}
	}
	return String(b.String())
}

// FromLatin1 gives a character for each byte.
func FromLatin1(text []byte) String {
	if isASCII(text) {
		return String(text)
	}
	var b strings.Builder
	b.Grow(2 * len(text))
	for _, c := range text {
		if c >= utf8.RuneSelf {
			b.WriteByte(0xC0 | c>>6)
			c = 0x80 | c&0x3F
		}
		b.WriteByte(c)
	}
	return String(b.String())
}

func isASCII[T ~string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
