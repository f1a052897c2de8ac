package services

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/elementary"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Java leaves the last bit of these functions open. The JVM on amd64 nearly always gives
// the nearest double, where JavaScript's algorithms miss it for one argument in twenty.
// So they are worked out with twice the precision, but for arguments at the extremes.
var roundedFunctions = engine.Services{
	"nearestExp":   rounded(elementary.Exp, func(x float64) wide { return exp(wide{x, 0}) }),
	"nearestLog":   rounded(elementary.Log, log),
	"nearestLog10": rounded(elementary.Log10, func(x float64) wide { return log(x).over(wide{math.Ln10, -2.1707562233822494e-16}) }),
	"nearestSin":   rounded(elementary.Sin, func(x float64) wide { return sine(x, 0) }),
	"nearestCos":   rounded(elementary.Cos, func(x float64) wide { return sine(x, 1) }),
	"nearestTan":   rounded(elementary.Tan, func(x float64) wide { return sine(x, 0).over(sine(x, 1)) }),
	"nearestPow": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(pow(args.Number(0), args.Number(1))), nil
	},
}

func isOrdinary(x float64) bool { return math.Abs(x) > 1e-280 && math.Abs(x) < 1e280 }

func rounded(rough func(float64) float64, precise func(float64) wide) engine.Service {
	return func(_ *engine.Run, args wire.List) (wire.Value, error) {
		x := args.Number(0)
		result := rough(x)
		if isOrdinary(x) && isOrdinary(result) {
			if better := precise(x).high; !math.IsNaN(better) {
				result = better
			}
		}
		return wire.Number(result), nil
	}
}

func pow(x, y float64) float64 {
	rough := elementary.Pow(x, y)
	switch {
	case y == 2:
		return x * x
	case !isOrdinary(x) || !isOrdinary(y) || !isOrdinary(rough):
		return rough
	case y != math.Trunc(y) || y < 0 || y > 64:
		return math.Copysign(exp(log(math.Abs(x)).times(wide{y, 0})).high, rough)
	}
	result := wide{1, 0} // multiplying keeps exact what lies halfway between two doubles, such as 10^23
	for range int(y) {
		result = result.times(wide{x, 0})
	}
	return result.high
}

// A wide number is the sum of the nearest double and what that lacks.
type wide struct{ high, low float64 }

func sum(a, b float64) wide {
	s := a + b
	fromB := s - a
	return wide{s, (a - (s - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	s := sum(a.high, b.high)
	return sum(s.high, s.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	p := float64(a.high * b.high)
	return sum(p, math.FMA(a.high, b.low, math.FMA(a.low, b.high, math.FMA(a.high, b.high, -p))))
}

func (a wide) over(b wide) wide {
	q := a.high / b.high
	return sum(q, a.plus(b.times(wide{-q, 0})).high/b.high)
}

func exp(x wide) wide {
	twos := math.Round(x.high / math.Ln2)
	r := x.plus(wide{math.Ln2, 2.3190468138462996e-17}.times(wide{-twos, 0}))
	series, factorial := wide{1, 0}, 1.0 // n! times the sum, so that each coefficient is exact
	for n := 18.0; n > 0; n-- {
		factorial *= n
		series = series.times(r).plus(wide{factorial, 0})
	}
	series = series.over(wide{factorial, 0})
	return wide{math.Ldexp(series.high, int(twos)), math.Ldexp(series.low, int(twos))}
}

// log takes one of Newton's steps from the rough answer.
func log(x float64) wide {
	rough := elementary.Log(x)
	miss := exp(wide{-rough, 0}).times(wide{x, 0}).plus(wide{-1, 0}).high
	return wide{rough, 0}.plus(wide{miss, -miss * miss / 2})
}

// sine is that of x plus so many right angles, or NaN if x is too large for it.
func sine(x float64, quarters int) wide {
	if math.Abs(x) > 1e9 {
		return wide{math.NaN(), 0}
	}
	turns, r := math.Round(x/(math.Pi/2)), wide{x, 0}
	for _, part := range [...]float64{math.Pi / 2, 6.123233995736766e-17, -1.4973849048591698e-33} {
		r = r.plus(wide{part, 0}.times(wide{-turns, 0}))
	}
	quarters += int(turns)
	square, series := r.times(wide{-r.high, -r.low}), wide{1, 0}
	for n := float64(23 - quarters&1); n > 1; n -= 2 {
		series = series.times(square).over(wide{n * (n - 1), 0}).plus(wide{1, 0})
	}
	if quarters&1 == 0 {
		series = series.times(r)
	}
	return series.times(wide{float64(1 - quarters&2), 0})
}
