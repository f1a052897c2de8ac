// Package javaregex compiles Java 17's regular expressions for the matcher that
// JavaScript's use. It refuses the few forms for which the two would differ.
package javaregex

import (
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/backtrack"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/pattern"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// Flags are those of java.util.regex.Pattern.
type Flags int

const (
	unixLines Flags = 1 << iota
	ignoreCase
	comments
	multiline
	literal
	dotAll
	unicodeCase
	canonicalEquivalence
	unicodeClasses
	allFlags = 1<<iota - 1
)

// These keep compiling to a few milliseconds. A unit of work is one range of a set.
const (
	maxNesting = 500
	maxLength  = 1 << 16
	maxWork    = 1 << 20
	anchorWork = 256 // each is a few dozen nodes
)

// A SyntaxError is a pattern that Java rejects too.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

// Unsupported names a form that is refused.
type Unsupported string

func (e Unsupported) Error() string { return string(e) }

const tooLarge Unsupported = "a regular expression of this size"

// Regexp is a compiled pattern.
type Regexp struct {
	regex.Regexp
	GroupNames []string // "" for a group that has none
	MayBeEmpty bool     // it can match no text
	// Doubt names a form, if there is one, whose groups may hold other text than in Java.
	Doubt string
}

// Compile compiles source to search with or, if whole, to match all of a text.
func Compile(source wire.String, flags Flags, whole bool) (re Regexp, err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case SyntaxError:
			err = problem
		case Unsupported:
			err = problem
		default:
			panic(problem)
		}
	}()
	if len(source) > maxLength {
		return re, tooLarge
	}
	if flags&^allFlags != 0 || flags&canonicalEquivalence != 0 {
		return re, Unsupported("these flags of a regular expression")
	}
	p := &parser{source: decode(source.Units()), flags: withImplied(flags), names: []string{""}}
	root := p.pattern()
	p.checkGroups(root)
	re.GroupNames, re.MayBeEmpty, re.Doubt = p.names, mayBeEmpty(root), p.doubt
	re.Groups, re.Flags = len(p.names), regex.Global
	if whole {
		root, re.Flags = sequence(root, &node{Kind: pattern.End}), regex.Sticky
	}
	var ok bool
	if re.Program, ok = (pattern.Pattern{Root: root, Groups: re.Groups, Unicode: true}).Program(); !ok {
		return re, tooLarge
	}
	// Java starts inside a surrogate pair, unless the pattern could match one.
	if p.readsPairs {
		re.Flags |= regex.Unicode
	} else {
		re.Program[backtrack.HeaderFlags] &^= backtrack.Unicode
	}
	return re, nil
}

// Allocation bounds the bytes that Compile allocates.
func Allocation(source string) int {
	size := 0
	for i := range len(source) {
		switch c := source[i]; {
		case c == '\\' && i+1 < len(source) && source[i+1]|0x20 == 'p':
			size += 96 << 10
		case c == '\\':
			size += 32 << 10
		case c == '^' || c == '$' || c == '.':
			size += 4 << 10
		}
	}
	return 600*min(len(source), maxLength) + min(size, 20<<20) // where maxWork ends it
}

func withImplied(flags Flags) Flags {
	if flags&unicodeClasses != 0 {
		flags |= unicodeCase
	}
	return flags
}

// decode is utf16.Decode, but that it keeps lone surrogates.
func decode(units []uint16) []rune {
	chars := make([]rune, 0, len(units))
	for _, unit := range units {
		if last := len(chars) - 1; last >= 0 && isPair(chars[last], rune(unit)) {
			chars[last] = utf16.DecodeRune(chars[last], rune(unit))
		} else {
			chars = append(chars, rune(unit))
		}
	}
	return chars
}

func isPair(high, low rune) bool { return high>>10 == 0xD800>>10 && low>>10 == 0xDC00>>10 }
