package spec

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/internal/rawjson"
)

// A yamlReader turns the library's nodes into ours. Loading into yaml.Node skips
// the library's checks for duplicate keys, cycles and alias bombs, so it makes them.
type yamlReader struct {
	file    *file
	report  *report
	anchors map[*yaml.Node]anchor
	size    int // of all that was read, with aliases expanded
	maxSize int
	deepest int
	failed  bool
}

var errTooDeep = fmt.Errorf("nesting is deeper than the limit of %d", rawjson.MaxDepth)

type anchor struct {
	node         *node
	size, height int
}

func (f *file) parseYAML(r *report) []*node {
	y := yamlReader{file: f, report: r, anchors: map[*yaml.Node]anchor{}, maxSize: 1<<20 + 8*len(f.text)}
	var docs []*node
	loader, err := y.newLoader()
	for err == nil && !y.failed {
		var doc yaml.Node
		if err = loader.Load(&doc); err == nil && len(doc.Content) > 0 {
			if n := y.node(doc.Content[0], 0); n.kind != rawjson.Null {
				docs = append(docs, n)
			}
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		y.syntaxError(err)
	}
	if y.failed {
		return nil
	}
	return docs
}

func (y *yamlReader) syntaxError(err error) {
	at, message, fix := place{y.file, 1, 1}, err.Error(), ""
	if e, ok := errors.AsType[*yaml.LoadError](err); ok {
		message = e.Message
		if e.Mark.Line > 0 {
			at = place{y.file, int32(e.Mark.Line), int32(max(e.Mark.Column, 1))}
		} else {
			at = y.file.placeOf(min(e.Mark.Index, len(y.file.text)))
		}
		if e.ContextMsg != "" && e.ContextMark.Line > 0 && e.ContextMark.Line != e.Mark.Line {
			message += fmt.Sprintf(" (%s that starts on line %d)", e.ContextMsg, e.ContextMark.Line)
		}
	}
	nearby := y.file.textFrom(place{line: max(at.line-1, 1), column: 1})
	switch rest := y.file.textFrom(at); {
	case bytes.HasPrefix(rest, []byte("\t")):
		fix = "indent with spaces, not tabs"
	case bytes.HasPrefix(rest, []byte("```")):
		fix = "remove the Markdown fence"
	case bytes.Contains(nearby[:len(nearby)-len(rest)], []byte("\u00a0")):
		fix = "replace the no-break space just before this with a plain one"
	case strings.Contains(message, "mapping values are not allowed"):
		fix = `check the indentation, and put text that holds ": " in quotes or in a | block`
	case strings.Contains(message, "did not find expected"), strings.Contains(message, "cannot start any token"):
		fix = "check the indentation, and put text that starts with punctuation in quotes"
	}
	y.fail(at, message, fix)
}

func (y *yamlReader) fail(at place, message, fix string) {
	if !y.failed {
		y.report.add(at, "", message, fix)
	}
	y.failed = true
}

func (y *yamlReader) placeOf(src *yaml.Node) place {
	return place{y.file, int32(src.Line), int32(src.Column)}
}

// grow accounts for a value that reaches down to depth.
func (y *yamlReader) grow(at place, size, depth int) {
	y.size, y.deepest = y.size+size, max(y.deepest, depth)
	if depth > rawjson.MaxDepth {
		y.fail(at, errTooDeep.Error(), "")
	} else if y.size > y.maxSize {
		y.fail(at, fmt.Sprintf("aliases expand the file past the limit of %d bytes", y.maxSize), "share schemas through $ref")
	}
}

func (y *yamlReader) node(src *yaml.Node, depth int) *node {
	at := y.placeOf(src)
	if src.Kind == yaml.AliasNode {
		if a, ok := y.anchors[src.Alias]; ok {
			y.grow(at, a.size, depth+a.height)
			return a.node
		}
		y.fail(at, fmt.Sprintf("the alias *%s is inside the value that it names", src.Value), "a schema can refer to itself through $ref")
	}
	n := &node{place: at, kind: rawjson.Null}
	if y.failed {
		return n
	}
	size, deepest := y.size, y.deepest
	y.deepest = depth
	switch src.Kind {
	case yaml.MappingNode:
		y.grow(at, 2, depth+1)
		n.kind, n.members = rawjson.Object, y.members(src.Content, depth+1)
	case yaml.SequenceNode:
		y.grow(at, 2, depth+1)
		n.kind, n.items = rawjson.Array, make([]*node, len(src.Content))
		for i, item := range src.Content {
			n.items[i] = y.node(item, depth+1)
		}
	default:
		y.grow(at, 2+len(src.Value), depth)
		n.text, n.style, n.kind = src.Value, styleOf(src), rawjson.String
		if n.style == plain {
			n.kind = plainKind(n.text)
		}
	}
	if src.Style&yaml.TaggedStyle != 0 {
		y.applyTag(n, src.ShortTag())
	}
	if y.file.large && n.kind == rawjson.Number {
		if _, err := jsonNumber(n.text); err != nil {
			n.kind = rawjson.String
		}
	}
	if src.Anchor != "" {
		y.anchors[src] = anchor{n, y.size - size, y.deepest - depth}
	}
	y.deepest = max(y.deepest, deepest)
	return n
}

var tagKinds = map[string]rawjson.Kind{
	"!!null": rawjson.Null, "!!bool": rawjson.Bool, "!!int": rawjson.Number, "!!float": rawjson.Number,
	"!!str": rawjson.String, "!!seq": rawjson.Array, "!!map": rawjson.Object,
}

func (y *yamlReader) applyTag(n *node, tag string) {
	want := tagKinds[tag]
	if n.kind&(rawjson.Object|rawjson.Array) == 0 {
		if n.kind = rawjson.String; want != rawjson.String {
			n.kind = plainKind(n.text)
		}
	}
	if n.kind != want && tag != "!!merge" {
		y.report.add(n.place, "", fmt.Sprintf("the tag %q is not supported here", tag), "remove it, or put the text in quotes")
	}
}

// members applies merge keys. A mapping's own keys win, and then the earlier of those merged.
func (y *yamlReader) members(pairs []*yaml.Node, depth int) []member {
	members := make([]member, 0, len(pairs)/2)
	lines := map[string]int32{}
	var merged []*node
	for i := 0; i+1 < len(pairs); i += 2 {
		at := y.placeOf(pairs[i])
		key, value := y.node(pairs[i], depth), y.node(pairs[i+1], depth)
		switch line, repeated := lines[key.text]; {
		case y.failed:
			return nil
		case key.kind&(rawjson.Object|rawjson.Array) != 0:
			y.report.add(at, "", "a key must be text", "put a value that starts with {{ in quotes")
		case key.text == "<<" && key.style == plain:
			merged = append(merged, flatten([]*node{value})...)
		case repeated:
			y.report.add(at, "", fmt.Sprintf("duplicate key %.64q", key.text), fmt.Sprintf("remove it or the one on line %d", line))
		default:
			lines[key.text] = at.line
			members = append(members, member{key.text, at, value})
		}
	}
	for _, from := range merged {
		if !from.is(rawjson.Object) {
			y.report.add(from.place, "", "<< merges mappings, not "+from.kind.String(), "")
		}
		for _, m := range from.members {
			if _, set := lines[m.name]; !set {
				lines[m.name] = m.at.line
				members = append(members, m)
			}
		}
	}
	return members
}

func styleOf(src *yaml.Node) style {
	switch {
	case src.Style&yaml.DoubleQuotedStyle != 0:
		return doubleQuoted
	case src.Style&yaml.SingleQuotedStyle != 0:
		return singleQuoted
	case src.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return block
	}
	return plain
}

var (
	decimalNumber = regexp.MustCompile(`^([-+]?)(?:(\d+)(?:\.(\d*))?|\.(\d+))([eE][-+]?\d+)?$`)
	otherNumber   = regexp.MustCompile(`^(?:0x[\da-fA-F]+|0o[0-7]+|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$`)
)

// plainKind follows YAML 1.2's core schema, in which dates, yes and no are text.
func plainKind(text string) rawjson.Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return rawjson.Null
	case "true", "True", "TRUE", "false", "False", "FALSE":
		return rawjson.Bool
	}
	if text[0] <= '9' && (decimalNumber.MatchString(text) || otherNumber.MatchString(text)) {
		return rawjson.Number
	}
	return rawjson.String
}

// jsonNumber spells a YAML number as JSON does, with all its digits.
func jsonNumber(text string) (string, error) {
	if rawjson.Check([]byte(text), 0) == nil {
		return text, nil
	}
	if part := decimalNumber.FindStringSubmatch(text); part != nil {
		sign, whole, fraction, exponent := strings.TrimPrefix(part[1], "+"), part[2], part[3]+part[4], part[5]
		if len(whole) > 1 && whole[0] == '0' {
			return "", fmt.Errorf("%.32s may be octal, decimal or text: drop the leading zero, or put it in quotes", text)
		}
		if whole == "" {
			whole = "0"
		}
		text = strings.TrimSuffix(sign+whole+"."+fraction, ".") + exponent
		if err := rawjson.Check([]byte(text), 0); err != nil {
			return "", errors.New(err.Message)
		}
		return text, nil
	}
	if len(text) <= 1000 {
		if n, ok := new(big.Int).SetString(text, 0); ok {
			return n.String(), nil
		}
	}
	return "", fmt.Errorf("JSON has no number %.32s: put it in quotes if it is text", text)
}
