package services

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/internal/rawjson"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// The parser spends hundreds of bytes on a token, and may pass over the tokens once for each level.
const maxYAML, maxYAMLDepth = 128 << 10, 100

var yamls = engine.Services{"outlineYAML": engine.HeavyPast(1024, func(r *engine.Run, args wire.List) (wire.Value, error) {
	text := args.String(0).UTF8()
	if len(text) > maxYAML {
		return reply(nil, refusal("more than 128 KiB of YAML"))
	}
	if err := r.Charge(yamlAllocation(text)); err != nil {
		return nil, err
	}
	outlined, err := outlineYAML(text)
	return reply(wire.String(outlined), err)
})}

// yamlAllocation bounds what outlineYAML allocates. Beside the nodes, the parser keeps a queue of all
// the tokens in what may be a key, which is a line or, where brackets are open, several.
func yamlAllocation(text string) int {
	const perByte, perToken, perQueued = 32, 300, 1040
	var tokens, queueStart, longestQueue, open int
	for line := range strings.Lines(text) {
		tokens += countTokens(line)
		longestQueue = max(longestQueue, tokens-queueStart)
		for _, c := range []byte(line) {
			switch {
			case c == '[' || c == '{':
				open++
			case open > 0 && (c == ']' || c == '}'):
				open--
			case open > 0 && strings.IndexByte(`"'#!`, c) >= 0:
				open = len(text) // what seems to close them may be text
			}
		}
		if open == 0 {
			queueStart = tokens
		}
	}
	return perByte*len(text) + perToken*tokens + perQueued*longestQueue
}

// countTokens never gives too few. A colon or a question mark stands for two, and so does a comment.
func countTokens(line string) int {
	halves, afterMark := 0, true
	for _, c := range line {
		switch c {
		case ' ', '\t':
		case '\n', '\r', '\u0085', '\u2028', '\u2029':
			afterMark = true
		case '"', '\'':
			halves, afterMark = halves+1, false
		case ':', '?', '#':
			halves, afterMark = halves+4, true
		case ',', '-', '[', ']', '{', '}', '&', '*', '!', '|', '>':
			halves, afterMark = halves+2, true
		default:
			if afterMark {
				halves, afterMark = halves+2, false
			}
		}
	}
	return (halves + 1) / 2
}

// outlineYAML gives a JSON list of a text's documents, or "" if it is malformed. A mapping is a list of
// "{" and its keys and values, a sequence one of "[" and its items, and a scalar is a text that
// starts with a space if it was plain and with a quote if not.
func outlineYAML(text string) (string, error) {
	loader, err := yaml.NewLoader(strings.NewReader(text))
	var out bytes.Buffer
	for out.WriteString(`["["`); err == nil; {
		var document yaml.Node
		if err = loader.Load(&document); err == nil {
			if err := outline(&out, document.Content, 0); err != nil {
				return "", err
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", nil
	}
	return out.String() + "]", nil
}

func outline(out *bytes.Buffer, nodes []*yaml.Node, depth int) error {
	for _, node := range nodes {
		out.WriteByte(',')
		switch {
		case depth > maxYAMLDepth:
			return refusal("YAML that is nested more than 100 deep")
		case node.Style&yaml.TaggedStyle != 0:
			return refusal("a tag in YAML")
		case node.Kind == yaml.MappingNode, node.Kind == yaml.SequenceNode:
			out.WriteString(map[yaml.Kind]string{yaml.MappingNode: `["{"`, yaml.SequenceNode: `["["`}[node.Kind])
			if err := outline(out, node.Content, depth+1); err != nil {
				return err
			}
			out.WriteByte(']')
		default:
			mark := " "
			if node.Style != 0 || node.Kind == yaml.AliasNode { // Groovy reads an alias as its name
				mark = `"`
			}
			out.Write(rawjson.Quote(out.AvailableBuffer(), mark+node.Value))
		}
	}
	return nil
}
