package services

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/regex"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

var regexps = engine.Services{
	"compileRegExp": compileRegExp,
	"escapeRegExp":  piecewise(escapeRegExp),
	"regExpSource": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.String(asLiteral(string(args.String(0)))), nil
	},
}

func compileRegExp(r *engine.Run, args wire.List) (wire.Value, error) {
	source := string(args.String(0))
	if err := r.Charge(regex.Allocation(source)); err != nil {
		return nil, err
	}
	re, err := regex.Compile(source, string(args.String(1)))
	switch {
	case errors.Is(err, regex.ErrFlags):
		return engine.Throw(bytecode.SyntaxError, "Invalid flags supplied to RegExp constructor '%.200s'", args.String(1)), nil
	case err != nil:
		return engine.Throw(bytecode.SyntaxError, "%s", err), nil
	}
	return re.Value(), nil
}

var lineEscapes = map[rune]string{'\n': "n", '\r': "r", '\u2028': "u2028", '\u2029': "u2029"}

// asLiteral escapes what would end a pattern that stood between slashes.
func asLiteral(source string) string {
	if source == "" {
		return "(?:)"
	}
	var b strings.Builder
	b.Grow(2 * len(source))
	var escaped, inClass bool
	for source != "" {
		c, size := firstChar(source)
		text, endsLine := lineEscapes[c]
		if !endsLine {
			text = source[:size]
		}
		if !escaped {
			if endsLine || c == '/' && !inClass {
				b.WriteByte('\\')
			}
			inClass = c == '[' || inClass && c != ']'
		}
		b.WriteString(text)
		source, escaped = source[size:], c == '\\' && !escaped
	}
	return b.String()
}

// escapeRegExp is RegExp.escape, but for its rule about the first character.
func escapeRegExp(p piece) (wire.Value, string) {
	var b []byte
	for text := p.text; text != ""; {
		c, size := firstChar(text)
		switch {
		case strings.ContainsRune(`^$\.*+?()[]{}|/`, c):
			b = append(b, '\\', byte(c))
		case '\t' <= c && c <= '\r':
			b = append(b, '\\', "tnvfr"[c-'\t'])
		case strings.ContainsRune(",-=<>#&!%:;@~'`\" \u00A0", c):
			b = fmt.Appendf(b, `\x%02x`, c)
		case unicode.Is(unicode.Z, c) || c == '\uFEFF' || utf16.IsSurrogate(c):
			b = fmt.Appendf(b, `\u%04x`, c)
		default:
			b = append(b, text[:size]...)
		}
		text = text[size:]
	}
	return wire.String(b), ""
}
