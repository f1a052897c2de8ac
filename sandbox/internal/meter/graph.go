package meter

import "github.com/toolcrib/toolcrib/sandbox/internal/wasm"

// The call graph has a node for each function and one for each signature. An
// indirect call leads to its signature, and that to each function of the
// signature that is ever referenced, which keeps the number of edges linear.

func (w *rewriter) signatureNode(typeIndex uint32) uint32 {
	return uint32(len(w.referenced)) + w.canonical[typeIndex]
}

func (w *rewriter) callee(call wasm.Instr) uint32 {
	if call.Op == wasm.CallIndirect {
		return w.signatureNode(call.Index)
	}
	return call.Index
}

func (w *rewriter) linkIndirectCalls() {
	eachRef(w.module, func(ref *wasm.Ref) { w.referenced[*ref] = true })
	for i, referenced := range w.referenced {
		if referenced {
			signature := &w.funcs[w.signatureNode(w.module.TypeOf(uint32(i)))]
			signature.callees = append(signature.callees, uint32(i))
		}
	}
}

// eachComponent visits each set of nodes that can all reach one another, callees
// before callers. This is Tarjan's algorithm, with an explicit stack because
// the guest chooses the graph's depth.
func (w *rewriter) eachComponent(visit func(component []uint32)) {
	type step struct {
		node uint32
		next int // callee
		at   int // the node's place in open, from 1
	}
	finished := len(w.funcs) + 1
	low := make([]int, len(w.funcs)) // the earliest place in open that a node reaches; 0 if unseen
	var open []uint32
	var path []step
	enter := func(node uint32) {
		open = append(open, node)
		low[node] = len(open)
		path = append(path, step{node: node, at: len(open)})
	}
	for root := range w.funcs {
		if low[root] == 0 {
			enter(uint32(root))
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if callees := w.funcs[top.node].callees; top.next < len(callees) {
				if callee := callees[top.next]; low[callee] == 0 {
					enter(callee)
				} else {
					low[top.node] = min(low[top.node], low[callee])
					top.next++
				}
				continue
			}
			if low[top.node] == top.at {
				component := open[top.at-1:]
				visit(component)
				for _, node := range component {
					low[node] = finished
				}
				open = open[:top.at-1]
			}
			path = path[:len(path)-1]
		}
	}
}
