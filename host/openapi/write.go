package openapi

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	maxFlowWidth = 72
	maxNodes     = 100_000 // the YAML library spends a kilobyte on each as it writes
)

// A layout puts small collections of scalars on one line, and measures what will be written.
type layout struct{ nodes, bytes int }

// arrange gives a node's width on one line, which is too much if it should not be on one.
func (l *layout) arrange(n *yaml.Node, depth int) (width int) {
	breaks := strings.Count(n.Value, "\n")
	l.nodes++
	l.bytes += len(n.Value) + depth*(1+breaks)
	width = len(n.Value) + 2 + breaks*maxFlowWidth
	for _, child := range n.Content {
		if width += l.arrange(child, depth+1); child.Kind == yaml.MappingNode {
			width += maxFlowWidth
		}
	}
	if n.Kind != yaml.ScalarNode && width <= maxFlowWidth && (depth > 2 || n.Kind == yaml.SequenceNode) {
		n.Style = yaml.FlowStyle
	}
	return width
}

// cost estimates the work of writing, loading and compiling the manifest. Its text is kept three times.
func (l *layout) cost() int {
	return 4096 + 16*l.nodes + 3*l.bytes
}

func (r *reader) write(manifest *yaml.Node) ([]byte, error) {
	var l layout
	if l.arrange(manifest, 0); l.nodes > maxNodes {
		r.fail("its manifest would have more values than the limit of %d", maxNodes)
	}
	if !r.work(l.cost()) {
		return nil, r.err
	}
	text, err := yaml.Dump(manifest, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode(true))
	return bytes.Clone(text), err // without the buffer's spare room
}
