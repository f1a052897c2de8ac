package elementary

import "math"

// halfPiLow is what the double nearest to π/2 lacks.
const halfPiLow = 6.12323399573676603587e-17

// arcsineRatio is asin(x)/x − 1, for z = x² up to ¼.
func arcsineRatio(z float64) float64 {
	p := z * (1.66666666666666657415e-01 + mul(z, quartic(z, -3.25565818622400915405e-01, 2.01212532134862925881e-01,
		-4.00555345006794114027e-02, 7.91534994289814532176e-04, 3.47933107596021167570e-05)))
	return p / quartic(z, 1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
		-6.88283971605453293030e-01, 7.70381505559019352791e-02)
}

// rootTail is what the head of root lacks of being the square root of z.
func rootTail(z, root float64) float64 {
	return (z - mul(head(root), head(root))) / (root + head(root))
}

// Asin is the inverse sine.
func Asin(x float64) float64 {
	switch {
	case math.Abs(x) < 0x1p-27:
		return x
	case math.Abs(x) < 0.5:
		return x + mul(x, arcsineRatio(x*x))
	}
	z := mul(1-math.Abs(x), 0.5)
	root, ratio := math.Sqrt(z), arcsineRatio(z)
	if top(x) >= 0x3FEF3333 { // 0.975
		return math.Copysign(math.Pi/2-(mul(2, root+mul(root, ratio))-halfPiLow), x)
	}
	small := mul(2*root, ratio) - (halfPiLow - mul(2, rootTail(z, root)))
	return math.Copysign(math.Pi/4-(small-(math.Pi/4-mul(2, head(root)))), x)
}

// Acos is the inverse cosine.
func Acos(x float64) float64 {
	switch {
	case x == 1:
		return 0
	case math.Abs(x) < 0.5:
		return math.Pi/2 - (x - (halfPiLow - mul(x, arcsineRatio(x*x))))
	}
	z := mul(1-math.Abs(x), 0.5)
	root := math.Sqrt(z)
	excess := mul(arcsineRatio(z), root)
	if x < 0 {
		return math.Pi - mul(2, root+(excess-halfPiLow))
	}
	return 2 * (head(root) + (excess + rootTail(z, root)))
}

// Atan is the inverse tangent.
func Atan(x float64) float64 {
	// The series is taken from the nearest of 0, ½, 1, 1½ and infinity, whose angles are known.
	var t, high, low float64
	switch a := math.Abs(x); {
	case a < 0x1p-27:
		return x
	case a < 7.0/16:
		t = a
	case a < 11.0/16:
		t, high, low = (mul(2, a)-1)/(2+a), 4.63647609000806093515e-01, 2.26987774529616870924e-17
	case a < 19.0/16:
		t, high, low = (a-1)/(a+1), math.Pi/4, halfPiLow/2
	case a < 39.0/16:
		t, high, low = (a-1.5)/(1+mul(1.5, a)), 9.82793723247329054082e-01, 1.39033110312309984516e-17
	default:
		t, high, low = -1/a, math.Pi/2, halfPiLow
	}
	z := t * t
	w := z * z
	odd := mul(z, 3.33333333333329318027e-01+mul(w, quartic(w, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
		6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02)))
	even := mul(w, quartic(w, -1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
		-5.83357013379057348645e-02, -3.65315727442169155270e-02))
	return math.Copysign(high-(mul(t, odd+even)-low-t), x)
}

// Atan2 is the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	var angle float64
	switch {
	case x != x || y != y:
		return math.NaN()
	case y == 0:
	case math.Abs(x) == math.Abs(y): // they may be infinite
		angle = math.Pi / 4
	case x == 0 || math.Abs(y) > math.MaxFloat64 || (int32(top(y))-int32(top(x)))>>20 > 60:
		return math.Copysign(math.Pi/2, y)
	default:
		angle = Atan(math.Abs(y / x))
	}
	if math.Copysign(1, x) < 0 {
		angle = math.Pi - (angle - 2*halfPiLow)
	}
	return math.Copysign(angle, y)
}
