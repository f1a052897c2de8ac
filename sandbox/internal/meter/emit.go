package meter

import "github.com/toolcrib/toolcrib/sandbox/internal/wasm"

// An emitter writes one function.
//
// wazero lays blocks out in source order and keeps a value in memory on every
// path if it merges with one that crossed a call. So no check calls the host in
// line. Each branches forward to a call after the code it guards, and that
// starts over. The usual path falls through, and spills nothing on its account.
type emitter struct {
	*rewriter
	f     *function
	code  wasm.Code
	open  []label // the guest's blocks
	depth uint32  // how many blocks are open in code
}

type label struct {
	depth   uint32 // of the block in the new code
	wrapped bool   // a loop inside the three blocks of openLoop
}

func (w *rewriter) emit() {
	e := emitter{rewriter: w}
	for i := range len(w.module.Funcs) { // Helpers are added behind these.
		f := e.function(w.imports+uint32(i), w.module.Funcs[i])
		w.module.Funcs[i] = f
	}
}

func (e *emitter) function(index uint32, source wasm.Func) wasm.Func {
	t := e.module.Types[source.Type]
	e.f, e.depth = &e.funcs[index], 0
	e.code = make(wasm.Code, 0, len(source.Body)+len(source.Body)/8+64)
	if e.f.pays {
		e.prologue(t)
	}
	e.open = append(e.open[:0], label{depth: e.depth})
	e.body(source.Body)
	if e.f.pays {
		e.epilogue(index, t)
	}
	source.Body = e.code
	return source
}

// prologue and epilogue write:
//
//	block
//	  br_if 0 (fuel or stack is below zero)
//	  spend
//	  block  the guest's code  end
//	  give the stack back
//	  return
//	end
//	refuel, and call this function again
func (e *emitter) prologue(t wasm.FuncType) {
	c := e.code.Open(wasm.Block, wasm.Void).Op(wasm.GlobalGet, e.fuel)
	if e.f.counts {
		c = c.Op(wasm.GlobalGet, e.stack).Op(wasm.I32Or)
	}
	c = add(negative(c).Op(wasm.BrIf, 0), e.fuel, -e.f.cost)
	if e.f.counts {
		c = add(c, e.stack, -e.f.frame)
	}
	e.code = c.Open(wasm.Block, e.resultType(t.Results))
	e.depth += 2
}

func (e *emitter) epilogue(index uint32, t wasm.FuncType) {
	c := e.code
	if e.f.counts {
		c = add(c, e.stack, e.f.frame)
	}
	c = e.refuel(c.Op(wasm.Return).Op(wasm.End))
	for i := range t.Params {
		c = c.Get(uint32(i))
	}
	e.code = c.Op(wasm.Call, e.moved(index)).Op(wasm.End)
}

func (e *emitter) resultType(results []wasm.ValueType) wasm.BlockType {
	switch len(results) {
	case 0:
		return wasm.Void
	case 1:
		return wasm.Result(results[0])
	}
	return wasm.BlockType(e.typeIndex(nil, results))
}

func (e *emitter) body(source []byte) {
	labels, loops := e.f.labels, e.f.loops
	var copied int32
	for _, ev := range e.f.events {
		e.code = e.code.Append(source[copied:ev.Start])
		copied = ev.End
		switch ev.Op {
		case wasm.Block, wasm.If:
			e.push(ev.Op, ev.Type, false)
		case wasm.Loop:
			e.openLoop(loops[0], ev.Type)
			loops = loops[1:]
		case wasm.End:
			e.end()
		case wasm.Br, wasm.BrIf:
			e.code = e.code.Op(ev.Op, e.target(ev.Index))
		case wasm.BrTable:
			targets := labels[:ev.targets]
			labels = labels[ev.targets:]
			for i, old := range targets {
				targets[i] = e.target(old)
			}
			e.code = e.code.Op(wasm.BrTable, append([]uint32{uint32(len(targets) - 1)}, targets...)...)
		case wasm.Return:
			if e.f.counts {
				e.code = e.code.Op(wasm.Br, e.depth-e.open[0].depth)
			} else {
				e.code = e.code.Op(wasm.Return)
			}
		case wasm.Call:
			e.code = e.code.Op(wasm.Call, e.moved(ev.Index))
		case wasm.RefFunc:
			e.code = e.code.Op(wasm.GlobalGet, e.refGlobal(ev.Index))
		case wasm.MemoryCopy, wasm.MemoryFill:
			e.code = e.call(e.code, helper{kind: smallBulk, op: ev.Op})
		case wasm.MemoryInit:
			e.code = e.call(e.code, helper{kind: chunkedBulk, op: ev.Op, segment: ev.Index})
		case wasm.TableFill, wasm.TableCopy, wasm.TableInit:
			e.code = ev.AppendTo(e.call(e.code, helper{kind: spendOnTable}), source)
		case wasm.TableGrow:
			e.code = e.call(e.code, helper{kind: spendOnTable})
			fallthrough
		case wasm.MemoryGrow:
			e.code = e.call(ev.AppendTo(e.code, source), helper{kind: noteRefusal})
		default:
			e.code = ev.AppendTo(e.code, source)
		}
	}
}

// target translates one of the guest's labels.
func (e *emitter) target(old uint32) uint32 {
	return e.depth - e.open[len(e.open)-1-int(old)].depth
}

func (e *emitter) push(op wasm.Op, t wasm.BlockType, wrapped bool) {
	e.code = e.code.Open(op, t)
	e.depth++
	e.open = append(e.open, label{e.depth, wrapped})
}

// openLoop and end write:
//
//	block
//	  loop
//	    block
//	      loop
//	        br_if 1 (fuel is below zero)
//	        spend
//	        the guest's code
//	      end
//	      br 2
//	    end
//	    refuel
//	    br 0
//	  end
//	end
//
// wazero addresses a global directly, and counting in a local was no quicker.
func (e *emitter) openLoop(l loop, t wasm.BlockType) {
	if l.cost == 0 {
		e.push(wasm.Loop, t, false)
		return
	}
	carried := wasm.Void
	if t >= 0 {
		params := e.module.Types[t].Params
		carried = wasm.BlockType(e.typeIndex(params, params))
	}
	e.code = e.code.Open(wasm.Block, t).Open(wasm.Loop, t).Open(wasm.Block, carried)
	e.depth += 3
	e.push(wasm.Loop, t, true)
	e.code = add(negative(e.code.Op(wasm.GlobalGet, e.fuel)).Op(wasm.BrIf, 1), e.fuel, -l.cost)
}

func (e *emitter) end() {
	top := e.open[len(e.open)-1]
	e.open = e.open[:len(e.open)-1]
	e.code = e.code.Op(wasm.End)
	e.depth--
	if top.wrapped {
		e.code = e.refuel(e.code.Op(wasm.Br, 2).Op(wasm.End)).Op(wasm.Br, 0).Op(wasm.End).Op(wasm.End)
		e.depth -= 3
	}
}

// refGlobal stands in for ref.func, for which wazero allocates each time it
// runs and frees nothing while the instance lives.
func (w *rewriter) refGlobal(function wasm.Ref) uint32 {
	index, ok := w.refGlobals[function]
	if !ok {
		index = w.addGlobal(wasm.Global{Type: wasm.FuncRef, Ref: w.moved(function)})
		w.refGlobals[function] = index
	}
	return index
}

func negative(c wasm.Code) wasm.Code { return c.I32(0).Op(wasm.I32LtS) }

func add(c wasm.Code, global uint32, n int) wasm.Code {
	op := wasm.I32Add
	if n < 0 {
		op, n = wasm.I32Sub, -n
	}
	return c.Op(wasm.GlobalGet, global).I32(int32(n)).Op(op).Op(wasm.GlobalSet, global)
}
