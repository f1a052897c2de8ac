package gowasm

// The intermediate form of a function is a flat list of instructions whose
// operands are trees. Trees have no effects and are never modified, so they may be
// shared, dropped or moved. Control flows forward to a label, or back to the
// header of an enclosing loop.

// valType is a WebAssembly value type, in its binary encoding.
type valType byte

const (
	i32 valType = 0x7f
	i64 valType = 0x7e
	f32 valType = 0x7d
	f64 valType = 0x7c
)

func (t valType) isFloat() bool { return t == f32 || t == f64 }

func (t valType) bits() uint64 {
	if t == i32 || t == f32 {
		return 32
	}
	return 64
}

func (t valType) mask() uint64 { return 1<<t.bits() - 1 }

// A variable is a WebAssembly local or global.
type variable struct {
	typ     valType
	global  bool
	mutable bool   // a later Go statement may assign it
	product bool   // it was assigned a float product that Go need not round
	initial uint64 // of a global

	sets, uses  int // counted by the optimiser
	first, last int // positions between which a local is live
	index       int // in the binary
}

type op uint8

// The integer operators and comparisons are in WebAssembly's order.
const (
	opConst op = iota
	opGet
	opLoad
	opPages
	opSelect // x if z, else y
	opWrap
	opExtendS
	opExtendU
	opRaw // the instruction with opcode k, which is never folded

	opAdd
	opSub
	opMul
	opDivS
	opDivU
	opRemS
	opRemU
	opAnd
	opOr
	opXor
	opShl
	opShrS
	opShrU
	opRotl

	opEq
	opNe
	opLtS
	opLtU
	opGtS
	opGtU
	opLeS
	opLeU
	opGeS
	opGeU
)

// A node is the root of an expression tree. An opGet or opLoad node also names a
// location that can be assigned.
type node struct {
	op      op
	typ     valType
	product bool      // a float product that Go need not round
	k       uint64    // bits of a constant, offset of a load, or a raw opcode
	v       *variable // of opGet
	cell    scalar    // what opLoad reads
	valid   uint64    // bytes known to exist from the address that opLoad reads
	x, y, z *node
}

func konst(t valType, bits uint64) *node { return &node{op: opConst, typ: t, k: bits & t.mask()} }

func const32[T int | int64 | uint64](n T) *node { return konst(i32, uint64(n)) }

func boolean(b bool) *node {
	if b {
		return const32(1)
	}
	return const32(0)
}

func get(v *variable) *node { return &node{op: opGet, typ: v.typ, v: v, product: v.product} }

func raw(opcode uint64, t valType, x, y *node) *node {
	return &node{op: opRaw, typ: t, k: opcode, x: x, y: y}
}

func (n *node) isConst() bool    { return n.op == opConst }
func (n *node) is(k uint64) bool { return n.op == opConst && n.k == k }
func (n *node) isLocal() bool    { return n.op == opGet && !n.v.global }
func (n *node) isExtend() bool   { return n.op == opExtendS || n.op == opExtendU }

// signed returns a constant's value in two's complement.
func (n *node) signed() int64 {
	if n.typ == i32 {
		return int64(int32(n.k))
	}
	return int64(n.k)
}

// contains reports whether any node of the tree satisfies match.
func (n *node) contains(match func(*node) bool) bool {
	return n != nil && (match(n) || n.x.contains(match) || n.y.contains(match) || n.z.contains(match))
}

func (n *node) walk(visit func(*node)) {
	n.contains(func(m *node) bool { visit(m); return false })
}

// readsState reports whether a call could change the tree's value.
func (n *node) readsState() bool {
	return n.contains(func(m *node) bool {
		return m.op == opLoad || m.op == opPages || m.op == opGet && m.v.global
	})
}

func (n *node) equal(m *node) bool {
	if n == m || n == nil || m == nil {
		return n == m
	}
	return n.op == m.op && n.typ == m.typ && n.k == m.k && n.v == m.v && n.cell == m.cell &&
		n.x.equal(m.x) && n.y.equal(m.y) && n.z.equal(m.z)
}

// rewrite replaces each node by replace(node), leaves first, and folds again.
func (n *node) rewrite(replace func(*node) *node) *node {
	if n == nil {
		return nil
	}
	x, y, z := n.x.rewrite(replace), n.y.rewrite(replace), n.z.rewrite(replace)
	switch {
	case x == n.x && y == n.y && z == n.z:
	case n.op >= opAdd:
		n = binary(n.op, x, y)
	case n.op == opLoad:
		n = load(n.cell, x, n.k, n.valid)
	case n.op == opSelect:
		n = choose(z, x, y)
	case n.op == opWrap:
		n = wrap(x)
	case n.isExtend():
		n = extend(x, n.op == opExtendS)
	default:
		n = raw(n.k, n.typ, x, y)
	}
	return replace(n)
}

type label struct {
	uses  int
	pos   int  // index of its doLabel or doLoop
	joins bool // more than one path leads here
}

type action uint8

const (
	doSet          action = iota // dst[0] = args[0]
	doStore                      // the location args[0] = args[1]
	doCall                       // dst = fn(args)
	doCallIndirect               // the last argument is the table index
	doMemory                     // memory.copy, memory.fill or memory.grow
	doProbe                      // check the bounds of the load args[0]
	doPin                        // assign the local args[0] to itself

	doLabel
	doLoop // the label of a loop header
	doEndLoop
	doBranchIf

	// Control does not pass these.
	doJump
	doTable // the last of targets is the default
	doReturn
	doTrap
)

type instr struct {
	do      action
	dst     []*variable
	args    []*node
	label   *label   // that doLabel or doLoop defines, or doEndLoop closes
	targets []*label // of a branch
	likely  bool     // the branch is at least as often taken as not
	fn      *function
	opcode  uint64 // of doMemory
}

func (in *instr) isControl() bool { return in.do >= doLabel }
func (in *instr) endsFlow() bool  { return in.do >= doJump }

func (in *instr) isCall() bool {
	return in.do == doCall || in.do == doCallIndirect || in.do == doMemory
}

// clobbers reports whether the instruction may change the value of n.
func (in *instr) clobbers(n *node) bool {
	if in.isCall() && n.readsState() {
		return true
	}
	return n.contains(func(m *node) bool {
		for _, v := range in.dst {
			if m.v == v {
				return true
			}
		}
		return m.op == opLoad && in.do == doStore
	})
}

func setInstr(v *variable, value *node) *instr {
	return &instr{do: doSet, dst: []*variable{v}, args: []*node{value}}
}

func jumpInstr(l *label) *instr { return &instr{do: doJump, targets: []*label{l}} }
