package charset

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
)

func TestSetOperations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	randomSet := func() Set {
		ranges := make([]Range, random.IntN(6))
		for i := range ranges {
			lo := random.Int32N(40)
			ranges[i] = Range{lo, lo + random.Int32N(6)}
		}
		return Of(ranges...)
	}
	for range 500 {
		s, u := randomSet(), randomSet()
		check := func(name string, got Set, member func(inS, inU bool) bool) {
			var want Set
			for r := range rune(50) {
				if member(s.Overlaps(r, r), u.Overlaps(r, r)) {
					want = want.extend(Range{r, r})
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("%v %s %v: got %v, want %v", s, name, u, got, want)
			}
		}
		check("union", s.Union(u), func(inS, inU bool) bool { return inS || inU })
		check("intersect", s.Intersect(u), func(inS, inU bool) bool { return inS && inU })
		check("subtract", s.Subtract(u), func(inS, inU bool) bool { return inS && !inU })
	}
}

func TestEveryPropertyIsAWellFormedSet(t *testing.T) {
	for name, load := range properties() {
		class := load()
		if len(class.Set)+len(class.Strings) == 0 || !slices.Equal(class.Set, Of(slices.Clone(class.Set)...)) {
			t.Errorf("%s is empty or out of order", name)
		}
	}
}

func TestIdentifiersFollowTheUnicodeProperties(t *testing.T) {
	if header, _, _ := strings.Cut(propertyData, "\n"); !strings.Contains(header, unicode.Version) {
		t.Skipf("properties.txt is not from Unicode %s: run generate.go", unicode.Version)
	}
	start, _ := Property("", "ID_Start")
	part, _ := Property("", "ID_Continue")
	for r := range rune(0x20000) {
		if IsIdentifierStart(r) != (start.Set.Overlaps(r, r) || r == '$' || r == '_') ||
			IsIdentifierPart(r) != (part.Set.Overlaps(r, r) || r == '$' || r == '\u200C' || r == '\u200D') {
			t.Errorf("%U is classed wrongly", r)
		}
	}
}
