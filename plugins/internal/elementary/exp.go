package elementary

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The logarithm of 2, in two parts of which the first has 32 bits.
const (
	ln2High = 6.93147180369123816490e-01
	ln2Low  = 1.90821492927058770002e-10
)

const (
	largestExponent = 7.09782712893383973096e+02
	topOfHalfLn2    = 0x3FD62E42
)

// reduceByLn2 writes x as k·ln 2 + high − low, with the least remainder.
func reduceByLn2(x float64) (k int32, high, low float64) {
	n := math.Copysign(1, x)
	if top(x) <= topOfHalfLn2 {
		return 0, x, 0
	} else if top(x) >= 0x3FF0A2B2 { // 1.5·ln 2
		n = math.Trunc(mul(math.Log2E, x) + mul(n, 0.5))
	}
	return linear.Int32(n), x - mul(n, ln2High), mul(n, ln2Low)
}

// expKernel is the c for which e^r = 1 + r + r·c/(2−c).
//
//gowasm:noinline
func expKernel(r float64) float64 {
	z := r * r
	return r - mul(z, quartic(z, 1.66666666666666019037e-01, -2.77777777770155933842e-03,
		6.61375632143793436117e-05, -1.65339022054652515390e-06, 4.13813679705723846039e-08))
}

// Exp is e^x.
func Exp(x float64) float64 {
	switch {
	case x > largestExponent:
		return math.Inf(1)
	case x < -7.45133219101941108420e+02:
		return 0
	case x == 1:
		return math.E
	case x != x || math.Abs(x) < 0x1p-28:
		return 1 + x
	}
	k, high, low := reduceByLn2(x)
	r := high - low
	c := expKernel(r)
	return scale(1-(low-r*c/(2-c)-high), k)
}

// Expm1 is e^x − 1.
func Expm1(x float64) float64 {
	switch {
	case x > largestExponent:
		return math.Inf(1)
	case x < -39:
		return -1
	case x != x || math.Abs(x) < 0x1p-54:
		return x
	}
	k, high, low := reduceByLn2(x)
	r := high - low
	lost := high - r - low
	halfSquare := mul(r, 0.5*r)
	p := 1 + mul(halfSquare, quartic(halfSquare, -3.33333333333331316428e-02, 1.58730158725481460165e-03,
		-7.93650757867487942473e-05, 4.00821782732936239552e-06, -2.01099218183624371326e-07))
	t := 3 - mul(p, 0.5*r)
	e := mul(halfSquare, (p-t)/(6-mul(r, t)))
	if k == 0 {
		return r - (mul(r, e) - halfSquare)
	}
	switch e = mul(r, e-lost) - lost - halfSquare; {
	case k == -1:
		return mul(0.5, r-e) - 0.5
	case k == 1 && r < -0.25:
		return -2 * (e - (r + 0.5))
	case k == 1:
		return 1 + mul(2, r-e)
	case k < 0 || k > 56:
		return scale(1-(e-r), k) - 1
	case k < 20:
		return scale(1-twoTo(-k)-(e-r), k)
	}
	return scale(r-(e+twoTo(-k))+1, k)
}
