package bytecode

// Groovy's instructions, which only its build of the VM runs. Where an operand is no
// number, text, list or map, they call the method that Groovy names for the operator.
const (
	// Arithmetic, in the order of JavaScript's. With C zero, the right operand is K.

	GroovyAdd    Op = firstGroovyOp + iota // A = B + C
	GroovySub                              // A = B - C
	GroovyMul                              // A = B * C
	GroovyDiv                              // A = B / C
	GroovyMod                              // A = B % C
	GroovyAnd                              // A = B & C
	GroovyOr                               // A = B | C
	GroovyXor                              // A = B ^ C
	GroovyShl                              // A = B << C
	GroovyShr                              // A = B >> C
	GroovyUshr                             // A = B >>> C
	GroovyPow                              // A = B ** C
	GroovyStep                             // A = B.next() if K is 1, or B.previous() if it is -1
	GroovyNegate                           // A = -B
	GroovyKindOf                           // A = the GroovyKind of B

	GroovyNumber // A = the number of GroovyKind #B with the bits X<<32|K and, if a decimal, the scale #C
	GroovyCast   // A = B made the type named @C, as K says: see CastOperand

	GroovyJumpTruth   // if the truth of A is #C
	GroovyJumpCompare // if A and B, or with B zero int32(X), are in the Relation #C

	GroovyGet   // A = B.@C
	GroovySet   // A.@C = B
	GroovyGetAt // A = B[C], or with C zero B[K]
	GroovyPutAt // A[B] = C

	GroovyArity       // throw unless a closure's #B parameters fit its arguments; it must run before all else
	GroovyInstantiate // if This is a class, This = a new object of it; it starts each constructor

	OpCount // the number of opcodes
)

// A GroovyKind sorts values by how the VM holds them.
type GroovyKind uint32

// The kinds. Arithmetic is done in the greater of two of the first five.
const (
	GroovyInteger GroovyKind = iota
	GroovyLong
	GroovyBigInteger
	GroovyBigDecimal
	GroovyDouble
	GroovyFloat
	GroovyShort
	GroovyByte
	GroovyCharacter
	GroovyBoolean
	GroovyNull
	GroovyString
	GroovyGString
	GroovyArrayList
	GroovyRecord // a map whose keys are all strings
	GroovyClosure
	GroovyObject // anything else
	GroovyNoKind
)

// A Conversion is one of the ways in which Groovy changes a value's type.
type Conversion int32

// The conversions.
const (
	ByAssignment   Conversion = iota // also a cast and a return
	ByAs                             // the as operator
	ByCall                           // of an argument to its parameter
	ByConstruction                   // likewise, for a constructor
	ByBridge                         // likewise, for a method that overrides one with a generic parameter
	ByLibrary                        // the name is of no type, but of the library's function that converts
)

// CastOperand is the K of a GroovyCast, which leaves values of the given kind as they are.
func CastOperand(how Conversion, kind GroovyKind) int32 { return int32(how)<<8 | int32(kind) }

// A Relation is a set of outcomes of a comparison.
type Relation uint16

// The outcomes, and the flags that say how to compare.
const (
	IsLess Relation = 1 << iota
	IsEqual
	IsGreater
	IsUnordered // two Doubles or two Floats, of which one is NaN
	ByEquality  // as == does; unequal values count as greater
	ByPrimitive // both sides have primitive types, so -0.0 is 0.0 and NaN is always greater

	Outcomes = IsLess | IsEqual | IsGreater | IsUnordered
)

// The ordinals of Java's RoundingMode, by which the VM and the host both round.
const (
	RoundUp = iota
	RoundDown
	RoundCeiling
	RoundFloor
	RoundHalfUp
	RoundHalfDown
	RoundHalfEven
	RoundUnnecessary
)
