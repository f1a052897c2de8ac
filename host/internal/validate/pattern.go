package validate

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// maxPatternSize bounds the memory that parsing a pattern takes.
const maxPatternSize = 16 << 10

// A pattern is an ECMA-262 regular expression. RE2 matches it if it can, and
// otherwise a backtracker that runs on the meter.
type pattern struct {
	source string

	re2   func() *regexp.Regexp // compiled on first use
	width int                   // how many of RE2's states may be live at once

	tree  *syntax.Regexp // for the backtracker
	marks []mark
}

// A patternError says why a pattern cannot be used.
type patternError string

func (e patternError) Error() string { return string(e) }

func compilePattern(source string) (*pattern, error) {
	p := &pattern{source: source}
	if err := p.compile(); err != nil {
		if e, ok := errors.AsType[*syntax.Error](err); ok {
			err = errors.New(e.Code.String()) // its text quotes the translation
		}
		return nil, patternError(fmt.Sprintf("the pattern /%.200s/ cannot be used: %v", source, err))
	}
	return p, nil
}

func (p *pattern) compile() error {
	if len(p.source) > maxPatternSize {
		return fmt.Errorf("it is longer than the limit of %d bytes", maxPatternSize)
	}
	text, marks, err := translate(p.source, false)
	if err != nil {
		return err
	}
	if marks == nil {
		if tree, err := syntax.Parse(text, syntax.Perl); err == nil && states(tree, true) <= 10_000 {
			// A counted repeat is live in many places only if it can start in many.
			anchored := strings.HasPrefix(text, `\A`) && tree.Op != syntax.OpAlternate
			p.width = states(tree, !anchored || loops(tree))
			p.re2 = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
			return nil
		}
	}
	if text, p.marks, err = translate(p.source, true); err == nil {
		p.tree, err = syntax.Parse(text, syntax.Perl)
	}
	return err
}

var (
	propertyClass = regexp.MustCompile(`\\[pP]\{`)
	classRange    = regexp.MustCompile(`\\x\{(\w+)\}-\\x\{(\w+)\}`)
)

// patternCost estimates, for a meter, what parsing a pattern takes. Each property class is
// a table of kilobytes, and to ignore case the parser visits each letter of each range.
func patternCost(source string) int {
	const lastCased = 0x1e943
	text, _, _ := translate(source[:min(len(source), maxPatternSize)], false)
	cost := 100*len(source) + 200_000*len(propertyClass.FindAllStringIndex(text, -1))
	if strings.Contains(text, "(?i") {
		for _, ends := range classRange.FindAllStringSubmatch(text, -1) {
			low, _ := strconv.ParseInt(ends[1], 16, 32)
			high, _ := strconv.ParseInt(ends[2], 16, 32)
			cost += 30 * int(max(min(high, lastCased)-low, 0))
		}
	}
	return cost
}

func states(re *syntax.Regexp, unrolled bool) int {
	count := 0
	if re.Op == syntax.OpLiteral {
		count = len(re.Rune)
	}
	for _, sub := range re.Sub {
		count += states(sub, unrolled)
	}
	if re.Op == syntax.OpRepeat && unrolled {
		count *= max(re.Min, re.Max)
	}
	return max(count, 1)
}

func loops(re *syntax.Regexp) bool {
	return re.Op == syntax.OpStar || re.Op == syntax.OpPlus || re.Op == syntax.OpRepeat && re.Max < 0 || slices.ContainsFunc(re.Sub, loops)
}

func (p *pattern) match(text []byte, m *meter) bool {
	if p.re2 != nil {
		m.spend(len(text)+16, p.width*stateCost)
		return p.re2().Match(text)
	}
	b := &backtracker{meter: *m, text: text, marks: p.marks}
	found := b.search(p.tree)
	*m = b.meter
	return found
}
