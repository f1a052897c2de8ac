package services

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// The option of the first lists the reserved characters, which stay as they are.
var uris = engine.Services{
	"decodeURI": piecewise(func(p piece) (wire.Value, string) { return decodeEscapes(p, decodeURISequence) }),
	"escape":    piecewise(escape),
	"unescape":  piecewise(func(p piece) (wire.Value, string) { return decodeEscapes(p, unescapeSequence) }),
}

func malformedURI() wire.Value { return engine.Throw(bytecode.URIError, "URI malformed") }

func isAlphanumericOr(c rune, others string) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || strings.ContainsRune(others, c)
}

func appendHex(b []byte, c byte) []byte {
	const digits = "0123456789ABCDEF"
	return append(b, digits[c>>4], digits[c&15])
}

func escape(p piece) (wire.Value, string) {
	b := make([]byte, 0, len(p.text)*3/2)
	for _, unit := range wire.String(p.text).Units() {
		switch {
		case isAlphanumericOr(rune(unit), "@*_+-./"):
			b = append(b, byte(unit))
		case unit <= 0xFF:
			b = appendHex(append(b, '%'), byte(unit))
		default:
			b = appendHex(appendHex(append(b, "%u"...), byte(unit>>8)), byte(unit))
		}
	}
	return wire.String(b), ""
}

// A sequenceDecoder appends the meaning of the escape that starts text, and gives
// its length, which is 0 if it is malformed.
type sequenceDecoder func(b []byte, text, reserved string) ([]byte, int)

func decodeEscapes(p piece, decode sequenceDecoder) (wire.Value, string) {
	const longest = len("%F0%9F%98%80")
	b, text := make([]byte, 0, len(p.text)), p.text
	for {
		i := strings.IndexByte(text, '%')
		if i < 0 {
			return wire.String(append(b, text...)), ""
		}
		b, text = append(b, text[:i]...), text[i:]
		if p.more && len(text) < longest {
			return wire.String(b), text
		}
		var size int
		if b, size = decode(b, text, p.option()); size == 0 {
			return malformedURI(), ""
		}
		text = text[size:]
	}
}

// hexAfter reads the number of so many digits that follows a prefix of text.
func hexAfter(text, prefix string, digits int) (n uint16, ok bool) {
	text, ok = strings.CutPrefix(text, prefix)
	if !ok || len(text) < digits {
		return 0, false
	}
	value, err := strconv.ParseUint(text[:digits], 16, 16)
	return uint16(value), err == nil
}

func decodeURISequence(b []byte, text, reserved string) ([]byte, int) {
	start, size := len(b), 0
	for ; !utf8.FullRune(b[start:]); size += len("%00") {
		c, ok := hexAfter(text[size:], "%", 2)
		if !ok {
			return b, 0
		}
		b = append(b, byte(c))
	}
	switch {
	case !utf8.Valid(b[start:]):
		return b, 0
	case strings.IndexByte(reserved, b[start]) >= 0:
		return append(b[:start], text[:size]...), size
	}
	return b, size
}

func unescapeSequence(b []byte, text, _ string) ([]byte, int) {
	if unit, ok := hexAfter(text, "%u", 4); ok {
		return append(b, wire.FromUnits([]uint16{unit})...), len("%u0000")
	}
	if unit, ok := hexAfter(text, "%", 2); ok {
		return utf8.AppendRune(b, rune(unit)), len("%00")
	}
	return append(b, '%'), 1
}
