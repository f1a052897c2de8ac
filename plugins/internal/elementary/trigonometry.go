package elementary

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Sin is the sine.
func Sin(x float64) float64 { return Sine(reduce(x), 0) }

// Cos is the cosine.
func Cos(x float64) float64 { return Sine(reduce(x), 1) }

// An Angle is a number of quarter turns and a remainder of at most about π/4,
// which is in two parts.
type Angle struct {
	quarters  int32
	high, low float64
}

// IsModerate reports whether ReduceModerate can take x.
func IsModerate(x float64) bool { return top(x) <= 0x413921FB } // 2^19·π

// ReduceModerate takes multiples of π/2 from x, 33 bits of it at a time, until
// enough of the remainder's bits are sure.
func ReduceModerate(x float64) Angle {
	if top(x) <= 0x3FE921FB { // π/4
		return Angle{0, x, 0}
	}
	n := math.Trunc(mul(x, 2/math.Pi) + math.Copysign(0.5, x))
	r, w := x-mul(n, 1.57079632673412561417e+00), mul(n, 6.07710050650619224932e-11)
	exponent := int32(top(x) >> 20)
	if exponent-int32(top(r-w)>>20) > 16 && (math.Abs(n) > 32 || top(x) == top(n*(math.Pi/2))) {
		r, w = takeAway(r, n, 6.07710050630396597660e-11, 2.02226624879595063154e-21)
		if exponent-int32(top(r-w)>>20) > 49 && math.Abs(n) > 1 {
			r, w = takeAway(r, n, 2.02226624871116645580e-21, 8.47842766036889956997e-32)
		}
	}
	return Angle{linear.Int32(n), r - w, r - (r - w) - w}
}

// takeAway gives r − n·(part+tail) as a difference of two numbers.
func takeAway(r, n, part, tail float64) (rest, excess float64) {
	w := mul(n, part)
	rest = r - w
	return rest, mul(n, tail) - (r - rest - w)
}

// Sine is the sine of the angle that is some quarter turns past a.
func Sine(a Angle, quarters int32) float64 {
	var result float64
	if quarters += a.quarters; quarters&1 == 0 {
		result = smallSine(a)
	} else {
		result = smallCosine(a.high, a.low)
	}
	if quarters&2 != 0 {
		return -result
	}
	return result
}

func smallSine(a Angle) float64 {
	const third = -1.66666666666666324348e-01
	x := a.high
	if math.Abs(x) < 0x1p-27 {
		return x
	}
	z := x * x
	cube := z * x
	r := quartic(z, 8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
		-2.50507602534068634195e-08, 1.58969099521155010221e-10)
	if a.quarters == 0 {
		return x + mul(cube, third+mul(z, r))
	}
	return x - (mul(z, mul(0.5, a.low)-mul(cube, r)) - a.low - mul(cube, third))
}

func smallCosine(x, low float64) float64 {
	z := x * x
	r := z * (4.16666666666666019037e-02 + mul(z, quartic(z, -1.38888888888741095749e-03, 2.48015872894767294178e-05,
		-2.75573143513906633035e-07, 2.08757232129817482790e-09, -1.13596475577881948265e-11)))
	shift := 0.0 // taken from both 1 and x²/2, which is exact, to keep their difference so
	if top(x) > 0x3FE90000 {
		shift = 0.28125
	} else if top(x) >= 0x3FD33333 {
		shift = fromTop(top(x) - 2<<20)
	}
	return 1 - shift - (mul(0.5, z) - shift - (mul(z, r) - mul(x, low)))
}

// Tan is the tangent.
func Tan(x float64) float64 {
	a := reduce(x)
	x, low, isOdd := a.high, a.low, a.quarters&1 != 0
	switch {
	case math.Abs(x) < 0x1p-28 && isOdd:
		return negativeInverse(x, low)
	case math.Abs(x) < 0x1p-28:
		return x
	case top(x) < 0x3FE59428 && isOdd:
		return negativeInverse(x, tangentExcess(x, low))
	case top(x) < 0x3FE59428: // 0.6744
		return x + tangentExcess(x, low)
	}
	// Nearer to π/4, the series is taken from there.
	sign, one := math.Copysign(1, x), 1.0
	if isOdd {
		one = -1
	}
	x = math.Pi/4 - math.Abs(x) + (halfPiLow/2 - mul(sign, low))
	excess := tangentExcess(x, 0)
	t := x + excess
	return sign * (one - mul(2, x-(t*t/(t+one)-excess)))
}

// tangentExcess is tan(x+low) − x.
func tangentExcess(x, low float64) float64 {
	z := x * x
	w, cube := z*z, z*x
	even := 1.33333333333201242699e-01 + mul(w, quartic(w, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
		5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05))
	odd := mul(z, 5.39682539762260521377e-02+mul(w, quartic(w, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
		2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05)))
	return low + mul(z, mul(cube, even+odd)+low) + mul(3.33333333333334091986e-01, cube)
}

// negativeInverse is −1/(a+b), without the error of rounding that sum.
func negativeInverse(a, b float64) float64 {
	high, inverse := head(a+b), -1/(a+b)
	t := head(inverse)
	return t + mul(inverse, 1+mul(t, high)+mul(t, b-(high-a)))
}
