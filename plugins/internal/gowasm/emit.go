package gowasm

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// An emitter encodes the body of one function.
type emitter struct {
	buffer
	*module
	open    []*label  // the enclosing blocks, outermost first
	lastSet *variable // the local that the latest instruction set,
	setAt   int       // where that instruction begins,
	setEnd  int       // and where it ends
}

func (m *module) encodeBody(fn *function) buffer {
	zero := &variable{typ: i32}
	code := fn.code
	for range 2 { // the end of an inlined call, and then the end of its loop
		code = optimize(duplicateTails(code), fn.params)
	}
	code = shareBoundsChecks(code, append(slices.Clip(fn.params), zero), zero, m.initialPages()*linear.PageSize)
	if zero.uses > 0 {
		code = slices.Insert(code, 0, setInstr(zero, const32(0)))
	}
	countVariables(code, fn.params)
	e := &emitter{module: m}
	locals := assignLocals(code, fn.params)
	e.number(len(locals))
	for _, t := range locals {
		e.bytes(1, byte(t))
	}

	opens := planBlocks(code)
	for i, in := range code {
		for _, l := range opens[i] {
			e.bytes(block, noResults)
			e.open = append(e.open, l)
		}
		e.instruction(in)
	}
	if code[len(code)-1].do == doEndLoop {
		e.bytes(unreachable)
	}
	e.bytes(end)
	return e.buffer
}

// planBlocks nests the forward labels of code into blocks, each as short as can be.
// It returns the blocks that open before each instruction, outermost first.
func planBlocks(code []*instr) map[int][]*label {
	opens := map[int][]*label{}
	indexLabels(code)
	var pending []*label // ended but not yet begun, as the walk is backward
	for i, in := range slices.Backward(code) {
		switch in.do {
		case doLabel, doEndLoop:
			pending = append(pending, in.label)
		case doLoop:
			pending = pending[:len(pending)-1]
		}
		for _, l := range in.targets {
			l.uses--
		}
		for len(pending) > 0 {
			l := pending[len(pending)-1]
			if l.uses > 0 || code[l.pos].do == doLoop {
				break
			}
			pending, opens[i] = pending[:len(pending)-1], slices.Insert(opens[i], 0, l)
		}
	}
	return opens
}

func (e *emitter) depth(l *label) int {
	for i, open := range slices.Backward(e.open) {
		if open == l {
			return len(e.open) - 1 - i
		}
	}
	panic("gowasm: branch to a label that does not enclose it")
}

func (e *emitter) instruction(in *instr) {
	switch in.do {
	case doStore:
		dst := in.args[0]
		e.expression(dst.x)
		e.expression(truncated(in.args[1], dst.cell))
		e.access(storeOpcode(dst.cell), dst)
		return
	case doBranchIf:
		e.branchIf(in)
		return
	}
	for _, arg := range in.args {
		e.expression(arg)
	}
	switch in.do {
	case doCall:
		e.indexed(call, e.functionIndex[in.fn])
	case doCallIndirect:
		e.indexed(callIndirect, e.typeIndex(typesOfNodes(in.args[:len(in.args)-1]), typesOfVariables(in.dst)))
		e.bytes(0)
	case doMemory:
		e.opcode(in.opcode)
		if e.bytes(0); in.opcode == memoryCopy {
			e.bytes(0)
		}
	case doProbe:
		e.bytes(drop)
	case doPin:
		e.indexed(localSet, in.args[0].v.index)
	case doLoop:
		e.bytes(loop, noResults)
		e.open = append(e.open, in.label)
	case doLabel, doEndLoop:
		e.bytes(end)
		e.open = e.open[:len(e.open)-1]
	case doJump:
		e.indexed(br, e.depth(in.targets[0]))
	case doTable:
		e.indexed(brTable, len(in.targets)-1)
		for _, l := range in.targets {
			e.number(e.depth(l))
		}
	case doReturn:
		e.bytes(ret)
	case doTrap:
		e.bytes(unreachable)
	}
	for _, v := range slices.Backward(in.dst) {
		switch {
		case v.global:
			e.indexed(globalSet, e.globalIndex(v))
		case v.uses == 0:
			e.bytes(drop)
		default:
			e.lastSet, e.setAt = v, len(e.buffer)
			e.indexed(localSet, v.index)
			e.setEnd = len(e.buffer)
		}
	}
}

// branchIf encodes a conditional branch so that wazero fuses the comparison with
// the jump. It does not when a br_if goes to where paths meet, nor for the negation
// of a float comparison. It lays out the first arm of an if next, and keeps its
// knowledge of bounds only if there is an else.
func (e *emitter) branchIf(in *instr) {
	cond, target := in.args[0], in.targets[0]
	switch opposite := not(cond); {
	case !target.joins && !isNegatedFloatComparison(cond):
		e.condition(cond)
		e.indexed(brIf, e.depth(target))
	case isNegatedFloatComparison(cond), !in.likely && !isFloatComparison(cond):
		e.condition(opposite)
		e.bytes(ifThen, noResults, orElse).indexed(br, e.depth(target)+1).bytes(end)
	default:
		e.condition(cond)
		e.bytes(ifThen, noResults).indexed(br, e.depth(target)+1).bytes(orElse, end)
	}
}

func isFloatComparison(n *node) bool { return n.op == opRaw && n.k >= float32Eq && n.k <= floatGe }

func isNegatedFloatComparison(n *node) bool {
	return n.op == opEq && n.y.is(0) && isFloatComparison(n.x)
}

// condition leaves a value that is zero just when cond is.
func (e *emitter) condition(cond *node) {
	if cond.op == opNe && cond.y.is(0) && cond.x.typ == i32 && cond.x.op != opAnd && cond.x.op != opWrap {
		cond = cond.x // but wazero turns x&y != 0 into one instruction
	}
	e.expression(cond)
}

// widened compares in 64 bits, if that saves the move that is a wrap.
func widened(n *node) *node {
	if n.x.op == opWrap && n.x.x.ones()>>32 == 0 && n.y.isConst() && n.y.signed() >= 0 && withSign(n.op, false) == n.op {
		return &node{op: n.op, typ: i32, x: n.x.x, y: konst(i64, n.y.k)}
	}
	return n
}

// truncated drops a mask that storing n in cell makes redundant.
func truncated(n *node, cell scalar) *node {
	if cell.size < 4 && n.op == opAnd && n.y.is(1<<(8*cell.size)-1) {
		return n.x
	}
	return n
}

func (e *emitter) expression(n *node) {
	switch {
	case n.op == opLoad:
		e.expression(n.x)
		e.access(loadOpcode(n.cell, n.typ), n)
		return
	case n.isExtend() && n.x.op == opLoad && (n.x.cell.size == 4 || n.x.cell.signed == (n.op == opExtendS)):
		e.expression(n.x.x)
		e.access(loadOpcode(scalar{size: n.x.cell.size, signed: n.op == opExtendS}, i64), n.x)
		return
	case n.op == opExtendS && n.x.op == opWrap:
		n = raw(extend32, i64, n.x.x, nil)
	case n.op >= opEq:
		n = widened(n)
	case n.op == opAdd && n.y.isConst() && n.y.signed() < 0: // only positive i64 immediates fuse
		n = &node{op: opSub, typ: n.typ, x: n.x, y: konst(n.typ, -n.y.k)}
	}
	for _, operand := range [...]*node{n.x, n.y, n.z} {
		if operand != nil {
			e.expression(operand)
		}
	}
	switch n.op {
	case opConst:
		e.constant(n)
	case opGet:
		switch {
		case n.v.global:
			e.indexed(globalGet, e.globalIndex(n.v))
		case n.v == e.lastSet && e.setEnd == len(e.buffer) && n.v.uses == 1:
			e.buffer, e.lastSet = e.buffer[:e.setAt], nil
		case n.v == e.lastSet && e.setEnd == len(e.buffer):
			e.buffer[e.setAt], e.lastSet = localTee, nil
		default:
			e.indexed(localGet, n.v.index)
		}
	case opPages:
		e.bytes(memorySize, 0)
	case opSelect:
		e.bytes(selectValue)
	case opWrap:
		e.bytes(wrapI64)
	case opExtendS:
		e.bytes(extendSigned)
	case opExtendU:
		e.bytes(extendZero)
	case opRaw:
		e.opcode(n.k)
	default:
		e.bytes(integerOpcode(n.op, n.x.typ))
	}
}

func (e *emitter) access(opcode byte, location *node) {
	e.bytes(opcode, 0) // promise no alignment
	e.number(int(location.k))
}

func integerOpcode(o op, t valType) byte {
	switch {
	case o >= opEq && t == i32:
		return int32Eq + byte(o-opEq)
	case o >= opEq:
		return int64Eq + byte(o-opEq)
	case t == i32:
		return int32Add + byte(o-opAdd)
	}
	return int64Add + byte(o-opAdd)
}

// loadOpcode returns the instruction that reads cell as a value of type t.
func loadOpcode(cell scalar, t valType) byte {
	if 8*cell.size == t.bits() {
		return loadI32 + byte(i32-t)
	}
	opcode := [...]byte{1: load8, 2: load16, 4: 0}[cell.size]
	if t == i64 {
		opcode = [...]byte{1: load8ToI64, 2: load16ToI64, 4: load32ToI64}[cell.size]
	}
	if !cell.signed {
		opcode++
	}
	return opcode
}

func storeOpcode(cell scalar) byte {
	switch cell.size {
	case 1:
		return store8
	case 2:
		return store16
	}
	return storeI32 + byte(i32-cell.typ)
}

func typesOfNodes(nodes []*node) (list []valType) {
	for _, n := range nodes {
		list = append(list, n.typ)
	}
	return list
}

func typesOfVariables(vars []*variable) (list []valType) {
	for _, v := range vars {
		list = append(list, v.typ)
	}
	return list
}
