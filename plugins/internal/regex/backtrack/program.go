// Package backtrack runs compiled regular expressions. It is part of the VM, so
// it keeps to the Go that gowasm translates, and relies on the sandbox's fuel to
// end a search that backtracks for too long.
//
// A program is a header, instructions and tables, in 32-bit words. Every address
// in it is an index into the program, so it can be moved freely.
package backtrack

// The words of the header.
const (
	HeaderGroups    = iota // how many groups there are, counting the whole match
	HeaderRegisters        // how many words at the bottom of the stack are registers
	HeaderFlags            // Anchored and Unicode
	HeaderMinLength        // no match has fewer units
	HeaderFirst            // a set that holds the first unit of every match, or 0
	HeaderRun              // a set whose runs need trying only at their start, or 0
	HeaderSize             // the first instruction comes next
)

// The bits of HeaderFlags.
const (
	Anchored = 1 << iota // a match can only start at 0
	Unicode              // a match never starts inside a surrogate pair
)

// A set is a bitmap of the characters below 256, then a count, then that many
// rising bounds: the other characters are members from the first bound up to the
// second, from the third up to the fourth, and so on.
//
// A folding is a count, then that many pairs in rising order, each a character
// and the one that stands for it when case is ignored.
const BitmapWords = 256 / 32

// An instruction's first word is its operation, mode bits and operand A. Each
// line below gives A and, after a semicolon, the words that follow. An
// instruction that fails resumes the latest choice.
const (
	OpMatch = iota

	OpUnit      // unit
	OpEither    // unit; other unit
	OpText      // length; units...
	OpSet       // set
	OpSpan      // set; min, max: takes all that it can
	OpGiveBack  // guard: follows an OpSpan that has Retry, and is where it resumes
	OpLimit     // ; max: starts the OpLazy that follows
	OpLazy      // set; guard: takes as little as it can
	OpReference // group; folding or 0

	OpStart    //
	OpEnd      //
	OpPeek     // set: tests a character without taking it
	OpBoundary // set: exactly one of the units on either side is a member

	OpJump      // target
	OpIfUnit    // target; unit: jumps unless that unit is next
	OpIfSet     // target; set: jumps unless a member is next
	OpChoice    // target: goes on, and resumes at target if that fails
	OpSave      // slot of captures
	OpClear     // first slot; end slot
	OpZero      // register
	OpCount     // register; min, max, body, exit: jumps if the count leaves no choice
	OpIncrement // register
	OpEnter     // register: records the position at which a pass starts
	OpProgress  // register; min: fails an empty pass once the next register has reached min
	OpMark      // register: records the choices so far, and in the next one the position
	OpCommit    // register: drops the choices made since the mark
	OpRewind    // register: returns to the position of the mark
	OpReject    // register: undoes everything since the mark, and fails

	OpMask = 1<<5 - 1
)

// The mode bits of an instruction.
const (
	Backward   = 1 << (5 + iota) // read towards the start of the text
	CodePoints                   // take a surrogate pair as one character
	Negate                       // OpPeek, OpBoundary: succeed where it would fail
	Retry                        // OpSpan: an OpGiveBack follows
	Undo                         // OpSave: restore the slot when backtracking

	OperandShift = 5 + iota
)

// Unbounded is the max of a repetition that has none.
const Unbounded = 1<<31 - 1
