package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Code is the image of a function, as bytecode.Header describes it. The host
// supplies it when the function is first called.
type Code uint32

type instruction = bytecode.Instruction

const instructionSize = bytecode.InstructionSize

func instructionAt(pc uint32) *instruction { return linear.At[instruction](pc) }

func (c Code) at() *bytecode.Header { return linear.At[bytecode.Header](uint32(c)) }
func (c Code) entry() uint32        { return uint32(c) + bytecode.HeaderSize }
func (c Code) frameSize() uint32    { return uint32(c.at().FrameSize) }

// indexOf numbers the instruction at pc.
func (c Code) indexOf(pc uint32) uint32 { return (pc - c.entry()) / instructionSize }

func (c Code) slot(i uint32) uint32 {
	return c.entry() + c.at().Instructions*instructionSize + i*bytecode.SlotSize
}

func (c Code) handlers() []bytecode.Handler {
	return linear.Slice[bytecode.Handler](c.slot(c.at().Constants), c.at().Handlers)
}

// constant decodes on first use. A slot that holds an integer has the offset of
// its constant, so a decoded number is kept as a double.
func (c Code) constant(i uint32) Value {
	v := load(c.slot(i))
	if v.isInt() {
		v, _ = decode(uint32(c) + uint32(v))
		if v.isString() {
			v = v.string().intern().value()
		} else if v.isInt() {
			v = doubleValue(v.number())
		}
		store(c.slot(i), v)
	}
	if v.isDouble() {
		return numberValue(v.double())
	}
	return v
}

func (c Code) key(i uint16) Key { return Key(c.constant(uint32(i))) }
func (c Code) name() Value      { return c.constant(c.at().Constants - 1) }

// loadedCode gives 0 for a function that has not been loaded.
func loadedCode(id bytecode.FunctionID) Code {
	v, _ := realm().code.own(indexKey(uint32(id)))
	if v == absent {
		return 0
	}
	return Code(v)
}

func loadCode(id bytecode.FunctionID) Code {
	if c := loadedCode(id); c != 0 {
		return c
	}
	cell, _ := receive(uint32(id))
	headerAt(cell).kind = kindCode
	if id.Index() != 0 { // a unit's top level runs once, and can then be collected
		keepCode(Code(cell))
	}
	return Code(cell)
}

func keepCode(c Code) {
	realm().code.addUnique(indexKey(uint32(c.at().ID)), tagged(tagCell, uint32(c)), 0)
}
