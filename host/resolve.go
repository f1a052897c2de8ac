package host

import (
	"context"
	"fmt"
	"strings"

	"github.com/toolcrib/toolcrib/spec"
)

// find looks the tool up. The call keeps it, even if it is replaced or removed.
func (c *call) find() {
	switch {
	case c.tool != nil: // a one-off script
	case c.byModel:
		var visibility spec.Visibility
		c.tool, visibility = c.session.find(c.req.Tool)
		c.deferred = visibility == spec.Deferred
	default:
		c.tool = c.host.registry.find(c.req.Tool)
	}
	if c.tool == nil {
		const longest = 200
		c.result.Tool = fmt.Sprintf("%.*s", longest, c.req.Tool)
		return
	}
	c.result.Tool, c.result.Spec = c.tool.Name, &c.tool.Tool
	if c.tool.sensitive {
		c.markSensitive()
	}
	if c.tool.identity == nil {
		c.parent.markLocal()
	}
}

// resolve checks that what find found can be called.
func (c *call) resolve(ctx context.Context) *Error {
	if c.tool == nil {
		return c.unknownTool()
	}
	c.announce(ctx, EventPlanned)
	if c.deferred {
		return fail(SchemaNotLoaded, "the schema of %s is not loaded: search for the tool by name, then call it again", c.tool.shownName)
	}
	if limit := c.host.opts.Limits.MaxNesting; c.depth > limit {
		return fail(PolicyBlocked, "tools call each other more than %d deep (MaxNesting)", limit)
	}
	return interrupted(ctx)
}

func (c *call) unknownTool() *Error {
	name := c.result.Tool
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
