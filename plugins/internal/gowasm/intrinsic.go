package gowasm

import (
	"go/ast"
	"go/types"
	"math"
	"strings"
)

// A lowering translates a call of an intrinsic, given the leaves of its arguments.
type lowering func(b *builder, e *ast.CallExpr, args value) value

func isLinear(fn *types.Func) bool {
	return fn.Pkg() != nil && strings.HasSuffix(fn.Pkg().Path(), "/gowasm/linear")
}

// intrinsic returns the lowering of a function that is an instruction or two, or nil.
func intrinsic(fn *types.Func) lowering {
	if isLinear(fn) {
		return linearIntrinsic(fn.Name())
	}
	if lower := pureIntrinsics[fn.FullName()]; lower != nil {
		return func(_ *builder, _ *ast.CallExpr, args value) value { return value{lower(args)} }
	}
	return nil
}

var pureIntrinsics = map[string]func(args value) *node{
	"math.Float64bits":     func(a value) *node { return reinterpret(a[0], i64) },
	"math.Float32bits":     func(a value) *node { return reinterpret(a[0], i32) },
	"math.Float64frombits": func(a value) *node { return reinterpret(a[0], f64) },
	"math.Float32frombits": func(a value) *node { return reinterpret(a[0], f32) },
	"math.Floor":           func(a value) *node { return floatOp(floatFloor, a[0], nil) },
	"math.Ceil":            func(a value) *node { return floatOp(floatCeil, a[0], nil) },
	"math.Trunc":           func(a value) *node { return floatOp(floatTrunc, a[0], nil) },
	"math.RoundToEven":     func(a value) *node { return floatOp(floatNearest, a[0], nil) },
	"math.Sqrt":            func(a value) *node { return floatOp(floatSqrt, a[0], nil) },
	"math.Abs":             func(a value) *node { return floatOp(floatAbs, a[0], nil) },
	"math.Copysign":        func(a value) *node { return floatOp(floatCopysign, a[0], a[1]) },
	"math.NaN":             func(value) *node { return konst(f64, math.Float64bits(math.NaN())) },
	"math.IsNaN":           func(a value) *node { return floatOp(floatNe, a[0], a[0]) },
	"math.Inf": func(a value) *node {
		inf := math.Float64bits(math.Inf(1))
		return choose(binary(opGeS, a[0], konst(i64, 0)), konst(f64, inf), konst(f64, inf|1<<63))
	},

	"math/bits.LeadingZeros32":  countBits(leadingZeros),
	"math/bits.LeadingZeros64":  countBits(leadingZeros),
	"math/bits.TrailingZeros32": countBits(trailingZeros),
	"math/bits.TrailingZeros64": countBits(trailingZeros),
	"math/bits.OnesCount32":     countBits(onesCount),
	"math/bits.OnesCount64":     countBits(onesCount),
	"math/bits.Len32":           bitLength,
	"math/bits.Len64":           bitLength,
	"math/bits.RotateLeft32":    rotateLeft,
	"math/bits.RotateLeft64":    rotateLeft,
}

func countBits(opcode uint64) func(value) *node {
	return func(a value) *node {
		if a[0].typ == i64 {
			return raw(opcode+int64Add-int32Add, i64, a[0], nil)
		}
		return extend(raw(opcode, i32, a[0], nil), false)
	}
}

func bitLength(a value) *node {
	return binary(opSub, konst(i64, a[0].typ.bits()), countBits(leadingZeros)(a))
}

func rotateLeft(a value) *node { return binary(opRotl, a[0], resize(a[1], a[0].typ, true)) }

func linearIntrinsic(name string) lowering {
	return func(b *builder, e *ast.CallExpr, args value) value {
		switch name {
		case "At", "Slice":
			t := elemOf(b.typeOf(e))
			if part := b.shape(e, t).platform; part != nil {
				b.fail(e, "linear.%s cannot hold %s, which differs between builds", name, typeName(part))
			}
			return each(args, b.simple)
		case "Copy", "CopyString":
			b.memoryOp(memoryCopy, args...)
		case "Fill":
			b.memoryOp(memoryFill, args...)
		case "StringAddress":
			return args[:1]
		case "Pages":
			return value{{op: opPages, typ: i32}}
		case "HeapBase":
			return value{const32(b.heapBase)}
		case "Grow":
			before := &variable{typ: i32}
			b.emit(&instr{do: doMemory, opcode: memoryGrow, args: args, dst: []*variable{before}})
			return value{binary(opNe, get(before), const32(-1))}
		case "Int32":
			return value{raw(saturateToI32, i32, args[0], nil)}
		case "Int64":
			return value{raw(saturateToI64, i64, args[0], nil)}
		default:
			b.fail(e, "linear.%s is not available in WebAssembly", name)
		}
		return nil
	}
}

func (b *builder) builtin(e *ast.CallExpr, name string) value {
	switch name {
	case "panic":
		b.emit(&instr{do: doTrap})
	case "len":
		_, length, _ := b.sequence(e, b.place(e.Args[0]))
		return value{extend(length, false)}
	case "min", "max":
		t := b.typeOf(e)
		if !isBasic(t, types.IsInteger) {
			b.fail(e, "%s is supported only for integers", name)
		}
		var args value
		for _, arg := range e.Args {
			args = append(args, b.valueAs(arg, t)[0])
		}
		return value{b.extreme(name == "min", scalarOf(t).signed, args...)}
	case "copy":
		dst, dstLen, elem := b.sequence(e, b.place(e.Args[0]))
		src, srcLen, _ := b.sequence(e, b.place(e.Args[1]))
		n := b.simple(b.extreme(true, false, dstLen, srcLen))
		b.memoryOp(memoryCopy, dst, src, b.byteCount(e, n, elem))
		return value{extend(n, false)}
	case "clear":
		addr, length, elem := b.sequence(e, b.place(e.Args[0]))
		b.memoryOp(memoryFill, addr, const32(0), b.byteCount(e, length, elem))
	case "Sizeof": // of a type that depends on a type parameter; likewise below
		return value{konst(i64, b.shape(e, b.typeOf(e.Args[0])).size)}
	case "Alignof":
		return value{konst(i64, uint64(sizes.Alignof(b.typeOf(e.Args[0]))))}
	default:
		b.fail(e, "%s is not supported", name)
	}
	return nil
}

// extreme returns the least or greatest of some integers.
func (b *builder) extreme(least, signed bool, args ...*node) *node {
	better := opGtS
	if least {
		better = opLtS
	}
	best := args[0]
	for _, arg := range args[1:] {
		x, y := b.simple(best), b.simple(arg)
		best = choose(binary(withSign(better, signed), x, y), x, y)
	}
	return best
}
