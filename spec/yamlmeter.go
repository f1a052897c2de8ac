package spec

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// The library spends hundreds of bytes on each token, and counts none. Every
// token but a plain scalar has a mark of punctuation, and two plain scalars have
// one between them, so a count of marks bounds the tokens without parsing.
const (
	maxMarks = 500_000 // a little more than the largest file of ordinary manifests has
	// The library holds all the tokens between brackets until it knows whether they are a key.
	maxBracketedMarks = 100_000
	// It may go through a file's tokens and comments once for each level of nesting.
	maxMarksTimesDepth = 20_000_000
)

// allowing raises a limit for a large file, as far as the largest public APIs' descriptions need.
func (f *file) allowing(limit int) int {
	if f.large {
		return 3 * limit
	}
	return limit
}

// countMarks stops at the offset of the mark that is past most.
func countMarks(text []byte, most int) (marks, offset int) {
	for i, c := range text {
		spaced := i+1 == len(text) || text[i+1] == ' ' || text[i+1] == '\t' || mayBreakLine(text[i+1])
		if spaced && (c == '-' || c == '.') || strings.IndexByte(`,:?[]{}'"#&*!|>%`, c) >= 0 {
			if marks++; marks > most {
				return marks, i
			}
		}
	}
	return marks, len(text)
}

// mayBreakLine allows for Unicode's own line breaks.
func mayBreakLine(c byte) bool { return c == '\n' || c == '\r' || c >= 0x80 }

// A yamlMeter feeds a file to the library, and stops it before it costs too much.
type yamlMeter struct {
	*yamlReader
	text       []byte
	offset     int
	marks      int // of the whole file
	inBrackets bool
	bracketed  int // marks read since the outermost bracket opened
}

var versionDirective = regexp.MustCompile(`(?m)^(%YAML[ \t]+1\.)2((?:\s|#.*)+^---)`)

// newLoader refuses what can be told from the text alone.
func (y *yamlReader) newLoader() (*yaml.Loader, error) {
	text := y.file.text
	most := y.file.allowing(maxMarks)
	marks, end := countMarks(text, most)
	if marks > most {
		y.fail(y.file.placeOf(end), fmt.Sprintf("the file is past the limit of %d marks of YAML punctuation", most), "split it, or write it as JSON")
	}
	// The library compares each of these with all the others, and copies it into every tag that uses it.
	for i, c := range text[:end] {
		if c == '%' && (i == 0 || mayBreakLine(text[i-1])) && bytes.HasPrefix(text[i:], []byte("%TAG")) {
			y.fail(y.file.placeOf(i), "%TAG directives are not supported", "remove it")
			break
		}
	}
	if bytes.Contains(text, []byte("%YAML")) { // the library refuses to be told the version that it reads
		text = versionDirective.ReplaceAll(text, []byte("${1}1${2}"))
	}
	m := &yamlMeter{yamlReader: y, text: text, marks: marks}
	return yaml.NewLoader(m, yaml.WithPlugin(m))
}

func (m *yamlMeter) Read(p []byte) (int, error) {
	n := copy(p, m.text[m.offset:])
	if m.inBrackets {
		marks, end := countMarks(p[:n], maxBracketedMarks-m.bracketed)
		if m.bracketed += marks; m.bracketed > maxBracketedMarks {
			m.fail(m.file.placeOf(m.offset+end), fmt.Sprintf("a value in brackets is past the limit of %d marks of YAML punctuation", maxBracketedMarks),
				"write it with indentation, or write the file as JSON")
		}
	}
	if m.offset += n; n == 0 || m.failed {
		return 0, io.EOF
	}
	return n, nil
}

// CheckDepth is told when a collection opens. Only the next one shows that it has closed.
func (m *yamlMeter) CheckDepth(depth int, ctx *yaml.DepthContext) error {
	if flow := ctx.Kind == yaml.DepthKindFlow; !flow || depth == 1 {
		m.inBrackets, m.bracketed = flow, 0
	}
	if limit := min(m.file.allowing(maxMarksTimesDepth)/max(m.marks, 1), rawjson.MaxDepth); depth > limit {
		if limit < rawjson.MaxDepth {
			return fmt.Errorf("nesting is deeper than the limit of %d for a YAML file with so much punctuation", limit)
		}
		return errTooDeep
	}
	return nil
}

// CheckAlias is never called, since the library expands no alias into a yaml.Node.
func (*yamlMeter) CheckAlias(int, int) error { return nil }
