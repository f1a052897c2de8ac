package services

import (
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// slowURLs are the longest of each kind that the parser is given.
var slowURLs = map[string]string{
	"user":        "http://" + strings.Repeat("é", maxBeforeQuery/2-8) + "@a",
	"at signs":    "http://" + strings.Repeat("@", maxBeforeQuery-8) + "a",
	"domain":      "http://" + strings.Repeat("éa.", maxBeforeQuery/4-8),
	"opaque host": "a://" + strings.Repeat("é", maxBeforeQuery/2-8),
	"segments":    "file://" + strings.Repeat("/", maxBeforeQuery-8),
	"data":        "data:," + strings.Repeat("é %", maxURL/4-8),
	"query":       "http://a?" + strings.Repeat("é&%", maxURL/4-8),
	"fragment":    "http://a#" + strings.Repeat("é#%", maxURL/4-8),
}

func TestURLLimits(t *testing.T) {
	for name, text := range slowURLs {
		if reply, _ := parseURL(nil, wire.List{wire.String(text)}); reply == nil || reply == urlTooLong() {
			t.Errorf("%s: got %v", name, reply)
		}
		if reply, _ := parseURL(nil, wire.List{wire.String(text + strings.Repeat("a", 64))}); reply != urlTooLong() {
			t.Errorf("%s: a longer one was not refused", name)
		}
	}
}

func BenchmarkSlowURLs(b *testing.B) {
	for name, text := range slowURLs {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := parseURL(nil, wire.List{wire.String(text)}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
