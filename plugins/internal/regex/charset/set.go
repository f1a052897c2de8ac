// Package charset has sets of code points, the Unicode properties that name
// them, and case folding.
package charset

import (
	"cmp"
	"slices"
	"unicode"
)

// Range is the code points from Lo to Hi, both included.
type Range struct{ Lo, Hi rune }

// Set is a list of rising ranges that neither overlap nor touch. Sets are shared,
// so none is ever changed.
type Set []Range

// All holds every code point.
var All = Set{{0, unicode.MaxRune}}

// Of makes a set of any ranges, reusing their memory.
func Of(ranges ...Range) Set {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Lo, b.Lo) })
	set := Set(ranges[:0])
	for _, r := range ranges {
		set = set.extend(r)
	}
	return set
}

// extend adds a range that starts no earlier than any in s.
func (s Set) extend(r Range) Set {
	if last := len(s) - 1; last >= 0 && r.Lo <= s[last].Hi+1 {
		s[last].Hi = max(s[last].Hi, r.Hi)
		return s
	}
	return append(s, r)
}

// Union returns what is in either set.
func (s Set) Union(t Set) Set {
	union := make(Set, 0, len(s)+len(t))
	for len(s)+len(t) > 0 {
		if len(s) == 0 || len(t) > 0 && t[0].Lo < s[0].Lo {
			s, t = t, s
		}
		union, s = union.extend(s[0]), s[1:]
	}
	return union
}

// Complement returns the code points that are not in s.
func (s Set) Complement() Set {
	gaps, next := make(Set, 0, len(s)+1), rune(0)
	for _, r := range s {
		if r.Lo > next {
			gaps = append(gaps, Range{next, r.Lo - 1})
		}
		next = r.Hi + 1
	}
	if next <= unicode.MaxRune {
		gaps = append(gaps, Range{next, unicode.MaxRune})
	}
	return gaps
}

// Subtract returns what is in s and not in t.
func (s Set) Subtract(t Set) Set { return s.Complement().Union(t).Complement() }

// Intersect returns what is in both sets.
func (s Set) Intersect(t Set) Set { return s.Subtract(t.Complement()) }

// From returns the ranges of s that end at or after r.
func (s Set) From(r rune) Set {
	i, _ := slices.BinarySearchFunc(s, r, func(x Range, r rune) int { return cmp.Compare(x.Hi, r) })
	return s[i:]
}

// Overlaps reports whether s has any code point from lo to hi.
func (s Set) Overlaps(lo, hi rune) bool {
	rest := s.From(lo)
	return len(rest) > 0 && rest[0].Lo <= hi
}

func fromTable(table *unicode.RangeTable) (set Set) {
	add := func(lo, hi, stride rune) {
		if stride == 1 {
			set = set.extend(Range{lo, hi})
			return
		}
		for r := lo; r <= hi; r += stride {
			set = set.extend(Range{r, r})
		}
	}
	for _, r := range table.R16 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	for _, r := range table.R32 {
		add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
	}
	return set
}
