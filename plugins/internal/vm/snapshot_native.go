//go:build !gowasm

package vm

// Save records the variables of state.go, as a snapshot does in WebAssembly.
func Save() (restore func()) {
	globals := []*uint32{&currentPC, &currentFP, &heapTop, &heapEnd, &stackEnd, &depthLeft, &argumentCount, &attention}
	rest, values := vm, map[*uint32]uint32{}
	for _, global := range globals {
		values[global] = *global
	}
	return func() {
		vm = rest
		for global, value := range values {
			*global = value
		}
	}
}
