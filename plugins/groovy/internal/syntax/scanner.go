package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

type kind uint8

const (
	tEnd kind = iota
	tNewline
	tName
	tKeyword
	tSymbol // an operator or a bracket
	tNumber
	tString
	tStringPart // the text of a GString before a value; its last text is a tString
)

type token struct {
	kind    kind
	pos     Pos
	text    string // of a string, its value
	partner int    // of an opening bracket, the index of the closing one
}

func (t token) is(text string) bool {
	return (t.kind == tSymbol || t.kind == tKeyword) && t.text == text
}

func (t token) isWord(text string) bool { return t.kind == tName && t.text == text }

// isPartOfName holds after a dot for what a class's name may go on with. Any word there is a tName.
func (t token) isPartOfName() bool {
	return t.kind == tName && (!isKeyword(t.text) || t.text == "def" || t.text == "in" || t.text == "as")
}

func (t token) isString() bool { return t.kind == tString || t.kind == tStringPart }

// isAmong takes keywords and symbols with spaces between them.
func (t token) isAmong(texts string) bool {
	for text := range strings.FieldsSeq(texts) {
		if t.is(text) {
			return true
		}
	}
	return false
}

func (t token) isConstant() bool {
	return t.kind == tKeyword && t.isAmong("null true false this super")
}

func (t token) isOpening() bool { return t.partner != 0 }

func isKeyword(word string) bool {
	switch word {
	case "abstract", "as", "assert", "break", "case", "catch", "class", "const", "continue", "def", "default", "do", "else",
		"enum", "extends", "false", "final", "finally", "for", "goto", "if", "implements", "import", "in", "instanceof",
		"interface", "native", "new", "null", "package", "private", "protected", "public", "return", "static", "strictfp",
		"super", "switch", "synchronized", "this", "threadsafe", "throw", "throws", "transient", "true", "try", "volatile", "while":
		return true
	}
	return false
}

// symbols lists longer ones first. Shifts to the right are left as single >, which
// may close type arguments, and the parser joins them.
var symbols = [...]string{
	">>>=", "<..<", "===", "!==", "<=>", "==~", "**=", "<<=", ">>=", "...", "..<", "<..", "??.",
	"==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "?=",
	"**", "<<", "->", "..", "?.", "*.", ".&", ".@", "::", "?:", "=~", "?[",
}

const singleSymbols = "+-*/%&|^~!<>=?:;,.@()[]{}"

type scanner struct {
	source string
	at     int
	tokens []token
	open   []int // the tokens of the brackets that are open
}

func tokenize(source string) []token {
	s := &scanner{source: source, tokens: make([]token, 0, min(len(source)/4, MaxTokens)+1)}
	s.skip("\uFEFF")
	for s.sees("#!") {
		s.skipLine()
		s.skipNewline()
	}
	for s.at < len(source) {
		s.scan()
	}
	if len(s.open) > 0 {
		last := s.tokens[s.open[len(s.open)-1]]
		Fail(last.pos, "This '%s' is never closed", last.text)
	}
	s.add(tEnd, s.at, "")
	// The operators in and as are names where no operand follows, as in "InputStream in = open()".
	for i, t := range s.tokens {
		if !t.is("in") && !t.is("as") {
			continue
		}
		next := s.tokens[i+1]
		if next.kind == tNewline {
			next = s.tokens[i+2]
		}
		if next.kind == tEnd || next.isAmong("= , ; ) ] } . ?. ->") || t.is("as") && next.kind != tName && !next.isAmong("@ as") {
			s.tokens[i].kind = tName
		}
	}
	return s.tokens
}

// MaxTokens bounds the lowered tree, which takes some hundreds of bytes for each.
const MaxTokens = 200_000

// maxName bounds the bytes of a name, even a qualified one, since each use may look it up in many places.
const maxName = 255

// CheckLength refuses a name that is too long.
func CheckLength(pos Pos, name string) {
	if len(name) > maxName {
		Refuse(pos, "A name of more than %d bytes", maxName)
	}
}

func (s *scanner) add(k kind, start int, text string) {
	if k == tName {
		CheckLength(Pos(start), text)
	}
	if len(s.tokens) == MaxTokens && k != tEnd {
		Fail(Pos(start), "The script is too large: the limit is %d tokens", MaxTokens)
	}
	s.tokens = append(s.tokens, token{kind: k, pos: Pos(start), text: text})
}

func (s *scanner) sees(text string) bool { return strings.HasPrefix(s.source[s.at:], text) }

func (s *scanner) skip(text string) bool {
	found := s.sees(text)
	if found {
		s.at += len(text)
	}
	return found
}

func (s *scanner) skipLine() {
	for s.at < len(s.source) && s.source[s.at] != '\n' && s.source[s.at] != '\r' {
		s.at++
	}
}

func (s *scanner) skipNewline() bool { return s.skip("\r\n") || s.skip("\n") || s.skip("\r") }

func (s *scanner) runeAt(i int) rune {
	r, _ := utf8.DecodeRuneInString(s.source[min(i, len(s.source)):])
	return r
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func startsName(r rune) bool { return r == '_' || r == '$' || unicode.IsLetter(r) }

func continuesName(r rune) bool { return startsName(r) || unicode.IsDigit(r) }

func (s *scanner) last() token {
	if len(s.tokens) == 0 {
		return token{kind: tNewline}
	}
	return s.tokens[len(s.tokens)-1]
}

// afterValue holds where a slash divides.
func (s *scanner) afterValue() bool {
	t := s.last()
	return t.kind == tName || t.kind == tNumber || t.kind == tString || t.is(")") || t.is("]") || t.is("}") ||
		t.is("++") || t.is("--") || t.is("this") || t.is("null") || t.is("true") || t.is("false")
}

func (s *scanner) scan() {
	start := s.at
	switch r := s.runeAt(start); {
	case r == ' ' || r == '\t' || r == '\f':
		s.at++
	case s.skipNewline():
		if s.last().kind != tNewline && (len(s.open) == 0 || s.tokens[s.open[len(s.open)-1]].text == "{") {
			s.add(tNewline, start, "")
		}
	case r == '\\':
		if s.at++; !s.skipNewline() {
			Fail(Pos(start), "Unexpected character '\\'")
		}
	case s.sees("//"):
		s.skipLine()
	case s.skip("/*"):
		end := strings.Index(s.source[s.at:], "*/")
		if end < 0 {
			Fail(Pos(start), "This comment is never closed")
		}
		s.at += end + 2
	case r == '\'' || r == '"' || (r == '/' && strings.Contains(s.source[start+1:], "/") || s.sees("$/")) && !s.afterValue():
		s.string()
	case isDigit(r) || r == '.' && isDigit(s.runeAt(start+1)) && !s.afterValue():
		s.number()
	case startsName(r):
		s.name(true)
	default:
		s.symbol()
	}
}

func (s *scanner) name(withDollars bool) {
	start := s.at
	for r := s.runeAt(s.at); continuesName(r) && (withDollars || r != '$'); r = s.runeAt(s.at) {
		s.at += utf8.RuneLen(r)
	}
	word, last := s.source[start:s.at], s.last()
	switch {
	case !isKeyword(word) || last.is(".") || last.is("?.") || last.is("*.") || last.is(".&") || last.is("::"):
		s.add(tName, start, word)
	case (word == "in" || word == "instanceof") && last.is("!") && int(last.pos) == start-1:
		s.tokens[len(s.tokens)-1].text += word
	default:
		s.add(tKeyword, start, word)
	}
}

// number takes all that could belong to a numeral, and leaves checking it to its reader.
func (s *scanner) number() {
	start := s.at
	hex, pointed := s.sees("0x") || s.sees("0X"), false
	for ; ; s.at++ {
		switch r := s.runeAt(s.at); {
		case r < utf8.RuneSelf && continuesName(r):
		case r == '.' && !pointed && !hex && isDigit(s.runeAt(s.at+1)):
			pointed = true
		case (r == '+' || r == '-') && !hex && s.source[s.at-1]|0x20 == 'e':
		case s.source[s.at-1] == '_' || strings.Contains(s.source[start:s.at], "_."):
			Fail(Pos(start), "An underscore in a number must stand between digits")
		default:
			s.add(tNumber, start, s.source[start:s.at])
			return
		}
	}
}

func (s *scanner) symbol() {
	start := s.at
	if strings.IndexByte(singleSymbols, s.source[start]) < 0 {
		Fail(Pos(start), "Unexpected character %q", s.runeAt(start))
	}
	text := s.source[start : start+1]
	for _, symbol := range symbols {
		if symbol[0] == text[0] && s.sees(symbol) {
			text = symbol
			break
		}
	}
	s.at += len(text)
	switch text {
	case "(", "[", "?[", "{":
		if s.open = append(s.open, len(s.tokens)); len(s.open) > tree.MaxNesting {
			Fail(Pos(start), "The source is nested more than %d deep", tree.MaxNesting)
		}
	case ")", "]", "}":
		if len(s.open) == 0 {
			Fail(Pos(start), "Unexpected '%s'", text)
		}
		opening := &s.tokens[s.open[len(s.open)-1]]
		if !strings.Contains("?[] () {}", opening.text+text) {
			Fail(Pos(start), "Unexpected '%s'", text)
		}
		opening.partner, s.open = len(s.tokens), s.open[:len(s.open)-1]
	}
	s.add(tSymbol, start, text)
}
