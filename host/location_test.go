package host_test

import (
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/host"
)

func TestScriptsAreInTheHostsZone(t *testing.T) {
	oslo, err := time.LoadLocation("Europe/Oslo")
	if err != nil {
		t.Fatal(err)
	}
	const source = `return ['01', '07'].map(month => new Date('2025-' + month + '-15T12:00Z')).flatMap(d => [d.getHours(), d.toLocaleTimeString('en-GB')])`
	for zone, want := range map[*time.Location]string{
		nil:                        `[12,"12:00:00",12,"12:00:00"]`,
		oslo:                       `[13,"13:00:00",14,"14:00:00"]`,
		time.FixedZone("", -19800): `[6,"06:30:00",6,"06:30:00"]`,
	} {
		h := newHost(t, host.Options{Location: zone}, manifest("noon", source, ""))
		result, err := h.Call(t.Context(), host.Request{Tool: "noon", Input: []byte(`{}`)})
		if err != nil || string(result.Output) != want {
			t.Errorf("in %v: got %s, %v; want %s", zone, result.Output, err, want)
		}
	}
}
