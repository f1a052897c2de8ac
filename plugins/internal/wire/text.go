package wire

import (
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Units gives s as UTF-16 code units. A byte that is not WTF-8 gives U+FFFD.
func (s String) Units() []uint16 {
	units := make([]uint16, 0, len(s))
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(string(s))
		if s.startsWithSurrogate() {
			r, size = 0xD000|rune(s[1]&0x3F)<<6|rune(s[2]&0x3F), 3
		}
		if r > 0xFFFF {
			units = utf16.AppendRune(units, r)
		} else {
			units = append(units, uint16(r))
		}
		s = s[size:]
	}
	return units
}

func (s String) startsWithSurrogate() bool {
	return len(s) >= 3 && s[0] == 0xED && s[1]&0xE0 == 0xA0 && s[2]&0xC0 == 0x80
}

// UTF8 gives s with each lone surrogate replaced by U+FFFD.
func (s String) UTF8() string {
	if utf8.ValidString(string(s)) {
		return string(s)
	}
	return string(utf16.Decode(s.Units()))
}

// FromUnits is the inverse of String.Units.
func FromUnits(units []uint16) String {
	var b strings.Builder
	b.Grow(len(units) * 2)
	for i := 0; i < len(units); i++ {
		r := rune(units[i])
		switch {
		case !utf16.IsSurrogate(r):
			b.WriteRune(r)
		case r < 0xDC00 && i+1 < len(units) && units[i+1]&0xFC00 == 0xDC00:
			i++
			b.WriteRune(utf16.DecodeRune(r, rune(units[i])))
		default:
			b.Write([]byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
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
	b.Grow(len(text) + len(text)/4)
	for _, c := range text {
		b.WriteRune(rune(c))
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
