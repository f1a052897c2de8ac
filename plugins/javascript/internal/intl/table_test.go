package intl

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"
)

func checkTable[T any](t *testing.T, name string) {
	data, err := tables.ReadFile("data/" + name + ".json")
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(new(T))
	}
	if err != nil {
		t.Errorf("%s: %v", name, err)
	}
}

func TestTablesAreWellFormed(t *testing.T) {
	for i := range locales {
		tag := locales[i].tag
		checkTable[numberTable](t, tag+"/numbers")
		checkTable[dateTable](t, tag+"/dates")
		checkTable[phraseTable](t, tag+"/phrases")
		checkTable[[]zoneName](t, tag+"/zones")
	}
	checkTable[collationTable](t, "common/collation")
	checkTable[map[string]int](t, "common/currency-digits")
	checkTable[map[string]string](t, "common/zone-spellings")
	checkTable[map[string][]zoneRecord](t, "common/zone-records")
	for _, language := range []string{"en", "ja", "zh"} {
		checkTable[runs](t, "common/han-"+language)
	}
}

func TestEveryZoneIsNamedInEveryLocale(t *testing.T) {
	for spelling := range *zoneSpellings.get("common", "zone-spellings") {
		for i := range locales {
			request := Request{[]string{locales[i].tag}, []string{"timeZone", spelling, "timeStyle", "full"}}
			f, err := NewDateTimeFormat(request, FormatDefaults, time.UTC)
			if err == nil {
				_, err = f.Format(time.Date(2025, time.July, 1, 0, 0, 0, 0, time.UTC))
			}
			if err != nil {
				t.Fatalf("%v: %v", request, err)
			}
		}
	}
}
