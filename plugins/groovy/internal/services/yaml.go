package services

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// The parser spends hundreds of bytes on a token, and may pass over the tokens once for each level.
const maxYAML, maxYAMLDepth = 128 << 10, 100

var yamls = engine.Services{"outlineYAML": engine.HeavyPast(1024, toText(outlineYAML))}

// outlineYAML gives a JSON list of a text's documents, or "" if it is malformed. A mapping is a list of
// "{" and its keys and values, a sequence one of "[" and its items, and a scalar is a text that
// starts with a space if it was plain and with a quote if not.
func outlineYAML(args wire.List) (string, error) {
	text := args.String(0).UTF8()
	if len(text) > maxYAML {
		return "", refusal("more than 128 KiB of YAML")
	}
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
			quoted, _ := json.Marshal(mark + node.Value) // strings always marshal
			out.Write(quoted)
		}
	}
	return nil
}
