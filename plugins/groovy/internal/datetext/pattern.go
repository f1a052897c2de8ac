// Package datetext writes and reads dates by the patterns of Java's DateTimeFormatter
// and SimpleDateFormat. The library's JavaScript does the rest.
package datetext

import (
	"fmt"
	"strings"
)

// A Dialect says what a pattern's letters mean.
type Dialect int

// The dialects.
const (
	Modern Dialect = iota // DateTimeFormatter.ofPattern
	ISO                   // its constants, which ignore case and have the letters of isoLetters too
	Legacy                // SimpleDateFormat
	Built                 // DateTimeFormatterBuilder: Modern with isoLetters, which ignores case if it starts with i
)

// Unsupported names what Java can do and this package cannot.
type Unsupported string

func (e Unsupported) Error() string { return string(e) }

// Invalid is the message of Java's IllegalArgumentException for a pattern.
type Invalid string

func (e Invalid) Error() string { return string(e) }

// A Pattern is a compiled one.
type Pattern struct {
	dialect Dialect
	locale  string
	items   []item

	ignoresCase bool
}

// An item is a run of one letter, literal text, or an optional section.
type item struct {
	letter  byte // 0 for text, [ for a section
	count   int
	text    string
	section []item
}

const (
	maxPattern = 1000
	// f is a fraction of any length with its point, o an offset that may lack its
	// minutes, and R an offset that is GMT at zero.
	isoLetters = "foR"
)

// longestRuns are of the letters that are supported.
var longestRuns = map[byte]int{
	'G': 3, 'y': 9, 'u': 9, 'Y': 9, 'Q': 4, 'M': 4, 'L': 4, 'w': 2, 'd': 2, 'D': 3, 'E': 4, 'a': 1,
	'H': 2, 'h': 2, 'k': 2, 'K': 2, 'm': 2, 's': 2, 'S': 9, 'X': 3, 'x': 3, 'Z': 5, 'z': 3, 'V': 2,
}

// Compile fails with Invalid or Unsupported.
func Compile(pattern string, dialect Dialect, locale string) (Pattern, error) {
	if len(pattern) > maxPattern {
		return Pattern{}, Unsupported(fmt.Sprintf("a date pattern of more than %d bytes", maxPattern))
	}
	c := compiler{whole: pattern, rest: pattern, dialect: dialect}
	ignoresCase := dialect == ISO
	if dialect == Built {
		c.rest, ignoresCase = strings.CutPrefix(pattern, "i")
	}
	items, err := c.section(false)
	p := Pattern{dialect, locale, items, ignoresCase}
	if err == nil && !p.isAmerican() {
		err = p.checkLocale(items)
	}
	return p, err
}

type compiler struct {
	whole, rest string
	dialect     Dialect
}

func (c *compiler) section(isNested bool) (items []item, err error) {
	for c.rest != "" && err == nil {
		first := c.rest[0]
		next := item{text: c.rest[:1]}
		switch c.rest = c.rest[1:]; {
		case first|0x20-'a' < 26:
			after := strings.TrimLeft(c.rest, next.text)
			next, c.rest = item{letter: first, count: 1 + len(c.rest) - len(after)}, after
			err = c.check(next)
		case first == '\'':
			next.text, err = c.quoted()
		case c.dialect == Legacy:
		case first == '[':
			next.letter = '['
			next.section, err = c.section(true)
		case first == ']' && isNested:
			return items, nil
		case strings.IndexByte("]{}#", first) >= 0:
			err = Unsupported("a date pattern with a stray " + next.text)
		}
		items = append(items, next)
	}
	return items, err
}

func (c *compiler) quoted() (string, error) {
	for i := 0; i < len(c.rest); i++ {
		switch {
		case c.rest[i] != '\'':
		case i == 0 && (c.dialect == Legacy || !strings.HasPrefix(c.rest, "''")):
			c.rest = c.rest[1:]
			return "'", nil
		case strings.HasPrefix(c.rest[i:], "''"):
			i++
		default:
			text := c.rest[:i]
			c.rest = c.rest[i+1:]
			return strings.ReplaceAll(text, "''", "'"), nil
		}
	}
	if c.dialect == Legacy {
		return "", Invalid("Unterminated quote")
	}
	return "", Invalid("Pattern ends with an incomplete string literal: " + c.whole)
}

func (c *compiler) check(it item) error {
	letter, longest := string(it.letter), longestRuns[it.letter]
	switch {
	case (c.dialect == ISO || c.dialect == Built) && strings.Contains(isoLetters, letter):
		return nil
	case c.dialect == Legacy && !strings.Contains("GyMdkHmsSEDFwWahKzZYuXL", letter):
		return Invalid("Illegal pattern character '" + letter + "'")
	case c.dialect == Legacy && strings.Contains("MLdEaHhkKms", letter):
		return nil
	case c.dialect != Legacy && strings.Contains("bCfiIjJloPrRtTU", letter):
		return Invalid("Unknown pattern letter: " + letter)
	case it.count > longest, it.letter == 'V' && it.count == 1, it.letter == 'Z' && it.count == 4 && c.dialect != Legacy:
		return Unsupported(strings.Repeat(letter, it.count) + " in a date pattern")
	}
	return nil
}

func (it item) isText() bool {
	return strings.IndexByte("GEa", it.letter) >= 0 || strings.IndexByte("MLQ", it.letter) >= 0 && it.count > 2
}

func (it item) isNumber() bool {
	return !it.isText() && strings.IndexByte("yuYQMLwdDHhkKmsS", it.letter) >= 0
}
