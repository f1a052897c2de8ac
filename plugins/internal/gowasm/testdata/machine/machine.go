// Package machine is a small register machine with NaN-boxed values: the kind of
// program that gowasm exists to translate well.
package machine

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

type value uint64

const (
	intTag    = 0xfff90000
	undefined = value(0xfffa0000) << 32
)

func fromInt(i int32) value     { return intTag<<32 | value(uint32(i)) }
func fromFloat(f float64) value { return value(math.Float64bits(f)) }
func (v value) tag() uint32     { return uint32(v >> 32) }
func (v value) isInt() bool     { return v.tag() == intTag }
func (v value) int() int32      { return int32(v) }
func bothInts(x, y value) bool  { return x.isInt() && y.isInt() }

func (v value) number() float64 {
	if v.isInt() {
		return float64(v.int())
	}
	return math.Float64frombits(uint64(v))
}

func fromWide(n int64) (value, bool) {
	if n != int64(int32(n)) {
		return undefined, false
	}
	return fromInt(int32(n)), true
}

type opcode uint8

const (
	opInt opcode = iota
	opMove
	opAdd
	opSub
	opMul
	opRem
	opAddInt
	opJump
	opJumpUnlessLess
	opCall
	opReturn
)

type instruction struct {
	op      opcode
	a, b, c uint8
	k       int32
}

// A frame precedes the registers of each call.
type frame struct{ returnTo, caller uint32 }

const (
	instructionSize = 8
	frameSize       = 8
)

func register(fp uint32, r uint8) *value { return linear.At[value](fp + frameSize + uint32(r)*8) }

//gowasm:noinline
func arithmetic(op opcode, x, y value) value {
	switch a, b := x.number(), y.number(); op {
	case opAdd:
		return fromFloat(a + b)
	case opSub:
		return fromFloat(a - b)
	case opMul:
		return fromFloat(a * b)
	default:
		return fromFloat(a - float64(math.Trunc(a/b)*b))
	}
}

//gowasm:inline
func apply(op opcode, x, y value) value {
	if bothInts(x, y) {
		a, b := int64(x.int()), int64(y.int())
		n := a + b
		if op == opSub {
			n = a - b
		} else if op == opMul {
			n = a * b
		}
		if v, ok := fromWide(n); ok {
			return v
		}
	}
	return arithmetic(op, x, y)
}

func interpret(pc, fp uint32) value {
	for {
		in := linear.At[instruction](pc)
		pc += instructionSize
		switch in.op {
		case opInt:
			*register(fp, in.a) = fromInt(in.k)
		case opMove:
			*register(fp, in.a) = *register(fp, in.b)
		case opAdd:
			v := apply(opAdd, *register(fp, in.b), *register(fp, in.c))
			*register(fp, in.a) = v
		case opSub:
			v := apply(opSub, *register(fp, in.b), *register(fp, in.c))
			*register(fp, in.a) = v
		case opMul:
			v := apply(opMul, *register(fp, in.b), *register(fp, in.c))
			*register(fp, in.a) = v
		case opAddInt:
			v := apply(opAdd, *register(fp, in.b), fromInt(in.k))
			*register(fp, in.a) = v
		case opRem:
			x, y := *register(fp, in.b), *register(fp, in.c)
			if bothInts(x, y) && x.int() >= 0 && y.int() > 0 {
				*register(fp, in.a) = fromInt(x.int() % y.int())
			} else {
				*register(fp, in.a) = arithmetic(opRem, x, y)
			}
		case opJump:
			pc += uint32(in.k) * instructionSize
		case opJumpUnlessLess:
			x, y := *register(fp, in.a), *register(fp, in.b)
			if bothInts(x, y) {
				if x.int() < y.int() {
					continue
				}
			} else if x.number() < y.number() {
				continue
			}
			pc += uint32(in.k) * instructionSize
		case opCall: // register a becomes the callee's frame, and then holds the result
			callee := fp + frameSize + uint32(in.a)*8
			*linear.At[frame](callee) = frame{pc, fp}
			pc, fp = pc+uint32(in.k)*instructionSize, callee
		case opReturn:
			result, f := *register(fp, in.a), *linear.At[frame](fp)
			if f.returnTo == 0 {
				return result
			}
			*linear.At[value](fp) = result
			pc, fp = f.returnTo, f.caller
		}
	}
}

const (
	Fibonacci = iota
	Loop
)

var programs = [...][]instruction{
	Fibonacci: {
		{op: opInt, a: 1, k: 2},
		{op: opJumpUnlessLess, a: 0, b: 1, k: 1},
		{op: opReturn, a: 0},
		{op: opAddInt, a: 2, b: 0, k: -1},
		{op: opCall, a: 1, k: -5},
		{op: opAddInt, a: 3, b: 0, k: -2},
		{op: opCall, a: 2, k: -7},
		{op: opAdd, a: 0, b: 1, c: 2},
		{op: opReturn, a: 0},
	},
	Loop: { // the sum of i*i % 7
		{op: opInt, a: 1},
		{op: opMove, a: 2, b: 1},
		{op: opInt, a: 3, k: 7},
		{op: opJumpUnlessLess, a: 1, b: 0, k: 5},
		{op: opMul, a: 4, b: 1, c: 1},
		{op: opRem, a: 4, b: 4, c: 3},
		{op: opAdd, a: 2, b: 2, c: 4},
		{op: opAddInt, a: 1, b: 1, k: 1},
		{op: opJump, k: -6},
		{op: opReturn, a: 2},
	},
}

//gowasm:export run
func Run(program uint32, n int32) float64 {
	code, pc := programs[program], linear.HeapBase()
	copy(linear.Slice[instruction](pc, uint32(len(code))), code)
	fp := pc + uint32(len(code))*instructionSize
	*linear.At[frame](fp) = frame{}
	*register(fp, 0) = fromInt(n)
	return interpret(pc, fp).number()
}
