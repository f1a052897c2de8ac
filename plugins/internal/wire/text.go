package wire

import (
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
	// Both take three bytes.
	text := []byte(s)
	for i, c := range text {
		if c == 0xED && s[i:].startsWithSurrogate() {
			text[i], text[i+1], text[i+2] = 0xEF, 0xBF, 0xBD
		}
	}
	if utf8.Valid(text) {
		return string(text)
	}
	return string(utf16.Decode(s.Units()))
}

// FromUnits is the inverse of String.Units.
func FromUnits(units []uint16) String {
	b := make([]byte, 0, 3*len(units))
	for i := 0; i < len(units); i++ {
		switch u := units[i]; {
		case u < 0x800:
			b = utf8.AppendRune(b, rune(u))
		case u&0xFC00 == 0xD800 && i+1 < len(units) && units[i+1]&0xFC00 == 0xDC00:
			i++
			b = utf8.AppendRune(b, utf16.DecodeRune(rune(u), rune(units[i])))
		default:
			b = append(b, 0xE0|byte(u>>12), 0x80|byte(u>>6)&0x3F, 0x80|byte(u)&0x3F)
		}
	}
	return String(b)
}

// FromLatin1 gives a character for each byte.
func FromLatin1(text []byte) String {
	if isASCII(text) {
		return String(text)
	}
	b := make([]byte, 0, 2*len(text))
	for _, c := range text {
		if c < utf8.RuneSelf {
			b = append(b, c)
		} else {
			b = append(b, 0xC0|c>>6, 0x80|c&0x3F)
		}
	}
	return String(b)
}

func isASCII[T ~string | []byte](text T) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
