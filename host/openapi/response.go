package openapi

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/toolcrib/toolcrib/spec"
)

// answers asks for a form of answer that a tool can give, and gives the output schema.
func (c *converter) answers() *yaml.Node {
	contents := c.successes()
	if contents == nil {
		return object()
	}
	best := slices.MinFunc(contents, func(a, b content) int { return int(a.kind - b.kind) })
	if best.kind == binaryMedia {
		c.fail("it answers with %s, and a tool's result cannot be binary", best.mediaType)
	}
	if best.mediaType != string(spec.JSONBody) && !strings.ContainsAny(best.mediaType, "*{") && strings.Contains(best.mediaType, "/") {
		c.header("Accept", best.mediaType)
	}
	c.streaming = best.kind == streamMedia
	if !c.opts.OutputSchemas || c.err != nil {
		return object()
	}
	return c.outputSchema(contents)
}

// successes gives the best content of each 2xx response that has any. The request
// does not depend on them, so one that cannot be read is passed over.
func (c *converter) successes() (contents []content) {
	for status, response := range c.op.get("responses").members() {
		if !strings.HasPrefix(status, "2") || c.err != nil {
			continue
		}
		best, ok := bestContent(c.resolve(response))
		if c.err != nil {
			c.note("the response %.8s is unknown: %v", status, c.err)
			best, ok, c.err = content{kind: anyMedia}, true, nil
		}
		if ok {
			contents = append(contents, best)
		}
	}
	return contents
}

// outputSchema accepts anything, unless every answer is JSON with a schema that can be used.
func (c *converter) outputSchema(contents []content) *yaml.Node {
	var schemas []node
	for _, content := range contents {
		if content.kind != jsonMedia || !content.get("schema").present() {
			return object()
		}
		schemas = append(schemas, content.get("schema"))
	}
	room := c.room
	c.room = min(room, outputAllowance)
	t := newTranslator(c, "writeOnly")
	schema := t.finish(t.combine("anyOf", schemas))
	if c.room = room; c.err != nil {
		c.note("the output schema is left out: %v", c.err)
		schema, c.err = object(), nil
	}
	return schema
}
