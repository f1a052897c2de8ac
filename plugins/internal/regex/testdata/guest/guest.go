// Package guest is the matcher alone as a WebAssembly module, for the tests.
package guest

import (
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
)

// Where the host puts things: each has a MiB to itself.
const (
	Program = (1 + iota) << 20
	Text
	Captures
	stack
)

//gowasm:memory pages=80

// Search searches a text of length units.
//
//gowasm:export search
func Search(narrow bool, length, start uint32, sticky bool) backtrack.Outcome {
	const words = 1 << 18
	program, captures, scratch := linear.Slice[uint32](Program, words), linear.Slice[int32](Captures, words), linear.Slice[uint32](stack, words)
	if narrow {
		return backtrack.Search(program, linear.Slice[uint8](Text, length), start, sticky, captures, scratch)
	}
	return backtrack.Search(program, linear.Slice[uint16](Text, length), start, sticky, captures, scratch)
}

// Count counts the matches in a text, as a global replace would find them.
//
//gowasm:export count
func Count(narrow bool, length uint32) (matches uint32) {
	for start := uint32(0); Search(narrow, length, start, false) == backtrack.Matched; matches++ {
		match := linear.Slice[uint32](Captures, 2)
		start = max(match[1], match[0]+1)
	}
	return matches
}
