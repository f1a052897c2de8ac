package constructs

import (
	"math"
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

type integer interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~int | ~uint
}

func integers[T integer](a, b uint64) uint64 {
	var s sum
	x, y := T(a), T(b)
	for _, r := range []T{
		x + y, x - y, x * y, x & y, x | y, x ^ y, x &^ y, -x, ^x, +x,
		x << b, x >> b, x << uint8(b), x >> uint32(b), x << (b & 7), x >> (b & 31), x << (b & 63), x >> (b % 70),
		x << 3, x >> 3, x << 7 >> 7, 1 << (b & 15), 100 >> uint16(b),
		x / 1, x / 3, x / 7, x / 8, x / 10, x / 100, x % 1, x % 3, x % 7, x % 8, x % 10, x % 100,
		x + 100 + 100, x - 100 - 100, 5 - x, x * 0, x * 4, x * 5, (x + 1) * 8, x & 15 & 6, x | 1 | 8, (x | 64) & 64,
		min(x, y), max(x, y, 9),
	} {
		s.add(uint64(r))
	}
	if y != 0 {
		s.add(uint64(x / y))
		s.add(uint64(x % y))
	}
	for _, r := range [...]bool{
		x == y, x != y, x < y, x <= y, x > y, x >= y, 5 < x, 5 >= x, 0 < x&y, 0 > x&y, x&y <= 0, !(x < y),
		int64(x) < int64(y), uint64(x) < uint64(y), int64(x) > -3, uint64(x) < 1<<40, int64(x) == 1<<31, uint32(x) > 300,
	} {
		s.flag(r)
	}
	for _, r := range [...]uint64{
		uint64(int8(x)), uint64(uint8(x)), uint64(int16(x)), uint64(uint16(x)), uint64(int32(x)), uint64(uint32(x)),
		math.Float64bits(float64(x)), uint64(math.Float32bits(float32(x))),
	} {
		s.add(r)
	}
	x++
	y--
	x += y
	x <<= b & 3
	x ^= 5
	x &^= y
	x *= 3
	x >>= 1
	x /= 3
	x %= 11
	s.add(uint64(x))
	return uint64(s)
}

// float hashes every NaN alike, because their payloads depend on the processor.
func (s *sum) float(f float64) {
	if math.IsNaN(f) {
		f = math.NaN()
	}
	s.add(math.Float64bits(f))
}

func someFloat(bits uint64) float64 {
	if bits&8 == 0 {
		return float64(int16(bits>>4)) / 4
	}
	return math.Float64frombits(bits &^ 15)
}

func floats[T float32 | float64](a, b uint64) uint64 {
	var s sum
	x, y := T(someFloat(a)), T(someFloat(b))
	for _, r := range [...]T{x + y, x - y, x * y, x / y, -x, T(x*y) + x, x + 0.1, 2 / x} {
		s.float(float64(r))
	}
	for _, r := range [...]bool{x == y, x != y, x < y, x <= y, x > y, x >= y, x != x, !(x < y)} {
		s.flag(r)
	}
	if x < y || !(x >= 1) && y != 2 {
		s.add(1)
	}
	for i := 0; i < 3 && x <= y; i++ {
		x++
		y /= 3
	}
	x *= y
	s.float(float64(T(x) + y))
	return uint64(s)
}

func mathFunctions(a, b uint64) uint64 {
	var s sum
	x, y := someFloat(a), someFloat(b)
	for _, r := range [...]float64{
		math.Floor(x), math.Ceil(x), math.Trunc(x), math.RoundToEven(x), math.Sqrt(x), math.Abs(x), math.Copysign(x, y),
		math.Inf(int(a)), math.Inf(-1), float64(math.Float32frombits(uint32(a))),
	} {
		s.float(r)
	}
	s.add(uint64(linear.Int32(x)))
	s.add(uint64(linear.Int64(x)))
	s.add(math.Float64bits(math.Float64frombits(a)))
	return uint64(s)
}

func bitFunctions(a, b uint64) uint64 {
	var s sum
	x := uint32(a)
	for _, r := range [...]int{
		bits.LeadingZeros32(x), bits.LeadingZeros64(a), bits.TrailingZeros32(x), bits.TrailingZeros64(a),
		bits.OnesCount32(x), bits.OnesCount64(a), bits.Len32(x), bits.Len64(a),
		int(bits.RotateLeft32(x, int(b))), int(bits.RotateLeft64(a, int(b))), int(bits.RotateLeft32(x, -3)),
	} {
		s.add(uint64(r))
	}
	return uint64(s)
}

const boxTag = 0xfff9 << 48

func box(i int32) uint64    { return boxTag | uint64(uint32(i)) }
func isBoxed(v uint64) bool { return v>>32 == boxTag>>32 }
func unbox(v uint64) int32  { return int32(v) }

//gowasm:inline
func everyOperator[T integer](x, y T) T {
	return (x+y)*(x-y) ^ x/y ^ x%y<<2 ^ x>>uint8(y) ^ x<<uint8(y) ^ x&y ^ min(x, y) ^ -x
}

// folding gives the generator constants that the type checker cannot see.
func folding(a, b uint64) uint64 {
	var s sum
	s.add(uint64(everyOperator[int8](-128, -1)))
	s.add(uint64(everyOperator[int32](math.MinInt32, -1)))
	s.add(uint64(everyOperator[int32](-77, 5)))
	s.add(uint64(everyOperator[uint32](0xfffffff0, 33)))
	s.add(uint64(everyOperator[int64](math.MinInt64, -1)))
	s.add(uint64(everyOperator(int32(a), -1)))
	s.add(uint64(everyOperator(uint16(a), 9)))
	s.add(uint64(everyOperator[uint8](200, 7)))
	s.add(everyOperator(a, 64))
	s.add(everyOperator(77, b|1))
	s.flag(isBoxed(box(int32(a))))
	s.flag(isBoxed(a))
	s.add(uint64(unbox(box(int32(a) + 1))))
	s.add(box(int32(a)) & 0xffffffff)
	s.add(box(int32(a)) >> 40 << 3 << 2)
	s.add(uint64(uint32(a>>32)) + uint64(int32(a>>33)) + uint64(int32(a>>32)))
	s.flag(uint32(a>>32) < 7 || int32(a>>32) > 7)
	s.add(uint64(uint32(a<<5 + uint64(uint32(b)) + 1<<40)))
	s.add(uint64(int32(uint8(a))+int32(uint8(b))) / 4)
	s.add(uint64(bits.RotateLeft32(0x80000001, 33)))
	return uint64(s)
}

func logic(a, b uint64) uint64 {
	var s sum
	noisy := func(s *sum, b bool) bool { s.flag(b); return b }
	p, q, r := a&1 != 0, a&2 != 0, b&1 != 0
	s.flag(p && q || !r)
	s.flag(p == q != r)
	s.flag(noisy(&s, p) && noisy(&s, q) || noisy(&s, r))
	if !(noisy(&s, p) || noisy(&s, q)) && (r || noisy(&s, !p)) {
		s.add(3)
	} else if p && false {
		s.add(4)
	} else if v := q || true; v {
		s.add(5)
	}
	return uint64(s)
}
