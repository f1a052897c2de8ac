package validate

import (
	"regexp/syntax"
	"strconv"
	"unicode"
	"unicode/utf8"
)

// maxBacktrackDepth keeps the Go stack to some tens of megabytes.
const maxBacktrackDepth = 100_000

// A backtracker says whether a pattern matches. With no captures to report, the
// order in which it tries things does not matter, so lazy and greedy are alike.
type backtracker struct {
	meter
	text  []byte
	marks []mark
	depth int
}

// A sequel says whether the rest of the pattern matches from an offset.
type sequel func(i int) bool

func accept(int) bool { return true }

func (b *backtracker) search(re *syntax.Regexp) bool {
	anchored := re.Op == syntax.OpConcat && re.Sub[0].Op == syntax.OpBeginText
	for i := 0; ; {
		if b.match(re, i, accept) {
			return true
		}
		if anchored || i == len(b.text) {
			return false
		}
		_, size := utf8.DecodeRune(b.text[i:])
		i += size
	}
}

func (b *backtracker) match(re *syntax.Regexp, i int, next sequel) bool {
	if b.spend(1, stepCost); b.depth == maxBacktrackDepth {
		panic(tooCostly)
	}
	b.depth++
	found := b.step(re, i, next)
	b.depth--
	return found
}

func (b *backtracker) step(re *syntax.Regexp, i int, next sequel) bool {
	switch re.Op {
	case syntax.OpNoMatch:
		return false
	case syntax.OpEmptyMatch:
		return next(i)
	case syntax.OpBeginText:
		return i == 0 && next(i)
	case syntax.OpEndText:
		return i == len(b.text) && next(i)
	case syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return (b.isWord(i-1) != b.isWord(i)) == (re.Op == syntax.OpWordBoundary) && next(i)
	case syntax.OpConcat:
		return b.sequence(re.Sub, i, next)
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			if b.match(sub, i, next) {
				return true
			}
		}
		return false
	case syntax.OpStar:
		return b.repeat(re.Sub[0], 0, -1, i, next)
	case syntax.OpPlus:
		return b.repeat(re.Sub[0], 1, -1, i, next)
	case syntax.OpQuest:
		return b.repeat(re.Sub[0], 0, 1, i, next)
	case syntax.OpCapture:
		index, _ := strconv.Atoi(re.Name)
		m := b.marks[index]
		if m.look {
			return b.look(re.Sub[0], m.behind, i) != m.negative && next(i)
		}
		return b.repeat(re.Sub[0], m.min, m.max, i, next)
	}
	end := b.characters(re, i)
	return end >= 0 && next(end)
}

func (b *backtracker) isWord(i int) bool {
	return i >= 0 && i < len(b.text) && syntax.IsWordChar(rune(b.text[i]))
}

func (b *backtracker) sequence(parts []*syntax.Regexp, i int, next sequel) bool {
	if len(parts) == 0 {
		return next(i)
	}
	return b.match(parts[0], i, func(i int) bool { return b.sequence(parts[1:], i, next) })
}

func (b *backtracker) look(re *syntax.Regexp, behind bool, i int) bool {
	if !behind {
		return b.match(re, i, accept)
	}
	for start := i; start >= 0; start-- {
		if (start == i || utf8.RuneStart(b.text[start])) && b.match(re, start, func(end int) bool { return end == i }) {
			return true
		}
	}
	return false
}

// repeat matches from least to most times; a negative most is no limit.
func (b *backtracker) repeat(re *syntax.Regexp, least, most, i int, next sequel) bool {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		// These match in one way only, so a long run of them needs no stack.
		for ; i >= 0; least, most = least-1, most-1 {
			if least <= 0 && next(i) {
				return true
			}
			if b.spend(1, stepCost/4); most == 0 {
				break
			}
			i = b.characters(re, i)
		}
		return false
	}
	return least <= 0 && next(i) || most != 0 && b.match(re, i, func(end int) bool {
		return (end > i || least > 0) && b.repeat(re, least-1, most-1, end, next)
	})
}

// characters matches a literal or one character of a class, and gives the offset after it, or -1.
func (b *backtracker) characters(re *syntax.Regexp, i int) int {
	count := 1
	if re.Op == syntax.OpLiteral {
		count = len(re.Rune)
	}
	b.spend(len(re.Rune), 1)
	for n := range count {
		r, size := utf8.DecodeRune(b.text[i:])
		if size == 0 || !matchesRune(re, n, r) {
			return -1
		}
		i += size
	}
	return i
}

func matchesRune(re *syntax.Regexp, n int, r rune) bool {
	switch re.Op {
	case syntax.OpLiteral:
		for other := unicode.SimpleFold(r); re.Flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
			if other == re.Rune[n] {
				return true
			}
		}
		return r == re.Rune[n]
	case syntax.OpCharClass:
		for i := 0; i < len(re.Rune) && re.Rune[i] <= r; i += 2 {
			if r <= re.Rune[i+1] {
				return true
			}
		}
		return false
	}
	return re.Op == syntax.OpAnyChar || r != '\n'
}
