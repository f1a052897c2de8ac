package services

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var numberParsers = engine.Services{
	"parseNumber": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(parseNumber(string(args.String(0)))), nil
	},
	"parseFloat": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(decimalValue(decimalPrefix(trimSpace(string(args.String(0)))))), nil
	},
	"parseInt": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(parseInt(string(args.String(0)), args.Int(1))), nil
	},
	"parseJSONNumber": parseJSONNumber,
}

// parseJSONNumber takes a numeral, and whether an integer must keep all its digits.
func parseJSONNumber(r *engine.Run, args wire.List) (wire.Value, error) {
	text := string(args.String(0))
	f := decimalValue(text)
	if args.Bool(1) && math.Abs(f) >= 1<<53 && !strings.ContainsAny(text, ".eE") {
		return bigReply(parseBigInt(r, text))
	}
	return wire.Number(f), nil
}

func isSpace(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) }

func trimSpace(text string) string { return strings.TrimFunc(text, isSpace) }

func cutSign(text string) (rest string, negative bool) {
	if rest, negative = strings.CutPrefix(text, "-"); !negative {
		rest = strings.TrimPrefix(text, "+")
	}
	return rest, negative
}

// cutRadix takes off a 0x, 0o or 0b.
func cutRadix(text string) (rest string, radix int) {
	if len(text) >= 2 && text[0] == '0' {
		if i := strings.IndexByte("box", text[1]|0x20); i >= 0 {
			return text[2:], [...]int{2, 8, 16}[i]
		}
	}
	return text, 10
}

// digitValue is 36 for what is a digit in no radix.
func digitValue(c byte) int {
	if c-'0' <= 9 {
		return int(c - '0')
	}
	return int(min(c|0x20-'a', 26)) + 10
}

// countDigits counts those at the start of text.
func countDigits(text string, radix int) (n int) {
	for n < len(text) && digitValue(text[n]) < radix {
		n++
	}
	return n
}

func isDigits(text string, radix int) bool {
	return text != "" && countDigits(text, radix) == len(text)
}

// parseNumber is StringToNumber.
func parseNumber(text string) float64 {
	text = trimSpace(text)
	switch digits, radix := cutRadix(text); {
	case text == "":
		return 0
	case radix != 10 && isDigits(digits, radix):
		return integerValue(digits, radix)
	case decimalPrefix(text) == text:
		return decimalValue(text)
	}
	return math.NaN()
}

// decimalPrefix is the longest start of text that is a decimal numeral.
func decimalPrefix(text string) string {
	rest, _ := cutSign(text)
	if after, ok := strings.CutPrefix(rest, "Infinity"); ok {
		return text[:len(text)-len(after)]
	}
	count := countDigits(rest, 10)
	if rest = rest[count:]; strings.HasPrefix(rest, ".") {
		places := countDigits(rest[1:], 10)
		rest, count = rest[1+places:], count+places
	}
	if count == 0 {
		return ""
	}
	if rest != "" && rest[0]|0x20 == 'e' {
		if exponent, _ := cutSign(rest[1:]); countDigits(exponent, 10) > 0 {
			rest = exponent[countDigits(exponent, 10):]
		}
	}
	return text[:len(text)-len(rest)]
}

// decimalValue takes what decimalPrefix gives.
func decimalValue(numeral string) float64 {
	if numeral == "" {
		return math.NaN()
	}
	if len(numeral) > 500 { // strconv loses count of the places in very long ones
		n := decimal.Parse(numeral)
		if numeral = "0." + n.Digits + "e" + strconv.Itoa(n.Point); n.Negative {
			numeral = "-" + numeral
		}
	}
	f, _ := strconv.ParseFloat(numeral, 64) // out of range is infinite
	return f
}

func parseInt(text string, radix int) float64 {
	text, negative := cutSign(trimSpace(text))
	if digits, prefixed := cutRadix(text); prefixed == 16 && (radix == 0 || radix == 16) {
		text, radix = digits, 16
	} else if radix == 0 {
		radix = 10
	}
	count := countDigits(text, radix)
	if radix < 2 || radix > 36 || count == 0 {
		return math.NaN()
	}
	if negative {
		return -integerValue(text[:count], radix)
	}
	return integerValue(text[:count], radix)
}

func integerValue(digits string, radix int) float64 {
	digits = "0" + strings.TrimLeft(digits, "0")
	if len(digits) > 1025 {
		return math.Inf(1)
	}
	if radix != 10 && radix&(radix-1) != 0 {
		return approximateInteger(digits[1:], uint64(radix))
	}
	n, _ := new(big.Int).SetString(digits, radix)
	return nearestNumber(n)
}

// approximateInteger reads 32 bits at a time, and so rounds as V8 does in the
// radixes where the standard allows that.
func approximateInteger(digits string, radix uint64) (f float64) {
	for digits != "" {
		part, weight := uint64(0), uint64(1)
		for ; digits != "" && weight*radix <= math.MaxUint32/36; digits = digits[1:] {
			part, weight = part*radix+uint64(digitValue(digits[0])), weight*radix
		}
		f = float64(f*float64(weight)) + float64(part)
	}
	return f
}
