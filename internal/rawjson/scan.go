// Package rawjson checks and reads JSON where it lies, so that numbers keep
// their digits, members keep their order, and nothing is decoded unasked.
//
// [Check] is stricter than encoding/json: it also refuses invalid UTF-8, a
// repeated member name, and numbers too large to do arithmetic on. A [Value]
// then reads the checked bytes.
package rawjson

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"sync"
	"unicode/utf8"
)

const (
	// MaxDepth is the usual limit of nesting.
	MaxDepth = 1000
	// MaxDigits is the longest number: 2^20 bits, in decimal.
	MaxDigits = 315_653
	// MaxExponent has room for every IEEE 754 format.
	MaxExponent = 9999
)

// A SyntaxError says what is wrong with JSON text, and where.
type SyntaxError struct {
	Offset  int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s, at byte %d", e.Message, e.Offset) }

// Check returns nil if data is exactly one JSON value.
func Check(data []byte, maxDepth int) *SyntaxError {
	end, err := CheckPrefix(data, 0, maxDepth)
	if err == nil && end < len(data) {
		return &SyntaxError{end, "unexpected text after the value"}
	}
	return err
}

// CheckPrefix checks the value that follows start, and gives the offset of whatever comes next.
func CheckPrefix(data []byte, start, maxDepth int) (end int, err *SyntaxError) {
	s := NewScanner(data, maxDepth)
	defer s.Release()
	if end = s.Value(SkipSpace(data, start), 0); end < 0 {
		return 0, s.explain()
	}
	return SkipSpace(data, end), nil
}

// A Scanner checks JSON piece by piece. Its methods take the offset of a
// piece's first byte, and give the offset after its last, or Failed.
type Scanner struct {
	data     []byte
	maxDepth int

	names   []span  // of the objects that are open
	decoded []byte  // those of them that had escapes
	table   []int32 // scratch space for finding a repeat among many

	failedAt int
	failure  failure
}

// Failed is the offset that a Scanner gives for bad JSON.
const Failed = -1

var scanners = sync.Pool{New: func() any { return new(Scanner) }}

// NewScanner gives a Scanner for data. Release it after use.
func NewScanner(data []byte, maxDepth int) *Scanner {
	s := scanners.Get().(*Scanner)
	s.data, s.maxDepth, s.names, s.decoded = data, maxDepth, s.names[:0], s.decoded[:0]
	return s
}

// Release lets the Scanner's memory be used again.
func (s *Scanner) Release() {
	s.data = nil
	if cap(s.names) <= 1<<16 && cap(s.decoded) <= 1<<20 {
		scanners.Put(s)
	}
}

// SkipSpace gives the offset of the first byte from i on that is not white space.
func SkipSpace(data []byte, i int) int {
	for uint(i) < uint(len(data)) && data[i] <= ' ' && (data[i] == ' ' || data[i] == '\n' || data[i] == '\t' || data[i] == '\r') {
		i++
	}
	return i
}

// At gives the byte at i, or zero past the end.
func At(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// Value checks any value that lies inside depth containers.
func (s *Scanner) Value(i, depth int) int {
	switch At(s.data, i) {
	case '"':
		end, _ := s.String(i)
		return end
	case '{':
		return s.object(i, depth)
	case '[':
		return s.array(i, depth)
	case 't':
		return s.word(i, "true")
	case 'f':
		return s.word(i, "false")
	case 'n':
		return s.word(i, "null")
	}
	end, _ := s.Number(i)
	return end
}

func (s *Scanner) word(i int, word string) int {
	if end := i + len(word); end <= len(s.data) && string(s.data[i:end]) == word {
		return end
	}
	return s.fail(i, wantValue)
}

// object is where most of a scan's time goes, so it deals with short plain
// strings itself rather than pay for a call.
func (s *Scanner) object(i, depth int) int {
	if depth >= s.maxDepth {
		return s.fail(i, tooDeep)
	}
	data := s.data
	if i = SkipSpace(data, i+1); At(data, i) == '}' {
		return i + 1
	}
	names := s.Open()
	for {
		if At(data, i) != '"' {
			return s.fail(i, wantName)
		}
		end := plainEnd(data, i+1)
		if At(data, end) == '"' {
			end++
			s.Add(&names, i, end)
		} else if _, end = s.Name(&names, i); end < 0 {
			return Failed
		}
		if At(data, end) != ':' {
			if end = SkipSpace(data, end); At(data, end) != ':' {
				return s.fail(end, wantColon)
			}
		}
		i = SkipSpace(data, end+1)

		if c := At(data, i); c == '"' {
			if end = plainEnd(data, i+1); At(data, end) == '"' {
				end++
			} else {
				end, _ = s.restOfString(end)
			}
		} else if isDigit(c) {
			end, _ = s.Number(i)
		} else {
			end = s.Value(i, depth+1)
		}
		if end < 0 {
			return Failed
		}

		switch i = SkipSpace(data, end); At(data, i) {
		case ',':
			i = SkipSpace(data, i+1)
		case '}':
			if !s.Distinct(names) {
				return Failed
			}
			return i + 1
		default:
			return s.fail(i, wantMember)
		}
	}
}

func (s *Scanner) array(i, depth int) int {
	if depth >= s.maxDepth {
		return s.fail(i, tooDeep)
	}
	data := s.data
	if i = SkipSpace(data, i+1); At(data, i) == ']' {
		return i + 1
	}
	for {
		if i = s.Value(i, depth+1); i < 0 {
			return Failed
		}
		switch i = SkipSpace(data, i); At(data, i) {
		case ',':
			i = SkipSpace(data, i+1)
		case ']':
			return i + 1
		default:
			return s.fail(i, wantItem)
		}
	}
}

// plainEnd skips printable ASCII other than quotes and backslashes, eight bytes
// at a time. It stops early within eight bytes of the end.
func plainEnd(data []byte, i int) int {
	for ; i+8 <= len(data); i += 8 {
		if found := special(binary.LittleEndian.Uint64(data[i:])); found != 0 {
			return i + bits.TrailingZeros64(found)>>3
		}
	}
	return i
}

// special sets the top bit of the first byte that needs a closer look. Flipping
// bit 1 moves the quote to just above the control characters.
func special(w uint64) uint64 {
	const ones = 0x0101010101010101
	return ((w ^ 2*ones - 0x21*ones) | (w ^ '\\'*ones - ones) | w) & (0x80 * ones)
}

// String checks a string, and reports whether it has escapes.
func (s *Scanner) String(i int) (end int, escaped bool) {
	if i = plainEnd(s.data, i+1); At(s.data, i) == '"' {
		return i + 1, false
	}
	return s.restOfString(i)
}

func (s *Scanner) restOfString(i int) (end int, escaped bool) {
	data := s.data
	for i < len(data) {
		switch c := data[i]; {
		case c == '"':
			return i + 1, escaped
		case c == '\\':
			size := escapeSize(data[i:])
			if size == 0 {
				return s.fail(i, badEscape), false
			}
			i, escaped = i+size, true
		case c < ' ':
			return s.fail(i, control), false
		case c < utf8.RuneSelf:
			i = plainEnd(data, i+1)
		default:
			_, size := utf8.DecodeRune(data[i:])
			if size == 1 {
				return s.fail(i, badUTF8), false
			}
			i += size
		}
	}
	return s.fail(i, wantQuote), false
}

func escapeSize(text []byte) int {
	switch At(text, 1) {
	case '"', '\\', '/', 'b', 'f', 'n', 'r', 't':
		return 2
	case 'u':
		if hex4(text[2:]) >= 0 {
			return 6
		}
	}
	return 0
}

// Number checks a number, and reports whether it has neither fraction nor exponent.
func (s *Scanner) Number(start int) (end int, whole bool) {
	data, first := s.data, start
	if At(data, first) == '-' {
		first++
	}
	if end = digitsEnd(data, first); end == first {
		return s.fail(start, wantValue), false
	}
	if data[first] == '0' && end > first+1 {
		return s.fail(start, leadingZero), false
	}
	whole = true
	if At(data, end) == '.' {
		first, whole = end+1, false
		if end = digitsEnd(data, first); end == first {
			return s.fail(end, wantDigit), false
		}
	}
	if At(data, end)|0x20 == 'e' {
		end, whole = s.exponent(end+1), false
	}
	if end-start > MaxDigits {
		return s.fail(start, tooLong), false
	}
	return end, whole
}

func (s *Scanner) exponent(i int) int {
	if c := At(s.data, i); c == '+' || c == '-' {
		i++
	}
	end, value := digitsEnd(s.data, i), 0
	if end == i {
		return s.fail(i, wantDigit)
	}
	for _, digit := range s.data[i:end] {
		if value = value*10 + int(digit-'0'); value > MaxExponent {
			return s.fail(i, hugeExponent)
		}
	}
	return end
}

func isDigit(c byte) bool { return c-'0' < 10 }

func digitsEnd(data []byte, i int) int {
	for uint(i) < uint(len(data)) && isDigit(data[i]) {
		i++
	}
	return i
}
