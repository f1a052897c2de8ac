package wasm

// An Op is an opcode. A prefixed one has its prefix in the high byte.
type Op uint16

// The opcodes that have a use here. Scanner reads the others too.
const (
	Unreachable  Op = 0x00
	Nop          Op = 0x01
	Block        Op = 0x02
	Loop         Op = 0x03
	If           Op = 0x04
	Else         Op = 0x05
	End          Op = 0x0b
	Br           Op = 0x0c
	BrIf         Op = 0x0d
	BrTable      Op = 0x0e
	Return       Op = 0x0f
	Call         Op = 0x10
	CallIndirect Op = 0x11
	Drop         Op = 0x1a
	Select       Op = 0x1b
	SelectTyped  Op = 0x1c
	LocalGet     Op = 0x20
	LocalSet     Op = 0x21
	LocalTee     Op = 0x22
	GlobalGet    Op = 0x23
	GlobalSet    Op = 0x24
	TableGet     Op = 0x25
	TableSet     Op = 0x26
	I32Load      Op = 0x28
	I64Load      Op = 0x29
	I32Load8U    Op = 0x2d
	I32Load16U   Op = 0x2f
	I32Store     Op = 0x36
	I64Store     Op = 0x37
	I32Store8    Op = 0x3a
	I32Store16   Op = 0x3b
	I64Store32   Op = 0x3e
	MemorySize   Op = 0x3f
	MemoryGrow   Op = 0x40
	I32Const     Op = 0x41
	I64Const     Op = 0x42
	F32Const     Op = 0x43
	F64Const     Op = 0x44
	I32Eqz       Op = 0x45
	I32Eq        Op = 0x46
	I32LtS       Op = 0x48
	I32LtU       Op = 0x49
	I32GtU       Op = 0x4b
	I32LeU       Op = 0x4d
	I32GeU       Op = 0x4f
	I32Add       Op = 0x6a
	I32Sub       Op = 0x6b
	I32Mul       Op = 0x6c
	I32And       Op = 0x71
	I32Or        Op = 0x72
	I32Xor       Op = 0x73
	I64Or        Op = 0x84
	I64Extend32S Op = 0xc4
	RefNull      Op = 0xd0
	RefIsNull    Op = 0xd1
	RefFunc      Op = 0xd2

	miscPrefix Op = 0xfc
	MemoryInit Op = 0xfc08
	DataDrop   Op = 0xfc09
	MemoryCopy Op = 0xfc0a
	MemoryFill Op = 0xfc0b
	TableInit  Op = 0xfc0c
	ElemDrop   Op = 0xfc0d
	TableCopy  Op = 0xfc0e
	TableGrow  Op = 0xfc0f
	TableSize  Op = 0xfc10
	TableFill  Op = 0xfc11

	vectorPrefix     Op = 0xfd
	V128Load         Op = 0xfd00
	V128Store        Op = 0xfd0b
	V128Const        Op = 0xfd0c
	I8x16Shuffle     Op = 0xfd0d
	I8x16Splat       Op = 0xfd0f
	I32x4ExtractLane Op = 0xfd1b
	I64x2ExtractLane Op = 0xfd1d
)

// Accesses reports whether op is a load or a store, with an alignment and an offset.
func (op Op) Accesses() bool {
	return op >= I32Load && op <= I64Store32 || op >= V128Load && op <= V128Store || op >= 0xfd54 && op <= 0xfd5d
}

// size is the length of the shortest encoding.
func (op Op) size() int {
	if op <= 0xff {
		return 1
	}
	return 2 + int(op>>7&1)
}

// A BlockType is a type index, Void, or the Result of one value.
type BlockType int64

// Void is the type of a block that takes and gives nothing.
const Void BlockType = -0x40

// Result is the type of a block that gives one value.
func Result(t ValueType) BlockType { return BlockType(t) - 0x80 }

// Code is a sequence of instructions. Its methods append, as the built-in does.
type Code []byte

// Op appends an instruction whose immediates are unsigned.
func (c Code) Op(op Op, immediates ...uint32) Code {
	if op > 0xff {
		c = appendU32(append(c, byte(op>>8)), uint32(op&0xff))
	} else {
		c = append(c, byte(op))
	}
	for _, n := range immediates {
		c = appendU32(c, n)
	}
	return c
}

// Open appends Block, Loop or If.
func (c Code) Open(op Op, t BlockType) Code { return appendSigned(c.Op(op), int64(t)) }

// I32 appends i32.const.
func (c Code) I32(n int32) Code { return appendSigned(c.Op(I32Const), int64(n)) }

// I64 appends i64.const.
func (c Code) I64(n int64) Code { return appendSigned(c.Op(I64Const), n) }

// Get appends local.get for each of the locals.
func (c Code) Get(locals ...uint32) Code {
	for _, local := range locals {
		c = c.Op(LocalGet, local)
	}
	return c
}

// Append appends encoded instructions.
func (c Code) Append(more Code) Code { return append(c, more...) }
