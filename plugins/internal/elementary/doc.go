// Package elementary computes the transcendental functions as V8 does, to the last
// bit and on every platform. Package math does neither.
//
// The approximations are those of Sun's fdlibm. A result depends on the order of
// the operations, so none may be rearranged, and every product that is added to
// something is first rounded by mul, which keeps the compiler from fusing the two.
//
// The commonest are in the restricted Go that the VM can call.
package elementary

import "math"

func mul(a, b float64) float64 { return float64(a * b) }

// quadratic and quartic evaluate polynomials, given the constant term first.

//gowasm:inline
func quadratic(x, c0, c1, c2 float64) float64 { return c0 + mul(x, c1+mul(x, c2)) }

//gowasm:inline
func quartic(x, c0, c1, c2, c3, c4 float64) float64 {
	return quadratic(x, c0, c1, quadratic(x, c2, c3, c4))
}

// top is the upper half of the bits of |x|. The ranges of the approximations are
// given in it.
func top(x float64) uint32 { return uint32(math.Float64bits(x)>>32) &^ (1 << 31) }

func fromTop(bits uint32) float64 { return math.Float64frombits(uint64(bits) << 32) }

// head keeps the first 21 bits of x, so that the product of two heads is exact.
func head(x float64) float64 { return math.Float64frombits(math.Float64bits(x) &^ (1<<32 - 1)) }

func twoTo(k int32) float64 { return fromTop(uint32(k+1023) << 20) }

// scale multiplies an x near 1 by 2^k, rounding once.
//
//gowasm:noinline
func scale(x float64, k int32) float64 { return mul(x*twoTo(k>>1), twoTo(k-k>>1)) }

// split writes a positive, finite x as m·2^k, with m from 1 up to 2.
//
//gowasm:noinline
func split(x float64) (m float64, k int32) {
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	bits := math.Float64bits(x)
	return math.Float64frombits(bits&(1<<52-1) | 1023<<52), k + int32(bits>>52) - 1023
}

// The tops of some numbers.
const (
	topOfOne  = 0x3FF00000
	topOfHalf = 0x3FE00000
	topOfTwo  = 0x40000000
)
