//go:build !gowasm

package vm

// isGroovy is a constant in WebAssembly, where each language has a module of its
// own, so that JavaScript's holds none of Groovy's code.
var isGroovy bool

// SetGroovy tells the native build which language the next Boot is for.
func SetGroovy(groovy bool) { isGroovy = groovy }
