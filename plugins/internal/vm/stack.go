package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// The frames lie in one vector, which is replaced when it is too small.

// A link is a frame's way back to its caller:
//
//	63      48 47         32 31               1   0
//	 distance   destination   the next instruction  constructing
//
// The distance between the two frames is never 0, so a link looks like a double
// and needs no care when it is left behind in a register.
type link uint64

func newLink(next, distance, destination uint32) link {
	return link(distance<<16|destination)<<32 | link(next)
}

const constructing link = 1

func linkOf(fp uint32) *link { return linear.At[link](fp + bytecode.Link) }

func (l link) next() uint32        { return uint32(l) &^ uint32(constructing) }
func (l link) distance() uint32    { return uint32(l >> 48) }
func (l link) destination() uint32 { return uint32(l>>32) & 0xFFFF }

// call is the address of the instruction that made the frame.
func (l link) call() uint32 { return l.next() - instructionSize }

func calleeOf(fp uint32) Closure { return Closure(*linear.At[uint32](fp + bytecode.Callee)) }
func codeOf(fp uint32) Code      { return calleeOf(fp).at().code }

const (
	firstStack = 512 // values
	// stackSlack lets a short call be staged above any frame without a check.
	stackSlack = 12 * valueSize
	// The stack starts with a frame that has no function, only room for a result.
	baseFrameSize = bytecode.FirstArgument
)

func stackBase() uint32 { return realm().stack.address(0) }

func measureStack() {
	stack := realm().stack
	stackEnd = stack.address(stack.length()) - stackSlack
}

// frameTop is the address just past the running frame.
func frameTop() uint32 { return currentFP + frameSize() }

func frameSize() uint32 {
	if currentFP == stackBase() {
		return baseFrameSize
	}
	return codeOf(currentFP).frameSize()
}

// reserveStack makes room for size bytes from currentFP on. It may move the stack, and
// currentFP with it; the old copy stays readable until the instruction ends.
func reserveStack(size uint32) {
	if currentFP+size > stackEnd {
		growStack(size)
	}
}

//gowasm:noinline
func growStack(size uint32) {
	old, offset := realm().stack, currentFP-stackBase()
	needed := (offset + size + stackSlack) / valueSize
	realm().stack = old.grown(max(needed, old.length()*2), old.length())
	currentFP = stackBase() + offset
	measureStack()
}

// clearDeadRegisters zeroes what lies above the running frame and any arguments on
// their way. So a register always holds a valid value, though no frame clears its own.
func clearDeadRegisters() {
	top := frameTop() + bytecode.FirstArgument + max(argumentCount, vm.call.count)*valueSize
	if end := stackEnd + stackSlack; top < end {
		linear.Fill(top, 0, end-top)
	}
}

// forwardFrames updates the addresses of instructions and frames before the
// collector moves them.
func forwardFrames() {
	for fp := currentFP; fp != stackBase(); {
		l := linkOf(fp)
		if next := l.next(); next != haltAddress() {
			*l += link(forward(next)) - link(next)
		}
		fp -= l.distance()
	}
	if currentFP != stackBase() {
		currentPC = forward(currentPC)
	}
	currentFP = forward(currentFP)
}
