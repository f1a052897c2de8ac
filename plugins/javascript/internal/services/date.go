package services

import (
	"math"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/timezone"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/date"
	"github.com/toolcrib/toolcrib/plugins/javascript/internal/intl"
)

var dates = engine.Services{
	"isZoneUTC": func(r *engine.Run, _ wire.List) (wire.Value, error) { return wire.Bool(r.Location() == time.UTC), nil },
	"toLocalTime": ofTime(func(t time.Time) wire.Value {
		return wire.Number(t.UnixMilli() + timezone.Offset(t.UnixMilli(), t.Location()))
	}),
	"fromLocalTime": ofTime(func(t time.Time) wire.Value { return wire.Number(timezone.FromLocal(t.UnixMilli(), t.Location())) }),
	"utcDateText":   ofTime(func(t time.Time) wire.Value { return wire.String(date.UTC(t.UTC())) }),
	"dayText":       ofTime(func(t time.Time) wire.Value { return wire.String(date.Day(t)) }),
	"clockText":     ofTime(func(t time.Time) wire.Value { return wire.String(date.Clock(t, intl.ZoneName(t))) }),
	"parseDate": engine.Charged(0, 4, func(r *engine.Run, args wire.List) (wire.Value, error) {
		var err error
		giveUp := func() bool {
			err = r.Check()
			return err != nil
		}
		if t, ok := date.Parse(string(args.String(0)), r.Location(), giveUp); ok {
			return wire.Number(t), nil
		}
		return wire.Number(math.NaN()), err
	}),
}

// ofTime makes a service that takes a time value, and gives NaN for one far out of range.
func ofTime(f func(local time.Time) wire.Value) engine.Service {
	return func(r *engine.Run, args wire.List) (wire.Value, error) {
		if t := args.Number(0); math.Abs(t) < 2*date.MaxTime {
			return f(time.UnixMilli(int64(t)).In(r.Location())), nil
		}
		return wire.Number(math.NaN()), nil
	}
}
