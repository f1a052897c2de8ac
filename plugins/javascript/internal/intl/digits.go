package intl

import (
	"slices"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
)

// Digits are the options that say how to round, and how many digits to show.
type Digits struct {
	MinimumIntegerDigits     int  `json:"minimumIntegerDigits"`
	MinimumSignificantDigits int  `json:"minimumSignificantDigits,omitempty"`
	MaximumSignificantDigits int  `json:"maximumSignificantDigits,omitempty"`
	MinimumFractionDigits    *int `json:"minimumFractionDigits,omitempty"`
	MaximumFractionDigits    *int `json:"maximumFractionDigits,omitempty"`

	mode          decimal.Mode
	increment     int
	trailingZeros string
	priority      string
}

const maxFractionDigits, maxSignificantDigits = 100, 21

// digits takes the default range of fraction digits.
func (r *reader) digits(least, most int, isCompact bool) Digits {
	d := Digits{
		MinimumIntegerDigits: r.integer("minimumIntegerDigits", 1, 1, 21),
		increment:            r.integer("roundingIncrement", 1, 1, 5000),
		mode: decimal.Mode(r.choice("roundingMode", "halfExpand",
			"ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven")),
		priority:      r.choice("roundingPriority", "auto", "auto", "morePrecision", "lessPrecision"),
		trailingZeros: r.choice("trailingZeroDisplay", "auto", "auto", "stripIfInteger"),
	}
	hasSignificant := r.has("minimumSignificantDigits") || r.has("maximumSignificantDigits")
	if isCompact && d.priority == "auto" && !hasSignificant && !r.has("minimumFractionDigits") && !r.has("maximumFractionDigits") {
		d.MinimumSignificantDigits, d.MaximumSignificantDigits, d.priority = 1, 2, "morePrecision"
		least, most = 0, 0
	} else if hasSignificant || d.priority != "auto" {
		d.MinimumSignificantDigits = r.integer("minimumSignificantDigits", 1, 1, maxSignificantDigits)
		d.MaximumSignificantDigits = r.integer("maximumSignificantDigits", maxSignificantDigits, d.MinimumSignificantDigits, maxSignificantDigits)
	}
	if d.increment != 1 {
		most = least
	}
	if !hasSignificant || d.priority != "auto" {
		given := r.integer("maximumFractionDigits", maxFractionDigits, 0, maxFractionDigits)
		least = r.integer("minimumFractionDigits", min(least, given), 0, maxFractionDigits)
		most = r.integer("maximumFractionDigits", max(least, most), least, maxFractionDigits)
		d.MinimumFractionDigits, d.MaximumFractionDigits = &least, &most
	}
	switch {
	case d.increment == 1:
	case !slices.Contains([]int{2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000}, d.increment):
		r.fail(rangeError("roundingIncrement value is out of range."))
	case d.MaximumSignificantDigits != 0:
		r.fail(typeError("roundingIncrement needs rounding to fraction digits"))
	case least != most:
		r.fail(rangeError("maximumFractionDigits value is out of range."))
	}
	return d
}

// A numeral is a rounded number and the digits that show it.
type numeral struct {
	decimal.Number
	whole, fraction string
}

func (d *Digits) round(n decimal.Number) numeral {
	bySignificance := d.MaximumFractionDigits == nil
	if !bySignificance && d.MaximumSignificantDigits != 0 {
		isFiner := d.MaximumSignificantDigits-n.Point >= *d.MaximumFractionDigits
		bySignificance = isFiner == (d.priority == "morePrecision")
	}
	var places int
	switch {
	case bySignificance:
		n = n.Round(d.MaximumSignificantDigits-n.Point, d.mode)
		places = d.MinimumSignificantDigits - n.Point
	case d.increment != 1:
		n, places = d.roundToIncrement(n), *d.MinimumFractionDigits
	default:
		n, places = n.Round(*d.MaximumFractionDigits, d.mode), *d.MinimumFractionDigits
	}
	if d.trailingZeros == "stripIfInteger" && len(n.Digits) <= n.Point {
		places = 0
	}
	whole := n.Whole()
	return numeral{n, strings.Repeat("0", max(d.MinimumIntegerDigits-len(whole), 0)) + whole, n.Fraction(places)}
}

// roundToIncrement divides by multiplying, as every increment divides 10,000.
func (d *Digits) roundToIncrement(n decimal.Number) decimal.Number {
	places := *d.MaximumFractionDigits
	return times(times(n, 10_000/d.increment).Shift(-4).Round(places, d.mode), d.increment)
}

// times takes a factor of up to four digits.
func times(n decimal.Number, factor int) decimal.Number {
	digits, carry := []byte("0000"+n.Digits), 0
	for i, digit := range slices.Backward(digits) {
		carry += int(digit-'0') * factor
		digits[i], carry = '0'+byte(carry%10), carry/10
	}
	product := decimal.Parse(string(digits))
	product.Negative = n.Negative
	return product.Shift(n.Point - len(n.Digits))
}
