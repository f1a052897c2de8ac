package spec

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// origin says where a Tool was written.
type origin struct{ manifest, iface document }

// A document is one of a file's documents.
type document struct {
	file  *file
	index int
	// bundles holds the schemas that were put together from several files.
	bundles map[Field]*node
}

// Position gives the place where a field was written, or else the place of the
// nearest thing around it. See [Tool.Problem] for within.
func (t *Tool) Position(field Field, within ...string) Position {
	doc, n := t.find(field, within)
	if doc.file == nil {
		return Position{}
	}
	return n.position()
}

func (t *Tool) find(field Field, within []string) (document, *node) {
	steps := strings.Split(string(field), ".")
	doc, other := t.origin.iface, t.origin.manifest
	if steps[0] == "spec" || steps[0] == "info" || steps[0] == "specification" {
		doc, other = other, doc
	}
	if doc.file == nil && field == FieldName {
		doc, steps = other, []string{string(FieldToolID)}
	}
	if doc.file == nil {
		return doc, nil
	}
	n := doc.bundles[field]
	if n == nil {
		n, within = doc.file.document(doc.index), append(steps, within...)
	}
	for _, step := range within {
		next := n.get(step)
		if next == nil {
			break
		}
		n = next
	}
	return doc, n
}

// ScriptPosition maps a line and column of the script's source to the manifest's.
// It is zero for a Tool that was built in Go.
func (t *Tool) ScriptPosition(line, column int) Position {
	doc, n := t.find(FieldSource, nil)
	if doc.file == nil {
		return Position{}
	}
	// Indentation, folding and escapes change the blanks between a scalar's visible
	// characters, but never their number, so the nth of one is the nth of the other.
	before, onVisible := visibleBefore(n.text, line, column)
	if !onVisible && before == 0 {
		return n.position()
	}
	text := scalarContent(doc.file.textFrom(n.place), n.style)
	for len(text) > 0 && (onVisible || before > 0) {
		r, size := scalarChar(text, n.style)
		if !unicode.IsSpace(r) {
			if before == 0 {
				break
			}
			before--
		}
		text = text[size:]
	}
	return doc.file.placeOf(len(doc.file.text) - len(text)).position()
}

func visibleBefore(source string, line, column int) (count int, onVisible bool) {
	for _, r := range source {
		if line <= 1 && (column <= 1 || r == '\n') {
			return count, !unicode.IsSpace(r)
		}
		if !unicode.IsSpace(r) {
			count++
		}
		if line <= 1 {
			column--
		} else if r == '\n' {
			line--
		}
	}
	return count, false
}

// textFrom gives the rest of the file.
func (f *file) textFrom(at place) []byte {
	text := f.text
	for range at.line - 1 {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	for range at.column - 1 {
		_, size := utf8.DecodeRune(text)
		text = text[size:]
	}
	return text
}

// scalarContent skips a scalar's anchor and tag, and its opening quote or header line.
func scalarContent(text []byte, s style) []byte {
	for len(text) > 0 && (text[0] == '&' || text[0] == '!') {
		text = bytes.TrimLeft(bytes.TrimLeftFunc(text, func(r rune) bool { return r > ' ' }), " \t\r\n")
	}
	switch s {
	case block:
		_, text, _ = bytes.Cut(text, []byte("\n"))
	case singleQuoted, doubleQuoted:
		text = text[min(1, len(text)):]
	}
	return text
}

// scalarChar reads one character as it is written. Of an escape, it tells only whether it is blank.
func scalarChar(text []byte, s style) (r rune, size int) {
	if s == singleQuoted && bytes.HasPrefix(text, []byte("''")) {
		return '\'', 2
	}
	if s != doubleQuoted || text[0] != '\\' || len(text) < 2 {
		return utf8.DecodeRune(text)
	}
	if i := strings.IndexByte("xuU", text[1]); i >= 0 {
		size = min(2+2<<i, len(text))
		code, _ := strconv.ParseInt(string(text[2:size]), 16, 32)
		if r = rune(code); utf16.IsSurrogate(r) && bytes.HasPrefix(text[size:], []byte(`\u`)) {
			size = min(2*size, len(text))
		}
		return r, size
	}
	if strings.IndexByte("tnvfrN_LP \t\r\n", text[1]) >= 0 {
		return ' ', 2
	}
	return '\\', 2
}
