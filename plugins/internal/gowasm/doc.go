// Package gowasm translates Go that needs no runtime into small, fast WebAssembly.
//
// The same source also builds natively, where the usual tools work on it, and must
// behave the same there. So whatever could differ between the builds is an error, as
// is anything not listed here. Only code that the exports reach is translated: the
// rest of the package, and of those it imports from its module, may be any Go.
//
// Packages are loaded with the build tag gowasm, as for linux/amd64. The output is
// the same, byte for byte, on every machine.
//
// # Directives
//
// These go in a function's doc comment:
//
//	//gowasm:export name         export the function
//	//gowasm:import module name  call this import instead; the body serves the native build
//	//gowasm:inline              inline every call, except a recursive one
//	//gowasm:noinline            inline none
//
// Otherwise a function is inlined if its optimised code is small and has neither a
// loop nor a variable in memory. A call in a loop allows twice the size. This may go anywhere in the package:
//
//	//gowasm:memory pages=3 stack=16384
//
// It sets the least initial size of the memory and the bytes of shadow stack, which
// default to what the static data needs and 16384.
//
// # Memory
//
// The memory is exported as "memory" and has no maximum. The shadow stack is lowest,
// and traps when it overflows. Static data follows, and from linear.HeapBase up the
// memory is the program's, through package linear. Types are laid out as on amd64.
// Each call of an export starts with an empty shadow stack, so it may follow a trap or
// an import that panicked, but an import must not call an export.
//
// A local variable is split into WebAssembly locals, unless it holds an array or its
// address is taken, as calling a pointer method does. Then it is on the shadow stack,
// as are slice literals and &T{}. Package-level variables are split into globals by
// the same rule, and one that nothing assigns is a constant.
//
// # The subset
//
// Types are booleans, integers (int, uint and uintptr have 64 bits), floats, structs,
// arrays, pointers, slices, strings and functions. A value that is passed, returned
// or compared holds at most 128 numbers. A slice has no capacity. Strings come from
// constants, and can be indexed, sliced, measured, copied from and compared with "".
//
// Functions may be methods, be generic and have several results, but not be variadic.
// A function value is a declared function, a method expression, or a literal that
// captures nothing.
//
// Statements are declarations, assignments, calls, if, for, range (over an integer,
// a slice or an array), expression switches, break, continue, fallthrough, forward
// goto and return. A switch on dense integer constants becomes a jump table.
//
// The built-in functions are len, copy, clear, min and max of integers, and panic,
// which ignores its argument and traps. Besides package linear, the library is:
//
//	math       Abs Ceil Copysign Floor Inf IsNaN NaN RoundToEven Sqrt Trunc
//	           Float32bits Float32frombits Float64bits Float64frombits
//	math/bits  LeadingZeros Len OnesCount RotateLeft TrailingZeros, each 32 and 64
//	unsafe     Alignof Offsetof Sizeof
//
// A package-level variable's initial value must fold to constants. It may use
// composite literals, strings, functions, addresses of other such variables, and calls
// that fold. The statements of an init function may assign it such values too, which
// lets a table hold functions that refer to it. Nothing else may change it before main.
//
// Three things are rejected because Go leaves them to the platform: converting a
// float to an integer (use linear.Int32 or linear.Int64), adding a float product that
// no conversion has rounded (write float64(x*y) + z), and reading an int, uint, pointer,
// slice, string or function through linear.At or linear.Slice.
//
// # What the program must ensure
//
// WebAssembly need not catch a breach of these. The native build panics on the first two.
//
//   - Indexes are in range, pointers are not nil and shift counts are not negative.
//   - No integer is divided by zero.
//   - A pointer to a local variable is not used after the variable's block ends.
//   - In an address p + c, where c is a constant of 1024 or more, p is not negative.
//   - No result depends on the payload of a NaN, on padding, or on whether a variable
//     is read before or after a call that changes it in the same statement.
//
// # How it works
//
// A builder lowers each function's syntax to a flat list of instructions over trees
// (ir.go), folding (fold.go) and inlining (inline.go) as it goes. The optimiser then
// tidies locals (optimize.go) and branches (flow.go), arranges accesses so that wazero
// checks fewer bounds (bounds.go), and the emitter nests the labels into blocks (emit.go).
package gowasm
