// Package vm is the interpreter, its heap and its hot built-ins.
//
// It is written in the restricted Go that gowasm translates, and ships as
// WebAssembly. It also builds natively, for tests: the heap is one arena, and a
// reference is a 32-bit address in it.
//
// Groovy has a module of its own, which adds the files named after it.
//
// Two rules shape all of the code.
//
// Go code never calls a script. An operation that needs a getter, a valueOf or a
// function of the library stages that call and returns (see stage.go). So the
// state of a run is all in the heap, recursion uses no native stack, and any frame
// can be suspended.
//
// The collector runs only between instructions, so Go code may hold references
// freely. An instruction that finds no room is abandoned, and run again after a
// collection. It must therefore allocate all it needs before it changes anything
// that a script can see. The stress mode collects and abandons as often as it can.
//
//gowasm:memory pages=1 stack=4096
package vm

//go:generate go run ../gowasm/cmd/gowasm -o ../engine/vm.wasm .
//go:generate go run ../gowasm/cmd/gowasm -tags groovy -o ../engine/groovy.wasm .
