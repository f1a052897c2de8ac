package limits

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/internal/fuzzing"
)

const (
	kib, mib = 1 << 10, 1 << 20
	// Limits of time are in milliseconds.
	second, minute = 1000, 60_000

	patience = fuzzing.TimeCap
)

// A limit is one figure in the manual. It has either try or testedBy.
type limit struct {
	says    string // words from the line that states it
	of      string // which of the line's figures it is, if there are several
	most    int    // the figure, or the one that the test sets or has found where the line has none
	isLeast bool   // it bounds from below
	spelt   string // how the line gives it, if not in digits

	try     func(t *testing.T, n int) error // uses n of what is limited
	slack   int                             // how far inside the limit "just inside" is, where the product adds some of its own
	excess  int                             // how much further past it "just past" is, where the figure is rough
	refusal string                          // words of the error, just past the limit
	capMiB  int                             // what either try may allocate, if that is more than the ordinary cap
	slow    bool                            // it takes seconds

	testedBy string // a test that calls fuzzing.BothSides in its own package, which has the parts that it needs
}

var pages = map[string][]limit{
	"embedding.md": hostLimits, "manifests.md": manifestLimits, "javascript.md": javaScriptLimits, "intl.md": intlLimits,
	"groovy.md": groovyLimits, "http.md": httpLimits, "plugins.md": pluginLimits, "mcp.md": mcpLimits,
	"openapi.md": openAPILimits, "operations.md": operationsLimits, "design.md": designLimits,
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
				if l.slow {
					fuzzing.Heavy(t)
				}
				inside, past := l.most-l.slack, l.most+1+l.excess
				if l.isLeast {
					inside, past = l.most+l.slack, l.most-1
				}
				fuzzing.BothSides(t, l.capMiB, func() error { return l.try(t, inside) }, func() error { return l.try(t, past) }, l.refusal)
			})
		}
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
