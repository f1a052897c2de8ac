package ecmascript

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/regex/charset"
)

// A scanner holds the current token and reads the next on demand. Only the parser
// knows where a regular expression or a template's text begins, so it asks for those.
type scanner struct {
	token
	source  string
	offset  int      // the end of the current token
	prevEnd tree.Pos // the end of the token before it
}

func newScanner(source string) scanner {
	s := scanner{source: source}
	s.accept("\uFEFF")
	if s.accept("#!") {
		s.skipLine()
	}
	return s
}

// peek returns the token after the current one.
func (s *scanner) peek() token {
	ahead := *s
	ahead.next()
	return ahead.token
}

// at returns the byte at offset i, or 0 past the end.
func (s *scanner) at(i int) byte {
	if i < len(s.source) {
		return s.source[i]
	}
	return 0
}

func (s *scanner) accept(text string) bool {
	found := strings.HasPrefix(s.source[s.offset:], text)
	if found {
		s.offset += len(text)
	}
	return found
}

func (s *scanner) acceptByte(c byte) bool {
	found := s.at(s.offset) == c
	if found {
		s.offset++
	}
	return found
}

var singles = [256]kind{
	'(': tLeftParen, ')': tRightParen, '[': tLeftBracket, ']': tRightBracket, '{': tLeftBrace, '}': tRightBrace,
	',': tComma, ';': tSemicolon, ':': tColon, '`': tBacktick,
}

var isWordByte = func() (table [256]bool) {
	for c := range rune(utf8.RuneSelf) {
		table[c] = charset.IsIdentifierPart(c)
	}
	return table
}()

func isDigit(c byte) bool { return c-'0' < 10 }

func isLineEnd(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

// next moves to the next token.
func (s *scanner) next() {
	atStart := s.kind == tEnd
	s.prevEnd = tree.Pos(s.offset)
	s.newline, s.escaped, s.legacy, s.op = false, false, 0, tree.NoOp
	s.skipSpace(atStart)
	s.pos = tree.Pos(s.offset)
	if s.offset == len(s.source) {
		s.kind = tEnd
		return
	}
	switch c := s.source[s.offset]; {
	case singles[c] != tEnd:
		s.kind = singles[c]
		s.offset++
	case isDigit(c), c == '.' && isDigit(s.at(s.offset+1)):
		s.scanNumber()
	case isWordByte[c], c == '\\', c >= utf8.RuneSelf:
		s.text = s.scanWord()
		s.kind = wordKind(s.text)
		if s.escaped && !s.kind.isIdentifier() {
			s.kind = tEscapedKeyword
		}
		s.op = keywordOps[s.kind]
	case c == '"', c == '\'':
		s.scanString(c)
	case c == '#':
		s.offset++
		word := s.scanWord()
		s.kind, s.text = tPrivateName, s.source[s.pos:s.offset]
		if s.escaped {
			s.text = "#" + word
		}
	default:
		s.offset++
		s.kind, s.op = s.scanOperator(c)
	}
}

// skipSpace passes white space and comments, including the HTML forms.
func (s *scanner) skipSpace(atStart bool) {
	for s.offset < len(s.source) {
		switch c := s.source[s.offset]; c {
		case ' ', '\t', '\v', '\f':
			s.offset++
		case '\n', '\r':
			s.offset++
			s.newline = true
		case '/':
			switch s.at(s.offset + 1) {
			case '/':
				s.skipLine()
			case '*':
				s.skipBlockComment()
			default:
				return
			}
		case '<':
			if !s.accept("<!--") {
				return
			}
			s.skipLine()
		case '-':
			if !s.newline && !atStart || !s.accept("-->") {
				return
			}
			s.skipLine()
		default:
			if c < utf8.RuneSelf {
				return
			}
			r, size := utf8.DecodeRuneInString(s.source[s.offset:])
			if isLineEnd(r) {
				s.newline = true
			} else if r != '\uFEFF' && !unicode.Is(unicode.Zs, r) {
				return
			}
			s.offset += size
		}
	}
}

// lineLength returns the offset of the first line ending in text, or its length.
func lineLength(text string) int {
	for i, r := range text {
		if isLineEnd(r) {
			return i
		}
	}
	return len(text)
}

func (s *scanner) skipLine() { s.offset += lineLength(s.source[s.offset:]) }

func (s *scanner) skipBlockComment() {
	comment, _, closed := strings.Cut(s.source[s.offset+len("/*"):], "*/")
	if !closed {
		fail(tree.Pos(s.offset), "Unterminated comment")
	}
	s.newline = s.newline || lineLength(comment) < len(comment)
	s.offset += len("/*") + len(comment) + len("*/")
}

// scanWord reads an identifier or keyword, and decodes its escapes.
func (s *scanner) scanWord() string {
	start, end := s.offset, s.offset
	for end < len(s.source) && isWordByte[s.source[end]] {
		end++
	}
	if c := s.at(end); c != '\\' && c < utf8.RuneSelf && end > start && !isDigit(s.source[start]) {
		s.offset = end
		return s.source[start:end]
	}

	var word []byte
	for allowed := charset.IsIdentifierStart; s.offset < len(s.source); allowed = charset.IsIdentifierPart {
		at := s.offset
		r, size := utf8.DecodeRuneInString(s.source[at:])
		if r == '\\' {
			s.escaped = true
			ok := s.accept(`\u`)
			if ok {
				r, ok = s.scanUnicodeEscape()
			}
			if !ok || !allowed(r) {
				fail(tree.Pos(at), badUnicodeEscape)
			}
		} else if allowed(r) {
			s.offset += size
		} else {
			break
		}
		word = utf8.AppendRune(word, r)
	}
	if word == nil {
		s.invalidCharacter()
	}
	return string(word)
}

func (s *scanner) invalidCharacter() {
	r, _ := utf8.DecodeRuneInString(s.source[s.pos:])
	fail(s.pos, fmt.Sprintf("Invalid or unexpected token: %#U", r))
}

// scanOperator reads the rest of the punctuator that starts with c.
func (s *scanner) scanOperator(c byte) (kind, tree.Op) {
	switch c {
	case '.':
		if s.accept("..") {
			return tEllipsis, tree.NoOp
		}
		return tDot, tree.NoOp
	case '=':
		switch {
		case s.acceptByte('>'):
			return tArrow, tree.NoOp
		case s.acceptByte('='):
			return tBinary, s.choose('=', tree.StrictEqual, tree.Equal)
		}
		return tAssign, tree.NoOp
	case '!':
		if s.acceptByte('=') {
			return tBinary, s.choose('=', tree.StrictNotEqual, tree.NotEqual)
		}
		return tPrefix, tree.Not
	case '~':
		return tPrefix, tree.BitNot
	case '?':
		switch {
		case s.acceptByte('?'):
			return s.orAssign(tree.Coalesce)
		case !isDigit(s.at(s.offset+1)) && s.acceptByte('.'):
			return tQuestionDot, tree.NoOp
		}
		return tQuestion, tree.NoOp
	case '+':
		if s.acceptByte('+') {
			return tUpdate, tree.Increment
		}
		return s.orAssign(tree.Add)
	case '-':
		if s.acceptByte('-') {
			return tUpdate, tree.Decrement
		}
		return s.orAssign(tree.Subtract)
	case '*':
		return s.orAssign(s.choose('*', tree.Power, tree.Multiply))
	case '/':
		return s.orAssign(tree.Divide)
	case '%':
		return s.orAssign(tree.Remainder)
	case '^':
		return s.orAssign(tree.BitXor)
	case '&':
		return s.orAssign(s.choose('&', tree.And, tree.BitAnd))
	case '|':
		return s.orAssign(s.choose('|', tree.Or, tree.BitOr))
	case '<':
		if s.acceptByte('<') {
			return s.orAssign(tree.ShiftLeft)
		}
		return tBinary, s.choose('=', tree.LessEqual, tree.Less)
	case '>':
		if s.acceptByte('>') {
			return s.orAssign(s.choose('>', tree.ShiftRightUnsigned, tree.ShiftRight))
		}
		return tBinary, s.choose('=', tree.GreaterEqual, tree.Greater)
	}
	s.invalidCharacter()
	return tEnd, tree.NoOp
}

// choose returns longer if c comes next, and takes c.
func (s *scanner) choose(c byte, longer, shorter tree.Op) tree.Op {
	if s.acceptByte(c) {
		return longer
	}
	return shorter
}

// orAssign makes op a compound assignment if = comes next.
func (s *scanner) orAssign(op tree.Op) (kind, tree.Op) {
	if s.acceptByte('=') {
		return tAssign, op
	}
	return tBinary, op
}

// scanRegexp rereads the current token, which is / or /=, as a regular expression.
func (s *scanner) scanRegexp() (pattern, flags string) {
	start := int(s.pos) + 1
	inClass, escaped := false, false
	for i, r := range s.source[start:] {
		if isLineEnd(r) {
			break
		}
		switch {
		case escaped:
			escaped = false
		case r == '\\':
			escaped = true
		case r == '[', r == ']':
			inClass = r == '['
		case r == '/' && !inClass:
			end := start + i
			for s.offset = end + 1; isWordByte[s.at(s.offset)]; {
				s.offset++
			}
			return s.source[start:end], s.source[end+1 : s.offset]
		}
	}
	fail(s.pos, "Invalid regular expression: missing /")
	return "", ""
}
