// Package syntax parses Groovy 4 into a tree of its own, which package lower resolves.
//
// The source is untrusted. It is cut into tokens once, with each bracket tied to its
// partner, so the parser settles what a bracket starts by looking past it and never
// backtracks over more than a type. Depth is bounded as package tree describes.
package syntax

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// Parse parses a script. Its error is a [*tree.Error].
func Parse(source string) (*Script, error) { return parse(source, func([]token) {}) }

// ParseAt parses a script that stands in for something at one place in another, and so has that position throughout.
func ParseAt(source string, pos Pos) (*Script, error) {
	return parse(source, func(tokens []token) {
		for i, before := 0, Pos(0); i < len(tokens); i++ {
			isJoined := i > 0 && tokens[i].is(">") && tokens[i-1].is(">") && tokens[i].pos == before+1 // as a shift is
			if before, tokens[i].pos = tokens[i].pos, pos; isJoined {
				tokens[i].pos = tokens[i-1].pos + 1
			}
		}
	})
}

func parse(source string, place func([]token)) (script *Script, err error) {
	defer Recover(&err)
	if len(source) >= math.MaxInt32 {
		Fail(0, "The source is larger than 2 GiB")
	}
	for i, r := range source {
		if _, size := utf8.DecodeRuneInString(source[i:]); r == utf8.RuneError && size == 1 {
			Fail(Pos(i), "The source is not valid UTF-8")
		}
	}
	p := &parser{tokens: tokenize(source), declared: map[string]bool{}, extended: map[string]bool{}}
	place(p.tokens)
	p.token = p.tokens[0]
	return p.script(), nil
}

// Fail abandons a script for a mistake in it.
func Fail(pos Pos, format string, args ...any) {
	panic(&tree.Error{Pos: pos, Message: fmt.Sprintf(format, args...)})
}

// Refuse abandons a script for using something that is not supported.
func Refuse(pos Pos, format string, args ...any) {
	panic(&tree.Error{Pos: pos, Message: fmt.Sprintf(format, args...) + " is not supported", Unsupported: true})
}

// Recover, when deferred, turns Fail and Refuse into an error.
func Recover(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *tree.Error:
		*err = fault
	default:
		panic(fault)
	}
}
