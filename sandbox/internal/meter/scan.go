package meter

import (
	"fmt"

	"github.com/toolcrib/toolcrib/sandbox/internal/wasm"
)

// A function is what the pass knows about a node of the call graph.
type function struct {
	// From scanning.
	events  []event
	labels  []uint32 // the targets of each br_table, in order
	loops   []loop   // in order
	callees []uint32
	carried int // the effort that a carry found

	// From pricing.
	cost   int  // fuel for the longest path that repeats nothing
	frame  int  // an estimate of its native frame, in bytes
	depth  int  // the deepest stack below its entry, short of recursion
	pays   bool // it spends its cost on entry; otherwise its callers do
	counts bool // it takes its frame from the stack counter
}

// An event is an instruction that bears on control or must be rewritten.
// The code between events is copied as it is.
type event struct {
	wasm.Instr
	cost    int32 // of the code since the last event, and of this instruction
	targets int32 // how many labels a br_table has
}

type loop struct {
	cost       int  // of the longest way round; zero if nothing branches back
	dispatches bool // it holds a br_table, outside its inner loops
}

// Prices, in fuel. Any other instruction costs one.
const (
	callCost    = 4
	bulkCost    = 32  // a bulk operation that is too small to be charged by size
	runtimeCost = 256 // an instruction for which wazero leaves native code
)

func (w *rewriter) scan() error {
	var s wasm.Scanner
	var events []event
	var c carry
	for i := range w.module.Funcs {
		index := int(w.imports) + i
		f := &w.funcs[index]
		s.Reset(w.module, &w.module.Funcs[i])
		c.reset()
		events = w.scanBody(&s, &c, f, events[:0])
		if err := s.Err(); err != nil {
			return fmt.Errorf("function %d: %w", index, err)
		}
		f.events, f.carried = append(f.events, events...), c.effort()
	}
	return nil
}

func (w *rewriter) scanBody(s *wasm.Scanner, c *carry, f *function, events []event) []event {
	var cost int32
	for s.Scan() {
		c.step(s)
		cost++
		var targets int
		switch s.Op {
		case wasm.Unreachable, wasm.Block, wasm.Loop, wasm.If, wasm.Else, wasm.End, wasm.Br, wasm.BrIf, wasm.Return:
		case wasm.BrTable:
			targets = len(s.Labels)
			f.labels = append(f.labels, s.Labels...)
		case wasm.Call, wasm.CallIndirect:
			cost += callCost
			f.callees = append(f.callees, w.callee(s.Instr))
		case wasm.RefFunc:
			w.referenced[s.Index] = true
		case wasm.MemoryCopy, wasm.MemoryFill, wasm.MemoryInit:
			cost += bulkCost
		case wasm.MemoryGrow:
			cost += runtimeCost
		case wasm.TableGrow, wasm.TableFill, wasm.TableCopy, wasm.TableInit:
			cost += runtimeCost
			w.restorable = false
		case wasm.TableSet, wasm.ElemDrop, wasm.DataDrop:
			w.restorable = false
		default:
			// wazero reads only the first byte of a padded vector opcode, and would
			// then find instructions, never metered, in what are immediates here.
			if s.Padding == 0 {
				continue
			}
		}
		events = append(events, event{s.Instr, cost, int32(targets)})
		cost = 0
	}
	return events
}
