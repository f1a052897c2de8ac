package elementary

import "math"

// With s = f/(2+f), ln(1+f) = 2s + s·(log1·s² + log2·s⁴ + ...).
const (
	log1 = 6.666666666666735130e-01
	log2 = 3.999999999940941908e-01
	log3 = 2.857142874366239149e-01
	log4 = 2.222219843214978396e-01
	log5 = 1.818357216161805012e-01
	log6 = 1.531383769920937332e-01
	log7 = 1.479819860511658591e-01
)

// logSeries gives that s, and the sum in brackets.
func logSeries(f float64) (s, sum float64) {
	s = f / (2 + f)
	z := s * s
	w := z * z
	return s, mul(z, log1+mul(w, quadratic(w, log3, log5, log7))) + mul(w, quadratic(w, log2, log4, log6))
}

// splitAroundOne writes x as (1+f)·2^k, with 1+f between √½ and √2. It also gives
// the first 20 bits of x's fraction.
func splitAroundOne(x float64) (f, k float64, fraction uint32) {
	m, exponent := split(x)
	if fraction = top(m) - topOfOne; fraction >= 0x6A09C {
		m, exponent = mul(m, 0.5), exponent+1
	}
	return m - 1, float64(exponent), fraction
}

func hasFiniteLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// edgeLog is the logarithm, in any base, of an x that has no finite one.
func edgeLog(x float64) float64 {
	if x == 0 {
		return math.Inf(-1)
	}
	return math.Sqrt(x)
}

// Log is the natural logarithm.
func Log(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	f, k, fraction := splitAroundOne(x)
	low := mul(k, ln2Low)
	var shortfall float64 // of the rest of the logarithm from f
	switch s, sum := logSeries(f); {
	case (fraction+2)&0xFFFFF < 3:
		shortfall = mul(f*f, 0.5-mul(1.0/3, f)) - low
	case fraction >= 0x6147A && fraction <= 0x6B851:
		halfSquare := mul(0.5*f, f)
		shortfall = halfSquare - (mul(s, halfSquare+sum) + low)
	default:
		shortfall = mul(s, f-sum) - low
	}
	return mul(k, ln2High) - (shortfall - f)
}

// Log2 is the logarithm in base 2.
func Log2(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	const log2eHigh, log2eLow = 1.44269504072144627571e+00, 1.67517131648865118353e-10
	f, k, _ := splitAroundOne(x)
	s, sum := logSeries(f)
	halfSquare := mul(0.5*f, f)
	lnHigh := head(f - halfSquare)
	lnLow := f - lnHigh - halfSquare + mul(s, halfSquare+sum)
	high, low := mul(lnHigh, log2eHigh), mul(lnLow+lnHigh, log2eLow)+mul(lnLow, log2eHigh)
	total := k + high
	return low + (k - total + high) + total
}

// Log10 is the logarithm in base 10.
func Log10(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	const log10Of2High, log10Of2Low = 3.01029995663611771306e-01, 3.69423907715893078616e-13
	m, k := split(x)
	if k < 0 {
		m, k = m/2, k+1
	}
	return mul(float64(k), log10Of2Low) + mul(math.Log10E, Log(m)) + mul(float64(k), log10Of2High)
}

// Log1p is ln(1+x).
func Log1p(x float64) float64 {
	switch {
	case !hasFiniteLog(1 + x):
		return edgeLog(1 + x)
	case math.Abs(x) < 0x1p-54:
		return x
	case math.Abs(x) < 0x1p-29:
		return x - mul(x*x, 0.5)
	}
	f, k, lost, isTiny := x, 0.0, 0.0, false
	if x > 0 && top(x) >= 0x3FDA827A || x < 0 && top(x) > 0x3FD2BEC4 { // 1+x is not between √½ and √2
		f, k, lost, isTiny = splitOnePlus(x)
	}
	halfSquare, low := mul(0.5*f, f), mul(k, ln2Low)+lost
	if isTiny {
		return mul(k, ln2High) - (mul(halfSquare, 1-mul(2.0/3, f)) - low - f)
	}
	s := f / (2 + f)
	z := s * s
	sum := mul(z, quadratic(z, log1, log2, quartic(z, log3, log4, log5, log6, log7)))
	return mul(k, ln2High) - (halfSquare - (mul(s, halfSquare+sum) + low) - f)
}

// splitOnePlus writes 1+x as (1+f)·2^k. It also gives what rounding that sum takes
// from its logarithm.
func splitOnePlus(x float64) (f, k, lost float64, isTiny bool) {
	u := 1 + x
	switch {
	case x >= 0x1p53:
		u = x
	case u >= 2:
		lost = (1 - (u - x)) / u
	default:
		lost = (x - (u - 1)) / u
	}
	m, exponent := split(u)
	fraction := top(m) - topOfOne
	if fraction >= 0x6A09E {
		m, exponent, fraction = mul(m, 0.5), exponent+1, (1<<20-fraction)>>2
	}
	return m - 1, float64(exponent), lost, fraction == 0
}
