package fuzzing

import (
	"flag"
	"strings"
	"testing"
	"time"
)

const (
	// OrdinaryCap is what a test of a limit may allocate, in MiB, unless it asks for more.
	OrdinaryCap = 48
	// TimeCap is many times what any such test needs, so that a busy machine passes.
	TimeCap = time.Minute
)

var heavy = flag.Bool("heavy", false, "also test the limits that are slow, or may allocate more than the ordinary cap")

// Heavy leaves a test to "make limits".
func Heavy(t *testing.T) {
	if t.Helper(); !*heavy {
		t.Skip("make limits runs it")
	}
}

// BothSides requires that inside succeed, and that past be [Refused], each under the caps.
// Allocation is counted for the whole process, so the test must not be a parallel one.
func BothSides(t *testing.T, capMiB int, inside, past func() error, refusal string) {
	t.Helper()
	if err := capped(t, capMiB, inside); err != nil {
		t.Errorf("just inside the limit, got %.300v", err)
	}
	Refused(t, capMiB, past, refusal)
}

// Refused requires that work fail with the words of refusal, under the caps.
// A capMiB of zero is the ordinary cap, and a higher one makes the test [Heavy].
func Refused(t *testing.T, capMiB int, work func() error, refusal string) {
	t.Helper()
	if err := capped(t, capMiB, work); err == nil || refusal == "" || !strings.Contains(err.Error(), refusal) {
		t.Errorf("got %.300v, want a refusal with %q", err, refusal)
	}
}

func capped(t *testing.T, capMiB int, work func() error) error {
	t.Helper()
	if capMiB > OrdinaryCap {
		Heavy(t)
	}
	before, started := Allocated(), time.Now()
	err := work()
	used, lasted := (Allocated()-before)>>20, time.Since(started)
	t.Logf("%d MiB in %v", used, lasted.Round(time.Millisecond))
	if most := max(capMiB, OrdinaryCap); used > uint64(most) || lasted > TimeCap {
		t.Errorf("that is past the cap of %d MiB and %v", most, TimeCap)
	}
	return err
}
