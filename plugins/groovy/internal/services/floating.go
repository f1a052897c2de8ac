package services

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var floatings = engine.Services{
	"hypot": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(hypot(args.Number(0), args.Number(1))), nil
	},
	// toBits takes a number and whether it is a float, and gives its high and low 32 bits. fromBits undoes that.
	"toBits": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		bits := math.Float64bits(args.Number(0))
		if args.Bool(1) {
			bits = uint64(math.Float32bits(float32(args.Number(0))))
		}
		return wire.List{wire.Number(uint32(bits >> 32)), wire.Number(uint32(bits))}, nil
	},
	"fromBits": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		high, low := uint64(int64(args.Number(0))), uint32(int64(args.Number(1)))
		f := math.Float64frombits(high<<32 | uint64(low))
		if args.Bool(2) {
			f = float64(math.Float32frombits(low))
		}
		if math.IsNaN(f) {
			f = math.NaN() // no other payload enters the VM
		}
		return wire.Number(f), nil
	},
	// floatingText takes a number, and whether it is a float.
	"floatingText": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.String(floatingText(args.Number(0), args.Bool(1))), nil
	},
}

// floatingText is Java's Double.toString or Float.toString.
func floatingText(f float64, single bool) string {
	if single {
		f = float64(float32(f))
	}
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.Signbit(f):
		return "-" + floatingText(-f, single)
	case math.IsInf(f, 0):
		return "Infinity"
	case f == 0:
		return "0.0"
	}
	n, exponent := javaDigits(f, single), ""
	if n.Point < -2 || n.Point > 7 {
		n.Point, exponent = 1, "E"+strconv.Itoa(n.Point-1)
	}
	return n.Whole() + "." + n.Fraction(1) + exponent
}

// javaDigits gives the digits that Java 17 writes for a positive, finite number.
// A whole number below 2^63 keeps all those that its precision does not make meaningless.
func javaDigits(f float64, single bool) decimal.Number {
	precision, leastExponent := 53, -1022
	if single {
		precision, leastExponent = 24, -126
	}
	if f >= 1<<63 || f != math.Trunc(f) {
		return generatedDigits(f, precision, leastExponent)
	}
	_, length := math.Frexp(f)
	meaningless := len(strconv.Itoa(1<<max(length-precision-2, 0))) - 1
	digits := strconv.FormatUint(uint64(f), 10)
	kept, _ := strconv.ParseUint(digits[:len(digits)-meaningless], 10, 64)
	if meaningless > 0 && digits[len(digits)-meaningless] >= '5' {
		kept++
	}
	return decimal.Parse(strconv.FormatUint(kept, 10) + strings.Repeat("0", meaningless))
}

// hypot rounds only once, so that it is the same on every platform.
func hypot(x, y float64) float64 {
	if rough := math.Hypot(x, y); math.IsNaN(rough) || math.IsInf(rough, 0) {
		return rough
	}
	square := func(f float64) *big.Float { return new(big.Float).SetPrec(256).Mul(big.NewFloat(f), big.NewFloat(f)) }
	sum := square(x)
	result, _ := sum.Sqrt(sum.Add(sum, square(y))).Float64()
	return result
}
