package services

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
)

// generatedDigits writes digits of a positive number until they are within half a unit in
// its last place. Java 17's quirks are kept, since they show: 2e23 is 1.9999999999999998E23.
// It takes the interval's ends as outside, narrows it on both sides at a power of two,
// gives at least two digits before an exponent, and lets its machine integers wrap.
func generatedDigits(f float64, precision, leastExponent int) decimal.Number {
	fraction, exponent := math.Frexp(f)
	exponent--
	precision -= max(leastExponent-exponent, 0)
	mantissa := uint64(math.Ldexp(fraction, 53))
	mantissa >>= bits.TrailingZeros64(mantissa)
	length := bits.Len64(mantissa)
	power := int(math.Floor(float64((fraction*2-1.5)*0.289529654) + 0.176091259 + float64(float64(exponent)*0.301029995663981)))

	// The number over 10^power is rest/unit, and margin/unit is the half unit.
	restTwos, marginTwos, unitTwos := exponent-length+1, exponent-precision, power
	if length == 1 {
		marginTwos--
	}
	least := min(marginTwos, unitTwos)
	restFives, unitFives := fiveTo(-power), fiveTo(power)
	rest := new(big.Int).SetUint64(mantissa)
	rest.Lsh(rest.Mul(rest, restFives), uint(restTwos-least))
	margin, unit := new(big.Int).Lsh(restFives, uint(marginTwos-least)), new(big.Int).Lsh(unitFives, uint(unitTwos-least))
	ten := big.NewInt(10)
	tenUnits := new(big.Int).Mul(unit, ten)

	fiveBits := restFives.BitLen()
	if power >= 0 {
		fiveBits = 0
	}
	width := max(length+restTwos-least+fiveBits, tenUnits.BitLen())
	wrapped := func(n *big.Int) *big.Int {
		switch low := new(big.Int).And(n, new(big.Int).SetUint64(math.MaxUint64)).Uint64(); {
		case width < 32:
			return n.SetInt64(int64(int32(low)))
		case width < 64:
			return n.SetInt64(int64(low))
		}
		return n
	}

	var digits uint64
	var isLow, isHigh bool
	for isFirst, digit := true, new(big.Int); !isLow && !isHigh; isFirst = false {
		digit.QuoRem(rest, unit, rest)
		rest.Mul(rest, ten)
		wrapped(margin.Mul(margin, ten))
		reach := wrapped(new(big.Int).Add(rest, margin)).Cmp(tenUnits)
		isLow, isHigh = rest.Cmp(margin) < 0, reach > 0 || reach == 0 && width >= 64
		digits, power = digits*10+digit.Uint64(), power-1
		first := power + 1
		if digits == 0 && !isHigh {
			first--
		}
		if isFirst && (first < -3 || first >= 8) {
			isLow, isHigh = false, false
		} else if margin.Sign() <= 0 {
			isLow, isHigh = true, true
		}
	}
	half := wrapped(rest.Sub(rest.Lsh(rest, 1), tenUnits)).Sign()
	if isHigh && (!isLow || half > 0 || half == 0 && digits%2 == 1) {
		digits++
	}
	return decimal.Parse(strconv.FormatUint(digits, 10) + "e" + strconv.Itoa(power+1))
}

// fiveTo is 1 for a negative power.
func fiveTo(power int) *big.Int {
	return new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(max(power, 0))), nil)
}
