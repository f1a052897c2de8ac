package rawjson

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

type failure uint8

const (
	wantValue failure = iota
	wantName
	wantColon
	wantMember
	wantItem
	wantQuote
	wantDigit
	badEscape
	control
	badUTF8
	leadingZero
	tooLong
	hugeExponent
	tooDeep
	repeated
)

var wanted = [...]string{
	wantValue:  "a value",
	wantName:   "a member name in double quotes",
	wantColon:  "':'",
	wantMember: "',' or '}'",
	wantItem:   "',' or ']'",
	wantQuote:  "a closing quote",
	wantDigit:  "a digit",
}

func (s *Scanner) fail(i int, why failure) int {
	s.failedAt, s.failure = i, why
	return Failed
}

func (s *Scanner) explain() *SyntaxError {
	rest := s.data[min(s.failedAt, len(s.data)):]
	found, size := utf8.DecodeRune(rest)
	var message string
	switch {
	case s.failure == badEscape:
		message = `invalid escape in a string (a backslash is written \\)`
	case s.failure == control:
		message = fmt.Sprintf("unescaped control character %q in a string", found)
	case s.failure == leadingZero:
		message = "a number may not begin with 0"
	case s.failure == tooLong:
		message = fmt.Sprintf("a number is longer than the limit of %d digits", MaxDigits)
	case s.failure == hugeExponent:
		message = fmt.Sprintf("a number's exponent is past the limit of %d", MaxExponent)
	case s.failure == tooDeep:
		message = fmt.Sprintf("nesting is deeper than the limit of %d", s.maxDepth)
	case s.failure == repeated:
		message = fmt.Sprintf("duplicate key %.64q", Unquote(nil, rest[:stringEnd(rest, 0)]))
	case size == 0:
		message = "the text ends where " + wanted[s.failure] + " should be"
	case found == utf8.RuneError && size == 1:
		message = fmt.Sprintf("invalid UTF-8 (byte %#x)", rest[0])
	case found == '/':
		message = "JSON has no comments"
	case (found == '}' || found == ']') && bytes.HasSuffix(bytes.TrimSpace(s.data[:s.failedAt]), []byte(",")):
		message = fmt.Sprintf("a comma may not come before %q", found)
	default:
		message = fmt.Sprintf("found %q where %s should be", found, wanted[s.failure])
	}
	return &SyntaxError{s.failedAt, message}
}

// LineColumn gives the place of an offset in text. Both count from 1, columns in characters.
func LineColumn(text []byte, offset int) (line, column int) {
	before := text[:offset]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
}
