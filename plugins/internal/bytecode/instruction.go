// Package bytecode defines what the compiler hands to the VM: the instruction
// set, and the functions made of it.
//
// The machine has registers. A frame is laid out as
//
//	Link  Callee  This  parameters...  variables and temporaries...
//
// and a caller builds the start of it in its own topmost registers, so that
// arguments are never copied. Missing arguments are undefined. Every other
// register starts with an arbitrary value. A function never writes Link or
// Callee, and writes This only through CoerceThis.
//
// What is rare has no opcode. It is a call of a library function, which
// GetIntrinsic finds by name.
package bytecode

// An Instruction is an opcode and its operands, as Op describes them. All have
// the same size, and the VM runs them in this very layout.
type Instruction struct {
	Op      Op
	A, B, C uint16
	K       int32
	X       uint32
}

// InstructionSize is the size of an Instruction in bytes.
const InstructionSize = 16

// A register operand is the register's offset in its frame, in bytes.
const (
	RegisterSize = 8

	Link          = 0 * RegisterSize // where to return to
	Callee        = 1 * RegisterSize // the function itself
	This          = 2 * RegisterSize
	FirstArgument = 3 * RegisterSize

	MaxFrameSize = 8000 * RegisterSize
)

// A Special is a value that needs no constant.
type Special uint32

// The special values.
const (
	Undefined Special = iota
	Null
	False
	True
	Hole          // an absent element of an array
	Uninitialized // a variable before its declaration has run
)

// A Type is a result of typeof.
type Type uint32

// The results of typeof.
const (
	UndefinedType Type = iota
	ObjectType
	BooleanType
	NumberType
	StringType
	SymbolType
	BigIntType
	FunctionType
)

// An Ordering lets the few ordering jumps serve every comparison and its
// negation: "unless a < b" is JumpLessEqual b, a with IfUnordered|RightFirst.
type Ordering uint16

// The flags of an Ordering.
const (
	IfUnordered Ordering = 1 << iota // jump too if an operand is NaN
	RightFirst                       // convert B before A, as B stood first in the source
)

// Attributes are those of a property.
type Attributes uint32

// The attributes that a script can see.
const (
	Writable Attributes = 1 << iota
	Enumerable
	Configurable

	Ordinary = Writable | Enumerable | Configurable // what assignment gives
	Hidden   = Writable | Configurable              // what methods of classes have
)

// A Definition says what DefineIndex does with its value. The key may be a
// private name; defining one twice throws, but for a getter and setter pair.
type Definition int32

// The definitions.
const (
	DefineValue  Definition = 0
	DefineGetter Definition = 1
	DefineSetter Definition = 2
	NameByKey    Definition = 4 // a flag: the value is a function, to be named after the key
)

// An ErrorKind is a class of error that the VM can throw.
type ErrorKind uint16

// The error kinds.
const (
	PlainError ErrorKind = iota
	TypeError
	RangeError
	ReferenceError
	SyntaxError
	URIError

	ErrorKindCount
)

// A Resumption is how the library's $resume(coroutine, resumption, value) makes a
// Suspend go on. That call returns when the frame next suspends or returns, and
// $suspended(coroutine) tells which it was. A generator's is $resumeGenerator.
type Resumption int32

// The resumptions.
const (
	ResumeNext   Resumption = iota // A = value
	ResumeThrow                    // the Suspend throws value
	ResumeReturn                   // A = value, and jump
)

// Delegating makes a Next serve the yield* of a generator, which is in the given
// register. It sends A to the iterator, and at the end A is what that returned.
func (in Instruction) Delegating(generator uint16) Instruction {
	in.C = generator
	return in
}

// Gathered is how many of a call's first arguments it can fetch by itself.
const Gathered = 3

// Gathering has a Call or CallMethod copy those arguments from the given registers.
func (in Instruction) Gathering(from [Gathered]uint16) Instruction {
	in.K |= int32(from[0]) << 16
	in.X = uint32(from[1]) | uint32(from[2])<<16
	return in
}

// A Capture says what a new closure copies from the function that makes it:
// a register, or one of that function's own captures.
type Capture uint16

// CaptureRegister captures the register at the given offset.
func CaptureRegister(register uint16) Capture { return Capture(register) }

// CaptureOuter captures again the given capture of the running function.
func CaptureOuter(index uint16) Capture { return Capture(index*RegisterSize | 1) }

// CapturesPerInstruction is how many captures one Captures instruction lists.
const CapturesPerInstruction = 5

// NewCaptures lists up to CapturesPerInstruction captures, in A, B, C and K.
func NewCaptures(list []Capture) Instruction {
	var c [CapturesPerInstruction]Capture
	copy(c[:], list)
	return Instruction{Op: Captures, A: uint16(c[0]), B: uint16(c[1]), C: uint16(c[2]), K: int32(c[3]) | int32(c[4])<<16}
}
