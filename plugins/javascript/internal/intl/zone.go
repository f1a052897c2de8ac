package intl

import (
	"fmt"
	"strings"
	"time"

	"github.com/toolcrib/toolcrib/plugins/internal/timezone"
)

// zoneStyles are the values of timeZoneName, by width.
var zoneStyles = [...]string{"", "short", "long", "shortOffset", "longOffset"}

const longZoneName = 2

// A zoneName is short and long. Where it is empty, the offset serves.
type zoneName [2]string

// A zoneRecord says what a zone's offsets are called.
type zoneRecord struct {
	Since int64       `json:"since"` // in seconds; before it they had other names
	Names map[int]int `json:"names"` // indexes of a locale's zoneNames, by offset in seconds
}

var (
	zoneSpellings lazy[map[string]string]       // the canonical name, by any name in lower case
	zoneRecords   lazy[map[string][]zoneRecord] // the latest first
)

// canonicalZone is empty for a name that is not IANA's.
func canonicalZone(name string) string {
	if name == "UTC" {
		return name
	}
	return (*zoneSpellings.get("common", "zone-spellings"))[strings.ToLower(name)]
}

// findZone gives no location for a name that is not IANA's, so scripts cannot name a file.
func findZone(name string) (canonical string, _ *time.Location) {
	if canonical = canonicalZone(name); canonical == "" {
		return "", nil
	}
	return canonical, timezone.Load(canonical)
}

func zoneRecordAt(zone string, t time.Time) (record zoneRecord) {
	for _, record = range (*zoneRecords.get("common", "zone-records"))[zone] {
		if record.Since <= t.Unix() {
			break
		}
	}
	return record
}

func (l *locale) zoneText(t time.Time, zone string, style int) (string, error) {
	_, offset := t.Zone()
	if style <= longZoneName && (t.Unix() >= 0 || zone == "UTC") { // other names start in 1970
		index, ok := zoneRecordAt(zone, t).Names[offset]
		if !ok {
			return "", unsupported(`timeZoneName for %s in %d: use "shortOffset" or "longOffset"`, t.Location(), t.Year())
		}
		if name := (*l.zoneNames.get(l.tag, "zones"))[index][style-1]; name != "" {
			return name, nil
		}
	}
	return l.offsetText(offset, style%2 == 0), nil
}

func (l *locale) offsetText(seconds int, isLong bool) string {
	table, sign := l.dates.get(l.tag, "dates"), "+"
	if seconds < 0 {
		sign, seconds = table.OffsetMinus, -seconds
	}
	text := strings.TrimSuffix(fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), ":00")
	if !isLong {
		text = strings.TrimSuffix(strings.TrimPrefix(text, "0"), ":00")
	}
	return table.OffsetPrefix + sign + text
}

// ZoneName is the English name of t's zone at that time, or else its offset.
func ZoneName(t time.Time) string {
	if t.Location() == time.UTC {
		return "Coordinated Universal Time"
	}
	name, err := locales[0].zoneText(t, canonicalZone(t.Location().String()), longZoneName)
	if _, offset := t.Zone(); err != nil {
		return locales[0].offsetText(offset, true)
	}
	return name
}
