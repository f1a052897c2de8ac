package wasm

import "fmt"

// An Instr is one instruction of a function's body.
type Instr struct {
	Op         Op
	Padding    uint8     // needless bytes in a prefixed opcode
	Start, End int32     // in the body
	Index      uint32    // the first index or label among its immediates; of BrTable, the default
	Type       BlockType // of Block, Loop and If
}

// AppendTo copies the instruction from its body, without the padding.
func (i Instr) AppendTo(c Code, body []byte) Code {
	return c.Op(i.Op).Append(body[int(i.Start)+i.Op.size()+int(i.Padding) : i.End])
}

// A Scanner reads a function's instructions, and checks their nesting, their
// indices and the number of values that each block leaves.
type Scanner struct {
	Instr
	// Labels holds the targets of a BrTable, the default last, until the next Scan.
	Labels []uint32
	// Height is how many values the operand stack holds after the instruction, if the code is valid.
	Height int

	r      reader
	module *Module
	locals int
	open   []frame
}

// Reset starts on a function of m.
func (s *Scanner) Reset(m *Module, f *Func) {
	s.r, s.module = reader{data: f.Body, base: f.Offset}, m
	s.open, s.Height = append(s.open[:0], frame{op: Block, results: len(m.Types[f.Type].Results)}), 0
	s.locals = m.NumLocals(f)
}

// Err says why Scan stopped before the function's end, if it did.
func (s *Scanner) Err() error { return s.r.err }

// Scan reads the next instruction. The last is the End that closes the function.
func (s *Scanner) Scan() bool {
	r := &s.r
	if len(s.open) == 0 {
		if r.more() {
			r.failf("code after the end of a function")
		}
		return false
	}
	s.Start, s.Padding = int32(r.pos), 0
	s.Op = Op(r.byte())
	switch op := s.Op; op {
	case LocalGet, LocalSet, LocalTee:
		s.Index = r.index("local", s.locals)
	case I32Const:
		r.signed(32)
	case I64Const:
		r.signed(64)
	case F32Const:
		r.bytes(4)
	case F64Const:
		r.bytes(8)
	case Unreachable, Nop, Return, Drop, Select, RefIsNull, End:
	case Block, Loop, If:
		s.blockType()
	case Else:
		if s.open[len(s.open)-1].op != If {
			r.failf("else without if")
		}
	case Br, BrIf:
		s.Index = r.index("label", len(s.open))
	case BrTable:
		s.Labels = s.Labels[:0]
		for n := r.count("branch targets", MaxSize); n >= 0 && r.err == nil; n-- {
			s.Index = r.index("label", len(s.open))
			s.Labels = append(s.Labels, s.Index)
		}
	case Call, RefFunc:
		s.Index = r.index("function", s.module.NumFuncs())
	case CallIndirect:
		s.Index = r.index("type", len(s.module.Types))
		s.table()
	case SelectTyped:
		if r.byte() != 1 {
			r.failf("select must have one type")
		}
		r.valueType()
	case GlobalGet, GlobalSet:
		s.Index = r.index("global", len(s.module.Globals))
	case TableGet, TableSet:
		s.Index = s.table()
	case MemorySize, MemoryGrow:
		s.memory()
	case RefNull:
		r.refType()
	case miscPrefix:
		s.misc()
	case vectorPrefix:
		s.vector()
	default:
		if op.Accesses() {
			s.address()
		} else if op < I32Eqz || op > I64Extend32S {
			r.unsupported(proposal(op))
		}
	}
	if s.End = int32(r.pos); r.err == nil {
		s.countOperands()
	}
	return r.err == nil
}

func (s *Scanner) blockType() {
	start := s.r.pos
	s.Type = BlockType(s.r.signed(33))
	switch {
	case s.Type >= BlockType(len(s.module.Types)), s.Type < 0 && s.r.pos != start+1:
		s.r.failf("there is no type %d", s.Type)
	case s.Type < 0 && s.Type != Void:
		s.r.checkType(byte(s.Type) & 0x7f)
	}
}

func (s *Scanner) table() uint32 { return s.r.index("table", len(s.module.Tables)) }

func (s *Scanner) memory() {
	if s.r.byte() != 0 {
		s.r.unsupported("multiple memories")
	} else if s.module.Memory == nil {
		s.r.failf("there is no memory")
	}
}

func (s *Scanner) address() {
	s.r.index("alignment", 5)
	s.r.u32()
}

// prefixed reads the rest of an opcode.
func (s *Scanner) prefixed(last uint32) {
	n := s.r.u32()
	if n > last {
		s.r.unsupported(fmt.Sprintf("opcode %#x %d", byte(s.Op), n))
	}
	s.Op = s.Op<<8 | Op(n&0xff)
	s.Padding = uint8(s.r.pos - int(s.Start) - s.Op.size())
}

func (s *Scanner) misc() {
	s.prefixed(uint32(TableFill & 0xff))
	switch s.Op {
	case MemoryInit:
		s.Index = s.r.index("data segment", len(s.module.Data))
		s.memory()
	case DataDrop:
		s.Index = s.r.index("data segment", len(s.module.Data))
	case MemoryCopy:
		s.memory()
		s.memory()
	case MemoryFill:
		s.memory()
	case TableInit:
		s.Index = s.r.index("element segment", len(s.module.Elements))
		s.table()
	case ElemDrop:
		s.Index = s.r.index("element segment", len(s.module.Elements))
	case TableCopy:
		s.Index = s.table()
		s.table()
	case TableGrow, TableSize, TableFill:
		s.Index = s.table()
	}
}

func (s *Scanner) vector() {
	s.prefixed(0xff)
	switch op := s.Op; {
	case op <= V128Store, op == 0xfd5c, op == 0xfd5d: // loads and stores
		s.address()
	case op == V128Const, op == I8x16Shuffle:
		s.r.bytes(16)
	case op >= 0xfd15 && op <= 0xfd22: // extract or replace a lane
		s.r.byte()
	case op >= 0xfd54 && op <= 0xfd5b: // load or store a lane
		s.address()
		s.r.byte()
	}
}

// proposal names the later feature that an opcode belongs to.
func proposal(op Op) string {
	switch op {
	case 0x06, 0x07, 0x08, 0x09, 0x0a, 0x18, 0x19, 0x1f:
		return "exception handling"
	case 0x12, 0x13, 0x15:
		return "tail calls"
	case 0x14, 0xd3, 0xd4, 0xd5, 0xd6, 0xfb:
		return "typed references and garbage collection"
	case 0xfe:
		return "threads"
	}
	return fmt.Sprintf("opcode %#x", byte(op))
}
