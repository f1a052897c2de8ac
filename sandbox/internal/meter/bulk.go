package meter

import "github.com/toolcrib/toolcrib/sandbox/internal/wasm"

// The parameters and locals of the bulk helpers.
const (
	dst uint32 = iota
	src        // or the byte to fill with
	size
	step   // i32
	vector // v128
)

// chunkSize is the most that a bulk operation moves between two checks, at a unit of fuel a byte.
const chunkSize = 64 << 10

// A span is a way to move between width*count and twice that many bytes: count
// accesses from the front and count from the back, which overlap in the middle.
type span struct {
	width, count uint32
	load, store  wasm.Op
	lane         wasm.Op // takes a value for store out of a vector, if it is not one
}

var spans = []span{
	{1, 1, wasm.I32Load8U, wasm.I32Store8, wasm.I32x4ExtractLane},
	{2, 1, wasm.I32Load16U, wasm.I32Store16, wasm.I32x4ExtractLane},
	{4, 1, wasm.I32Load, wasm.I32Store, wasm.I32x4ExtractLane},
	{8, 1, wasm.I64Load, wasm.I64Store, wasm.I64x2ExtractLane},
	{16, 1, wasm.V128Load, wasm.V128Store, 0},
	{16, 2, wasm.V128Load, wasm.V128Store, 0},
	{16, 4, wasm.V128Load, wasm.V128Store, 0},
}

func (s span) half() int32 { return int32(s.width * s.count) }

// smallBulk copies or fills up to 128 bytes with plain loads and stores. That is
// quicker than wazero's own instructions, of which the copy calls Go's memmove
// and the fill calls it once for each doubling.
func (w *rewriter) smallBulk(op wasm.Op) wasm.Code {
	var c wasm.Code
	c = c.Get(size).I32(1).Op(wasm.I32Sub).I32(2*spans[len(spans)-1].half()).Op(wasm.I32LtU).Open(wasm.If, wasm.Void)
	if op == wasm.MemoryFill {
		c = c.Get(src).Op(wasm.I8x16Splat).Op(wasm.LocalSet, vector)
	}
	c = chooseSpan(c, op, spans).Op(wasm.End)
	return w.call(c.Get(dst, src, size), helper{kind: chunkedBulk, op: op})
}

func chooseSpan(c wasm.Code, op wasm.Op, choices []span) wasm.Code {
	if len(choices) == 1 {
		return choices[0].move(c, op).Op(wasm.Return)
	}
	middle := len(choices) / 2
	c = c.Get(size).I32(choices[middle].half()).Op(wasm.I32GtU).Open(wasm.If, wasm.Void)
	return chooseSpan(chooseSpan(c, op, choices[middle:]).Op(wasm.End), op, choices[:middle])
}

// move loads everything and then stores it, the last byte first. So overlap is
// harmless, and a trap comes before any write.
func (s span) move(c wasm.Code, op wasm.Op) wasm.Code {
	// With dst in bounds, adding to it cannot wrap.
	c = c.Get(dst).Op(wasm.I32Load8U, 0, 0).Op(wasm.Drop)
	c = c.Get(size).I32(s.half()).Op(wasm.I32Sub).Op(wasm.LocalSet, step)
	for i := range 2 * s.count {
		address := func(c wasm.Code, base uint32) wasm.Code {
			if i < s.count {
				return c.Get(base)
			}
			return c.Get(base, step).Op(wasm.I32Add)
		}
		switch c = address(c, dst); {
		case op == wasm.MemoryCopy:
			c = address(c, src).Op(s.load, 0, i%s.count*s.width)
		case s.lane != 0:
			c = c.Get(vector).Op(s.lane, 0)
		default:
			c = c.Get(vector)
		}
	}
	for i := 2 * s.count; i > 0; i-- {
		c = c.Op(s.store, 0, (i-1)%s.count*s.width)
	}
	return c
}

func (w *rewriter) chunkedBulk(h helper) wasm.Code {
	var c, instr wasm.Code
	addresses := []uint32{dst, src}
	if h.op == wasm.MemoryFill {
		instr, addresses = instr.Op(h.op, 0), addresses[:1]
	} else {
		instr = instr.Op(h.op, h.segment, 0)
	}
	// operands pushes dst and src, moved on by a local.
	operands := func(c wasm.Code, by uint32) wasm.Code {
		for _, address := range addresses {
			c = c.Get(address, by).Op(wasm.I32Add)
		}
		if h.op == wasm.MemoryFill {
			c = c.Get(src)
		}
		return c
	}
	shorten := wasm.Code{}.Get(size, step).Op(wasm.I32Sub).Op(wasm.LocalSet, size)

	// One chunk or less needs no loop. Nor does a range that wraps, which traps.
	c = c.Open(wasm.Block, wasm.Void).Get(size).I32(chunkSize).Op(wasm.I32LeU).Op(wasm.BrIf, 0)
	for _, address := range addresses {
		c = c.Get(address, size).Op(wasm.I32Add).Get(size).Op(wasm.I32LtU).Op(wasm.BrIf, 0)
	}
	// Moving nothing at the far end traps, before any write, if the whole would.
	c = operands(c, size).I32(0).Append(instr)

	c = c.I32(chunkSize).Op(wasm.LocalSet, step).Open(wasm.Loop, wasm.Void)
	c = w.spend(c, wasm.Code{}.Get(step)).Append(shorten)
	if h.op == wasm.MemoryCopy {
		// A copy to a higher address goes from the back, in case of overlap.
		c = c.Get(dst, src).Op(wasm.I32GtU).Open(wasm.If, wasm.Void)
		c = operands(c, size).Get(step).Append(instr).Op(wasm.Else)
	}
	c = c.Get(dst, src, step).Append(instr)
	for _, address := range addresses {
		c = c.Get(address, step).Op(wasm.I32Add).Op(wasm.LocalSet, address)
	}
	if h.op == wasm.MemoryCopy {
		c = c.Op(wasm.End)
	}
	c = c.Get(size, step).Op(wasm.I32GtU).Op(wasm.BrIf, 0).Op(wasm.End).Op(wasm.End)

	return w.spend(c.Get(dst, src, size).Append(instr), wasm.Code{}.Get(size))
}
