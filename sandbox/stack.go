package sandbox

import (
	"reflect"

	"github.com/tetratelabs/wazero/api"
)

const (
	defaultMaxStack = 8 << 20
	highestMaxStack = 16 << 20 // wazero's own ceiling must stay out of reach

	// stackInstalment is how much of its stack a guest is given at a time.
	stackInstalment = 256 << 10
)

// A callStack is the host's account of one call's native stack.
//
// The guest counts estimates of its frames, which code can be written to beat
// several times over. So past the first instalment the host also looks at the stack
// that wazero has really allocated.
type callStack struct {
	function api.Function
	limit    int64
	withheld int64
	deep     bool // some call of this run went past its first instalment
}

// start returns the first instalment of a call.
func (s *callStack) start(function api.Function, limit int) int32 {
	s.function, s.limit, s.withheld = function, int64(limit), int64(limit)
	return s.lend()
}

func (s *callStack) lend() int32 {
	n := min(s.withheld, stackInstalment)
	s.withheld -= n
	return int32(n)
}

// exchange takes back what the guest has left, or owes, and returns a new instalment if it may have one.
func (s *callStack) exchange(left int32) (int32, bool) {
	s.withheld += int64(left)
	if used := s.limit - s.withheld; used > min(stackInstalment, s.limit) {
		s.deep = true
		if s.withheld < 0 || s.allocated() > 2*s.limit+stackInstalment { // wazero grows it by doubling
			return 0, false
		}
	}
	return s.lend(), true
}

// spare is what a call into a library may use, when the guest has left of its instalment.
func (s *callStack) spare(left int32) int {
	spare := s.withheld + int64(left)
	if s.deep {
		spare = min(spare, s.limit-s.allocated()/2)
	}
	return int(max(spare, 0))
}

// allocated reads a length that wazero does not export. Should the field go,
// the estimates still hold, and a test says that this no longer does.
func (s *callStack) allocated() int64 {
	if engine := reflect.Indirect(reflect.ValueOf(s.function)); engine.Kind() == reflect.Struct {
		if stack := engine.FieldByName("stack"); stack.Kind() == reflect.Slice {
			return int64(stack.Len())
		}
	}
	return 0
}
