package services

import (
	"errors"
	"time"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/datetext"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/timezone"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var times = engine.Services{
	"systemZone": func(r *engine.Run, _ wire.List) (wire.Value, error) { return wire.String(r.Location().String()), nil },
	"isRegion": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Bool(datetext.Region(string(args.String(0))) != nil), nil
	},
	"isSummer": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		isSummer, err := datetext.IsSummer(nameAt(args, 0), int64(args.Number(1)))
		return dateReply(wire.Bool(isSummer), err)
	},
	"standardOffset": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		seconds, err := datetext.StandardOffset(nameAt(args, 0))
		return dateReply(wire.Number(seconds), err)
	},
	"stylePattern": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		pattern, err := datetext.StylePattern(nameAt(args, 0), args.Int(1), args.Int(2))
		return dateReply(wire.String(pattern), err)
	},
	"regionOffset":     inRegion(timezone.Offset),
	"regionFromLocal":  inRegion(timezone.FromLocal),
	"checkDatePattern": withPattern(func(datetext.Pattern, wire.List) (wire.Value, error) { return nil, nil }),
	"formatDate":       withPattern(formatDate),
	"parseDate":        withPattern(parseDate),
}

// nameAt reads a zone or a locale. None is as long as where it cuts, and texts and messages repeat them.
func nameAt(args wire.List, i int) string {
	name := args.String(i)
	return name[:min(len(name), 100)].UTF8()
}

// inRegion makes a service that takes a region's id and a time, and counts in seconds.
func inRegion(f func(int64, *time.Location) int64) engine.Service {
	const earliest = -2 * 24 * 60 * 60 // builds of the zone database disagree before 1970
	return func(_ *engine.Run, args wire.List) (wire.Value, error) {
		location := datetext.Region(string(args.String(0)))
		if location == nil || args.Number(1) < earliest {
			return reply(nil, refusal("a time before 1970 in the zone "+nameAt(args, 0)))
		}
		return wire.Number(f(int64(args.Number(1))*1000, location) / 1000), nil
	}
}

// withPattern makes a service whose first arguments are a pattern, its dialect and a locale.
func withPattern(f func(datetext.Pattern, wire.List) (wire.Value, error)) engine.Service {
	return func(_ *engine.Run, args wire.List) (result wire.Value, _ error) {
		pattern, err := datetext.Compile(string(args.String(0)), datetext.Dialect(args.Int(1)), nameAt(args, 2))
		if err == nil {
			result, err = f(pattern, args[min(len(args), 3):])
		}
		return dateReply(result, err)
	}
}

func dateReply(v wire.Value, err error) (wire.Value, error) {
	if e, ok := errors.AsType[datetext.Invalid](err); ok {
		err = exception("IllegalArgumentException: " + e)
	} else if e, ok := errors.AsType[datetext.Unsupported](err); ok {
		err = refusal(e)
	}
	return reply(v, err)
}

// formatDate takes the letters of the fields that there are, a day, its nanosecond, an
// offset and a zone. It gives the text, or a list of the letter whose field is missing.
func formatDate(pattern datetext.Pattern, args wire.List) (wire.Value, error) {
	text, err := pattern.Format(datetext.Moment{
		Letters: string(args.String(0)),
		Local:   time.Unix(int64(args.Int(1))*24*60*60, int64(args.Number(2))).UTC(),
		Offset:  args.Int(3),
		Zone:    nameAt(args, 4),
	})
	if missing, ok := errors.AsType[datetext.Missing](err); ok {
		return wire.List{wire.String(missing.Error())}, nil
	}
	return wire.String(text), err
}

// parseDate takes a text. It gives the index at which that does not fit, or else a list
// of the index at which it ends, the zone, and the fields in the order of parsedLetters.
func parseDate(pattern datetext.Pattern, args wire.List) (wire.Value, error) {
	const parsedLetters, maxText = "ycMdDEaHkKhmsSX", 10000
	text := args.String(0)
	if len(text) > maxText {
		return nil, refusal("parsing a date of more than 10,000 bytes")
	}
	fields, end, err := pattern.Parse(string(text))
	index := wire.Number(len(wire.String(text[:end].UTF8()).Units()))
	if errors.Is(err, datetext.ErrMismatch) {
		return index, nil
	}
	result := make(wire.List, 2+len(parsedLetters))
	result[0], result[1] = index, wire.String(fields.Zone)
	for i := range len(parsedLetters) {
		if value, ok := fields.Values[parsedLetters[i]]; ok {
			result[2+i] = wire.Number(value)
		}
	}
	return result, err
}
