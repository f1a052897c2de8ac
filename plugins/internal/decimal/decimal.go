// Package decimal rounds numbers by their decimal digits.
package decimal

import (
	"math"
	"strconv"
	"strings"
)

// A Number is ±0.Digits × 10^Point. Its digits neither start nor end with a zero,
// so zero has none.
type Number struct {
	Negative bool
	Digits   string
	Point    int
}

// Shortest gives the fewest digits that identify the finite f.
func Shortest(f float64) Number { return fromFloat(f, -1) }

// Exact gives all the digits of the finite f.
func Exact(f float64) Number {
	_, exponent := math.Frexp(f)
	return fromFloat(f, 53+max(exponent, -exponent)) // each bit adds at most one digit
}

func fromFloat(f float64, precision int) Number {
	return Parse(strconv.FormatFloat(f, 'e', precision, 64))
}

// Parse reads a well-formed decimal numeral, with or without an exponent.
func Parse(text string) Number {
	var n Number
	text, n.Negative = strings.CutPrefix(strings.TrimPrefix(text, "+"), "-")
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		exponent, _ := strconv.ParseInt(text[i+1:], 10, 30) // one out of range saturates
		text, n.Point = text[:i], int(exponent)
	}
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	n.Point += len(digits) - len(fraction)
	if n.Digits = strings.TrimRight(digits, "0"); n.IsZero() {
		n.Point = 1
	}
	return n
}

// IsZero holds for zero of either sign.
func (n Number) IsZero() bool { return n.Digits == "" }

// Shift multiplies by a power of ten.
func (n Number) Shift(places int) Number {
	if !n.IsZero() {
		n.Point += places
	}
	return n
}

// A Mode says which way to round.
type Mode string

// The modes are those of Intl.NumberFormat.
const (
	Ceil       Mode = "ceil"
	Floor      Mode = "floor"
	Expand     Mode = "expand"
	Trunc      Mode = "trunc"
	HalfCeil   Mode = "halfCeil"
	HalfFloor  Mode = "halfFloor"
	HalfExpand Mode = "halfExpand"
	HalfTrunc  Mode = "halfTrunc"
	HalfEven   Mode = "halfEven"
)

// Round keeps the given number of places after the point, which may be negative.
func (n Number) Round(places int, mode Mode) Number {
	keep := n.Point + places
	if keep >= len(n.Digits) || n.IsZero() {
		return n
	}
	kept := n.Digits[:max(keep, 0)]
	if !n.roundsAway(keep, mode) {
		if n.Digits = strings.TrimRight(kept, "0"); n.IsZero() {
			n.Point = 1
		}
	} else if kept = strings.TrimRight(kept, "9"); kept == "" {
		n.Digits, n.Point = "1", max(n.Point, -places)+1
	} else {
		n.Digits = kept[:len(kept)-1] + string(kept[len(kept)-1]+1)
	}
	return n
}

// roundsAway reports whether dropping all but keep digits raises the magnitude.
func (n Number) roundsAway(keep int, mode Mode) bool {
	if strings.HasPrefix(string(mode), "half") {
		if keep < 0 {
			return false
		}
		if dropped := n.Digits[keep:]; dropped != "5" {
			return dropped > "5"
		}
	}
	switch mode {
	case Ceil, HalfCeil:
		return !n.Negative
	case Floor, HalfFloor:
		return n.Negative
	case HalfEven:
		return keep > 0 && n.Digits[keep-1]&1 == 1
	}
	return mode == Expand || mode == HalfExpand
}

// Whole is the digits before the point, of which there is at least one.
func (n Number) Whole() string {
	if n.Point <= 0 {
		return "0"
	}
	return padded(n.Digits[:min(n.Point, len(n.Digits))], n.Point)
}

// Fraction is the digits after the point, with zeros up to the given length.
func (n Number) Fraction(length int) string {
	if n.Point < 0 {
		return padded(strings.Repeat("0", -n.Point)+n.Digits, length)
	}
	return padded(n.Digits[min(n.Point, len(n.Digits)):], length)
}

func padded(digits string, length int) string {
	return digits + strings.Repeat("0", max(length-len(digits), 0))
}
