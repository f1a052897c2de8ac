package openapi

import (
	"bytes"
	"strings"

	"go.yaml.in/yaml/v4"
)

const (
	maxFlowWidth = 72
	maxNodes     = 100_000 // the YAML library spends a kilobyte on each as it writes
	maxPathBytes = 2 << 20
)

// A layout puts small collections of scalars on one line, and measures what will be written.
type layout struct {
	nodes, bytes int
	// To compile a schema is to compare the path of each of its parts with all the others.
	schemas, pathBytes int
}

// arrange gives a node's width on one line, which is too much if it should not be on one.
func (l *layout) arrange(n *yaml.Node, depth, pathLength int) (width int) {
	breaks := strings.Count(n.Value, "\n")
	l.nodes++
	l.bytes += len(n.Value) + depth*(1+breaks)
	if n.Kind == yaml.MappingNode || n.Value == "true" || n.Value == "false" {
		l.schemas, l.pathBytes = l.schemas+1, l.pathBytes+pathLength
	}
	width = len(n.Value) + 2 + breaks*maxFlowWidth
	for i, child := range n.Content {
		step := 1
		if n.Kind == yaml.MappingNode {
			step += len(n.Content[i&^1].Value)
		}
		if width += l.arrange(child, depth+1, pathLength+step); child.Kind == yaml.MappingNode {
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
	return 4096 + 16*l.nodes + 3*l.bytes + l.schemas*(l.schemas/16+l.pathBytes/1024)
}

func (r *reader) write(manifest *yaml.Node) ([]byte, error) {
	var l layout
	switch l.arrange(manifest, 0, 0); {
	case l.nodes > maxNodes:
		r.fail("its manifest would have more values than the limit of %d", maxNodes)
	case l.pathBytes > maxPathBytes:
		r.fail("the paths to its schemas are past the limit of %d MiB together", maxPathBytes>>20)
	}
	if !r.work(l.cost()) {
		return nil, r.err
	}
	text, err := yaml.Dump(manifest, yaml.WithIndent(2), yaml.WithCompactSeqIndent(false), yaml.WithLineWidth(-1), yaml.WithUnicode(true))
	return bytes.Clone(text), err // without the buffer's spare room
}
