package backtrack

// isWide reports whether T is UTF-16. It folds to a constant in each instance.
func isWide[T Unit]() bool { return uint32(^T(0)) > 0xFF }

// isPlain reports whether an instruction reads single units, forwards.
func isPlain[T Unit](word uint32) bool {
	if isWide[T]() {
		return word&(Backward|CodePoints) == 0
	}
	return word&Backward == 0
}

// splitsPair reports whether pos lies between the halves of a surrogate pair.
func splitsPair[T Unit](text []T, pos uint32) bool {
	return pos > 0 && pos < uint32(len(text)) && uint32(text[pos])>>10 == 0xDC00>>10 && uint32(text[pos-1])>>10 == 0xD800>>10
}

func joinPair[T Unit](text []T, middle uint32) uint32 {
	return 0x10000 + (uint32(text[middle-1])&0x3FF)<<10 + uint32(text[middle])&0x3FF
}

// read returns the next character in an instruction's mode, and the position
// past it. At the edge of the text it stays at pos.
func read[T Unit](text []T, pos, mode uint32) (c, next uint32) {
	pairs := isWide[T]() && mode&CodePoints != 0
	switch {
	case mode&Backward == 0:
		if pairs && splitsPair(text, pos+1) {
			return joinPair(text, pos+1), pos + 2
		}
		if pos < uint32(len(text)) {
			return uint32(text[pos]), pos + 1
		}
	case pos > 0:
		if pairs && splitsPair(text, pos-1) {
			return joinPair(text, pos-1), pos - 2
		}
		return uint32(text[pos-1]), pos - 1
	}
	return 0, pos
}

// has reports whether c is a member of a set.
//
//gowasm:inline
func has(program []uint32, set, c uint32) bool {
	if c < 256 {
		return program[set+c>>5]>>(c&31)&1 != 0
	}
	return rank(program, set+BitmapWords, 1, c)&1 != 0
}

// skip returns the first position from pos up to end whose unit is not a member of
// a set or, if members is false, is one. Each pass of a loop costs a fuel check,
// so it tests four units in each.
//
//gowasm:inline
func skip[T Unit](program []uint32, set uint32, members bool, text []T, pos, end uint32) uint32 {
	for ; pos+4 <= end; pos += 4 {
		four := text[pos : pos+4]
		switch {
		case has(program, set, uint32(four[0])) != members:
			return pos
		case has(program, set, uint32(four[1])) != members:
			return pos + 1
		case has(program, set, uint32(four[2])) != members:
			return pos + 2
		case has(program, set, uint32(four[3])) != members:
			return pos + 3
		}
	}
	for pos < end && has(program, set, uint32(text[pos])) == members {
		pos++
	}
	return pos
}

// rank counts the keys that are at most c in a table: a count, then entries of
// stride words that start with their key.
func rank(program []uint32, table, stride, c uint32) uint32 {
	low, high := uint32(0), program[table]
	for low < high {
		if middle := (low + high) >> 1; program[table+1+middle*stride] <= c {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

// take moves past one member of an instruction's set, or else stays at pos.
func take[T Unit](program []uint32, word uint32, text []T, pos uint32) uint32 {
	if c, next := read(text, pos, word); has(program, word>>OperandShift, c) {
		return next
	}
	return pos
}

// takeSpan runs the OpSpan at pc in any mode. floor is the position after its min.
func takeSpan[T Unit](program []uint32, pc uint32, text []T, pos uint32) (floor, end uint32, enough bool) {
	for count := uint32(0); ; count++ {
		if count == program[pc+1] {
			floor, enough = pos, true
		}
		next := take(program, program[pc], text, pos)
		if next == pos || count == program[pc+2] {
			return floor, pos, enough
		}
		pos = next
	}
}

// takeCapture runs the OpReference at pc. A group that took no part matches nothing, and succeeds.
func takeCapture[T Unit](program []uint32, pc uint32, text []T, pos uint32, captures []int32) (end uint32, same bool) {
	word, folding := program[pc], program[pc+1]
	slot := 2 * (word >> OperandShift)
	if captures[slot] < 0 || captures[slot+1] < 0 {
		return pos, true
	}
	from, to := uint32(captures[slot]), uint32(captures[slot+1])
	if word&Backward != 0 {
		from, to = to, from
	}
	for from != to {
		want, nextFrom := read(text, from, word)
		got, next := read(text, pos, word)
		if next == pos || got != want && (folding == 0 || fold(program, folding, got) != fold(program, folding, want)) {
			return pos, false
		}
		from, pos = nextFrom, next
	}
	return pos, true
}

func fold(program []uint32, folding, c uint32) uint32 {
	if n := rank(program, folding, 2, c); n > 0 && program[folding+2*n-1] == c {
		return program[folding+2*n]
	}
	return c
}
