package services

import (
	"math"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var numerals = engine.Services{
	"numberText": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.String(numberText(args.Number(0))), nil
	},
	"parseJSONNumber": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		f, _ := strconv.ParseFloat(string(args.String(0)), 64) // out of range is infinite
		return wire.Number(f), nil
	},
}

// numberText is Number.prototype.toString in base 10.
func numberText(f float64) string {
	switch magnitude := math.Abs(f); {
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case f == 0:
		return "0"
	case magnitude < 1e-6 || magnitude >= 1e21:
		return strings.Replace(strconv.FormatFloat(f, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
