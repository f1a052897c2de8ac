package services

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var texts = engine.Services{
	"changeCase": piecewise(changeCase),
	"normalize":  piecewise(normalize),
}

// A piece is a part of a text that $convertText sends. It never splits a character.
type piece struct {
	text string // in WTF-8
	mode wire.Value
	more bool // it is not the last
}

// maxCarried bounds what may wait for the next piece, which adds a few thousand characters to it.
const (
	maxCarried = 256 << 10
	maxPiece   = maxCarried + 32<<10
)

// piecewise makes a service of a conversion. That gives its result, which may be a
// Throw, and the end of the piece that it cannot convert before it has seen more.
func piecewise(convert func(piece) (result wire.Value, rest string)) engine.Service {
	return func(r *engine.Run, args wire.List) (wire.Value, error) {
		p := piece{text: string(args.String(0)), more: args.Bool(2)}
		if len(p.text) > maxPiece {
			return nil, wire.ErrTooLarge
		}
		if err := r.Charge(96 * len(p.text)); err != nil { // NFKD makes 18 characters of one
			return nil, err
		}
		if len(args) > 1 {
			p.mode = args[1]
		}
		result, rest := convert(p)
		if _, failed := result.(wire.Thrown); failed || !p.more {
			return result, nil
		}
		if len(rest) > maxCarried {
			return tooManyMarks(), nil
		}
		return wire.List{result, wire.String(rest)}, nil
	}
}

func (p piece) option() string {
	option, _ := p.mode.(wire.String)
	return string(option)
}

// firstChar is utf8.DecodeRuneInString for WTF-8.
func firstChar(text string) (c rune, size int) {
	if c, size = utf8.DecodeRuneInString(text); size == 1 && len(text) >= 3 && text[0] == 0xED {
		return 0xD000 | rune(text[1]&0x3F)<<6 | rune(text[2]&0x3F), 3
	}
	return c, size
}

func tooManyMarks() wire.Value {
	return engine.Throw(bytecode.RangeError, "The text has too many combining characters in a row: the limit is 30")
}

func changeCase(p piece) (wire.Value, string) {
	if p.mode == wire.Bool(true) {
		return wire.String(cases.Upper(language.Und).String(p.text)), ""
	}
	end := len(p.text)
	if p.more {
		// A sigma looks both ways, so the next piece starts with a character that
		// ends such a look, and whose own small form is certain.
		if end = lastSignificant(p.text); end >= 0 && strings.HasPrefix(p.text[end:], "Σ") {
			end = max(lastSignificant(p.text[:end]), 0)
		} else if end < 0 {
			end = len(p.text)
		}
	}
	return wire.String(lowerCase(p.text, end)), p.text[end:]
}

// lowerCase converts text up to end. Package cases would look only 30 characters
// past a sigma, and never past the end.
func lowerCase(text string, end int) string {
	var b strings.Builder
	b.Grow(end)
	for i, c := range text[:end] {
		switch {
		case c == utf8.RuneError:
			_, size := utf8.DecodeRuneInString(text[i:])
			b.WriteString(text[i : i+size])
		case c == 'İ':
			b.WriteString("i\u0307")
		case c == 'Σ' && isCasedAt(text, lastSignificant(text[:i])) && !isCasedAt(text[i+2:], strings.IndexFunc(text[i+2:], isSignificant)):
			b.WriteRune('ς')
		default:
			b.WriteRune(unicode.ToLower(c))
		}
	}
	return b.String()
}

var caseSets = sync.OnceValues(func() (cased, ignorable charset.Set) {
	a, _ := charset.Property("", "Cased")
	b, _ := charset.Property("", "Case_Ignorable")
	return a.Set, b.Set
})

func isSignificant(c rune) bool {
	_, ignorable := caseSets()
	return !ignorable.Overlaps(c, c)
}

// lastSignificant is where the last character that is not case-ignorable starts, or -1.
func lastSignificant(text string) int {
	i := strings.LastIndexFunc(text, isSignificant)
	for i > 0 && !utf8.RuneStart(text[i]) { // within a lone surrogate
		i--
	}
	return i
}

func isCasedAt(text string, i int) bool {
	if i < 0 {
		return false
	}
	cased, _ := caseSets()
	c, _ := firstChar(text[i:])
	return cased.Overlaps(c, c)
}

func normalize(p piece) (wire.Value, string) {
	var form norm.Form
	switch p.option() {
	case "NFC":
		form = norm.NFC
	case "NFD":
		form = norm.NFD
	case "NFKC":
		form = norm.NFKC
	case "NFKD":
		form = norm.NFKD
	default:
		return engine.Throw(bytecode.RangeError, "The normalization form should be one of NFC, NFD, NFKC, NFKD."), ""
	}
	end := len(p.text)
	if p.more {
		end = max(form.LastBoundary([]byte(p.text)), 0)
	}
	// Package norm breaks up a run of over 30 marks with a joiner, which JavaScript does not.
	result := form.String(p.text[:end])
	if strings.Count(result, norm.GraphemeJoiner) != strings.Count(p.text[:end], norm.GraphemeJoiner) {
		return tooManyMarks(), ""
	}
	return wire.String(result), p.text[end:]
}
