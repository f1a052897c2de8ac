package limits

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
)

var heavy = flag.Bool("heavy", false, "also run the rows that are slow, or may allocate more than the ordinary cap")

const (
	kib, mib = 1 << 10, 1 << 20

	ordinaryCap = 48 // MiB
	// patience is many times what any row needs, so that a busy machine passes.
	patience = time.Minute
)

// A limit is one figure in the manual. It has either try or testedBy.
type limit struct {
	says  string // words from the line that states it
	of    string // which of the line's figures it is, if there are several
	most  int    // the figure
	spelt string // how the line gives it, if not in digits

	try     func(t *testing.T, n int) error // uses n of what is limited
	slack   int                             // how far inside the limit "just inside" is, where the product adds some of its own
	refusal string                          // words of the error, one past the limit
	capMiB  int                             // what either try may allocate, if that is more than ordinaryCap
	slow    bool                            // it takes seconds

	testedBy string // tests of its own package, where that has the parts that they need
}

var pages = map[string][]limit{
	"embedding.md": hostLimits, "manifests.md": manifestLimits, "javascript.md": javaScriptLimits, "intl.md": intlLimits,
	"groovy.md": groovyLimits, "http.md": httpLimits, "plugins.md": pluginLimits, "mcp.md": mcpLimits,
	"openapi.md": openAPILimits, "operations.md": operationsLimits,
}

// The rows run one at a time, since allocation is counted for the whole process.
func TestEachLimitHoldsOnBothSides(t *testing.T) {
	shared()
	for page, limits := range pages {
		for _, l := range limits {
			if l.try == nil {
				continue
			}
			t.Run(strings.TrimSuffix(page, ".md")+"/"+cmp.Or(l.of, l.says), func(t *testing.T) {
				if l.slow && !*heavy {
					t.Skip("make limits runs it")
				}
				if err := capped(t, l.capMiB, func() error { return l.try(t, l.most-l.slack) }); err != nil {
					t.Errorf("%d is refused: %.300v", l.most-l.slack, err)
				}
				wantRefusal(t, capped(t, l.capMiB, func() error { return l.try(t, l.most+1) }), l.refusal)
			})
		}
	}
}

func capped(t *testing.T, capMiB int, work func() error) error {
	t.Helper()
	if capMiB > ordinaryCap && !*heavy {
		t.Skip("make limits runs it")
	}
	before, started := fuzzing.Allocated(), time.Now()
	err := work()
	used, lasted := (fuzzing.Allocated()-before)/mib, time.Since(started)
	t.Logf("%d MiB in %v", used, lasted.Round(time.Millisecond))
	if most := max(capMiB, ordinaryCap); used > uint64(most) || lasted > patience {
		t.Errorf("that is past the cap of %d MiB and %v", most, patience)
	}
	return err
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || words == "" || !strings.Contains(err.Error(), words) {
		t.Errorf("got %.300v, want a refusal with %q", err, words)
	}
}

// Some limits cut or drop where others refuse.
const lost = "something was lost"

func whole(isWhole bool) error {
	if isWhole {
		return nil
	}
	return errors.New(lost)
}

var repeat = strings.Repeat

func nest(opening, middle, closing string, n int) string {
	return repeat(opening, n) + middle + repeat(closing, n)
}

// numbered repeats a format that takes a number, from 0.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// padded fills a text's one _ with letters, to n bytes in all.
func padded(text string, n int) string {
	return strings.Replace(text, "_", repeat("x", n-len(text)+1), 1)
}
