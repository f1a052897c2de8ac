package bytecode

//go:generate go run golang.org/x/tools/cmd/stringer -type Op -output op_gen.go

// An Op is an opcode. In the table below, A, B and C stand for registers unless
// written with a prefix: #C is a plain number and @C is constant number C. K and
// X are always numbers. A jump goes K bytes from its own start. An operand that a
// line leaves out must be zero, because the VM keeps its caches there.
//
// An instruction reads all of its operands before it writes A, so A may be one of
// them, and it leaves A alone when it throws.
type Op uint16

// The instruction set.
const (
	// Variables. A box is a cell for a variable that closures share.

	Move             Op = iota // A = B
	LoadInt                    // A = K
	LoadSpecial                // A = Special(X)
	LoadConstant               // A = @(C + B<<16); a list is the same array each time
	CheckInitialized           // throw if A is Uninitialized; @C is its name
	NewBox                     // A = a box that holds B
	GetBox                     // A = what box B holds, checked like CheckInitialized with @C
	SetBox                     // box A holds B, unchecked
	GetCapture                 // A = capture #B, be it a value or a box
	GetCapturedBox             // GetBox on capture #B
	SetCapturedBox             // the box in capture #A holds B; its old value is checked with @C
	GetGlobal                  // A = the global @C; if absent it throws, or with #B=1 is undefined
	SetGlobal                  // the global @C = A; if absent, strict code throws
	GetIntrinsic               // A = the library's $name, for the name @C

	// Arithmetic, as JavaScript defines it. The Int forms take K for C.

	Add       // A = B + C
	Sub       // A = B - C
	Mul       // A = B * C
	Div       // A = B / C
	Mod       // A = B % C
	And       // A = B & C
	Or        // A = B | C
	Xor       // A = B ^ C
	Shl       // A = B << C
	Shr       // A = B >> C
	Ushr      // A = B >>> C
	AddInt    // A = B + K
	SubInt    // A = B - K
	MulInt    // A = B * K
	DivInt    // A = B / K
	ModInt    // A = B % K
	AndInt    // A = B & K
	OrInt     // A = B | K
	XorInt    // A = B ^ K
	ShlInt    // A = B << K
	ShrInt    // A = B >> K
	UshrInt   // A = B >>> K
	Pow       // A = B ** C
	Increment // A = ToNumeric(B) + K, where K is 1 or -1, or 0 to convert only
	Negate    // A = -B
	BitNot    // A = ~B

	// Conversions and tests.

	ToNumber   // A = +B
	ToString   // A = `${B}`
	ToKey      // A = B, made a primitive if it is an object, to serve twice as a key; unless C is given, and nullish
	Concat     // A = the #C strings from B on, joined
	Not        // A = !B
	TypeOf     // A = typeof B
	Equal      // A = B === C
	NotEqual   // A = B !== C
	In         // A = B in C
	InstanceOf // A = B instanceof C

	// Jumps. Those that order their operands take an Ordering in #C.

	Jump                // always
	JumpTrue            // if A is truthy
	JumpFalse           // if A is falsy
	JumpNullish         // if A is undefined or null
	JumpNotNullish      // unless it is
	JumpIs              // if A is Special(X)
	JumpIsNot           // unless it is
	JumpType            // if typeof A is Type(X)
	JumpNotType         // unless it is
	JumpEqual           // if A === B
	JumpNotEqual        // if A !== B
	JumpEqualInt        // if A === int32(X)
	JumpNotEqualInt     // if A !== int32(X)
	JumpLooseEqual      // if A == B
	JumpNotLooseEqual   // if A != B
	JumpLess            // if A < B
	JumpLessEqual       // if A <= B
	JumpLessInt         // if A < int32(X)
	JumpLessEqualInt    // if A <= int32(X)
	JumpGreaterInt      // if A > int32(X)
	JumpGreaterEqualInt // if A >= int32(X)

	// Objects. A constant key is a string, and never an array index.

	NewObject     // A = an object with the K distinct keys in the list @C and values from B on; no list if K is 0
	NewArray      // A = an array of the #C values from B on, which may be Hole
	Append        // add the #C values from B on to the array literal A
	Spread        // add all that B iterates over to the array literal A
	GetProp       // A = B.@C
	GetMethod     // GetProp, and the register after A = B
	GetLength     // A = B.length
	SetProp       // A.@C = B
	DefineProp    // give A an ordinary own property @C with the value B
	GetIndex      // A = B[C]
	GetIndexInt   // A = B[K]
	SetIndex      // A[B] = C
	DefineIndex   // give A the own property B with the value C; X is its Attributes, K a Definition
	Delete        // A = delete B[C]
	GetPrivate    // A = B.#C, where C holds a private name
	SetPrivate    // A.#B = C
	HasPrivate    // A = #C in B
	RequireObject // throw if A is undefined or null, and so cannot be destructured

	// Iteration. An iterator takes two adjacent registers.

	Iterate       // iterator A = the start of B
	Next          // A = the next value of iterator B, and jump; at its end, A = undefined and no jump; see Instruction.Delegating
	CloseIterator // leave iterator A early, unless it has ended or thrown; #B=1 drops any error

	// Functions. A call's window is the registers from B on, laid out as a frame
	// with #C arguments. The call destroys all registers from B upwards.

	Closure    // A = function K, whose Kind is #C, with #B captures that Captures instructions list
	Captures   // not run: five Capture operands of the Closure before it, see NewCaptures
	Call       // A = register uint16(K) called with no this; see Instruction.Gathering
	CallMethod // A = the window's Callee called with the window's This; likewise
	New        // A = new (register K)
	Construct  // A = the window's Callee constructed, with the window's This as new.target
	Return     // return A
	Rest       // A = an array of the arguments from number #B on; it must run before all else
	NewTarget  // A = new.target; only Rest and NeedsNew may come before it
	NeedsNew   // throw; it starts each class constructor, and constructing skips it
	CoerceThis // This = the global object if it is nullish, or else an object

	// Exceptions and coroutines.

	Throw      // throw A
	Rethrow    // throw A, which was caught, keeping the place where it was first thrown
	ThrowError // throw a new error of ErrorKind #B with the message @C
	Coroutine  // A = a coroutine that can save K bytes of this frame; with #B=1, a generator object
	Suspend    // save X bytes of the frame in coroutine B and return C; see Resumption for what follows
	Yield      // Suspend for generator B, whose consumer gets C as its next value
	Finish     // end generator B, which returns A or, with #C=1, throws it

	firstGroovyOp // see groovy.go
)
