package compile

import (
	"slices"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// An assembler collects the parts of one function. It drops instructions that
// nothing can reach.
type assembler struct {
	*unit
	out  *bc.Function
	pos  tree.Pos // the latest place, where a refusal points
	dead bool     // the next instruction cannot be reached

	top register // the first free one

	labels []labelState
	jumps  []int // the instructions whose K is still a label

	// Most instructions can reach only the first constants, so the values that
	// LoadConstant loads are kept apart and placed after them.
	names, values pool
}

// newAssembler takes over the lists of one that has finished.
func (u *unit) newAssembler(out *bc.Function) assembler {
	a := assembler{unit: u, out: out}
	if last := len(u.spare) - 1; last >= 0 {
		old := &u.spare[last]
		out.Code, out.Places, a.labels, a.jumps = old.code[:0], old.places[:0], old.labels[:0], old.jumps[:0]
		a.names, a.values, u.spare = old.names.emptied(), old.values.emptied(), u.spare[:last]
	}
	return a
}

// A label is a place in the code. The zero label is none.
type label int32

type labelState struct {
	instruction int32
	wanted      bool // something jumps to it
}

// A register is an offset in the frame. They are taken and freed like a stack.
type register = uint16

const step = bc.RegisterSize

// reserve takes count adjacent registers and returns the first.
func (a *assembler) reserve(count int) register {
	first := a.top
	end := int(first) + count*step
	if end > bc.MaxFrameSize {
		refuse(a.pos, "function is too large: it needs more than %d variables and intermediate values at once", bc.MaxFrameSize/step)
	}
	a.top = register(end)
	a.out.FrameSize = max(a.out.FrameSize, a.top)
	return first
}

func (a *assembler) temp() register { return a.reserve(1) }

// next returns the first free register without taking it.
func (a *assembler) next() register {
	a.top = a.temp()
	return a.top
}

// batchIsFull reports whether a run of count values should be used up before more
// are added, so that long and deep literals fit in a frame.
func (a *assembler) batchIsFull(count int) bool {
	return count >= 64 || count > 0 && a.top > bc.MaxFrameSize/2
}

// push is append for lists that may get long. It doubles their room, where append
// adds a quarter and so allocates five times what it ends with.
func push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = append(make([]T, 0, max(2*len(list), 8)), list...)
	}
	return append(list, item)
}

func (a *assembler) emit(in bc.Instruction) {
	// One that is dropped counts too, as it took as much work.
	if a.instructions++; a.instructions > maxInstructions {
		refuse(a.pos, "script is too large: it needs more than %d instructions", maxInstructions)
	}
	if a.dead {
		return
	}
	a.out.Code = push(a.out.Code, in)
	switch in.Op {
	case bc.Jump, bc.Return, bc.Throw, bc.Rethrow, bc.ThrowError, bc.Finish:
		a.dead = true
	}
}

func (a *assembler) op(op bc.Op, x, y, z uint16) { a.emit(bc.Instruction{Op: op, A: x, B: y, C: z}) }

func (a *assembler) opInt(op bc.Op, x, y register, k int32) {
	a.emit(bc.Instruction{Op: op, A: x, B: y, K: k})
}

func (a *assembler) move(dst, src register) {
	if dst != src {
		a.op(bc.Move, dst, src, 0)
	}
}

// copy returns a new register with the value of src.
func (a *assembler) copy(src register) register {
	dst := a.temp()
	a.move(dst, src)
	return dst
}

func (a *assembler) loadSpecial(dst register, special bc.Special) {
	a.emit(bc.Instruction{Op: bc.LoadSpecial, A: dst, X: uint32(special)})
}

func (a *assembler) loadInt(dst register, k int) { a.opInt(bc.LoadInt, dst, 0, int32(k)) }

func (a *assembler) loadConstant(dst register, value wire.Value) {
	if k, ok := asInt32(value); ok {
		a.loadInt(dst, int(k))
	} else if special, ok := asSpecial(value); ok {
		a.loadSpecial(dst, special)
	} else {
		a.opInt(bc.LoadConstant, dst, 0, int32(a.values.add(value)))
	}
}

func asSpecial(value wire.Value) (bc.Special, bool) {
	switch value := value.(type) {
	case nil:
		return bc.Undefined, true
	case wire.Null:
		return bc.Null, true
	case wire.Bool:
		if value {
			return bc.True, true
		}
		return bc.False, true
	}
	return 0, false
}

func (a *assembler) throwError(kind bc.ErrorKind, message string) {
	a.op(bc.ThrowError, 0, uint16(kind), a.name(message))
}

// name returns the number of a string constant, for an operand C.
func (a *assembler) name(text string) uint16 {
	return a.near(a.names.intern(text, func() wire.Value { return wire.String(text) }))
}

func (a *assembler) near(index int) uint16 {
	if index >= maxNames {
		refuse(a.pos, "function is too large: it uses more than %d different names", maxNames)
	}
	return uint16(index)
}

// at sets the source position of the instructions that follow.
func (a *assembler) at(pos tree.Pos) { a.about(pos, "") }

// about also says how the source names their subject.
func (a *assembler) about(pos tree.Pos, subject string) {
	a.mark(bc.Place{Offset: uint32(pos), Subject: subject})
}

func (a *assembler) mark(place bc.Place) {
	a.pos, place.Instruction = tree.Pos(place.Offset), a.here()
	places := a.out.Places
	if n := len(places); n > 0 && places[n-1].Instruction == place.Instruction {
		places = places[:n-1]
	}
	if n := len(places); n == 0 || places[n-1].Offset != place.Offset || places[n-1].Subject != place.Subject || places[n-1].IsAccess != place.IsAccess {
		places = push(places, place)
	}
	a.out.Places = places
}

func (a *assembler) here() uint32 { return uint32(len(a.out.Code)) }

func (a *assembler) newLabel() label {
	a.labels = push(a.labels, labelState{})
	return label(len(a.labels))
}

// wantedLabel returns a label for a jump that will be emitted after it is placed.
func (a *assembler) wantedLabel() label {
	l := a.newLabel()
	a.want(l)
	return l
}

func (a *assembler) want(l label) {
	if !a.dead {
		a.labels[l-1].wanted = true
	}
}

// place puts l before the next instruction.
func (a *assembler) place(l label) {
	a.labels[l-1].instruction = int32(a.here())
	a.dead = a.dead && !a.labels[l-1].wanted
}

// branch emits an instruction that may jump.
func (a *assembler) branch(in bc.Instruction, to label) {
	if !a.dead {
		a.want(to)
		in.K, a.jumps = int32(to), push(a.jumps, len(a.out.Code))
	}
	a.emit(in)
}

func (a *assembler) jump(to label) { a.branch(bc.Instruction{Op: bc.Jump}, to) }

func (a *assembler) jumpOn(op bc.Op, value register, to label) {
	a.branch(bc.Instruction{Op: op, A: value}, to)
}

func (a *assembler) jumpIfDefined(value register, to label) {
	a.branch(bc.Instruction{Op: bc.JumpIsNot, A: value, X: uint32(bc.Undefined)}, to)
}

// catch sends what the instructions since start throw to a label.
func (a *assembler) catch(start uint32, exception register, to label) {
	if start < a.here() {
		a.labels[to-1].wanted = true
		a.out.Handlers = append(a.out.Handlers, bc.Handler{Start: start, End: a.here(), Target: uint32(to), Register: uint32(exception)})
	}
}

// finish gives jumps, handlers and constants their final numbers.
func (a *assembler) finish() {
	code := a.out.Code
	target := func(i int32) int32 { return a.labels[code[i].K-1].instruction }
	targets := make([]int32, len(a.jumps))
	for n, i := range a.jumps {
		to := target(int32(i))
		for hops := 0; hops < 4 && code[to].Op == bc.Jump; hops++ {
			to = target(to)
		}
		targets[n] = to
	}
	for n, i := range a.jumps {
		if to := targets[n]; code[i].Op == bc.Jump && code[to].Op == bc.Return {
			code[i] = code[to]
		} else {
			code[i].K = (to - int32(i)) * bc.InstructionSize
		}
	}
	for i, h := range a.out.Handlers {
		a.out.Handlers[i].Target = uint32(a.labels[h.Target-1].instruction)
	}
	for i, in := range code {
		if in.Op == bc.LoadConstant {
			index := int(in.K) + len(a.names.list)
			code[i] = bc.Instruction{Op: in.Op, A: in.A, B: uint16(index >> 16), C: uint16(index)}
		}
	}
	a.out.Constants = slices.Concat(a.names.list, a.values.list)
	if len(code) < maxSpare {
		a.spare = append(a.spare, spareLists{code, a.out.Places, a.labels, a.jumps, a.names, a.values})
		a.out.Code, a.out.Places = slices.Clone(code), slices.Clone(a.out.Places)
	}
}
