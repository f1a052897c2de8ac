package meter

import (
	"math"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A carry adds up what wazero takes from each block to the next, besides locals:
// the operands that wait on the stack, and a list of the addresses whose bounds
// it has checked on every path so far.
type carry struct {
	height, checked int
	open            []join

	operands, addresses int // over all edges
	revisited           int // addresses again, over all calls
}

// A join is an open block, with how many addresses were checked at its start and on the ways to its end.
type join struct {
	op         wasm.Op
	start, end int
}

// loopEdges is how many edges metering gives a loop.
const loopEdges = 6

func (c *carry) reset() { *c = carry{open: append(c.open[:0], join{op: wasm.Block})} }

// effort weighs an address as a quarter of a value, and less where it takes only time.
func (c *carry) effort() int { return c.operands + c.addresses/4 + c.revisited/256 }

func (c *carry) step(s *wasm.Scanner) {
	top := &c.open[len(c.open)-1]
	switch s.Op {
	case wasm.Block, wasm.If, wasm.Loop:
		c.open = append(c.open, join{s.Op, c.checked, math.MaxInt})
		if s.Op == wasm.Loop {
			c.cross(loopEdges)
		} else if s.Op == wasm.If {
			c.cross(1)
		}
	case wasm.Else:
		c.branch(0)
		top.op, c.checked = wasm.Else, top.start
	case wasm.End:
		if c.branch(0); top.op == wasm.If {
			c.checked = top.start
		} else if top.op != wasm.Loop {
			c.checked = top.end
		}
		c.open = c.open[:len(c.open)-1]
	case wasm.Br, wasm.BrIf:
		c.branch(s.Index)
	case wasm.BrTable:
		for _, label := range s.Labels {
			c.branch(label)
		}
	case wasm.Call, wasm.CallIndirect, wasm.MemoryGrow, wasm.MemoryCopy, wasm.MemoryFill, wasm.MemoryInit,
		wasm.TableGrow, wasm.TableFill, wasm.TableCopy, wasm.TableInit: // Metering makes calls of these.
		c.revisited += c.checked
	default:
		if s.Op.Accesses() {
			c.checked++
		}
	}
	c.height = max(s.Height, 0)
}

func (c *carry) branch(label uint32) {
	to := &c.open[len(c.open)-1-int(label)]
	to.end = min(to.end, c.checked)
	c.cross(1)
}

func (c *carry) cross(edges int) {
	c.operands += edges * c.height
	c.addresses += edges * c.checked
}
