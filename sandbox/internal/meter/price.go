package meter

import (
	"slices"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

const (
	// maxPassedCost is the most that a function may leave to its callers to pay.
	maxPassedCost = 200
	// maxUncounted is the most stack that can be in use without being counted.
	maxUncounted = 256 << 10
	// maxCharge keeps the counters from wrapping.
	maxCharge = 1 << 30
	// An interpreter's usual instruction is far shorter than its longest, so a
	// loop around a br_table pays this fraction of the longest way round.
	dispatchDiscount = 4
)

// price decides what the functions of one component spend. Its callees are priced already.
func (w *rewriter) price(component []uint32) {
	first := component[0]
	recursive := len(component) > 1 || slices.Contains(w.funcs[first].callees, first)
	var below int
	for _, node := range component {
		f := &w.funcs[node]
		f.pays = recursive && len(f.events) > 0
		for _, callee := range f.callees {
			below = max(below, w.funcs[callee].depth)
		}
	}
	for _, node := range component {
		if f := &w.funcs[node]; len(f.events) == 0 { // an import or a signature
			f.depth = below
			for _, callee := range f.callees {
				f.cost = max(f.cost, w.funcs[callee].passedCost())
			}
		}
	}
	for _, node := range component {
		if f := &w.funcs[node]; len(f.events) > 0 {
			w.pricePaths(f)
			// Fuel is spent on the way down, so only the stack limit bounds the
			// work that is left for the way back up.
			f.frame = max(frameSize(w.module, &w.module.Funcs[node-w.imports]), f.cost)
			f.depth = min(f.frame+below, maxCharge)
			f.counts = recursive || f.depth > maxUncounted
			f.pays = f.counts || f.cost > maxPassedCost
		}
	}
}

func (f *function) passedCost() int {
	if f.pays {
		return 0
	}
	return f.cost
}

// frameSize estimates a native frame. wazero gives each spilled value a slot of
// its own, so frames grow with the code as well as with the locals.
func frameSize(m *wasm.Module, f *wasm.Func) int {
	const fixed, slot = 64, 8
	t := m.Types[f.Type]
	size := fixed + slot*(len(t.Params)+len(t.Results)) + len(f.Body)/4
	for _, group := range f.Locals {
		if size += slot * int(group.Count); group.Type == wasm.V128 {
			size += slot * int(group.Count)
		}
	}
	return size
}

// pricePaths finds the longest path through f, and the longest way round each
// of its loops. Any execution is one such path and some whole ways round.
func (w *rewriter) pricePaths(f *function) {
	const unreached = -1
	type block struct {
		op      wasm.Op
		entry   int // the longest path to the block's start
		arrival int // and to its label
		loop    int // the innermost loop that is or holds the block, or -1
	}
	open := []block{{op: wasm.Block, arrival: unreached, loop: -1}}
	labels := f.labels
	path := 0
	branch := func(label uint32) {
		target := &open[len(open)-1-int(label)]
		target.arrival = max(target.arrival, path)
	}
	for _, e := range f.events {
		top := &open[len(open)-1]
		if path != unreached {
			path += int(e.cost)
			if e.Op == wasm.Call || e.Op == wasm.CallIndirect {
				path += w.funcs[w.callee(e.Instr)].passedCost()
			}
			f.cost = max(f.cost, min(path, maxCharge))
		}
		switch e.Op {
		case wasm.Block, wasm.If:
			open = append(open, block{e.Op, path, unreached, top.loop})
		case wasm.Loop:
			open = append(open, block{e.Op, path, unreached, len(f.loops)})
			f.loops = append(f.loops, loop{})
		case wasm.Else:
			branch(0)
			top.op, path = wasm.Else, top.entry
		case wasm.End:
			switch {
			case top.op == wasm.If:
				path = max(path, top.arrival, top.entry)
			case top.op != wasm.Loop:
				path = max(path, top.arrival)
			case top.arrival != unreached:
				f.loops[top.loop].setCost(top.arrival - top.entry)
			}
			open = open[:len(open)-1]
		case wasm.BrIf:
			branch(e.Index)
		case wasm.Br:
			branch(e.Index)
			path = unreached
		case wasm.BrTable:
			for _, label := range labels[:e.targets] {
				branch(label)
			}
			labels, path = labels[e.targets:], unreached
			if top.loop >= 0 {
				f.loops[top.loop].dispatches = true
			}
		case wasm.Return, wasm.Unreachable:
			path = unreached
		}
	}
}

func (l *loop) setCost(longest int) {
	const overhead = 4 // so that an empty loop pays for its own check
	if l.dispatches {
		longest /= dispatchDiscount
	}
	l.cost = min(longest+overhead, maxCharge)
}
