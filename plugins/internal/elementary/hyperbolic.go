package elementary

import "math"

// Past oneSided, e^−x is lost beside e^x.
const oneSided = 22

// halfExp is e^a / 2, also where e^a alone would overflow.
func halfExp(a float64, isNearOverflow bool) float64 {
	if isNearOverflow {
		root := Exp(0.5 * a)
		return 0.5 * root * root
	}
	return 0.5 * Exp(a)
}

const nearOverflow = 709.7822265625

// Sinh is the hyperbolic sine.
func Sinh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case a < 0x1p-28:
		return x
	case a >= oneSided:
		return math.Copysign(halfExp(a, a > nearOverflow), x)
	}
	t, half := Expm1(a), math.Copysign(0.5, x)
	if a < 1 {
		return half * (mul(2, t) - t*t/(t+1))
	}
	return half * (t + t/(t+1))
}

// Cosh is the hyperbolic cosine.
func Cosh(x float64) float64 {
	a := math.Abs(x)
	switch {
	case top(a) <= topOfHalfLn2:
		t := Expm1(a)
		return 1 + t*t/(2*(1+t))
	case a < oneSided:
		t := Exp(a)
		return mul(0.5, t) + 0.5/t
	}
	return halfExp(a, a >= nearOverflow)
}

// Tanh is the hyperbolic tangent.
func Tanh(x float64) float64 {
	switch a := math.Abs(x); {
	case a < 0x1p-28:
		return x
	case a >= oneSided:
		return math.Copysign(1, x)
	case a >= 1:
		return math.Copysign(1-2/(Expm1(2*a)+2), x)
	default:
		t := Expm1(-2 * a)
		return math.Copysign(t/(t+2), x)
	}
}

// Asinh is the inverse hyperbolic sine.
func Asinh(x float64) float64 {
	switch a, square := math.Abs(x), mul(x, x); {
	case a < 0x1p-28:
		return x
	case top(a) > 0x41B00000: // 2^28
		return math.Copysign(Log(a)+math.Ln2, x)
	case top(a) > topOfTwo:
		return math.Copysign(Log(mul(2, a)+1/(math.Sqrt(square+1)+a)), x)
	default:
		return math.Copysign(Log1p(a+square/(1+math.Sqrt(1+square))), x)
	}
}

// Acosh is the inverse hyperbolic cosine.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case x >= 0x1p28:
		return Log(x) + math.Ln2
	case top(x) > topOfTwo:
		return Log(mul(2, x) - 1/(x+math.Sqrt(mul(x, x)-1)))
	}
	t := x - 1
	return Log1p(t + math.Sqrt(mul(2, t)+mul(t, t)))
}

// Atanh is the inverse hyperbolic tangent.
func Atanh(x float64) float64 {
	switch a, half := math.Abs(x), math.Copysign(0.5, x); {
	case a < 0x1p-28:
		return x
	case a < 0.5:
		return half * Log1p(a+a+(a+a)*a/(1-a))
	default:
		return half * Log1p((a+a)/(1-a))
	}
}
