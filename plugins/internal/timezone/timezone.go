// Package timezone finds time zones and their offsets for every language. Times and
// offsets count milliseconds.
package timezone

import (
	"sync"
	"time"
	_ "time/tzdata" // for machines with no zone files
)

var locations sync.Map // by name

// Load gives nil for a zone that it lacks. The name must come from a list of
// IANA's names and not from a script, since it can name a file.
func Load(name string) *time.Location {
	known, ok := locations.Load(name)
	if !ok {
		known, _ = time.LoadLocation(name)
		locations.Store(name, known)
	}
	return known.(*time.Location)
}

// Offset is how far a zone's clocks are ahead at a time.
func Offset(t int64, zone *time.Location) int64 {
	_, seconds := time.UnixMilli(t).In(zone).Zone()
	return int64(seconds) * 1000
}

// FromLocal gives the time at which a zone's clocks show the local one. Where they
// show it twice or never, it counts as they did before they changed.
func FromLocal(local int64, zone *time.Location) int64 {
	const day = 24 * 60 * 60 * 1000
	before, after := Offset(local-day, zone), Offset(local+day, zone)
	if before != after && Offset(local-before, zone) != before && Offset(local-after, zone) == after {
		return local - after
	}
	return local - before
}
