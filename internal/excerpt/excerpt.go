// Package excerpt shows a place in source text, to a person or a model.
package excerpt

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/width"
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
			shown = visible(r)
		}
		text.WriteString(shown)
		if at < column {
			pad(&blanks, shown)
		}
	}
	gutter := fmt.Sprintf("%5d", number)
	return fmt.Sprintf("%s | %s\n%*s | %s^", gutter, &text, len(gutter), "", &blanks)
}

func visible(r rune) (shown string) {
	if r == '\t' || unicode.IsGraphic(r) {
		return string(r)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		shown += fmt.Sprintf(`\u%04x`, unit)
	}
	return shown
}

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
