package groovy

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/toolcrib/toolcrib/plugins/internal/language/languagetest"
)

// mustEndCleanly accepts a script or an error with a place, but no panic.
func mustEndCleanly(t *testing.T, source string) {
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%v, for:\n%.2000s", fault, source)
		}
	}()
	languagetest.MustCompileOrExplain(t, builds().Shipped(), source)
}

func TestDamagedSources(t *testing.T) {
	cases := append(languagetest.ReadCases(t, corpusPath), languagetest.ReadCases(t, "testdata/cases/language.jsonl")...)
	random := rand.New(rand.NewPCG(1, 2))
	piece := func(text string) (start, end int) {
		start = random.IntN(len(text))
		return start, min(start+random.IntN(12), len(text))
	}
	for range 20_000 {
		source, donor := cases[random.IntN(len(cases))].Source, cases[random.IntN(len(cases))].Source
		start, end := piece(source)
		from, to := piece(donor)
		mustEndCleanly(t, source[:start]+donor[from:to]+source[end:])
	}
}

func TestLongChains(t *testing.T) {
	for _, link := range []string{"+a", ".a", "?.a()", "[a]", "=a", "?a:a", "?:a", "<a", " a", "->a", "{a}", "\nif(a)", "\nif(a)a else", ";a:", "\n.a", "+-a", "&&!"} {
		mustEndCleanly(t, "a"+strings.Repeat(link, 20_000))
		mustEndCleanly(t, "a"+strings.Repeat(link, 900))
	}
}
