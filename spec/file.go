package spec

import (
	"bytes"
	"fmt"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A file is the text that Tools were read from. They keep it, in place of its
// far larger tree of nodes, and it is parsed again if a position is asked for.
type file struct {
	name  string
	text  []byte // UTF-8
	large bool   // it is for ReadDocument

	mu   sync.Mutex
	docs []*node
}

// readFile gives no documents if the text is malformed.
func readFile(name string, data []byte, r *report) (*file, []*node) {
	f := &file{name: name}
	if !f.decode(data, MaxFileSize, r) {
		return f, nil
	}
	return f, f.parse(r)
}

// decode sets the text, and reports whether it is fit to parse.
func (f *file) decode(data []byte, limit int, r *report) bool {
	if len(data) > limit {
		r.add(f.placeOf(0), "", fmt.Sprintf("the file is larger than the limit of %d MiB", limit>>20), "split it")
		return false
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	f.text = text
	if bad := firstNonText(text); err != nil || bad >= 0 {
		r.add(f.placeOf(max(bad, 0)), "", "the file is not UTF-8, or UTF-16 with a byte order mark", "save it as UTF-8")
		return false
	}
	return true
}

func firstNonText(text []byte) int {
	if utf8.Valid(text) {
		return bytes.IndexByte(text, 0)
	}
	for i := 0; ; {
		r, size := utf8.DecodeRune(text[i:])
		if r == utf8.RuneError && size == 1 {
			return i
		}
		i += size
	}
}

func (f *file) placeOf(offset int) place {
	line, column := rawjson.LineColumn(f.text, offset)
	return place{f, int32(line), int32(column)}
}

// parse reads JSON as JSON, because YAML parsers refuse some of its escapes.
func (f *file) parse(r *report) []*node {
	first := rawjson.KindOf(rawjson.At(f.text, rawjson.SkipSpace(f.text, 0)))
	mustBeJSON := strings.EqualFold(path.Ext(f.name), ".json") && len(bytes.TrimSpace(f.text)) > 0
	if first&(rawjson.Object|rawjson.Array) == 0 && !mustBeJSON {
		return f.parseYAML(r)
	}
	docs, err := f.parseJSON()
	switch {
	case err == nil:
		return docs
	case !mustBeJSON && err.Message != tooManyValues:
		return f.parseYAML(r)
	}
	r.add(f.placeOf(err.Offset), "", err.Message, "")
	return nil
}

// document gives one of the documents that the file had when it was first read.
func (f *file) document(index int) *node {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.docs == nil {
		f.docs = flatten(f.parse(new(report)))
	}
	return f.docs[index]
}

// flatten makes documents of the items of a top-level list.
func flatten(docs []*node) (flat []*node) {
	for _, doc := range docs {
		if doc.is(rawjson.Array) {
			flat = append(flat, doc.items...)
		} else {
			flat = append(flat, doc)
		}
	}
	return flat
}

func (f *file) parseJSON() ([]*node, *rawjson.SyntaxError) {
	var docs []*node
	reader := jsonReader{at: place{f, 1, 1}}
	for start := 0; start < len(f.text); {
		end, err := rawjson.CheckPrefix(f.text, start, rawjson.MaxDepth)
		if err != nil {
			return nil, err
		}
		reader.base = start
		docs = append(docs, reader.node(rawjson.Read(f.text[start:end])))
		if reader.values > maxValues {
			return nil, &rawjson.SyntaxError{Offset: reader.offset, Message: tooManyValues}
		}
		start = end
	}
	return docs, nil
}

// maxValues bounds the nodes of a JSON file, as maxMarks does those of a YAML one.
const maxValues = 500_000

var tooManyValues = fmt.Sprintf("the file is past the limit of %d values", maxValues)

// A jsonReader makes nodes in the order of the text, counting lines as it goes.
type jsonReader struct {
	base   int // where the document starts
	offset int
	at     place
	values int
}

func (j *jsonReader) placeOf(v rawjson.Value) place {
	for _, c := range j.at.file.text[j.offset : j.base+v.Start] {
		if c == '\n' {
			j.at.line, j.at.column = j.at.line+1, 1
		} else if utf8.RuneStart(c) {
			j.at.column++
		}
	}
	j.offset = j.base + v.Start
	return j.at
}

func (j *jsonReader) node(v rawjson.Value) *node {
	n := &node{place: j.placeOf(v), kind: v.Kind(), style: doubleQuoted}
	j.values++
	for name, value := range v.Members() {
		if j.values > maxValues {
			break
		}
		n.members = append(n.members, member{name.Text(), j.placeOf(name), j.node(value)})
	}
	for _, item := range v.Items() {
		if j.values > maxValues {
			break
		}
		n.items = append(n.items, j.node(item))
	}
	if n.kind&(rawjson.Object|rawjson.Array) == 0 {
		n.text = v.Text()
	}
	return n
}
