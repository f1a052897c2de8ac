// Package escape makes untrusted text safe to show. It writes characters as JSON
// would escape them, so that JSON keeps its value.
package escape

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Func escapes the chosen characters. Bytes that are not UTF-8 become U+FFFD.
func Func(text string, chosen func(rune) bool) string {
	var out strings.Builder
	out.Grow(len(text))
	for _, r := range text {
		if !chosen(r) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	return out.String()
}

// Invisible escapes whatever could hide part of a text from someone who is to approve it.
func Invisible(text string) string {
	return Func(text, func(r rune) bool {
		return !unicode.IsPrint(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
}
