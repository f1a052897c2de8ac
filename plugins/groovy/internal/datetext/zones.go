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
	if location, names := Region(id), strings.Fields(regions()[id]); location != nil && len(names) == 3 {
		t := time.Unix(unix, 0).In(location)
		standard, _ := strconv.Atoi(names[0]) // the table is well formed
		switch _, offset := t.Zone(); {
		case offset == standard*60 && !t.IsDST():
			return names[1], nil
		case offset == (standard+60)*60 && t.IsDST():
			return names[2], nil
		}
	}
	return "", Unsupported("the name of the zone " + id + " at this time")
}
