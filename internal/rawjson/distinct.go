package rawjson

import (
	"bytes"
	"hash/maphash"
	"math/bits"
	"slices"
)

// A Set collects pieces of the text that must all differ, such as the member
// names of an object. Sets nest: the last one opened is the first to be closed.
type Set struct {
	base int    // in Scanner.names
	seen uint64 // a bit for each piece; while each has its own, none repeats
}

// A span is a piece of the text. A name with escapes is compared by its decoded
// form, which lies in Scanner.decoded.
type span struct {
	start, end int
	decoded    int // 1 + the offset of the decoded form, whose end is then end
}

// Open starts a Set.
func (s *Scanner) Open() Set { return Set{base: len(s.names)} }

// Add puts a piece, which has no escapes, in the innermost open Set.
func (s *Scanner) Add(set *Set, start, end int) {
	set.seen |= bit(s.data[start:end])
	s.names = append(s.names, span{start: start, end: end})
}

// bit looks just inside a name's quotes.
func bit(piece []byte) uint64 {
	n := len(piece)
	return 1 << ((n*11 + int(At(piece, 1)) + int(At(piece, n-2))*5) & 63)
}

// Name checks a string and adds it to set. It gives the decoded text, which is
// good until the Scanner is released.
func (s *Scanner) Name(set *Set, i int) (name []byte, end int) {
	end, escaped := s.String(i)
	if end < 0 {
		return nil, Failed
	}
	if !escaped {
		s.Add(set, i, end)
		return s.data[i+1 : end-1], end
	}
	from := len(s.decoded)
	s.decoded = append(Unquote(append(s.decoded, '"'), s.data[i:end]), '"')
	set.seen |= bit(s.decoded[from:])
	s.names = append(s.names, span{i, len(s.decoded), from + 1})
	return s.decoded[from+1 : len(s.decoded)-1], end
}

// Distinct closes set and reports whether its pieces all differ.
func (s *Scanner) Distinct(set Set) bool {
	pieces := s.names[set.base:]
	s.names = s.names[:set.base]
	return bits.OnesCount64(set.seen) == len(pieces) || s.compare(pieces)
}

func (s *Scanner) text(p span) []byte {
	if p.decoded != 0 {
		return s.decoded[p.decoded-1 : p.end]
	}
	return s.data[p.start:p.end]
}

var seed = maphash.MakeSeed()

func (s *Scanner) compare(pieces []span) bool {
	if len(pieces) <= 12 {
		for i, p := range pieces {
			text := s.text(p)
			for _, earlier := range pieces[:i] {
				if other := s.text(earlier); len(other) == len(text) && At(other, 1) == At(text, 1) && bytes.Equal(other, text) {
					s.fail(p.start, repeated)
					return false
				}
			}
		}
		return true
	}
	size := 2 << bits.Len(uint(len(pieces)))
	s.table = slices.Grow(s.table[:0], size)[:size]
	clear(s.table)
	for i, p := range pieces {
		text := s.text(p)
		slot := int(maphash.Bytes(seed, text)) & (size - 1)
		for ; s.table[slot] != 0; slot = (slot + 1) & (size - 1) {
			if bytes.Equal(s.text(pieces[s.table[slot]-1]), text) {
				s.fail(p.start, repeated)
				return false
			}
		}
		s.table[slot] = int32(i + 1)
	}
	return true
}
