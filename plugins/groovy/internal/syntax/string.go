package syntax

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A quoting is one of the six ways to write a string.
type quoting struct {
	open, close             string
	interpolates, multiline bool
}

var quotings = [...]quoting{
	{`'''`, `'''`, false, true}, {`"""`, `"""`, true, true}, {`'`, `'`, false, false}, {`"`, `"`, true, false},
	{"/", "/", true, true}, {"$/", "/$", true, true},
}

// string scans a string. Each value of a GString is given as the tokens of a block
// or of a dotted name in parentheses, after the text that stands before it.
func (s *scanner) string() {
	start := s.at
	var q quoting
	for _, q = range quotings {
		if s.skip(q.open) {
			break
		}
	}
	slashy := q.close[0] == '/'
	var text []uint16
	for s.seesInnerQuote(q) || !s.skip(q.close) {
		switch r := s.runeAt(s.at); {
		case s.at == len(s.source) || !q.multiline && (r == '\n' || r == '\r'):
			Fail(Pos(start), "This string is never closed")
		case s.skipNewline():
			text = append(text, '\n')
		case q.open == "$/" && (s.skip("$$") || s.skip("$/")), q.open == "/" && s.skip(`\/`):
			text = append(text, uint16(s.source[s.at-1]))
		case r == '\\' && (!slashy || s.seesSourceEscape()):
			text = s.escape(text)
		case r == '$' && q.interpolates && (s.sees("${") || s.startsPathAt(s.at+1)):
			s.add(tStringPart, start, string(wire.FromUnits(text)))
			s.embedded()
			text = text[:0]
		case r == '$' && q.interpolates && !slashy:
			Fail(Pos(s.at), `A $ in a string must be escaped as \$, or followed by a name or {`)
		default:
			text = utf16.AppendRune(text, r)
			s.at += utf8.RuneLen(r)
		}
	}
	s.add(tString, start, string(wire.FromUnits(text)))
}

// seesInnerQuote holds at one of the one or two quotes in which a text in triple quotes may end.
func (s *scanner) seesInnerQuote(q quoting) bool {
	return len(q.close) == 3 && s.sees(q.close) && s.sees(q.close+q.close[:1]) && !s.sees(q.close+q.close)
}

// seesSourceEscape holds for the two escapes that work even in slashy strings.
func (s *scanner) seesSourceEscape() bool {
	_, isUnit := s.escapedUnit()
	return isUnit && s.source[s.at-1] != '\\' || s.sees("\\\n") || s.sees("\\\r")
}

func (s *scanner) escapedUnit() (uint16, bool) {
	if !s.sees(`\u`) || s.at+6 > len(s.source) {
		return 0, false
	}
	unit, err := strconv.ParseUint(s.source[s.at+2:s.at+6], 16, 16)
	return uint16(unit), err == nil
}

func (s *scanner) escape(text []uint16) []uint16 {
	const escapes, escaped = `btnfrs"'\$`, "\b\t\n\f\r \"'\\$"
	if unit, ok := s.escapedUnit(); ok {
		s.at += 6
		return append(text, unit)
	}
	s.at++
	if s.skipNewline() {
		return text
	}
	if i := strings.IndexRune(escapes, s.runeAt(s.at)); i >= 0 {
		s.at++
		return append(text, uint16(escaped[i]))
	}
	start, octal := s.at, uint16(0)
	for r := s.runeAt(s.at); '0' <= r && r <= '7' && octal < 0o40 && s.at < start+3; r = s.runeAt(s.at) {
		octal, s.at = octal*8+uint16(r-'0'), s.at+1
	}
	if s.at == start {
		Fail(Pos(start-1), "Unknown escape in a string")
	}
	return append(text, octal)
}

func (s *scanner) startsPathAt(i int) bool { return startsName(s.runeAt(i)) && s.runeAt(i) != '$' }

func (s *scanner) embedded() {
	s.at++
	if s.sees("{") {
		depth := len(s.open)
		for s.symbol(); len(s.open) > depth && s.at < len(s.source); {
			s.scan()
		}
		return
	}
	s.add(tSymbol, s.at, "(")
	opening := len(s.tokens) - 1
	for s.name(false); s.sees(".") && s.startsPathAt(s.at+1); s.name(false) {
		s.symbol()
	}
	s.tokens[opening].partner = len(s.tokens)
	s.add(tSymbol, s.at, ")")
}
