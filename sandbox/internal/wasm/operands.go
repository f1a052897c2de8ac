package wasm

// A frame is a block that encloses the Scanner's instruction.
type frame struct {
	op              Op
	base            int // the height of the operand stack below its parameters
	params, results int
	dead            bool // control cannot reach this far in it
}

// countOperands follows the height of the operand stack over the current instruction.
func (s *Scanner) countOperands() {
	top := &s.open[len(s.open)-1]
	switch s.Op {
	case If:
		s.Height--
		fallthrough
	case Block, Loop:
		f := frame{op: s.Op}
		if s.Type >= 0 {
			t := s.module.Types[s.Type]
			f.params, f.results = len(t.Params), len(t.Results)
		} else if s.Type != Void {
			f.results = 1
		}
		f.base = max(s.Height-f.params, top.base)
		s.open, s.Height = append(s.open, f), f.base+f.params
	case Else:
		s.checkResults(top)
		top.op, top.dead, s.Height = Else, false, top.base+top.params
	case End:
		s.checkResults(top)
		s.open, s.Height = s.open[:len(s.open)-1], top.base+top.results
	case Unreachable, Br, BrTable, Return:
		top.dead, s.Height = true, top.base
	case Call:
		s.Height += s.module.Types[s.module.TypeOf(s.Index)].effect()
	case CallIndirect:
		s.Height += s.module.Types[s.Index].effect() - 1
	default:
		s.Height += s.Op.effect()
	}
}

func (s *Scanner) checkResults(f *frame) {
	if left := s.Height - f.base; left != f.results && !f.dead {
		s.r.failf("a block leaves %d values, and its type says %d", left, f.results)
	}
}

func (t FuncType) effect() int { return len(t.Results) - len(t.Params) }

// effect is what an instruction pushes, less what it pops, unless it calls or bears on control.
func (op Op) effect() int {
	if op > 0xff {
		return int(prefixedEffects[op>>8&1][op&0xff])
	}
	return int(plainEffects[op])
}

// A span is the opcodes from one to another. Those in no span leave the height as it is.
type span [2]Op

var plainEffects = effects(map[int8][]span{
	+1: {{LocalGet, LocalGet}, {GlobalGet, GlobalGet}, {MemorySize, MemorySize}, {I32Const, F64Const}, {RefNull, RefNull}, {RefFunc, RefFunc}},
	-1: {
		{BrIf, BrIf}, {Drop, Drop}, {LocalSet, LocalSet}, {GlobalSet, GlobalSet},
		{0x46, 0x4f}, {0x51, 0x66}, // comparisons
		{0x6a, 0x78}, {0x7c, 0x8a}, {0x92, 0x98}, {0xa0, 0xa6}, // binary arithmetic
	},
	-2: {{Select, SelectTyped}, {TableSet, TableSet}, {I32Store, I64Store32}},
})

var prefixedEffects = [2][256]int8{
	miscPrefix & 1: effects(map[int8][]span{
		+1: {{TableSize, TableSize}},
		-1: {{TableGrow, TableGrow}},
		-3: {{MemoryInit, MemoryInit}, {MemoryCopy, TableInit}, {TableCopy, TableCopy}, {TableFill, TableFill}},
	}),
	vectorPrefix & 1: effects(map[int8][]span{
		+1: {{V128Const, V128Const}},
		-1: {
			{0x0d, 0x0e},                                                         // shuffle and swizzle
			{0x17, 0x17}, {0x1a, 0x1a}, {0x1c, 0x1c}, {0x1e, 0x1e}, {0x20, 0x20}, // replace a lane
			{0x22, 0x4c}, {0x4e, 0x51}, {0x54, 0x57}, // the last of those, comparisons, logic, load a lane
			{0x65, 0x66}, {0x6b, 0x73}, {0x76, 0x79}, {0x7b, 0x7b}, // i8x16
			{0x82, 0x82}, {0x85, 0x86}, {0x8b, 0x93}, {0x95, 0x9f}, // i16x8
			{0xab, 0xbf}, {0xcb, 0xdf}, {0xe4, 0xeb}, {0xf0, 0xf7}, // i32x4, i64x2, f32x4, f64x2
		},
		-2: {{V128Store, V128Store}, {0x52, 0x52}, {0x58, 0x5b}}, // with bitselect, and store a lane
	}),
}

func effects(spans map[int8][]span) (table [256]int8) {
	for effect, list := range spans {
		for _, s := range list {
			for op := s[0]; op <= s[1]; op++ {
				table[op&0xff] = effect
			}
		}
	}
	return table
}
