// Package date reads and writes the text of JavaScript's dates. A time value counts
// milliseconds since 1970.
package date

import (
	"fmt"
	"time"
)

// MaxTime is the largest time value, either way.
const MaxTime = 8.64e15

const (
	minute = 60 * 1000
	day    = 24 * 60 * minute
)

// Offset is how many milliseconds a zone's clocks are ahead at a time.
func Offset(t int64, zone *time.Location) int64 {
	_, seconds := time.UnixMilli(t).In(zone).Zone()
	return int64(seconds) * 1000
}

// FromLocal gives the time at which a zone's clocks show the local one. Where they
// show it twice or never, it counts as they did before they changed.
func FromLocal(local int64, zone *time.Location) int64 {
	before, after := Offset(local-day, zone), Offset(local+day, zone)
	if before != after && Offset(local-before, zone) != before && Offset(local-after, zone) == after {
		return local - after
	}
	return local - before
}

// UTC is the text of toUTCString.
func UTC(t time.Time) string { return t.Format("Mon, 02 Jan ") + year(t) + t.Format(" 15:04:05 GMT") }

// Day is the text of toDateString.
func Day(t time.Time) string { return t.Format("Mon Jan 02 ") + year(t) }

// Clock is the text of toTimeString.
func Clock(t time.Time, zoneName string) string {
	return t.Format("15:04:05 GMT-0700 (") + zoneName + ")"
}

func year(t time.Time) string {
	if t.Year() < 0 {
		return fmt.Sprintf("%05d", t.Year())
	}
	return fmt.Sprintf("%04d", t.Year())
}
