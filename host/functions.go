package host

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/toolcrib/toolcrib/host/internal/gofunc"
	"github.com/toolcrib/toolcrib/spec"
)

// AddFunc adds a Go function as a tool, in place of any with the same name.
//
// The tool needs only a Name, and may be a lone interface document. Without an
// input schema it gets one from In: fields are required unless they are
// omitempty or omitzero, and a jsonschema tag is a field's description. A number
// that lands in an interface type is a [json.Number].
//
// The function runs on its caller's goroutine and must return when ctx ends. It
// can pass ctx to [Emit], [Report] and [Host.Call]. A panic fails only the call.
func AddFunc[In, Out any](ctx context.Context, h *Host, tool spec.Tool, fn func(context.Context, In) (Out, error)) error {
	if tool.Script != nil || tool.HTTP != nil || tool.Bean != nil {
		return &spec.Error{Problems: []spec.Problem{tool.Problem("spec.implementation", "must be left out for a Go function")}}
	}
	function, err := gofunc.Of(fn)
	if err != nil {
		return &spec.Error{Problems: []spec.Problem{tool.Problem(spec.FieldName, "the function "+err.Error())}}
	}
	tool.Implementation = spec.ImplementationFunc
	return h.add(ctx, []source{{declared: &tool, function: function}})
}

func (b *builder) inferInput() {
	switch {
	case b.ModelInput() != nil:
	case b.Interface.RuntimeInput != nil:
		b.refuse(spec.FieldRuntimeInput, "needs a model_input_schema beside it, since the function's type cannot tell which fields a model may set")
	default:
		var err error
		if b.Input, err = b.source.function.InputSchema(); err != nil {
			b.refuse(spec.FieldInput, "is needed, since it does not follow from the function's type: %v", err)
		}
	}
}

func (b *builder) compileBean(ctx context.Context) {
	bean := b.host.opts.Beans[b.Bean.Name]
	if bean == nil {
		b.refuse(spec.FieldBean, "%q is not in Options.Beans", b.Bean.Name)
		return
	}
	if plugin, ok := bean.(Plugin); ok {
		b.compilePlugin(ctx, plugin)
		return
	}
	method, err := gofunc.Method(bean, b.Bean.Method)
	switch {
	case err != nil:
		b.refuse(spec.FieldBeanMethod, "%v", err)
	case method.Streams && !b.Streaming:
		b.refuse(spec.FieldBeanMethod, "takes an emit callback, so the manifest needs streaming: true")
	default:
		b.compileFunction(method)
	}
}

func (b *builder) compileFunction(f *gofunc.Func) {
	checked := gofunc.PropertyNames(b.Input, b.Interface.ModelInput, b.Interface.RuntimeInput)
	for _, path := range b.ruling.subjects {
		checked = append(checked, path...)
	}
	b.executor = function{f.Bind(checked, Emit)}
}

// A function is the executor of a Go function or a bean's method.
type function struct{ *gofunc.Bound }

func (f function) execute(ctx context.Context, c *call) (output json.RawMessage, err error) {
	inner := &toolContext{Context: ctx, host: c.host, call: c}
	defer inner.detach()
	defer recovered(&err)
	if output, err = f.Call(inner, c.input); err == nil {
		return output, nil
	}
	if unfit, ok := err.(*gofunc.InputError); ok { //nolint:errorlint // a wrapped one is from some other call
		return nil, fail(InvalidArguments, "%v", unfit)
	}
	if errors.Is(err, gofunc.ErrOutput) {
		return nil, fail(ExecutionFailed, "%v. %s", err, didRun)
	}
	return nil, err
}
