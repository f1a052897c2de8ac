// Package gofunc calls Go functions and methods with JSON.
package gofunc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
)

// A Func is a function whose signature has been checked.
type Func struct {
	Streams bool // it takes an emit callback

	in reflect.Type // nil if it takes no input
	// call is given a pointer to a value of type in.
	call func(ctx context.Context, in any, emit Emitter) (any, error)
}

// An Emitter takes the chunks that a Func passes to its callback.
type Emitter func(ctx context.Context, chunk any) error

// Of wraps a typed function.
func Of[In, Out any](fn func(context.Context, In) (Out, error)) (*Func, error) {
	if fn == nil {
		return nil, errors.New("is nil")
	}
	in := reflect.TypeFor[In]()
	return &Func{in: in, call: func(ctx context.Context, in any, _ Emitter) (any, error) {
		return fn(ctx, *in.(*In))
	}}, checkJSON(in, reflect.TypeFor[Out]())
}

var (
	contextType = reflect.TypeFor[context.Context]()
	errorType   = reflect.TypeFor[error]()
)

// Method wraps a method of bean. The name may begin in lower case.
func Method(bean any, name string) (*Func, error) {
	value := reflect.ValueOf(bean)
	var names []string
	for method := range value.Type().Methods() {
		first := len(string([]rune(method.Name)[0]))
		if name == method.Name || name == strings.ToLower(method.Name[:first])+method.Name[first:] {
			f, err := reflected(value.Method(method.Index))
			if err != nil {
				return nil, fmt.Errorf("%T.%s %w", bean, method.Name, err)
			}
			return f, nil
		}
		names = append(names, method.Name)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%T has no exported methods; if they have pointer receivers, register a pointer", bean)
	}
	return nil, fmt.Errorf("%T has no method %q, only %s", bean, name, strings.Join(names, ", "))
}

func reflected(fn reflect.Value) (*Func, error) {
	t, f := fn.Type(), &Func{}
	params, results := 0, 0
	param := func(fits func(reflect.Type) bool) reflect.Type {
		if params == t.NumIn() || !fits(t.In(params)) {
			return nil
		}
		params++
		return t.In(params - 1)
	}
	takesContext := param(func(p reflect.Type) bool { return p == contextType }) != nil
	f.in = param(func(p reflect.Type) bool { return p.Kind() != reflect.Func })
	callback := param(func(p reflect.Type) bool {
		return p.Kind() == reflect.Func && p.NumIn() == 1 && p.NumOut() == 1 && p.Out(0) == errorType
	})
	f.Streams = callback != nil
	var out reflect.Type
	if t.NumOut() > 0 && !t.Out(0).Implements(errorType) {
		out, results = t.Out(0), 1
	}
	fails := results < t.NumOut() && t.Out(results) == errorType
	if fails {
		results++
	}
	if params != t.NumIn() || results != t.NumOut() || t.IsVariadic() {
		return nil, fmt.Errorf("is a %v, not a func([context.Context,] [In,] [func(Chunk) error]) ([Out,] [error])", t)
	}

	f.call = func(ctx context.Context, in any, emit Emitter) (output any, err error) {
		args := make([]reflect.Value, 0, 3)
		if takesContext {
			args = append(args, reflect.ValueOf(ctx))
		}
		if in != nil {
			args = append(args, reflect.ValueOf(in).Elem())
		}
		if callback != nil {
			args = append(args, reflect.MakeFunc(callback, func(chunk []reflect.Value) []reflect.Value {
				err := emit(ctx, chunk[0].Interface())
				return []reflect.Value{reflect.ValueOf(&err).Elem()}
			}))
		}
		returned := fn.Call(args)
		if out != nil {
			output = returned[0].Interface()
		}
		if fails {
			err, _ = returned[results-1].Interface().(error)
		}
		return output, err
	}
	return f, checkJSON(f.in, out)
}

// InputSchema derives a JSON Schema from the type of the function's input.
func (f *Func) InputSchema() (json.RawMessage, error) {
	in := f.in
	for in.Kind() == reflect.Pointer {
		in = in.Elem()
	}
	special := map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[[]byte]():      {Type: "string", ContentEncoding: "base64"},
		reflect.TypeFor[json.Number](): {Type: "number"},
	}
	visit(in, map[reflect.Type]bool{}, func(t reflect.Type) {
		switch pointer := reflect.PointerTo(t); {
		case t.PkgPath() == "time": // the library knows these
		case pointer.Implements(jsonUnmarshaler):
			special[t] = &jsonschema.Schema{}
		case pointer.Implements(textUnmarshaler):
			special[t] = &jsonschema.Schema{Type: "string"}
		}
	})
	schema, err := jsonschema.ForType(in, &jsonschema.ForOptions{TypeSchemas: special})
	if err != nil {
		return nil, err
	}
	return json.Marshal(schema)
}

// ErrOutput is wrapped by the error for a result that JSON cannot hold.
var ErrOutput = errors.New("the output cannot be written as JSON")

// A Bound is a Func that is ready to be called.
type Bound struct {
	*Func
	decoder decoder
	emit    Emitter
}

// Bind prepares calls whose input has been checked by the property names given.
func (f *Func) Bind(checked []string, emit Emitter) *Bound {
	return &Bound{f, newDecoder(f.in, checked), emit}
}

// Call decodes valid JSON, calls the function and encodes its result. Input that
// does not fit the function's type is an *InputError.
func (b *Bound) Call(ctx context.Context, input []byte) (json.RawMessage, error) {
	var in any
	if b.in != nil {
		in = reflect.New(b.in).Interface()
		if err := b.decoder.decode(input, in); err != nil {
			return nil, err
		}
	}
	out, err := b.call(ctx, in, b.emit)
	if err != nil {
		return nil, err
	}
	output, err := Marshal(out)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrOutput, err)
	}
	return output, nil
}

// An encoder keeps what its json.Encoder writes.
type encoder struct {
	*json.Encoder
	text []byte
}

func (e *encoder) Write(p []byte) (int, error) {
	e.text = append(e.text, p...)
	return len(p), nil
}

var encoders = sync.Pool{New: func() any {
	e := &encoder{}
	e.Encoder = json.NewEncoder(e)
	e.SetEscapeHTML(false)
	return e
}}

// Marshal is json.Marshal, but leaves <, > and & as a model would write them.
func Marshal(value any) ([]byte, error) {
	e := encoders.Get().(*encoder)
	defer func() {
		e.text = nil
		encoders.Put(e)
	}()
	err := e.Encode(value)
	return bytes.TrimSuffix(e.text, []byte("\n")), err
}
