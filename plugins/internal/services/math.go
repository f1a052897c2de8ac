package services

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/elementary"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var mathematics = engine.Services{
	"acosh":    ofOneNumber(elementary.Acosh),
	"asinh":    ofOneNumber(elementary.Asinh),
	"atanh":    ofOneNumber(elementary.Atanh),
	"cbrt":     ofOneNumber(elementary.Cbrt),
	"cos":      ofOneNumber(elementary.Cos),
	"cosh":     ofOneNumber(elementary.Cosh),
	"expm1":    ofOneNumber(elementary.Expm1),
	"f16round": ofOneNumber(roundToFloat16),
	"log1p":    ofOneNumber(elementary.Log1p),
	"sin":      ofOneNumber(elementary.Sin),
	"sinh":     ofOneNumber(elementary.Sinh),
	"tan":      ofOneNumber(elementary.Tan),
	"tanh":     ofOneNumber(elementary.Tanh),
}

func ofOneNumber(f func(float64) float64) engine.Service {
	return func(_ *engine.Run, args wire.List) (wire.Value, error) { return wire.Number(f(args.Number(0))), nil }
}

func roundToFloat16(f float64) float64 {
	const significantBits, leastExponent, overflow = 11, -24, 65520
	if math.Abs(f) >= overflow {
		return math.Copysign(math.Inf(1), f)
	}
	_, exponent := math.Frexp(f)
	unit := math.Ldexp(1, max(exponent-significantBits, leastExponent))
	return math.RoundToEven(f/unit) * unit
}
