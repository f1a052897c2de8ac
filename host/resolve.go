package host

import (
	"context"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/spec"
)

// resolve finds the tool. The call keeps it, even if it is replaced or removed.
func (c *call) resolve(ctx context.Context) *Error {
	visibility := spec.Loaded
	switch {
	case c.tool != nil: // a one-off script
	case c.byModel:
		c.tool, visibility = c.session.find(c.req.Tool)
	default:
		c.tool = c.host.registry.find(c.req.Tool)
	}
	if c.tool == nil {
		return c.unknownTool()
	}
	c.result.Tool, c.result.Spec = c.tool.Name, &c.tool.Tool
	if c.tool.sensitive {
		c.markSensitive()
	}
	c.announce(ctx, EventPlanned)
	if visibility == spec.Deferred {
		return fail(SchemaNotLoaded, "the schema of %s is not loaded: search for the tool by name, then call it again", c.tool.shownName)
	}
	if limit := c.host.opts.Limits.MaxNesting; c.depth > limit {
		return fail(PolicyBlocked, "tools call each other more than %d deep (MaxNesting)", limit)
	}
	return interrupted(ctx)
}

func (c *call) unknownTool() *Error {
	const longest = 200
	name := fmt.Sprintf("%.*s", longest, c.req.Tool)
	c.result.Tool = name
	err := fail(UnknownTool, "there is no tool named %q", name)
	// The message may reach a model, so it names only what one could be shown.
	keep := func(t *tool) bool { return t.Interface.Visibility != spec.Internal }
	if c.session != nil {
		keep = c.session.offers
	}
	var similar []string
	for _, t := range c.host.registry.search(name, 3, keep) {
		similar = append(similar, t.shownName)
	}
	if len(similar) > 0 {
		err.Message += "; similar names: " + strings.Join(similar, ", ")
	}
	return err
}
