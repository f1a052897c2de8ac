package date

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	end tokenKind = iota
	number
	word
	space
	other // one character, or a comment in parentheses
)

type token struct {
	kind  tokenKind
	text  string
	value int // of a number's first nine significant digits
}

func (t token) hasDigits(count int) bool { return t.kind == number && len(t.text) == count }
func (t token) isSign() bool             { return t.text == "+" || t.text == "-" }
func (t token) isZ() bool                { return t.text == "Z" || t.text == "z" }

// sign is 1 or -1, for a token that is one.
func (t token) sign() int { return ',' - int(t.text[0]) }

// A scanner looks one token ahead.
type scanner struct {
	ahead token
	rest  string
}

func (s *scanner) next() token {
	t := s.ahead
	s.ahead = scan(s.rest)
	s.rest = s.rest[len(s.ahead.text):]
	return t
}

func (s *scanner) skip(symbol string) bool {
	if s.ahead.text != symbol {
		return false
	}
	s.next()
	return true
}

// field reads a number that has the given length and range.
func (s *scanner) field(digits, least, most int) (value int, ok bool) {
	if !s.ahead.hasDigits(digits) || s.ahead.value < least || s.ahead.value > most {
		return 0, false
	}
	return s.next().value, true
}

func scan(text string) token {
	switch first, size := utf8.DecodeRuneInString(text); {
	case text == "" || first == 0:
		return token{}
	case isDigit(first):
		digits := text[:len(text)-len(strings.TrimLeftFunc(text, isDigit))]
		return token{number, digits, leadingValue(strings.TrimLeft(digits, "0"), 9)}
	case isLetter(first):
		return token{kind: word, text: text[:len(text)-len(strings.TrimLeftFunc(text, isLetter))]}
	case isBlank(first) || first == '\n' || first == '\r':
		return token{kind: space, text: text[:size]}
	case first == '(':
		return token{kind: other, text: comment(text)}
	default:
		return token{kind: other, text: text[:size]}
	}
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return r >= 'A' && (r < utf8.RuneSelf || !isBlank(r)) }

func isBlank(r rune) bool {
	return r == ' ' || r == '\t' || r == '\v' || r == '\f' || r == '\uFEFF' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r)
}

// leadingValue is the value of the first few digits.
func leadingValue(digits string, count int) (value int) {
	for i := range min(len(digits), count) {
		value = value*10 + int(digits[i]-'0')
	}
	return value
}

func comment(text string) string {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return text[:i+1]
		}
	}
	return text
}
