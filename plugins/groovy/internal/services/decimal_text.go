package services

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// text is Java's toString, or toPlainString.
func (d bigDecimal) text(plain bool) string {
	digits, sign := d.digits(), strings.Repeat("-", max(-d.unscaled.Sign(), 0))
	exponent := len(digits) - 1 - d.scale
	switch {
	case !plain && (d.scale < 0 || exponent < -6):
		return fmt.Sprintf("%s%sE%+d", sign, strings.TrimSuffix(digits[:1]+"."+digits[1:], "."), exponent)
	case plain && max(d.scale, -d.scale) > maxDigits:
		panic(errTooLong)
	case d.scale <= 0:
		return shifted(d.unscaled, -d.scale).String()
	}
	digits = strings.Repeat("0", max(-exponent, 0)) + digits
	return sign + digits[:len(digits)-d.scale] + "." + digits[len(digits)-d.scale:]
}

func (d bigDecimal) float(single bool) float64 {
	bits := 64
	if single {
		bits = 32
	}
	f, _ := strconv.ParseFloat(d.unscaled.String()+"e"+strconv.Itoa(-d.scale), bits) // out of range, it is infinite
	return f
}

func exactDecimal(f float64) bigDecimal {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		panic(exception("NumberFormatException: Infinite or NaN"))
	}
	ratio := new(big.Rat).SetFloat64(f)
	twos := ratio.Denom().BitLen() - 1
	return bigDecimal{new(big.Int).Mul(ratio.Num(), power(5, twos)), twos}
}

// parseDecimal is Java's new BigDecimal(text).
func parseDecimal(source wire.String) bigDecimal {
	if len(source) > maxDigits+len("-0.E-2147483647") {
		panic(errTooLong)
	}
	text := withASCIIDigits(source)
	if text == "" {
		panic(exception("NumberFormatException"))
	}
	var d bigDecimal
	digits, pointed := make([]byte, 0, len(text)), false
	for i, c := range text {
		switch {
		case '0' <= c && c <= '9':
			if digits = append(digits, byte(c)); pointed {
				d.scale++
			}
		case i == 0 && (c == '-' || c == '+'):
			digits = append(digits, byte(c))
		case c == '.' && pointed:
			panic(exception("NumberFormatException: Character array contains more than one decimal point."))
		case c == '.':
			pointed = true
		case c == 'e' || c == 'E':
			return withExponent(digits, d.scale, text[i+1:])
		default:
			unit := wire.FromUnits(wire.String(text[i:]).Units()[:1])
			panic(exception(fmt.Sprintf(`NumberFormatException: Character %s is neither a decimal digit number, decimal point, nor "e" notation exponential mark.`, unit)))
		}
	}
	return withExponent(digits, d.scale, "0")
}

// withASCIIDigits replaces the digits of other scripts. Java looks at one UTF-16 unit at a time.
func withASCIIDigits(text wire.String) string {
	if !strings.ContainsFunc(string(text), func(c rune) bool { return c > unicode.MaxASCII }) {
		return string(text)
	}
	units := text.Units()
	for i, unit := range units {
		if digit := digitValue(rune(unit)); 0 <= digit && digit <= 9 {
			units[i] = '0' + uint16(digit)
		}
	}
	return string(wire.FromUnits(units))
}

func withExponent(digits []byte, scale int, exponent string) bigDecimal {
	n, err := strconv.ParseInt(exponent, 10, 32)
	switch trimmed := strings.TrimLeft(exponent, "+-"); {
	case trimmed == "":
		panic(exception("NumberFormatException"))
	case err != nil && len(trimmed) >= 10:
		panic(errTooLong)
	case err != nil:
		panic(exception("NumberFormatException: Not a digit."))
	}
	unscaled, ok := new(big.Int).SetString(string(digits), 10)
	if !ok {
		panic(exception("NumberFormatException: No digits found."))
	}
	return bigDecimal{unscaled, scale - int(n)}
}
