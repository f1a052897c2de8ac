package bytecode

import "github.com/toolcrib/toolcrib/plugins/internal/wire"

// A Unit is one compiled source: a script, or a file of a language's library.
type Unit struct {
	Functions []*Function // by FunctionID.Index; the top level is first
}

// A FunctionID names a function in any unit. It is the K of a Closure.
type FunctionID uint32

// ScriptUnit is the number of the user's script. The library's units follow.
const ScriptUnit = 0

// MaxFunctions bounds the functions of one unit.
const MaxFunctions = 1 << 20

// NewFunctionID names function number index of the given unit.
func NewFunctionID(unit, index uint32) FunctionID { return FunctionID(unit*MaxFunctions + index) }

// Unit is the number of the function's unit.
func (id FunctionID) Unit() uint32 { return uint32(id) / MaxFunctions }

// Index is the function's place in its unit.
func (id FunctionID) Index() uint32 { return uint32(id) % MaxFunctions }

// A Kind says how a function can be called, and what its object looks like.
type Kind uint8

// The kinds of function.
const (
	Method             Kind = iota // arrows and accessors too: it cannot construct
	Async                          // its prototype is $AsyncFunctionPrototype
	Generator                      // $GeneratorFunctionPrototype; its prototype property inherits $GeneratorPrototype
	AsyncGenerator                 // likewise, with Async in both names
	Plain                          // can be called or constructed
	BaseConstructor                // of a class; it has a prototype property, like Plain, but read-only
	DerivedConstructor             // gets no This, and must return an object
)

// A Function is compiled code, with what is needed to report its errors.
type Function struct {
	Name      string
	Kind      Kind
	Strict    bool
	Length    uint16 // its length property
	Params    uint16 // how many arguments have a register
	FrameSize uint16 // in bytes, covering the windows of its calls

	Code      []Instruction
	Constants []wire.Value
	Handlers  []Handler // innermost first

	Places                 []Place // in order of Instruction
	SourceStart, SourceEnd uint32  // its text, as byte offsets
}

// A Handler catches what the instructions numbered from Start up to End throw.
type Handler struct {
	Start, End uint32
	Target     uint32 // the instruction to go on from
	Register   uint32 // receives the exception
}

// A Place gives the source position of an instruction, and of those after it up
// to the next Place.
type Place struct {
	Instruction uint32
	Offset      uint32 // in bytes
	// Subject is how the source names what is being called, constructed, iterated
	// or destructured, such as "row.save". It may be empty.
	Subject string
	// IsAccess says that Subject names the value whose property is read or written.
	IsAccess bool
}
