package backtrack

// Above the registers, the stack holds entries of three words. A choice is the
// address at which to resume, the position, and a word for that instruction. An
// undo is one of the kinds below, which are no instruction's address, the old
// value, and the slot or register that had it.
const (
	entrySize    = 3
	undoCapture  = 0
	undoRegister = 1
)

//gowasm:inline
func push(stack []uint32, sp, resume, value, extra uint32) uint32 {
	stack[sp+2], stack[sp+1], stack[sp] = extra, value, resume
	return sp + entrySize
}

// undo applies the entry at sp if it is an undo, and reports whether it was.
//
//gowasm:inline
func undo(stack []uint32, sp uint32, captures []int32) bool {
	switch stack[sp] {
	case undoCapture:
		captures[stack[sp+2]] = int32(stack[sp+1])
	case undoRegister:
		stack[stack[sp+2]] = stack[sp+1]
	default:
		return false
	}
	return true
}

// dropChoices removes the choices from mark up, keeps the undos, and returns the new top.
func dropChoices(stack []uint32, mark, sp uint32) uint32 {
	top := mark
	for ; mark < sp; mark += entrySize {
		if stack[mark] <= undoRegister {
			top = push(stack, top, stack[mark], stack[mark+1], stack[mark+2])
		}
	}
	return top
}

// attempt runs the program from one position. A case that matches continues the
// loop, and one that fails leaves the switch.
func attempt[T Unit](program []uint32, text []T, pos uint32, captures []int32, stack []uint32) Outcome {
	length := uint32(len(text))
	pc, sp := uint32(HeaderSize), program[HeaderRegisters]
	for {
		// Room for one entry, which is all that any instruction but OpClear adds.
		if sp+entrySize > uint32(len(stack)) {
			return StackFull
		}
		word := program[pc]
		a := word >> OperandShift
		switch word & OpMask {
		case OpMatch:
			captures[1] = int32(pos)
			return Matched

		case OpUnit:
			if pos < length && uint32(text[pos]) == a {
				pc, pos = pc+1, pos+1
				continue
			}
		case OpEither:
			if pos < length && (uint32(text[pos]) == a || uint32(text[pos]) == program[pc+1]) {
				pc, pos = pc+2, pos+1
				continue
			}
		case OpText:
			if end := pos + a; end <= length {
				for pc++; pos < end && uint32(text[pos]) == program[pc]; {
					pc, pos = pc+1, pos+1
				}
				if pos == end {
					continue
				}
			}
		case OpSet:
			if !isPlain[T](word) {
				if next := take(program, word, text, pos); next != pos {
					pc, pos = pc+1, next
					continue
				}
			} else if pos < length && has(program, a, uint32(text[pos])) {
				pc, pos = pc+1, pos+1
				continue
			}
		case OpSpan:
			floor, enough := pos+program[pc+1], false
			if isPlain[T](word) {
				pos = skip(program, a, true, text, pos, min(length, pos+program[pc+2]))
				enough = pos >= floor
			} else {
				floor, pos, enough = takeSpan(program, pc, text, pos)
			}
			if !enough {
				break
			}
			if pc += 3; word&Retry != 0 {
				if pos != floor {
					sp = push(stack, sp, pc, pos, floor)
				}
				pc++
			}
			continue
		case OpGiveBack:
			floor := stack[sp+2]
			if isPlain[T](word) {
				for pos--; pos > floor && !has(program, a, uint32(text[pos])); {
					pos--
				}
			} else {
				_, pos = read(text, pos, word^Backward)
			}
			if pos != floor {
				sp = push(stack, sp, pc, pos, floor)
			}
			pc++
			continue
		case OpLimit:
			stack[sp+2] = program[pc+1]
			pc += 2
			continue
		case OpLazy:
			left := stack[sp+2]
			if isPlain[T](word) {
				for guard := program[pc+1]; pos < length && left > 0; pos, left = pos+1, left-1 {
					if c := uint32(text[pos]); has(program, guard, c) || !has(program, a, c) {
						break
					}
				}
			}
			if next := take(program, word, text, pos); next != pos && left > 0 {
				sp = push(stack, sp, pc, next, left-1)
			}
			pc += 2
			continue
		case OpReference:
			if next, same := takeCapture(program, pc, text, pos, captures); same {
				pc, pos = pc+2, next
				continue
			}

		case OpStart:
			if pos == 0 {
				pc++
				continue
			}
		case OpEnd:
			if pos == length {
				pc++
				continue
			}
		case OpPeek:
			if (take(program, word, text, pos) == pos) == (word&Negate != 0) {
				pc++
				continue
			}
		case OpBoundary:
			before := pos > 0 && has(program, a, uint32(text[pos-1]))
			after := pos < length && has(program, a, uint32(text[pos]))
			if (before == after) == (word&Negate != 0) {
				pc++
				continue
			}

		case OpJump:
			pc = a
			continue
		case OpIfUnit:
			if pos < length && uint32(text[pos]) == program[pc+1] {
				a = pc + 2
			}
			pc = a
			continue
		case OpIfSet:
			if pos < length && has(program, program[pc+1], uint32(text[pos])) {
				a = pc + 2
			}
			pc = a
			continue
		case OpChoice:
			pc, sp = pc+1, push(stack, sp, a, pos, 0)
			continue
		case OpSave:
			if word&Undo != 0 {
				sp = push(stack, sp, undoCapture, uint32(captures[a]), a)
			}
			captures[a] = int32(pos)
			pc++
			continue
		case OpClear:
			if sp+entrySize*(program[pc+1]-a) > uint32(len(stack)) {
				return StackFull
			}
			for ; a < program[pc+1]; a++ {
				if captures[a] >= 0 {
					sp = push(stack, sp, undoCapture, uint32(captures[a]), a)
					captures[a] = -1
				}
			}
			pc += 2
			continue
		case OpZero:
			pc, sp = pc+1, push(stack, sp, undoRegister, stack[a], a)
			stack[a] = 0
			continue
		case OpIncrement:
			pc, sp = pc+1, push(stack, sp, undoRegister, stack[a], a)
			stack[a]++
			continue
		case OpEnter:
			pc, sp = pc+1, push(stack, sp, undoRegister, stack[a], a)
			stack[a] = pos
			continue
		case OpCount:
			switch count := stack[a]; {
			case count < program[pc+1]:
				pc = program[pc+3]
			case count == program[pc+2]:
				pc = program[pc+4]
			default:
				pc += 5
			}
			continue
		case OpProgress:
			if pos != stack[a] || stack[a+1] < program[pc+1] {
				pc += 2
				continue
			}
		case OpMark:
			stack[a], stack[a+1] = sp, pos
			pc++
			continue
		case OpCommit:
			pc, sp = pc+1, dropChoices(stack, stack[a], sp)
			continue
		case OpRewind:
			pc, pos = pc+1, stack[a+1]
			continue
		case OpReject:
			sp = dropChoices(stack, stack[a], sp)
		}

		for {
			if sp == program[HeaderRegisters] {
				return NoMatch
			}
			if sp -= entrySize; !undo(stack, sp, captures) {
				break
			}
		}
		pc, pos = stack[sp], stack[sp+1]
	}
}
