package rawjson

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	escapeLetters = `"\/bfnrt`
	escapedBytes  = "\"\\/\b\f\n\r\t"
	hexDigits     = "0123456789abcdef"
)

// Unquote appends the text of a checked string. Half a surrogate pair becomes U+FFFD.
func Unquote(dst, quoted []byte) []byte {
	rest := quoted[1 : len(quoted)-1]
	for {
		plain, escape, found := bytes.Cut(rest, []byte(`\`))
		if dst = append(dst, plain...); !found {
			return dst
		}
		if escape[0] != 'u' {
			dst, rest = append(dst, escapedBytes[strings.IndexByte(escapeLetters, escape[0])]), escape[1:]
			continue
		}
		r := hex4(escape[1:])
		if rest = escape[5:]; bytes.HasPrefix(rest, []byte(`\u`)) {
			if pair := utf16.DecodeRune(r, hex4(rest[2:])); pair != utf8.RuneError {
				r, rest = pair, rest[6:]
			}
		}
		dst = utf8.AppendRune(dst, r)
	}
}

// hex4 reads four hexadecimal digits, or gives -1.
func hex4(text []byte) rune {
	var r rune
	for i := range 4 {
		switch c := At(text, i); {
		case isDigit(c):
			r = r<<4 | rune(c-'0')
		case c|0x20-'a' < 6:
			r = r<<4 | rune(c|0x20-'a'+10)
		default:
			return -1
		}
	}
	return r
}

// Quote appends UTF-8 text as a JSON string, with only the escapes that JSON demands.
func Quote(dst []byte, text string) []byte {
	dst = append(dst, '"')
	for i := range len(text) {
		c := text[i]
		if c >= ' ' && c != '"' && c != '\\' {
			dst = append(dst, c)
		} else if short := strings.IndexByte(escapedBytes, c); short >= 0 {
			dst = append(dst, '\\', escapeLetters[short])
		} else {
			dst = append(dst, '\\', 'u', '0', '0', hexDigits[c>>4], hexDigits[c&15])
		}
	}
	return append(dst, '"')
}
