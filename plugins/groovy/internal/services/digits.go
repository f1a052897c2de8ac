package services

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/decimal"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var digits = engine.Services{
	// roundDigits takes a finite double or the text of another number, a count of places, the
	// ordinal of a RoundingMode, whether to round as DecimalFormat does and not as Formatter, and
	// how many digits to put before the point, or 0 for no exponent. It gives the digits on each
	// side of the point, without trailing zeros, and the exponent.
	"roundDigits": func(_ *engine.Run, args wire.List) (wire.Value, error) { return reply(roundDigits(args)) },
}

var roundingModes = [...]decimal.Mode{
	bytecode.RoundUp: decimal.Expand, bytecode.RoundDown: decimal.Trunc, bytecode.RoundCeiling: decimal.Ceil, bytecode.RoundFloor: decimal.Floor,
	bytecode.RoundHalfUp: decimal.HalfExpand, bytecode.RoundHalfDown: decimal.HalfTrunc, bytecode.RoundHalfEven: decimal.HalfEven, bytecode.RoundUnnecessary: decimal.Trunc,
}

func roundDigits(args wire.List) (wire.Value, error) {
	f, places, mode, isPattern, leading := args.Number(0), args.Int(1), args.Int(2)&7, args.Bool(3), args.Int(4)
	isDouble := args.String(0) == ""
	var n decimal.Number
	if !isDouble {
		n = decimal.Parse(string(args.String(0)))
	} else if magnitude := math.Abs(f); magnitude > 0 && magnitude <= math.MaxFloat64 {
		n = javaDigits(magnitude, false)
		n.Negative = f < 0
	}
	if max(n.Point, -n.Point, leading, -leading, -places) > maxDigits {
		return nil, errTooLong
	}
	exponent := 0
	if leading > 0 && !n.IsZero() {
		exponent = n.Point - leading
	}
	if n = n.Shift(-exponent); len(n.Digits)-n.Point > places {
		switch {
		case mode == bytecode.RoundUnnecessary:
			return nil, refusal("RoundingMode.UNNECESSARY in a format that must round")
		case isPattern && -n.Point > places:
			n = decimal.Number{} // whatever the mode
		case isPattern && isDouble && n.Digits == "5" && n.Point < -2:
			return nil, refusal("formatting a double that lies halfway to the format's least step")
		case isPattern && isDouble:
			n = decimal.Exact(f).Shift(-exponent)
		}
		n = n.Round(places, roundingModes[mode])
	}
	if leading > 0 && n.Point > leading {
		n, exponent = n.Shift(-1), exponent+1
	}
	return wire.List{wire.String(n.Whole()), wire.String(n.Fraction(0)), wire.Number(exponent)}, nil
}
