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

// escapeStarts are the bytes with which an escape begins.
const escapeStarts = `%\&+`

func beginsEscape(c byte) bool { return c == '%' || c == '\\' || c == '&' || c == '+' }

// mayBegin is a quick test that rules out most places.
func mayBegin(text []byte, needle string) bool {
	for i := range min(len(text), len(needle), 4) {
		if beginsEscape(text[i]) {
			return true
		} else if text[i] != needle[i] {
			return false
		}
	}
	return true
}

// spelled gives the length of the longest spelling of needle that text begins with, or 0.
func spelled(text []byte, needle string) int {
	// "%25" is one character or three, so several readings may be open at once.
	var buffers [2][8]int
	ends, next := append(buffers[0][:0], 0), buffers[1][:0]
	for needle != "" {
		_, size := utf8.DecodeRuneInString(needle)
		for _, at := range ends {
			next = spellings(next, text, at, needle[:size])
		}
		if len(next) == 0 {
			return 0
		}
		slices.Sort(next)
		ends, next, needle = slices.Compact(next), ends[:0], needle[size:]
	}
	return ends[len(ends)-1]
}

// deepest is how many times over a character may have been escaped.
const deepest = 3

// spellings appends the end of each spelling of char that begins at text[at].
func spellings(ends []int, text []byte, at int, char string) []int {
	rest := text[at:]
	if hasPrefix(rest, char) || char == " " && hasPrefix(rest, "+") {
		ends = append(ends, at+len(char))
	}
	if len(rest) == 0 || !beginsEscape(rest[0]) {
		return ends
	}
	add := func(length int) {
		if length > 0 {
			ends = append(ends, at+length)
		}
	}
	r, _ := utf8.DecodeRuneInString(char)
	for depth := range deepest {
		switch rest[0] {
		case '%':
			add(percentEncoded(rest, char, "%2525"[:1+2*depth]))
		case '\\':
			add(backslashed(rest, r, 1<<depth))
		case '&':
			add(entity(rest, r, "&amp;amp;"[:1+4*depth]))
		}
	}
	return ends
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

// hexAfter reads the digits that follow lead, or gives -1.
func hexAfter(text []byte, lead string, digits int) (value rune) {
	if !hasPrefix(text, lead) || len(text) < len(lead)+digits {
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

// Each of the following gives the length of the escape that text begins with, or 0 if that is not the character's.

func percentEncoded(text []byte, char, lead string) (length int) {
	if char == " " && len(lead) > 1 && hexAfter(text, lead[:len(lead)-2], 2) == '+' {
		return len(lead) // a form's space, encoded again
	}
	for i := range len(char) {
		if hexAfter(text[length:], lead, 2) != rune(char[i]) {
			return 0
		}
		length += len(lead) + 2
	}
	return length
}

func backslashed(text []byte, r rune, slashes int) int {
	const many = `\\\\\\\u`
	if i := strings.IndexRune("\"\\/'\b\f\n\r\t", r); i >= 0 {
		if i < 2 || i == 2 && hasPrefix(text[min(slashes, len(text)):], `\`) {
			slashes = 2*slashes - 1 // each round escapes the character again too
		}
		if hasPrefix(text, many[:slashes]) && hasPrefix(text[slashes:], `"\/'bfnrt`[i:i+1]) {
			return slashes + 1
		}
	}
	lead := many[len(many)-1-slashes:]
	size := len(lead) + 4
	switch unit := hexAfter(text, lead, 4); {
	case unit == r:
		return size
	case unit >= 0 && r > 0xFFFF && utf16.DecodeRune(unit, hexAfter(text[size:], lead, 4)) == r:
		return 2 * size
	}
	return 0
}

var entityNames = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\'', "sol": '/', "plus": '+', "equals": '='}

func entity(text []byte, r rune, lead string) int {
	if !hasPrefix(text, lead) {
		return 0
	}
	name, _, ok := bytes.Cut(text[len(lead):min(len(text), len(lead)+12)], []byte(";"))
	if !ok || len(name) < 2 {
		return 0
	}
	value, ok := entityNames[string(name)]
	if name[0] == '#' {
		digits, base := name[1:], 10
		if digits[0]|0x20 == 'x' {
			digits, base = digits[1:], 16
		}
		n, err := strconv.ParseInt(string(digits), base, 32)
		value, ok = rune(n), err == nil
	}
	if !ok || value != r {
		return 0
	}
	return len(lead) + len(name) + 1
}
