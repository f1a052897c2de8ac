// Package goja runs cases on github.com/dop251/goja, with no limits.
package goja

import (
	"encoding/json"

	"github.com/dop251/goja"

	"github.com/toolcrib/toolcrib/bench/engine"
)

// Prepare compiles the script once. Each call gets a new runtime.
func Prepare(c engine.Case) (engine.Call, error) {
	source, async, err := engine.Wrap(c)
	if err != nil {
		return nil, err
	}
	program, err := goja.Compile(c.Name, source, false)
	if err != nil {
		return nil, err
	}
	return func(input []byte) ([]byte, error) { return run(program, async, input) }, nil
}

// Evaluate compiles a new source for each call.
func Evaluate(c engine.Case) (engine.Call, error) {
	source, async, err := engine.Wrap(c)
	return func(input []byte) ([]byte, error) {
		program, err := goja.Compile(c.Name, engine.NeverSeen(source), false)
		if err != nil {
			return nil, err
		}
		return run(program, async, input)
	}, err
}

func run(program *goja.Program, async bool, input []byte) ([]byte, error) {
	vm := goja.New()
	value, err := vm.RunProgram(program)
	if err == nil {
		value, err = call(value, vm.ToValue(string(input)))
	}
	if err == nil && async {
		value, err = call(value)
	}
	if err != nil {
		return nil, err
	}
	if object, ok := value.(*goja.Object); ok {
		return object.MarshalJSON()
	}
	return json.Marshal(value.Export())
}

// call calls one of the wrapper's functions, after which goja runs its jobs.
func call(function goja.Value, args ...goja.Value) (goja.Value, error) {
	callable, _ := goja.AssertFunction(function)
	return callable(goja.Undefined(), args...)
}
