package gowasm

import "slices"

// indexLabels records where each label is and how many branches name it.
func indexLabels(code []*instr) {
	for i, in := range code {
		if in.do == doLabel || in.do == doLoop {
			in.label.pos, in.label.uses = i, 0
		}
	}
	for _, in := range code {
		for _, l := range in.targets {
			l.uses++
		}
	}
	for i, in := range code {
		if in.do == doLabel || in.do == doLoop {
			fallsIn := i == 0 || !code[i-1].endsFlow() && code[i-1].do != doEndLoop
			in.label.joins = fallsIn || in.label.uses > 1
		}
	}
}

// simplifyFlow sends branches straight to where they end up, and drops the
// branches, labels and code that this leaves without a purpose.
func simplifyFlow(code []*instr) []*instr {
	code = skipDecidedBranches(code)
	indexLabels(code)
	for _, in := range code {
		for i, l := range in.targets {
			for next := landing(code, l.pos); next.do == doJump; next = landing(code, l.pos) {
				l = next.targets[0]
			}
			in.targets[i] = l
		}
	}
	indexLabels(code)

	var out []*instr
	dead := false
	for i, in := range code {
		if in.do == doBranchIf && in.args[0].isConst() {
			if in.args[0].is(0) {
				in.targets[0].uses--
				continue
			}
			in = jumpInstr(in.targets[0])
		}
		switch {
		case in.do == doLabel && in.label.uses > 0:
			dead = false
		case in.do == doLoop && (dead || in.label.uses == 0):
			in.label.pos = -1
			continue
		case in.do == doEndLoop && in.label.pos >= 0:
		case in.do == doLabel, in.do == doEndLoop:
			continue
		case dead, (in.do == doJump || in.do == doBranchIf) && fallsTo(code, i, in.targets[0]):
			for _, l := range in.targets {
				l.uses--
			}
			continue
		case in.do == doJump && len(out) > 0 && out[len(out)-1].do == doBranchIf && fallsTo(code, i, out[len(out)-1].targets[0]):
			// A branch over a jump is the opposite branch.
			over := out[len(out)-1]
			over.targets[0].uses--
			over.args[0], over.targets = not(over.args[0]), in.targets
			over.likely = !leavesLoop(code, i, in.targets[0])
			continue
		}
		out, dead = append(out, in), dead || in.endsFlow()
	}
	return out
}

// leavesLoop reports whether a branch from pos to l ends the loop that it is in.
func leavesLoop(code []*instr, pos int, l *label) bool {
	return l.pos > pos && slices.ContainsFunc(code[pos:l.pos], func(in *instr) bool {
		return in.do == doEndLoop && in.label.pos < pos
	})
}

// landing returns the first instruction from pos that is not a label.
func landing(code []*instr, pos int) *instr {
	for code[pos].do == doLabel {
		pos++
	}
	return code[pos]
}

// fallsTo reports whether only labels lie between the instruction at pos and l.
func fallsTo(code []*instr, pos int, l *label) bool {
	for _, in := range code[pos+1:] {
		if in.do != doLabel || in.label == l {
			return in.do == doLabel
		}
	}
	return false
}

// skipDecidedBranches finds paths that set a local to a constant and then reach a
// test of it, as an inlined "return x, true" does, and sends them past the test.
func skipDecidedBranches(code []*instr) []*instr {
	indexLabels(code)
	inserted := map[int]*instr{} // before the instruction at each position
	labelAfter := map[int]*label{}
	for i, in := range code {
		pos := i
		if in.do == doJump {
			pos = in.targets[0].pos
		} else if in.do != doLabel {
			continue
		}
		for code[pos].do == doLabel {
			pos++
		}
		test := code[pos]
		if test.do != doBranchIf {
			continue
		}
		cond := test.args[0].rewrite(func(n *node) *node { return constantAtEnd(code[:i], n) })
		if !cond.isConst() || i == 0 || code[i-1].isControl() {
			continue
		}
		target := test.targets[0]
		if cond.is(0) {
			if labelAfter[pos] == nil {
				labelAfter[pos] = &label{}
			}
			target = labelAfter[pos]
		}
		inserted[i] = jumpInstr(target)
	}
	var out []*instr
	for i, in := range code {
		if jump := inserted[i]; jump != nil {
			out = append(out, jump)
		}
		if in.do != doJump || inserted[i] == nil {
			out = append(out, in)
		}
		if l := labelAfter[i]; l != nil {
			out = append(out, &instr{do: doLabel, label: l})
		}
	}
	return out
}

// constantAtEnd returns the constant that the last instructions give a local, or else n.
func constantAtEnd(code []*instr, n *node) *node {
	for _, in := range slices.Backward(code) {
		if !n.isLocal() || in.do != doSet {
			break
		}
		if in.dst[0] == n.v {
			if in.args[0].isConst() {
				return in.args[0]
			}
			break
		}
	}
	return n
}

// duplicateTails replaces a jump to a little code that ends in another jump with a
// copy of that code. It saves most where that is the end of a dispatch loop.
func duplicateTails(code []*instr) (out []*instr) {
	indexLabels(code)
	for i, in := range code {
		if in.do != doJump || in.targets[0].pos < i {
			out = append(out, in)
			continue
		}
		var tail []*instr
		for _, next := range code[in.targets[0].pos:] {
			if next.do != doLabel {
				copied := *next
				copied.args, copied.targets = slices.Clone(next.args), slices.Clone(next.targets)
				if tail = append(tail, &copied); next.isControl() || len(tail) > maxTailLength {
					break
				}
			}
		}
		last := tail[len(tail)-1]
		if last.do != doJump || weigh(tail) > 0 && (last.targets[0].pos > i || weigh(tail) > loopTailBudget) {
			tail = []*instr{in}
		}
		out = append(out, tail...)
	}
	return out
}

const (
	maxTailLength  = 4
	loopTailBudget = 8 // a store and an increment
)
