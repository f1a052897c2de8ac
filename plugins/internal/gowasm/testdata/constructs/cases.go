// Package constructs uses each construct that gowasm accepts. Every case must give
// the same result natively and in WebAssembly, for any arguments.
package constructs

//gowasm:memory pages=2 stack=8192

type Case struct {
	Name string
	Run  func(a, b uint64) uint64
}

var Cases = []Case{
	{"int8", integers[int8]}, {"uint8", integers[uint8]}, {"int16", integers[int16]}, {"uint16", integers[uint16]},
	{"int32", integers[int32]}, {"uint32", integers[uint32]}, {"int64", integers[int64]}, {"uint64", integers[uint64]},
	{"int", integers[int]}, {"uint", integers[uint]},
	{"float32", floats[float32]}, {"float64", floats[float64]},
	{"math", mathFunctions}, {"bits", bitFunctions}, {"folding", folding}, {"logic", logic},
	{"structs", structs}, {"arrays", arrays}, {"large values", largeValues}, {"pointers", pointers},
	{"slices", slicing}, {"strings", texts}, {"methods", methods}, {"results", results},
	{"function values", functionValues}, {"generics", generics}, {"assignment", assignment},
	{"order of evaluation", evaluationOrder}, {"package variables", packageVariables},
	{"loops", loops}, {"ranges", ranges}, {"switches", switches}, {"jump tables", jumpTables},
	{"goto", gotos}, {"inlining", inlining}, {"recursion", recursion},
	{"linear memory", linearMemory}, {"imports", imports},
}

//gowasm:export run
func Run(i uint32, a, b uint64) uint64 { return Cases[i].Run(a, b) }

// A sum is a hash of all that a case computes.
type sum uint64

//gowasm:noinline
func (s *sum) add(x uint64) { *s = (*s^sum(x)^sum(x>>32))*0x100000001b3 + 1 }

func (s *sum) flag(b bool) {
	if b {
		s.add(1)
	} else {
		s.add(2)
	}
}

//gowasm:import host mix
func Mix(x uint64, y uint32) uint64 {
	defer func() {}() // the body of an import may be any Go
	return x*31 + uint64(y)
}

func imports(a, b uint64) uint64 {
	indirect := [...]func(uint64, uint32) uint64{Mix, Mix}
	return Mix(a, uint32(b)) ^ indirect[a&1](b, 7)
}
