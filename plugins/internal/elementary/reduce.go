package elementary

import (
	"math"
	"math/big"
	"sync"
)

// precision leaves the largest double more than 200 bits after the point.
const precision = 1280

// halfPi is π/2 times 2^precision, by Machin's formula.
var halfPi = sync.OnceValue(func() *big.Int {
	const guard = 16
	arccot := func(factor, n int64) *big.Int {
		sum, power := new(big.Int), big.NewInt(factor*n)
		power.Lsh(power, precision+guard)
		for k := int64(1); power.Sign() != 0; k += 2 {
			power.Quo(power, big.NewInt(-n*n))
			sum.Sub(sum, new(big.Int).Quo(power, big.NewInt(k)))
		}
		return sum
	}
	sum := arccot(8, 5)
	return sum.Rsh(sum.Sub(sum, arccot(2, 239)), guard)
})

func reduce(x float64) Angle {
	if IsModerate(x) {
		return ReduceModerate(x)
	}
	if !hasFiniteLog(math.Abs(x)) {
		return Angle{high: math.NaN()}
	}
	// Count quarter turns, with a point that falls between two of x's own pieces.
	_, exponent := math.Frexp(x)
	point := 7*pieceBits - exponent%pieceBits
	turns, _ := new(big.Float).SetMantExp(big.NewFloat(x), precision+point).Int(nil)
	turns.Quo(turns, halfPi())
	whole := new(big.Int).Lsh(big.NewInt(1), uint(point-1))
	whole.Rsh(whole.Add(whole, turns), uint(point))
	fraction := turns.Sub(turns, new(big.Int).Lsh(whole, uint(point)))

	width := (fraction.BitLen() + pieceBits - 1) / pieceBits * pieceBits
	high, low := product(pieces(fraction, point, width), pieces(halfPi(), precision, precision+1))
	// A whole turn more, since an angle with no quarters is taken to have no low part.
	return Angle{4 + int32(whole.Bit(1)<<1|whole.Bit(0)), high, low}
}

// A long number is multiplied in pieces whose products are exact.
const pieceBits = 24

// pieces cuts up n/2^point, from the given bit of n downwards.
func pieces(n *big.Int, point, bit int) (parts [5]float64) {
	magnitude, mask := new(big.Int).Abs(n), big.NewInt(1<<pieceBits-1)
	for i := 0; i < len(parts) && bit >= pieceBits; i++ {
		bit -= pieceBits
		piece := new(big.Int).Rsh(magnitude, uint(bit))
		parts[i] = math.Ldexp(float64(piece.And(piece, mask).Int64()*int64(n.Sign())), bit-point)
	}
	return parts
}

func product(a, b [5]float64) (high, low float64) {
	var columns [len(a)]float64
	for i := len(a) - 1; i >= 0; i-- {
		for k := range i + 1 {
			columns[i] += mul(a[i-k], b[k])
		}
		high += columns[i]
	}
	low = -high
	for _, column := range columns {
		low += column
	}
	return high, low
}
