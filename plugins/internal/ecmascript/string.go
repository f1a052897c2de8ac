package ecmascript

import (
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

const badUnicodeEscape = "Invalid Unicode escape sequence"

func (s *scanner) scanString(quote byte) {
	s.offset++
	var value []byte // used only once there is an escape
	for start := s.offset; s.offset < len(s.source); {
		c := s.source[s.offset]
		if c == '\n' || c == '\r' {
			break
		}
		switch c {
		case quote:
			s.kind, s.text = tString, s.source[start:s.offset]
			if value != nil {
				s.text = string(append(value, s.text...))
			}
			s.offset++
			return
		case '\\':
			at := tree.Pos(s.offset)
			var problem string
			if value, problem = s.scanEscape(append(value, s.source[start:at]...)); problem != "" {
				fail(at, problem)
			}
			start = s.offset
		default:
			s.offset++
		}
	}
	fail(s.pos, "Invalid or unexpected token: unterminated string")
}

// scanTemplateText reads the text that follows the current token, a backtick or
// the } of a substitution, and reports whether the template ends there. Only a
// tagged template may have malformed escapes.
func (s *scanner) scanTemplateText(opening tree.Pos, tagged bool) (text tree.TemplateString, last bool) {
	var cooked []byte // used only once the text differs from the source
	begin := s.offset
	for start := begin; s.offset < len(s.source); {
		switch at, c := s.offset, s.source[s.offset]; {
		case c == '`', c == '$' && s.at(at+1) == '{':
			text.Cooked = s.source[start:at]
			if cooked != nil {
				text.Cooked = string(append(cooked, text.Cooked...))
			}
			if tagged {
				text.Raw = strings.ReplaceAll(strings.ReplaceAll(s.source[begin:at], "\r\n", "\n"), "\r", "\n")
			}
			_ = s.accept("`") || s.accept("${")
			return text, c == '`'
		case c == '\r':
			cooked = append(append(cooked, s.source[start:at]...), '\n')
			s.offset++
			s.acceptByte('\n')
			start = s.offset
		case c == '\\':
			var problem string
			cooked, problem = s.scanEscape(append(cooked, s.source[start:at]...))
			if s.legacy != 0 {
				problem = "Octal escape sequences are not allowed in template strings"
			}
			if problem != "" && !tagged {
				fail(tree.Pos(at), problem)
			}
			text.Invalid = text.Invalid || problem != ""
			start = s.offset
		default:
			s.offset++
		}
	}
	fail(opening, "Unterminated template literal")
	return text, true
}

var controlEscapes = [utf8.RuneSelf]byte{'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// scanEscape reads from a backslash and appends what the escape means to value.
func (s *scanner) scanEscape(value []byte) (_ []byte, problem string) {
	r, size := utf8.DecodeRuneInString(s.source[s.offset+1:])
	s.offset += 1 + size
	var ok bool
	switch {
	case isLineEnd(r):
		if r == '\r' {
			s.acceptByte('\n')
		}
		return value, ""
	case r == 'x':
		if r, ok = s.scanHex(2); !ok {
			return value, "Invalid hexadecimal escape sequence"
		}
	case r == 'u':
		if r, ok = s.scanUnicodeEscape(); !ok {
			return value, badUnicodeEscape
		}
	case r == '0' && !isDigit(s.at(s.offset)):
		r = 0
	case r >= '0' && r <= '7':
		s.legacy = legacyOctalEscape
		r -= '0'
		for end := s.offset + 2; s.offset < end && r < 32 && digitValue(s.at(s.offset)) < 8; s.offset++ {
			r = r*8 + rune(s.source[s.offset]-'0')
		}
	case r == '8', r == '9':
		s.legacy = legacyDigitEscape
	case r < utf8.RuneSelf && controlEscapes[r] != 0:
		r = rune(controlEscapes[r])
	}
	return appendWTF8(value, r), ""
}

func (s *scanner) scanHex(length int) (r rune, ok bool) {
	for range length {
		digit := digitValue(s.at(s.offset))
		if digit >= 16 {
			return 0, false
		}
		r = r<<4 | rune(digit)
		s.offset++
	}
	return r, true
}

// scanUnicodeEscape reads what follows \u.
func (s *scanner) scanUnicodeEscape() (r rune, ok bool) {
	if !s.acceptByte('{') {
		return s.scanHex(4)
	}
	for r <= unicode.MaxRune {
		digit, found := s.scanHex(1)
		if !found {
			return r, ok && s.acceptByte('}')
		}
		r, ok = r<<4|digit, true
	}
	return 0, false
}

// appendWTF8 appends r, which may be a surrogate. One that completes a pair is
// joined with its first half.
func appendWTF8(text []byte, r rune) []byte {
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(text, r)
	}
	if n := len(text) - 3; n >= 0 && text[n] == 0xED {
		before := 0xD000 | rune(text[n+1]&0x3F)<<6 | rune(text[n+2]&0x3F)
		if pair := utf16.DecodeRune(before, r); pair != unicode.ReplacementChar {
			return utf8.AppendRune(text[:n], pair)
		}
	}
	return append(text, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
}
