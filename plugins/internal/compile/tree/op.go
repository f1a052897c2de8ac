package tree

// Op is an operator. These have JavaScript's meaning; a language whose numbers,
// truth or equality differ adds operators of its own.
type Op uint8

// The operators, grouped by the node that holds them.
const (
	NoOp Op = iota // a plain Assign

	Negate // Unary
	Plus
	Not
	BitNot
	TypeOf
	Void
	Delete

	Increment // Update
	Decrement

	Add // Binary and Assign
	Subtract
	Multiply
	Divide
	Remainder
	Power
	ShiftLeft
	ShiftRight
	ShiftRightUnsigned
	BitAnd
	BitOr
	BitXor

	Equal // Binary
	NotEqual
	StrictEqual
	StrictNotEqual
	Less
	LessEqual
	Greater
	GreaterEqual
	In
	InstanceOf

	And // Logical and Assign
	Or
	Coalesce
)

var opText = [...]string{
	Negate: "-", Plus: "+", Not: "!", BitNot: "~", TypeOf: "typeof", Void: "void", Delete: "delete",
	Increment: "++", Decrement: "--",
	Add: "+", Subtract: "-", Multiply: "*", Divide: "/", Remainder: "%", Power: "**",
	ShiftLeft: "<<", ShiftRight: ">>", ShiftRightUnsigned: ">>>", BitAnd: "&", BitOr: "|", BitXor: "^",
	Equal: "==", NotEqual: "!=", StrictEqual: "===", StrictNotEqual: "!==",
	Less: "<", LessEqual: "<=", Greater: ">", GreaterEqual: ">=", In: "in", InstanceOf: "instanceof",
	And: "&&", Or: "||", Coalesce: "??",
}

// String returns the operator as it is written, and "" for [NoOp].
func (op Op) String() string { return opText[op] }
