package gowasm

import "slices"

// optimize tidies what lowering and inlining leave behind.
func optimize(code []*instr, params []*variable) []*instr {
	for before := -1; len(code) != before; {
		before = len(code)
		code = forwardLocals(simplifyFlow(code), params)
	}
	return code
}

// countVariables counts the assignments and reads of each variable in code.
func countVariables(code []*instr, params []*variable) {
	for _, in := range code {
		in.eachVariable(func(v *variable, _ bool) { v.sets, v.uses = 0, 0 })
	}
	for _, v := range params {
		v.sets = 1
	}
	for _, in := range code {
		in.eachVariable(func(v *variable, set bool) {
			if set {
				v.sets++
			} else {
				v.uses++
			}
		})
	}
}

func (in *instr) eachVariable(visit func(v *variable, set bool)) {
	for _, arg := range in.args {
		arg.walk(func(n *node) {
			if n.op == opGet {
				visit(n.v, false)
			}
		})
	}
	for _, v := range in.dst {
		visit(v, true)
	}
}

// forwardLocals drops the assignments that nothing reads, and moves a value that
// is read once into the tree that reads it, where it may fold.
func forwardLocals(code []*instr, params []*variable) []*instr {
	countVariables(code, params)
	for i, in := range slices.Backward(code) {
		if in.do == doSet && !in.dst[0].global && in.dst[0].uses == 0 {
			in.eachVariable(func(v *variable, set bool) {
				if !set {
					v.uses--
				}
			})
			code[i] = nil
		}
	}
	var out []*instr
	constants := map[*variable]*node{}
	for _, in := range code {
		if in == nil {
			continue
		}
		for i, arg := range in.args {
			in.args[i] = arg.rewrite(func(n *node) *node {
				if !n.isLocal() || n.v.sets != 1 {
					return n
				}
				if c := constants[n.v]; c != nil {
					return c
				}
				if at := movableDefinition(out, n.v); at >= 0 {
					n = out[at].args[0]
					out = slices.Delete(out, at, at+1)
				}
				return n
			})
		}
		if in.do == doSet && in.dst[0].sets == 1 && in.args[0].isConst() {
			constants[in.dst[0]] = in.args[0]
		}
		out = append(out, in)
	}
	return out
}

// movableDefinition returns the index of the assignment to v, if v is read once and
// its value could as well be computed at the end of code. Otherwise it returns -1.
func movableDefinition(code []*instr, v *variable) int {
	const reach = 16
	for i := len(code) - 1; v.uses == 1 && i >= max(0, len(code)-reach) && !code[i].isControl(); i-- {
		if def := code[i]; def.do == doSet && def.dst[0] == v {
			if slices.ContainsFunc(code[i+1:], func(in *instr) bool { return in.clobbers(def.args[0]) }) {
				break
			}
			return i
		}
	}
	return -1
}
