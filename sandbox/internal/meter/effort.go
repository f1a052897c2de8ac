package meter

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// wazero cannot be interrupted while it compiles a function, and for some shapes
// of code its time and memory are quadratic: a few kilobytes can take gigabytes.
// Effort estimates those terms, in values that the compiler has to make.
// Real compilers' output stays under a tenth of maxEffort.
const (
	maxEffort     = 1 << 21 // of one function
	effortPerByte = 8       // what a module may have beyond that, for its size
)

func (w *rewriter) checkEffort() error {
	globals := 3 // the meter's
	for _, g := range w.module.Globals {
		if g.Mutable {
			globals++
		}
	}
	budget := maxEffort
	for _, f := range w.module.Funcs {
		budget += effortPerByte * len(f.Body)
	}
	for i := range w.module.Funcs {
		effort := w.effort(i, globals)
		if budget -= effort; effort > maxEffort || budget < 0 {
			return fmt.Errorf("function %d is too complex to compile: it has too many loops or branches, or too many values across them", int(w.imports)+i)
		}
	}
	return nil
}

func (w *rewriter) effort(index, globals int) int {
	f, source := &w.funcs[int(w.imports)+index], &w.module.Funcs[index]
	arity := func(typeIndex uint32) int {
		return len(w.module.Types[typeIndex].Params) + len(w.module.Types[typeIndex].Results)
	}
	effort, widest := len(w.module.Globals), len(w.module.Types[source.Type].Results)
	var loops, forks, edges int
	for _, e := range f.events {
		if e.Op == wasm.If || e.Op == wasm.BrIf {
			forks++
		}
		switch e.Op {
		case wasm.Call: // Every mutable global is loaded again after a call, and each argument and result is copied.
			effort += globals + 2*arity(w.module.TypeOf(e.Index))
		case wasm.CallIndirect:
			effort += globals + 2*arity(e.Index)
		case wasm.Block, wasm.If, wasm.Loop:
			if e.Op == wasm.Loop {
				loops++
				effort += globals
			}
			if e.Type >= 0 {
				widest = max(widest, arity(uint32(e.Type)))
			}
			fallthrough
		case wasm.Else, wasm.End, wasm.Br, wasm.BrIf, wasm.BrTable, wasm.Return, wasm.Unreachable:
			edges += 1 + int(e.targets)
		default: // a call of a helper
			effort += globals
		}
	}
	effort += loops*loops/2 + forks*forks/32 + edges*widest + f.carried

	// Each local that is live across an edge is a value. Few functions are large enough to need counting.
	locals := w.module.NumLocals(source)
	switch all := locals * edges; {
	case all <= min(effortPerByte*len(source.Body), maxEffort)/2:
		return effort + all
	case all > 256*maxEffort:
		return all
	}
	return effort + liveAcrossBlocks(w.module, source)
}

// liveAcrossBlocks adds up the locals that are live where paths meet. It walks
// backwards twice, the second time knowing what is live at the top of each loop.
func liveAcrossBlocks(m *wasm.Module, f *wasm.Func) (total int) {
	type step struct {
		op    wasm.Op
		index uint32 // a local, or a block in order of opening
	}
	type block struct {
		op             wasm.Op
		label, skipped set // live at its label, and where a false condition leads
	}
	var steps []step
	blocks, open := []block{{op: wasm.Block}}, []uint32{0}
	var s wasm.Scanner
	for s.Reset(m, f); s.Scan(); {
		switch top := len(open) - 1; s.Op {
		case wasm.LocalGet, wasm.LocalSet, wasm.LocalTee, wasm.Return, wasm.Unreachable:
			steps = append(steps, step{s.Op, s.Index})
		case wasm.Block, wasm.If, wasm.Loop:
			steps, open = append(steps, step{s.Op, uint32(len(blocks))}), append(open, uint32(len(blocks)))
			blocks = append(blocks, block{op: s.Op})
		case wasm.Else:
			steps = append(steps, step{s.Op, open[top]})
		case wasm.End:
			steps, open = append(steps, step{s.Op, open[top]}), open[:top]
		case wasm.Br, wasm.BrIf:
			steps = append(steps, step{s.Op, open[top-int(s.Index)]})
		case wasm.BrTable:
			for _, label := range s.Labels {
				steps = append(steps, step{wasm.BrIf, open[top-int(label)]})
			}
			steps = append(steps, step{op: wasm.Unreachable})
		}
	}

	live := make(set, m.NumLocals(f)/64+1)
	for range 2 {
		clear(live)
		total = 0
		for _, s := range slices.Backward(steps) {
			switch s.op {
			case wasm.LocalGet:
				live[s.index/64] |= 1 << (s.index % 64)
			case wasm.LocalSet, wasm.LocalTee:
				live[s.index/64] &^= 1 << (s.index % 64)
			case wasm.Return, wasm.Unreachable:
				clear(live)
			case wasm.End:
				if b := &blocks[s.index]; b.op != wasm.Loop {
					b.label = append(b.label[:0], live...)
					b.skipped = b.label
					total += live.count()
				}
			case wasm.Else:
				b := &blocks[s.index]
				b.skipped = slices.Clone(live)
				copy(live, b.label)
			case wasm.If:
				live.add(blocks[s.index].skipped)
			case wasm.Loop:
				blocks[s.index].label = slices.Clone(live)
				total += 2 * live.count() // Metering makes it two loops.
			case wasm.Br:
				clear(live)
				fallthrough
			case wasm.BrIf:
				live.add(blocks[s.index].label)
				total += live.count()
			}
		}
	}
	return total
}

type set []uint64

func (s set) add(other set) {
	for i, word := range other {
		s[i] |= word
	}
}

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}
