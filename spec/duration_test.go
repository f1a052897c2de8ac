package spec

import (
	"testing"
	"time"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"500ms": 500 * time.Millisecond, "30s": 30 * time.Second, "5m": 5 * time.Minute, "5min": 5 * time.Minute,
		"1h30m": 90 * time.Minute, "1d": 24 * time.Hour, "1.5d": 36 * time.Hour, "1h 5 s": time.Hour + 5*time.Second,
		"PT30S": 30 * time.Second, "P1DT1H1M0.5S": 25*time.Hour + time.Minute + 500*time.Millisecond,
	} {
		if got, err := parseDuration(text); got != want || err != nil {
			t.Errorf("%s gave %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "30", "0", "-1s", "1M", "P1M", "P", "PT", "P1DT", "s", "1h30", "1e3s", "999999d", "2562047h1h"} {
		if got, err := parseDuration(text); err == nil {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
