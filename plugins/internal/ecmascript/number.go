package ecmascript

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// maxBigIntBits is the size of the largest BigInt that a script can hold.
const maxBigIntBits = 1 << 20

// digitValue returns the value of a hexadecimal digit, or 16 for any other byte.
func digitValue(c byte) int {
	switch {
	case isDigit(c):
		return int(c - '0')
	case (c|0x20)-'a' < 6:
		return int((c|0x20)-'a') + 10
	}
	return 16
}

// prefixBase returns the base that text's 0x, 0o or 0b gives it, or else 10.
func prefixBase(text string) int {
	if len(text) > 1 && text[0] == '0' {
		switch text[1] | 0x20 {
		case 'x':
			return 16
		case 'o':
			return 8
		case 'b':
			return 2
		}
	}
	return 10
}

// scanNumber finds the end of a number. Its value is worked out when it is used.
func (s *scanner) scanNumber() {
	base, integer := prefixBase(s.source[s.offset:]), true
	switch second := s.at(s.offset + 1); {
	case base != 10:
		s.offset += len("0x")
		s.requireDigits(base)
	case s.source[s.offset] == '0' && (isDigit(second) || second == '_'):
		s.legacy = legacyOctal
		for ; isDigit(s.at(s.offset)); s.offset++ {
			if s.source[s.offset] >= '8' {
				s.legacy = legacyDecimal
			}
		}
		integer = false
	default:
		s.scanDigits(10)
	}
	if base == 10 && s.legacy != legacyOctal {
		if s.acceptByte('.') {
			integer = false
			s.scanDigits(10)
		}
		if s.acceptByte('e') || s.acceptByte('E') {
			integer = false
			_ = s.acceptByte('+') || s.acceptByte('-')
			s.requireDigits(10)
		}
	}
	s.kind, s.text = tNumber, s.source[s.pos:s.offset]
	if integer && s.acceptByte('n') {
		s.kind = tBigInt
	}
	r, _ := utf8.DecodeRuneInString(s.source[s.offset:])
	if isWordByte[s.at(s.offset)] || r == '\\' || r >= utf8.RuneSelf && charset.IsIdentifierStart(r) {
		fail(s.pos, "Invalid or unexpected token: a number runs into the text after it")
	}
}

func (s *scanner) scanDigits(base int) {
	for digitValue(s.at(s.offset)) < base {
		s.offset++
		if s.acceptByte('_') && digitValue(s.at(s.offset)) >= base {
			fail(tree.Pos(s.offset-1), "Numeric separators are allowed only between two digits")
		}
	}
}

func (s *scanner) requireDigits(base int) {
	if digitValue(s.at(s.offset)) >= base {
		fail(s.pos, "Invalid or unexpected token: a number lacks its digits")
	}
	s.scanDigits(base)
}

// digits returns a number's text without prefix and separators, and its base.
func (t *token) digits() (string, int) {
	text, base := strings.ReplaceAll(t.text, "_", ""), prefixBase(t.text)
	if base != 10 {
		return text[len("0x"):], base
	}
	if t.legacy == legacyOctal {
		return text, 8
	}
	return text, 10
}

func (t *token) numberValue() float64 {
	digits, base := t.digits()
	if base == 10 {
		value, _ := strconv.ParseFloat(digits, 64) // out of range is Infinity
		return value
	}
	integer := parseInteger(digits, base, 1024)
	if integer == nil {
		return math.Inf(1)
	}
	value, _ := integer.Float64()
	return value
}

func (t *token) bigIntValue() *big.Int {
	digits, base := t.digits()
	value := parseInteger(digits, base, maxBigIntBits)
	if value == nil {
		fail(t.pos, "Maximum BigInt size exceeded: the limit is "+strconv.Itoa(maxBigIntBits)+" bits")
	}
	return value
}

// parseInteger returns nil if the value has more than maxBits bits.
func parseInteger(digits string, base, maxBits int) *big.Int {
	digits = strings.TrimLeft(digits, "0")
	if leastBitsPerDigit := bits.Len(uint(base)) - 1; len(digits)-1 > maxBits/leastBitsPerDigit {
		return nil
	}
	if value := joinHalves("0"+digits, base); value.BitLen() <= maxBits {
		return value
	}
	return nil
}

// joinHalves converts by halves, because big.Int.SetString takes quadratic time.
func joinHalves(digits string, base int) *big.Int {
	if len(digits) <= 2000 {
		value, _ := new(big.Int).SetString(digits, base)
		return value
	}
	half := len(digits) / 2
	value := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(len(digits)-half)), nil)
	value.Mul(value, joinHalves(digits[:half], base))
	return value.Add(value, joinHalves(digits[half:], base))
}
