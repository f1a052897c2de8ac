package elementary

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Pow is x^y, with JavaScript's special cases.
func Pow(x, y float64) float64 {
	base, isWhole := math.Abs(x), math.Trunc(y) == y
	var magnitude float64
	switch {
	case y == 0:
		return 1
	case y == 1:
		return x
	case y == -1:
		return 1 / x
	case y == 2:
		return x * x
	case x != x || y != y || base == 1 && math.Abs(y) > math.MaxFloat64:
		return math.NaN()
	case !hasFiniteLog(base):
		if magnitude = base; y < 0 {
			magnitude = 1 / base
		}
	case y == 0.5:
		return math.Sqrt(x)
	case x < 0 && !isWhole:
		return math.NaN()
	default:
		magnitude = positivePow(base, y)
	}
	if half := y * 0.5; isWhole && math.Trunc(half) != half {
		return math.Copysign(magnitude, x)
	}
	return magnitude
}

// positivePow is 2^(y·log₂x), with the exponent worked out in two parts.
func positivePow(x, y float64) float64 {
	if x == 1 {
		return 1
	}
	var logHigh, logLow float64
	if top(y) > 0x41E00000 && top(x)-(topOfOne-1) <= 1 { // y is past 2^31, and x so near 1 that a result may exist
		logHigh, logLow = preciseLog2NearOne(x - 1)
	} else {
		logHigh, logLow = preciseLog2(x)
	}
	switch estimate := y * logHigh; {
	case estimate > 1100:
		return math.Inf(1)
	case estimate < -1100:
		return 0
	}
	return preciseExp2(mul(head(y), logHigh), mul(y-head(y), logHigh)+mul(y, logLow))
}

func preciseLog2NearOne(t float64) (high, low float64) {
	const log2eHigh, log2eLow = 1.44269502162933349609e+00, 1.92596299112661746887e-08
	u := mul(log2eHigh, t)
	v := mul(t, log2eLow) - mul(t*t*(0.5-mul(t, 1.0/3-mul(t, 0.25))), math.Log2E)
	high = head(u + v)
	return high, v - (high - u)
}

// preciseLog2 expands about 1 or 1.5, whichever is nearer to x's significand.
func preciseLog2(x float64) (high, low float64) {
	m, k := split(x)
	centre, centreLogHigh, centreLogLow := 1.0, 0.0, 0.0
	if fraction := top(m) - topOfOne; fraction >= 0xBB67A { // √3
		m, k = mul(m, 0.5), k+1
	} else if fraction > 0x3988E { // √1.5
		centre, centreLogHigh, centreLogLow = 1.5, 5.84962487220764160156e-01, 1.35003920212974897128e-08
	}

	// s = (m − centre) / (m + centre)
	difference, inverse := m-centre, 1/(m+centre)
	s := mul(difference, inverse)
	sumHigh := fromTop(top(m)>>1 | 0x20000000 + 0x80000 + (top(centre)-topOfOne)>>1)
	sHigh := head(s)
	sLow := mul(inverse, difference-mul(sHigh, sumHigh)-mul(sHigh, m-(sumHigh-centre)))

	// ln(m/centre) = ⅔·s·(3 + s² + rest)
	z := s * s
	rest := mul(z*z, 5.99999999999994648725e-01+mul(z, quartic(z, 4.28571428578550184252e-01, 3.33333329818377432918e-01,
		2.72728123808534006489e-01, 2.30660745775561754067e-01, 2.06975017800338417784e-01))) + mul(sLow, sHigh+s)
	square := mul(sHigh, sHigh)
	seriesHigh := head(3 + square + rest)
	u, v := mul(sHigh, seriesHigh), mul(sLow, seriesHigh)+mul(rest-(seriesHigh-3-square), s)
	productHigh := head(u + v)

	const factor, factorHigh, factorLow = 2 / (3 * math.Ln2), 9.61796700954437255859e-01, -7.02846165095275826516e-09
	u, v = mul(factorHigh, productHigh), mul(factorLow, productHigh)+mul(v-(productHigh-u), factor)+centreLogLow
	high = head(u + v + centreLogHigh + float64(k))
	return high, v - (high - float64(k) - centreLogHigh - u)
}

// preciseExp2 is 2^(high+low).
func preciseExp2(high, low float64) float64 {
	n := 0.0
	if z := high + low; top(z) > topOfHalf {
		n = math.Trunc(z + math.Copysign(0.5, z))
	}
	high -= n
	const ln2Head, ln2Tail = 6.93147182464599609375e-01, -1.90465429995776804525e-09
	t := head(low + high)
	u, v := mul(t, ln2Head), mul(low-(t-high), math.Ln2)+mul(t, ln2Tail)
	r := u + v
	lost, c := v-(r-u), expKernel(r)
	return scale(1-(r*c/(c-2-(lost+mul(r, lost)))-r), linear.Int32(n))
}

// Cbrt is the cube root.
func Cbrt(x float64) float64 {
	if !hasFiniteLog(math.Abs(x)) {
		return x
	}
	// A third of the bits is good to 5 of them, a polynomial to 23, and a step of Halley's method to all.
	t := fromTop(top(x)/3 + 715094163)
	if math.Abs(x) < 0x1p-1022 {
		t = fromTop(top(x*0x1p54)/3 + 696219795)
	}
	t = math.Copysign(t, x)
	r := t * t * (t / x)
	t *= quadratic(r, 1.87595182427177009643, -1.88497979543377169875, 1.621429720105354466140) +
		mul(r*r*r, -0.758397934778766047437+mul(r, 0.145996192886612446982))
	t = math.Float64frombits((math.Float64bits(t) + 1<<31) &^ (1<<30 - 1))
	r = x / (t * t)
	return t + mul(t, (r-t)/(t+t+r))
}
