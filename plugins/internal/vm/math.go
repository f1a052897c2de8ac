package vm

import (
	"math"
	"math/bits"

	"github.com/toolcrib/toolcrib/plugins/internal/elementary"
)

func installMath() {
	h := homeOf("Math")
	h.method("abs", 1, func(c call) Value { return narrowed(math.Abs(c.number(0))) })
	h.method("ceil", 1, func(c call) Value { return numberValue(math.Ceil(c.number(0))) })
	h.method("floor", 1, func(c call) Value { return narrowed(math.Floor(c.number(0))) })
	h.method("trunc", 1, func(c call) Value { return numberValue(math.Trunc(c.number(0))) })
	h.method("round", 1, mathRound)
	h.method("sign", 1, mathSign)
	h.method("min", 2, func(c call) Value { return extreme(c, -1) })
	h.method("max", 2, func(c call) Value { return extreme(c, 1) })
	h.method("sqrt", 1, func(c call) Value { return numberValue(math.Sqrt(c.number(0))) })
	h.method("fround", 1, func(c call) Value { return numberValue(float64(float32(c.number(0)))) })
	h.method("imul", 2, func(c call) Value { return intValue(c.int32(0) * c.int32(1)) })
	h.method("clz32", 1, func(c call) Value { return Value(bits.LeadingZeros32(uint32(c.int32(0)))) })
	h.method("random", 0, mathRandom)
	h.method("pow", 2, func(c call) Value { return power(c.number(0), c.number(1)) })
	h.method("exp", 1, func(c call) Value { return numberValue(elementary.Exp(c.number(0))) })
	h.method("log", 1, func(c call) Value { return numberValue(elementary.Log(c.number(0))) })
	h.method("log10", 1, func(c call) Value { return numberValue(elementary.Log10(c.number(0))) })
	h.method("log2", 1, func(c call) Value { return numberValue(elementary.Log2(c.number(0))) })
	h.method("asin", 1, func(c call) Value { return numberValue(elementary.Asin(c.number(0))) })
	h.method("acos", 1, func(c call) Value { return numberValue(elementary.Acos(c.number(0))) })
	h.method("atan", 1, func(c call) Value { return numberValue(elementary.Atan(c.number(0))) })
	h.method("atan2", 2, func(c call) Value { return numberValue(elementary.Atan2(c.number(0), c.number(1))) })
	h.method("sin", 1, func(c call) Value { return sine(c.number(0), 0, "sin") })
	h.method("cos", 1, func(c call) Value { return sine(c.number(0), 1, "cos") })
}

// int32 is ToInt32 of an argument.
//
//gowasm:noinline
func (c call) int32(i uint32) int32 {
	if v := c.arg(i); v.isInt() {
		return v.int()
	}
	return toInt32(c.number(i))
}

// mathRound rounds halves upwards. Adding a half first would round twice.
func mathRound(c call) Value {
	f := c.number(0)
	rounded := math.Ceil(f)
	if rounded-0.5 > f {
		rounded--
	}
	return narrowed(rounded)
}

func mathSign(c call) Value {
	f := c.number(0)
	if math.Abs(f) > 0 {
		f = math.Copysign(1, f)
	}
	return numberValue(f)
}

// extreme is the argument that lies furthest in a direction, which is 1 or -1.
func extreme(c call, direction int32) Value {
	if best := c.arg(0); best.isInt() {
		at, end := c.address(1), c.address(c.count)
		for ; at < end && load(at).isInt(); at += valueSize {
			if load(at).int() > best.int() == (direction > 0) {
				best = load(at)
			}
		}
		if at == end {
			return best
		}
	}
	best := math.Inf(-1)
	for i := range c.count {
		var f float64
		if v := load(c.address(i)); v.isNumber() {
			f = v.number()
		} else {
			f = c.eachNumber(i)
		}
		if f *= float64(direction); f > best || f != f || f == best && math.Float64bits(f) == 0 {
			best = f
		}
	}
	return numberValue(best * float64(direction))
}

// mathRandom is Steele, Lea and Flood's SplitMix64.
func mathRandom(call) Value {
	z := vm.seed + 0x9E3779B97F4A7C15
	vm.seed = z
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return doubleValue(float64(int64((z^z>>31)>>11)) * 0x1p-53)
}

//gowasm:noinline
func sine(x float64, quarters int32, name string) Value {
	if !elementary.IsModerate(x) {
		return service(name, 1, doubleValue(x), undefined, undefined)
	}
	return numberValue(elementary.Sine(elementary.ReduceModerate(x), quarters))
}
