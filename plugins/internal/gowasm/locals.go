package gowasm

import "slices"

// assignLocals numbers the locals of code, sharing a number between those that are
// never live together. It returns the types of those beyond the parameters.
func assignLocals(code []*instr, params []*variable) (declared []valType) {
	var locals []*variable
	seen := map[*variable]bool{}
	for _, v := range params {
		locals, seen[v] = append(locals, v), true
		v.first, v.last = -1, -1
	}
	loopEnd := map[*label]int{}
	for i, in := range code {
		if in.do == doEndLoop {
			loopEnd[in.label] = i
		}
	}
	indexLabels(code)
	var loops []*label
	for i, in := range code {
		switch in.do {
		case doLoop:
			loops = append(loops, in.label)
		case doEndLoop:
			loops = loops[:len(loops)-1]
		}
		in.eachVariable(func(v *variable, _ bool) {
			if v.global {
				return
			}
			if !seen[v] {
				locals, seen[v] = append(locals, v), true
				v.first, v.last = i, i
			}
			v.last = max(v.last, i)
			// What was set before a loop must survive all its iterations.
			if at := slices.IndexFunc(loops, func(l *label) bool { return l.pos > v.first }); at >= 0 {
				v.last = max(v.last, loopEnd[loops[at]])
			}
		})
	}

	var holders []*variable // the latest local to have each number
	for _, v := range locals {
		v.index = slices.IndexFunc(holders, func(h *variable) bool { return h.typ == v.typ && h.last < v.first })
		if v.index < 0 {
			v.index, holders = len(holders), append(holders, v)
		}
		holders[v.index] = v
	}
	for _, v := range holders[len(params):] {
		declared = append(declared, v.typ)
	}
	return declared
}
