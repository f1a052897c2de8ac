package datetext

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/timezone"
)

// zoneTable has a line for each of Java's regions: its id and, if it has English
// abbreviations, its standard offset in minutes and those of standard and daylight time.
//
//go:embed zones.txt
var zoneTable string

var regions = sync.OnceValue(func() map[string]string {
	byID := map[string]string{}
	for line := range strings.Lines(zoneTable) {
		id, names, _ := strings.Cut(strings.TrimSpace(line), " ")
		byID[id] = names
	}
	return byID
})

// Region gives nil for an id that Java does not know.
func Region(id string) *time.Location {
	if id == "UTC" {
		return time.UTC
	}
	if _, ok := regions()[id]; !ok {
		return nil
	}
	return timezone.Load(id)
}

// abbreviation names a zone's time, unless its standard offset was another then.
func abbreviation(id string, unix int64) (string, error) {
	if id == "Z" || strings.ContainsAny(id, ":") {
		return id, nil
	}
	isSummer, err := IsSummer(id, unix)
	switch names := strings.Fields(regions()[id]); {
	case err != nil:
		return "", Unsupported("the name of the zone " + id + " at this time")
	case isSummer:
		return names[2], nil
	default:
		return names[1], nil
	}
}

// StandardOffset is a region's, in seconds. It fails with Unsupported.
func StandardOffset(id string) (int, error) {
	names := strings.Fields(regions()[id])
	if len(names) != 3 {
		return 0, Unsupported("the standard time of the zone " + id)
	}
	minutes, _ := strconv.Atoi(names[0]) // the table is well formed
	return minutes * 60, nil
}

// IsSummer reports whether a region has daylight time. It fails with Unsupported if its standard offset was another then.
func IsSummer(id string, unix int64) (bool, error) {
	standard, err := StandardOffset(id)
	if location := Region(id); err == nil && location != nil {
		t := time.Unix(unix, 0).In(location)
		if _, offset := t.Zone(); offset == standard && !t.IsDST() || offset == standard+60*60 && t.IsDST() {
			return t.IsDST(), nil
		}
	}
	return false, Unsupported("daylight time in the zone " + id + " at this time")
}
