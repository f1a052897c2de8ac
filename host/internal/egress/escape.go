package egress

import (
	"net/url"
	"strings"
)

// parseLoosely reads a URL as a browser would send it. Left alone, package url refuses a
// bare %, decodes the escapes of a path that has a character such as |, and sends a query raw.
func parseLoosely(text string) (*url.URL, error) {
	text, _, _ = strings.Cut(text, "#")
	path, query, hasQuery := strings.Cut(text, "?")
	if text = Escape(path, true); hasQuery {
		text += "?" + escapeQuery(query)
	}
	return url.Parse(text)
}

// escapeQuery percent-encodes only what a request line cannot hold.
func escapeQuery(query string) string {
	var b strings.Builder
	for i := range len(query) {
		if c := query[i]; c <= ' ' || c > '~' || c == '"' || c == '<' || c == '>' {
			b.WriteString(Escape(query[i:i+1], false))
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// Escape percent-encodes the UTF-8 of text. With keepReserved, a URL's delimiters and escapes pass.
func Escape(text string, keepReserved bool) string {
	const digits = "0123456789ABCDEF"
	var b []byte // nil for as long as nothing has changed
	for i := range len(text) {
		c := text[i]
		switch {
		case 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9', c == '-', c == '.', c == '_', c == '~',
			keepReserved && (strings.IndexByte(":/?#[]@!$&'()*+,;=", c) >= 0 || isEscape(text[i:])):
			if b != nil {
				b = append(b, c)
			}
		case b == nil:
			b = append(make([]byte, 0, len(text)+16), text[:i]...)
			fallthrough
		default:
			b = append(b, '%', digits[c>>4], digits[c&15])
		}
	}
	if b == nil {
		return text
	}
	return string(b)
}

func isEscape(text string) bool {
	return len(text) >= 3 && text[0] == '%' && strings.Trim(text[1:3], "0123456789abcdefABCDEF") == ""
}
