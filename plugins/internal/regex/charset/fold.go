package charset

import (
	"cmp"
	"iter"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A Folding says which characters are the same when case is ignored.
type Folding struct {
	cased []cased               // each character that has another case, in rising order
	ascii [utf8.RuneSelf][]rune // spares the commonest characters a search
}

type cased struct {
	char rune
	same []rune // in rising order, and including char
}

// SimpleFolding is Unicode's simple case folding, which the u and v flags use.
var SimpleFolding = sync.OnceValue(func() *Folding {
	return NewFolding(func(r rune) rune {
		least := r
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			least = min(least, other)
		}
		return least
	})
})

// UpperFolding is what JavaScript uses without those flags: units are the same if
// their upper case is the same single unit, and none outside ASCII equals one inside.
var UpperFolding = sync.OnceValue(func() *Folding {
	return NewFolding(func(r rune) rune {
		upper := unicode.ToUpper(r)
		// Where Go gives a title-case letter, the full upper case is two letters.
		if r > 0xFFFF || r >= utf8.RuneSelf && upper < utf8.RuneSelf || unicode.IsTitle(upper) {
			return r
		}
		return upper
	})
})

// NewFolding groups the characters that have the same key.
func NewFolding(key func(rune) rune) *Folding {
	groups := map[rune][]rune{}
	for _, span := range unicode.CaseRanges {
		for r := rune(span.Lo); r <= rune(span.Hi); r++ {
			if k := key(r); k != r {
				groups[k] = append(groups[k], r)
			}
		}
	}
	f := &Folding{}
	for k, same := range groups {
		same = append(same, k)
		slices.Sort(same)
		for _, r := range same {
			f.cased = append(f.cased, cased{r, same})
			if r < utf8.RuneSelf {
				f.ascii[r] = same
			}
		}
	}
	slices.SortFunc(f.cased, func(a, b cased) int { return cmp.Compare(a.char, b.char) })
	return f
}

func (f *Folding) search(r rune) (int, bool) {
	return slices.BinarySearchFunc(f.cased, r, func(c cased, r rune) int { return cmp.Compare(c.char, r) })
}

// Cases returns, in rising order, r and the characters that are the same as r.
// It returns nil if there are no others, or if f is nil.
func (f *Folding) Cases(r rune) []rune {
	if f == nil {
		return nil
	}
	if r < utf8.RuneSelf {
		return f.ascii[r]
	}
	if i, found := f.search(r); found {
		return f.cased[i].same
	}
	return nil
}

// Canonical yields, in rising order, each character that is not the least of its
// cases, with the one that is.
func (f *Folding) Canonical() iter.Seq2[rune, rune] {
	return func(yield func(rune, rune) bool) {
		for _, c := range f.cased {
			if c.char != c.same[0] && !yield(c.char, c.same[0]) {
				return
			}
		}
	}
}

// Close adds to s the other cases of its members. It also returns how many
// members it had to look at, as a measure of its work.
func (f *Folding) Close(s Set) (closed Set, work int) {
	var others []Range
	for _, r := range s {
		i, _ := f.search(r.Lo)
		for ; i < len(f.cased) && f.cased[i].char <= r.Hi; i++ {
			work++
			for _, other := range f.cased[i].same {
				if other < r.Lo || other > r.Hi {
					others = append(others, Range{other, other})
				}
			}
		}
	}
	if others == nil {
		return s, work
	}
	return s.Union(Of(others...)), work + 4*len(others)
}
