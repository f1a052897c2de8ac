// Package date reads and writes the text of JavaScript's dates. A time value counts
// milliseconds since 1970.
package date

import (
	"fmt"
	"time"
)

// MaxTime is the largest time value, either way.
const MaxTime = 8.64e15

const minute = 60 * 1000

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
