package backtrack

// Unit is a code unit of the text: Latin-1 or UTF-16.
type Unit interface{ uint8 | uint16 }

// Outcome is how a search ended.
type Outcome uint32

// The outcomes of a search.
const (
	NoMatch   Outcome = iota
	Matched           // captures holds the match
	StackFull         // repeat the search with a larger stack
)

// Groups returns how many groups a program has, counting the whole match as group 0.
func Groups(program []uint32) uint32 { return program[HeaderGroups] }

// Search finds the first match that starts at or after start or, if sticky, only
// at start. On a match, group g is text[captures[2*g]:captures[2*g+1]], and both
// are -1 if it took no part; after any other outcome they mean nothing.
//
// captures must hold 2*Groups(program) values. stack is scratch space of any
// size and content; most searches need only a few dozen words.
func Search[T Unit](program []uint32, text []T, start uint32, sticky bool, captures []int32, stack []uint32) Outcome {
	flags, length := program[HeaderFlags], uint32(len(text))
	unicode := isWide[T]() && flags&Unicode != 0
	if unicode && splitsPair(text, start) {
		start--
	}
	if length < program[HeaderMinLength] {
		return NoMatch
	}
	last := length - program[HeaderMinLength] // the last start worth trying
	if sticky {
		last = min(last, start)
	}
	if flags&Anchored != 0 {
		last = 0
	}
	// A failed attempt undoes its captures, so once is enough.
	for slot := 2 * Groups(program); slot > 2; slot -= 2 {
		captures[slot-2], captures[slot-1] = -1, -1
	}

	for ; start <= last; start++ {
		if first := program[HeaderFirst]; first != 0 {
			if start = skip(program, first, false, text, start, last+1); start > last {
				break
			}
		}
		if unicode && splitsPair(text, start) {
			continue
		}
		if outcome := attempt(program, text, start, captures, stack); outcome != NoMatch {
			captures[0] = int32(start)
			return outcome
		}
		if run := program[HeaderRun]; run != 0 {
			for start < last && has(program, run, uint32(text[start])) {
				start++
			}
		}
	}
	return NoMatch
}
