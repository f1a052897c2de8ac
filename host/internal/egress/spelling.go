package egress

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Servers escape different sets of characters, so no list of encoded forms would
// do. Instead each character of a needle may have any of its spellings.

func beginsEscape(c byte) bool { return c == '%' || c == '\\' || c == '&' || c == '+' }

// A reading is a character that some text may begin with, and the length of its
// spelling. There can be several: "%25" is a percent sign either way.
type reading struct {
	char   rune
	length int
}

// spelled gives the length of the longest spelling of needle that text begins with, or 0.
func spelled(text []byte, needle []rune) int {
	type end struct{ at, last int } // of a spelling so far, and the length of its last character
	var buffers [2][8]end
	var buffer [8]reading
	ends, next := append(buffers[0][:0], end{}), buffers[1][:0]
	for i, char := range needle {
		// Backslashes in a row are escaped alike. If each could differ, their spellings would multiply.
		inRun := char == '\\' && i > 0 && needle[i-1] == char
		for _, e := range ends {
			for _, r := range readings(buffer[:0], text[e.at:]) {
				if further := (end{e.at + r.length, r.length}); r.char == char && (!inRun || r.length == e.last) && !slices.Contains(next, further) {
					next = append(next, further)
				}
			}
		}
		if len(next) == 0 {
			return 0
		}
		ends, next = next, ends[:0]
	}
	return slices.MaxFunc(ends, func(a, b end) int { return a.at - b.at }).at
}

// deepest is how many times over a character may have been escaped.
const deepest = 3

func readings(list []reading, text []byte) []reading {
	if len(text) == 0 {
		return list
	}
	char, length := utf8.DecodeRune(text)
	switch list = append(list, reading{char, length}); char {
	case '+':
		return append(list, reading{' ', 1})
	case '%':
		return percentReadings(list, text)
	case '\\':
		return backslashReadings(list, text)
	case '&':
		return entityReadings(list, text, 1)
	}
	return list
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// hexAfter reads the digits that follow lead, or gives -1.
func hexAfter(text []byte, lead string, digits int) (value rune) {
	if len(text) < len(lead)+digits || !hasPrefix(text, lead) {
		return -1
	}
	for _, c := range text[len(lead):][:digits] {
		switch {
		case '0' <= c && c <= '9':
			value = value<<4 | rune(c-'0')
		case 'a' <= c|0x20 && c|0x20 <= 'f':
			value = value<<4 | rune(c|0x20-'a'+10)
		default:
			return -1
		}
	}
	return value
}

func percentReadings(list []reading, text []byte) []reading {
	for depth := range deepest {
		lead := "%2525"[:1+2*depth]
		step, decoded := len(lead)+2, make([]byte, 0, utf8.UTFMax)
		for !utf8.FullRune(decoded) {
			b := hexAfter(text[len(decoded)*step:], lead, 2)
			if b < 0 {
				break
			}
			decoded = append(decoded, byte(b))
		}
		char, size := utf8.DecodeRune(decoded)
		if size > 0 {
			list = append(list, reading{char, size * step})
		}
		if char == '+' { // a form's space, encoded again
			list = append(list, reading{' ', step})
		}
		if char != '%' {
			break
		}
	}
	return list
}

func backslashReadings(list []reading, text []byte) []reading {
	const longest = `\\\\\\\\u` // each round of escaping doubles the backslashes
	n := 1
	for ; n < len(text) && n < 1<<deepest && text[n] == '\\'; n++ {
		if (n+1)&n == 0 {
			list = append(list, reading{'\\', n + 1})
		}
	}
	if n == len(text) {
		return list
	}
	if i := strings.IndexByte(`"/'bfnrt`, text[n]); i >= 0 {
		return append(list, reading{rune("\"/'\b\f\n\r\t"[i]), n + 1})
	}
	lead := longest[len(longest)-1-n:]
	switch unit, size := hexAfter(text, lead, 4), n+5; {
	case utf16.IsSurrogate(unit):
		return append(list, reading{utf16.DecodeRune(unit, hexAfter(text[size:], lead, 4)), min(2*size, len(text))})
	case unit == '&': // as Go writes HTML inside JSON
		return entityReadings(append(list, reading{unit, size}), text, size)
	case unit >= 0:
		return append(list, reading{unit, size})
	}
	return list
}

var entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\'', "sol": '/', "plus": '+', "equals": '='}

// entityReadings reads on from an ampersand that ends at the given offset.
func entityReadings(list []reading, text []byte, at int) []reading {
	for range deepest {
		size := bytes.IndexByte(text[at:min(len(text), at+12)], ';')
		if size < 2 {
			break
		}
		char := entity(text[at : at+size])
		if at += size + 1; char > 0 {
			list = append(list, reading{char, at})
		}
		if char != '&' {
			break
		}
	}
	return list
}

// entity gives the character of a name such as amp, #38 or #x26, or 0.
func entity(name []byte) rune {
	digits, base := name[1:], 10
	switch {
	case name[0] != '#':
		return entities[string(name)]
	case digits[0]|0x20 == 'x':
		digits, base = digits[1:], 16
	}
	n, _ := strconv.ParseInt(string(digits), base, 32)
	return rune(n)
}
