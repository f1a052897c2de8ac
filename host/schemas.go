package host

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"github.com/toolcrib/toolcrib/host/internal/validate"
	"github.com/toolcrib/toolcrib/spec"
)

// schemas are a tool's compiled schemas.
type schemas struct {
	model       *validate.Schema   // for the input, less its runtime-only fields
	runtimeOnly []string           // top-level properties
	whole       []*validate.Schema // for the input as the tool gets it
	output      []*validate.Schema // never empty, so that output is known to be JSON
}

func (b *builder) compileSchemas(budget *validate.Budget) {
	compile := func(field spec.Field, schema json.RawMessage, opts validate.Options) *validate.Schema {
		opts.MaxDepth, opts.Budget = b.limits.MaxDepth, budget
		compiled, err := validate.Compile(schema, opts)
		if mistake, ok := errors.AsType[*validate.SchemaError](err); ok {
			b.problems = append(b.problems, b.Problem(field, mistake.Message, mistake.Path...))
		} else if err != nil {
			b.refuse(field, "%v", err)
		}
		return compiled
	}
	s, face := &b.schemas, &b.Interface
	closed := validate.Input(face.Strict)
	closed.Defaults = !b.AppliesDefaults
	open := closed // each of several schemas may declare only some of the properties
	open.Closed = false

	modelField := spec.FieldInput
	if face.ModelInput != nil {
		modelField = spec.FieldModelInput
	}
	s.model, s.runtimeOnly = compile(modelField, b.ModelInput(), closed), b.RuntimeOnly()
	if face.RuntimeInput != nil {
		s.whole = append(s.whole, compile(spec.FieldRuntimeInput, face.RuntimeInput, open))
	}
	if b.Input != nil && !bytes.Equal(b.Input, b.ModelInput()) {
		s.whole = append(s.whole, compile(spec.FieldInput, b.Input, open))
	}
	s.output = append(s.output, compile(spec.FieldOutput, b.Output, validate.Options{}))
	if face.Output != nil {
		s.output = append(s.output, compile(spec.FieldOutputSchema, face.Output, validate.Options{}))
	}
}

var emptyObject = json.RawMessage("{}")

// validateInput holds the input to the model's schema, and adds the program's fields.
func (c *call) validateInput(context.Context) *Error {
	if len(bytes.TrimSpace(c.input)) == 0 {
		c.input = slices.Clone(emptyObject)
	}
	if err := c.apply(c.tool.schemas.model); err != nil {
		return err
	}
	runtimeOnly := c.tool.schemas.runtimeOnly
	for _, name := range runtimeOnly {
		if _, ok := validate.Lookup(c.input, []string{name}); ok {
			return fail(SchemaValidationFailed, "%s: is set by the program; leave it out", name)
		}
	}
	if len(c.req.Runtime) == 0 {
		return nil
	}
	var fields members
	if err := json.Unmarshal(c.req.Runtime, &fields); err != nil {
		return fail(InvalidArguments, "Request.Runtime is not a JSON object").because(err)
	}
	for name := range fields {
		if !slices.Contains(runtimeOnly, name) {
			return fail(InvalidArguments, "Request.Runtime has %q, which is not a field that runtime_input_schema adds", name)
		}
	}
	return c.addFields(fields)
}

// revalidateInput holds what a hook made to the model's schema, which does not
// know the runtime-only fields.
func (c *call) revalidateInput() *Error {
	var visible members
	hidden := members{}
	if names := c.tool.schemas.runtimeOnly; len(names) > 0 && json.Unmarshal(c.input, &visible) == nil {
		for _, name := range names {
			if value, ok := visible[name]; ok {
				hidden[name] = value
				delete(visible, name)
			}
		}
		c.input = encode(visible)
	}
	if err := c.apply(c.tool.schemas.model); err != nil {
		return err
	}
	return c.addFields(hidden)
}

// completeInput applies the schemas that hooks may have had to satisfy.
func (c *call) completeInput(ctx context.Context) *Error {
	for _, schema := range c.tool.schemas.whole {
		if err := c.apply(schema); err != nil {
			return err
		}
	}
	if c.observed() {
		c.notify(ctx, Event{Type: EventArgumentsReady, Data: c.input})
	}
	return nil
}

type members = map[string]json.RawMessage

func (c *call) addFields(fields members) *Error {
	if len(fields) == 0 {
		return nil
	}
	var all members
	if err := json.Unmarshal(c.input, &all); err != nil || all == nil {
		return fail(InvalidArguments, "the input must be an object")
	}
	maps.Copy(all, fields)
	c.input = encode(all)
	return nil
}

func (c *call) apply(schema *validate.Schema) *Error {
	if limit := c.host.opts.Limits.MaxInput; len(c.input) > limit {
		return fail(InvalidArguments, "the input has %d bytes, and the limit is %d (MaxInput)", len(c.input), limit)
	}
	input, err := schema.Apply(c.input)
	if err == nil {
		c.input = input
		return nil
	}
	class := SchemaValidationFailed
	if refusal, ok := errors.AsType[*validate.Error](err); ok && refusal.Malformed {
		class = InvalidArguments
	}
	return fail(class, "%v", err)
}

const didRun = "The tool did run and may have had its effect, so do not simply call it again."

func (c *call) validateOutput(context.Context) *Error {
	output := c.result.Output
	if c.emptyReply {
		c.emptyReply = false // what a hook puts in its place is checked
		return nil
	}
	if limit := c.host.opts.Limits.MaxOutput; len(output) > limit {
		return fail(ResultTooLarge, "the output has %d bytes, and the limit is %d (MaxOutput). %s", len(output), limit, didRun)
	}
	for _, schema := range c.tool.schemas.output {
		if _, err := schema.Apply(output); err != nil {
			return fail(ExecutionFailed, "the output does not fit the tool's schema: %v. %s", err, didRun)
		}
	}
	return nil
}
