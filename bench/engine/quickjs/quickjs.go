// Package quickjs runs cases on modernc.org/quickjs, with no limits.
package quickjs

import (
	"modernc.org/quickjs"

	"github.com/toolcrib/toolcrib/bench/engine"
)

// Prepare compiles the script to bytecode once. Each call gets a new VM.
func Prepare(c engine.Case) (engine.Call, error) {
	source, async, err := engine.Wrap(c)
	if err != nil {
		return nil, err
	}
	compiler, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer compiler.Close()
	bytecode, err := compiler.Compile(source, quickjs.EvalGlobal)
	if err != nil {
		return nil, err
	}
	return func(input []byte) ([]byte, error) { return run(bytecode, async, input) }, nil
}

func run(bytecode []byte, async bool, input []byte) ([]byte, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer vm.Close()
	function, err := vm.EvalBytecodeValue(bytecode)
	if err != nil {
		return nil, err
	}
	defer function.Free()
	value, err := function.CallValue(quickjs.UndefinedValue, string(input))
	if err != nil {
		return nil, err
	}
	defer value.Free()
	if !async {
		return value.MarshalJSON()
	}
	if _, err := vm.ExecutePendingJobs(); err != nil {
		return nil, err
	}
	settled, err := value.CallValue(quickjs.UndefinedValue)
	if err != nil {
		return nil, err
	}
	defer settled.Free()
	return settled.MarshalJSON()
}
