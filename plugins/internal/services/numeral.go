package services

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// numerals write numbers. All but numberText take a finite one, and then a count of digits or a radix.
var numerals = engine.Services{
	"numberText": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.String(numberText(args.Number(0))), nil
	},
	"toFixed":       numeralService(fixedText, 0, 100),
	"toExponential": numeralService(exponentialText, -1, 100),
	"toPrecision":   numeralService(precisionText, 1, 100),
	"radixText":     numeralService(radixText, 2, 36),
}

func numeralService(write func(magnitude float64, option int) string, least, most int) engine.Service {
	return func(_ *engine.Run, args wire.List) (wire.Value, error) {
		f := args.Number(0)
		if math.IsNaN(f) || math.IsInf(f, 0) {
			return wire.String(numberText(f)), nil
		}
		text := write(math.Abs(f), min(max(args.Int(1), least), most))
		if f < 0 {
			text = "-" + text
		}
		return wire.String(text), nil
	}
}

// numberText is Number.prototype.toString in base 10.
func numberText(f float64) string {
	switch magnitude := math.Abs(f); {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case f == 0:
		return "0"
	case magnitude < 1e-6 || magnitude >= 1e21:
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// Unlike strconv, JavaScript rounds halves away from zero.

func fixedText(f float64, places int) string {
	if f >= 1e21 {
		return numberText(f)
	}
	return plainText(decimal.Exact(f).Round(places, decimal.HalfExpand), places)
}

// exponentialText writes as many places as it takes if it is given -1.
func exponentialText(f float64, places int) string {
	if places < 0 {
		return scientificText(decimal.Shortest(f), 0)
	}
	return scientificText(significant(f, places+1), places)
}

func precisionText(f float64, digits int) string {
	n := significant(f, digits)
	if n.Point < -5 || n.Point > digits {
		return scientificText(n, digits-1)
	}
	return plainText(n, digits-n.Point)
}

func significant(f float64, digits int) decimal.Number {
	n := decimal.Exact(f)
	return n.Round(digits-n.Point, decimal.HalfExpand)
}

func plainText(n decimal.Number, places int) string {
	return strings.TrimSuffix(n.Whole()+"."+n.Fraction(places), ".")
}

func scientificText(n decimal.Number, places int) string {
	exponent, mark := n.Point-1, "e+"
	if exponent < 0 {
		mark = "e"
	}
	return plainText(n.Shift(-exponent), places) + mark + strconv.Itoa(exponent)
}

const digitCharacters = "0123456789abcdefghijklmnopqrstuvwxyz"

// radixText writes no more digits than f has information for. The standard leaves
// them open, and these are V8's.
func radixText(f float64, radix int) string {
	base := float64(radix)
	whole, fraction := math.Modf(f)
	var digits []byte
	doubt := max((math.Nextafter(f, math.Inf(1))-f)/2, math.SmallestNonzeroFloat64)
	for fraction >= doubt {
		var digit float64
		digit, fraction = math.Modf(float64(fraction * base))
		digits, doubt = append(digits, byte(digit)), float64(doubt*base)
		if (fraction > 0.5 || fraction == 0.5 && int(digit)&1 == 1) && fraction+doubt > 1 {
			for len(digits) > 0 && int(digits[len(digits)-1]) == radix-1 {
				digits = digits[:len(digits)-1]
			}
			if len(digits) == 0 {
				whole++
			} else {
				digits[len(digits)-1]++
			}
			break
		}
	}
	if len(digits) == 0 {
		return wholeRadixText(whole, base)
	}
	for i, digit := range digits {
		digits[i] = digitCharacters[digit]
	}
	return wholeRadixText(whole, base) + "." + string(digits)
}

func wholeRadixText(whole, base float64) string {
	var text []byte
	for ; whole/base >= 1<<53; whole /= base {
		text = append(text, '0')
	}
	for {
		digit := math.Mod(whole, base)
		text = append(text, digitCharacters[int(digit)])
		if whole = (whole - digit) / base; whole <= 0 {
			slices.Reverse(text)
			return string(text)
		}
	}
}

// nearestNumber rounds n to a double.
func nearestNumber(n *big.Int) float64 {
	f, _ := new(big.Float).SetInt(n).Float64()
	return f
}
