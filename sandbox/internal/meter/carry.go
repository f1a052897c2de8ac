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

const (
	loopEdges = 6           // how many metering gives a loop
	unreached = math.MaxInt // stands for checked where no path leads, so that any real path has fewer
)

func (c *carry) reset() { *c = carry{open: append(c.open[:0], join{op: wasm.Block})} }

// effort weighs an address as a quarter of a value, and less where it takes only time.
func (c *carry) effort() int { return c.operands + c.addresses/4 + c.revisited/256 }

func (c *carry) step(s *wasm.Scanner) {
	top := &c.open[len(c.open)-1]
	switch s.Op {
	case wasm.Loop:
		c.cross(loopEdges - 1)
		fallthrough
	case wasm.If:
		c.cross(1)
		fallthrough
	case wasm.Block:
		c.open = append(c.open, join{s.Op, c.checked, unreached})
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
	case wasm.BrIf:
		c.branch(s.Index)
	case wasm.Br:
		c.branch(s.Index)
		c.checked = unreached
	case wasm.BrTable:
		for _, label := range s.Labels {
			c.branch(label)
		}
		c.checked = unreached
	case wasm.Return, wasm.Unreachable:
		c.checked = unreached
	case wasm.Call, wasm.CallIndirect, wasm.MemoryGrow, wasm.MemoryCopy, wasm.MemoryFill, wasm.MemoryInit,
		wasm.TableGrow, wasm.TableFill, wasm.TableCopy, wasm.TableInit: // Metering makes calls of these.
		if c.checked != unreached {
			c.revisited += c.checked
		}
	default:
		if s.Op.Accesses() && c.checked != unreached {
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
	if c.checked != unreached {
		c.operands += edges * c.height
		c.addresses += edges * c.checked
	}
}
