// Package excerpt shows a place in source text, to a person or a model.
package excerpt

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/toolcrib/toolcrib/internal/escape"
)

// reach is how many characters are shown to each side of the place.
const reach = 80

// Draw gives a numbered line and, below it, a caret at a column that counts
// characters from 1. A long line is clipped, and characters that would be invisible
// or act on a terminal are escaped. A blank line gives "".
func Draw(line string, number, column int) string {
	if strings.TrimSpace(line) == "" {
		return ""
	}
	var text, blanks strings.Builder
	at := 0
	for _, r := range line {
		at++
		shown := "…"
		if distance := max(column-at, at-column); distance > reach+1 {
			continue
		} else if distance <= reach {
			shown = escape.Func(string(r), isHidden)
		}
		text.WriteString(shown)
		if at < column {
			pad(&blanks, shown)
		}
	}
	gutter := fmt.Sprintf("%5d", number)
	return fmt.Sprintf("%s | %s\n%*s | %s^", gutter, &text, len(gutter), "", &blanks)
}

func isHidden(r rune) bool { return r != '\t' && !unicode.IsGraphic(r) }

// pad adds blanks that are as wide as text.
func pad(blanks *strings.Builder, text string) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\t':
			blanks.WriteRune(r)
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			blanks.WriteString("  ")
		default:
			blanks.WriteByte(' ')
		}
	}
}
