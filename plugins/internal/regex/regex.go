// Package regex compiles JavaScript's regular expressions (ES2025, with the
// forms of Annex B) into programs that package backtrack runs inside the VM.
//
// This package is the parser. It builds the tree of package pattern, which knows
// no dialect and generates the program. Patterns are untrusted and may be made
// while a script runs, so their depth, their program and the work of compiling
// them are all bounded.
package regex

import (
	"encoding/binary"
	"errors"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

const (
	maxNesting = 1000
	maxLength  = 1 << 18 // in bytes

	// maxWork keeps compiling to a few milliseconds. A unit is about what it takes
	// to copy one range of a set, and the costs below are in proportion.
	maxWork    = 1 << 20
	workOfChar = 8
	workOfSort = 8 // for each range
	workOfNode = 32
)

// Regexp is a compiled regular expression.
type Regexp struct {
	Source  string
	Program []uint32 // for backtrack.Search
	Flags   Flags
	Groups  int // counting the whole match as group 0
	// Names holds each group's name or "", and is nil if no group has one. Groups
	// in different alternatives may share a name.
	Names []string
	// Work measures the time and memory that compiling took, so that a caller can
	// bound their sum over many patterns. It is at most a little over a million.
	Work int
}

// Value is the form in which the VM holds re: a list of its source, its flags, its
// program, and its Names or else undefined.
func (re *Regexp) Value() wire.List {
	program := make([]byte, 0, 4*len(re.Program))
	for _, word := range re.Program {
		program = binary.LittleEndian.AppendUint32(program, word)
	}
	value := wire.List{wire.String(re.Source), wire.Number(re.Flags), wire.Bytes(program), nil}
	if re.Names != nil {
		names := make(wire.List, len(re.Names))
		for i, name := range re.Names {
			names[i] = wire.String(name)
		}
		value[3] = names
	}
	return value
}

// Flags is a set of flags.
type Flags uint8

// The flags, in the order of their letters: dgimsuvy.
const (
	HasIndices Flags = 1 << iota
	Global
	IgnoreCase
	Multiline
	DotAll
	Unicode
	UnicodeSets
	Sticky
)

const flagLetters = "dgimsuvy"

// ErrFlags is the error for flags that are unknown, repeated or at odds.
var ErrFlags = errors.New("Invalid regular expression flags") //nolint:staticcheck // scripts see it, worded as in V8

func parseFlags(letters string) (flags Flags, ok bool) {
	for _, letter := range letters {
		flag := flagOf(letter)
		if flag == 0 || flags&flag != 0 {
			return 0, false
		}
		flags |= flag
	}
	return flags, flags&Unicode == 0 || flags&UnicodeSets == 0
}

// flagOf returns 0 for a letter that is no flag.
func flagOf(letter rune) Flags {
	if i := strings.IndexRune(flagLetters, letter); i >= 0 {
		return 1 << i
	}
	return 0
}

// A syntaxError says what is wrong with a pattern.
type syntaxError string

const tooLarge syntaxError = "Regular expression too large"

// Compile compiles source, which is WTF-8. An error's text is the message of the
// SyntaxError that a script should see.
func Compile(source, flags string) (re *Regexp, err error) {
	parsed, ok := parseFlags(flags)
	if !ok {
		return nil, ErrFlags
	}
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case syntaxError:
			re, err = nil, errors.New("Invalid regular expression: /"+shortened(source)+"/"+flags+": "+string(problem))
		default:
			panic(problem)
		}
	}()
	if len(source) > maxLength {
		panic(tooLarge + ": the limit is 256 KiB")
	}
	p := newParser(wire.String(source).Units(), parsed)
	tree := p.pattern()
	program, ok := tree.Program()
	if !ok {
		panic(tooLarge)
	}
	return &Regexp{Source: source, Program: program, Flags: parsed, Groups: tree.Groups, Names: p.groupNames(), Work: p.work + len(program)}, nil
}

// Allocation bounds the bytes that Compile allocates.
func Allocation(source string) int {
	size := 320 * len(source)
	if properties := strings.Count(source, `\p`) + strings.Count(source, `\P`); properties > 0 {
		size += 2<<20 + properties*128<<10 // the first is for the emoji sequences
	}
	return min(size, 20<<20) // where maxWork ends it
}

func shortened(source string) string {
	const limit = 200
	if len(source) > limit {
		return strings.ToValidUTF8(source[:limit], "") + "..."
	}
	return source
}
