package intl

import "strings"

// A Part is a piece of formatted text, as formatToParts gives them.
type Part struct{ Type, Value string }

// Parts are a formatted text.
type Parts []Part

func (p Parts) String() string {
	var text strings.Builder
	text.Grow(8 * len(p))
	for _, part := range p {
		text.WriteString(part.Value)
	}
	return text.String()
}

const literal = "literal"

// add joins literals that meet, and drops what is empty.
func (p *Parts) add(partType, value string) {
	if last := len(*p) - 1; partType == literal && last >= 0 && (*p)[last].Type == literal {
		(*p)[last].Value += value
	} else if value != "" {
		*p = append(*p, Part{partType, value})
	}
}
