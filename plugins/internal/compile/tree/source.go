package tree

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Error is a fault in a script's source.
type Error struct {
	Pos     Pos
	Message string
	// Unsupported marks source that may well be valid, but that cannot be run here.
	Unsupported bool
}

// Error returns the message alone. [Lines] turns Pos into a line and column.
func (e *Error) Error() string { return e.Message }

// markEvery is how many bytes lie between marks on a long line. It bounds the
// text that one lookup reads, which matters for minified code.
const markEvery = 128

// Lines turns offsets into lines and columns. It is safe for concurrent use.
type Lines struct {
	source string
	starts []Pos  // of each line
	marks  []mark // in source order
}

// A mark records the column at one offset inside a long line.
type mark struct {
	pos    Pos
	column int32
}

// NewLines indexes source. Lines end at LF, CRLF, CR, U+2028 and U+2029, and a
// leading byte order mark takes no column.
func NewLines(source string) *Lines {
	known := len(source) - len(strings.TrimPrefix(source, "\uFEFF")) // the last offset with a known column
	l := &Lines{source: source, starts: make([]Pos, 1, strings.Count(source, "\n")+1)}
	l.starts[0] = Pos(known)
	column := int32(1)
	for i := known; i < len(source); {
		if i-known >= markEvery {
			l.marks, known = append(l.marks, mark{Pos(i), column}), i
		}
		r, size := utf8.DecodeRuneInString(source[i:])
		i += size
		column++
		if r == '\n' || r == '\u2028' || r == '\u2029' || r == '\r' && !strings.HasPrefix(source[i:], "\n") {
			l.starts, known, column = append(l.starts, Pos(i)), i, 1
		}
	}
	return l
}

// Locate returns the line and column of pos, both counted from 1. Columns count
// characters. An offset outside the source is taken as its nearer end.
func (l *Lines) Locate(pos Pos) (line, column int) {
	pos = max(l.starts[0], min(pos, Pos(len(l.source))))
	line, _ = slices.BinarySearch(l.starts, pos+1)
	from := mark{l.starts[line-1], 1}
	after, _ := slices.BinarySearchFunc(l.marks, pos+1, func(m mark, p Pos) int { return int(m.pos - p) })
	if after > 0 && l.marks[after-1].pos > from.pos {
		from = l.marks[after-1]
	}
	return line, int(from.column) + utf8.RuneCountInString(l.source[from.pos:pos])
}

// Text returns a line, counted from 1, without its ending, or "" if there is no
// such line.
func (l *Lines) Text(line int) string {
	if line < 1 || line > len(l.starts) {
		return ""
	}
	end := Pos(len(l.source))
	if line < len(l.starts) {
		end = l.starts[line]
	}
	return strings.TrimRight(l.source[l.starts[line-1]:end], "\r\n\u2028\u2029")
}
