package spec

import (
	"slices"
	"strings"
)

// A Style says how an array or an object is written as a header, or as pairs of
// a query or a form. It follows the input's name, as in {{tags|comma}}.
type Style string

// The styles, with what they make of t: ["a", "b"] or t: {"k": "v"}.
const (
	StyleComma    Style = "comma"    // t=a,b or t=k,v
	StyleSpace    Style = "space"    // t=a%20b
	StylePipe     Style = "pipe"     // t=a%7Cb
	StylePairs    Style = "pairs"    // t=a&t=b or k=v
	StyleBrackets Style = "brackets" // t[0]=a&t[1]=b or t[k]=v, to any depth
	StyleJSON     Style = "json"     // JSON text, of a string too
)

var styles = []Style{StyleComma, StyleSpace, StylePipe, StylePairs, StyleBrackets, StyleJSON}

// styledVariable resolves what stands between {{ and }}.
func (c *checker) styledVariable(at site, text string) Variable {
	name, after, _ := strings.Cut(text, "|")
	style := Style(strings.TrimSpace(after))
	if !at.styled || !slices.Contains(styles, style) || c.input().declares(text) {
		return c.variable(at, text, true)
	}
	v := c.variable(at, strings.TrimSpace(name), true)
	if v.Style = style; v.Credential {
		c.problemAt(at, "a secret takes no style", "write {{credential}}")
	}
	return v
}

// checkStyle refuses a style on anything but a whole value, and there all but those allowed.
func (c *checker) checkStyle(at site, template Template, allowed ...Style) {
	for _, part := range template {
		if part.Variables == nil {
			continue
		}
		if style := part.Variables[0].Style; style != "" && (len(template) > 1 || !slices.Contains(allowed, style)) {
			c.problemAt(at, "the style "+string(style)+" cannot stand here",
				"a style is for the whole value of a query parameter or a form field, and comma, pairs and json for that of a header too")
		}
	}
}
