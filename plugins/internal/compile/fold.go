package compile

import (
	"math"
	"math/big"

	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// constant returns the value of a resolved expression, if it is known and has no
// effects. Undefined is nil, and so is the value when it is not known.
func (f *facts) constant(expr tree.Expr) (value wire.Value, ok bool) {
	switch e := expr.(type) {
	case *tree.Undefined:
		return nil, true
	case *tree.Null:
		return wire.Null{}, true
	case *tree.Bool:
		return wire.Bool(e.Value), true
	case *tree.Number:
		return wire.Number(e.Value), true
	case *tree.BigInt:
		return wire.BigInt{Int: e.Value}, true
	case *tree.String:
		return wire.String(e.Value), true
	case *tree.Template:
		if len(e.Values) == 0 {
			return wire.String(e.Strings[0]), true
		}
	case *tree.Name:
		if u, declared := f.uses[e]; declared {
			if u.isConstant && u.readiness == ready && isSmall(u.constant) {
				return u.constant, true
			}
			return nil, false
		}
		switch e.Name {
		case "undefined":
			return nil, true
		case "NaN":
			return wire.Number(math.NaN()), true
		case "Infinity":
			return wire.Number(math.Inf(1)), true
		}
		if f.isGroovyLibrary {
			return groovyConstant(e.Name)
		}
	case *tree.Unary, *tree.Binary, *tree.NewTarget:
		value, ok = f.folded[e]
	}
	return value, ok
}

// isSmall reports whether a constant is cheap to repeat wherever it is named.
func isSmall(value wire.Value) bool {
	switch value := value.(type) {
	case wire.String:
		return len(value) <= 64
	case wire.BigInt:
		return value.BitLen() <= 512
	}
	return true
}

// smallInt returns the value of a constant that fits the operand of an Int form.
func (f *facts) smallInt(e tree.Expr) (int32, bool) {
	value, _ := f.constant(e)
	return asInt32(value)
}

func asInt32(value wire.Value) (int32, bool) {
	n, ok := value.(wire.Number)
	if !ok || !(n >= math.MinInt32 && n <= math.MaxInt32) {
		return 0, false
	}
	return int32(n), math.Float64bits(float64(int32(n))) == math.Float64bits(float64(n))
}

func isTruthy(value wire.Value) bool {
	switch value := value.(type) {
	case wire.Bool:
		return bool(value)
	case wire.Number:
		return value != 0 && !math.IsNaN(float64(value))
	case wire.String:
		return value != ""
	case wire.BigInt:
		return value.Sign() != 0
	}
	return false
}

func isNullish(value wire.Value) bool { return value == nil || value == wire.Null{} }

func (f *facts) foldUnary(e *tree.Unary) {
	value, ok := f.constant(e.Value)
	if !ok {
		return
	}
	n, isNumber := value.(wire.Number)
	integer, isBigInt := value.(wire.BigInt)
	switch {
	case e.Op == tree.Void:
		f.folded[e] = nil
	case e.Op == tree.Not:
		f.folded[e] = wire.Bool(!isTruthy(value))
	case e.Op == tree.Negate && isBigInt && isSmall(value):
		f.folded[e] = wire.BigInt{Int: new(big.Int).Neg(integer.Int)}
	case e.Op == tree.Negate && isNumber:
		f.folded[e] = -n
	case e.Op == tree.BitNot && isNumber:
		f.folded[e] = wire.Number(^toInt32(float64(n)))
	}
}

func (f *facts) foldBinary(e *tree.Binary) {
	right, _ := f.constant(e.Right)
	y, ok := right.(wire.Number)
	if !ok {
		return
	}
	left, _ := f.constant(e.Left)
	if x, ok := left.(wire.Number); ok {
		if result, ok := calculate(e.Op, float64(x), float64(y)); ok {
			f.folded[e] = wire.Number(result)
		}
	}
}

func calculate(op tree.Op, x, y float64) (float64, bool) {
	switch op {
	case tree.Add:
		return x + y, true
	case tree.Subtract:
		return x - y, true
	case tree.Multiply:
		return x * y, true
	case tree.Divide:
		return x / y, true
	case tree.Remainder:
		if math.Abs(x/y) < 1<<53 { // math.Mod takes a step for each bit of the quotient
			return math.Mod(x, y), true
		}
	case tree.Power:
		// Only exact results are sure to agree with the VM's.
		result := math.Pow(x, y)
		return result, x >= 2 && y >= 0 && x == math.Trunc(x) && y == math.Trunc(y) && (x == 2 || result < 1<<53)
	case tree.BitAnd:
		return float64(toInt32(x) & toInt32(y)), true
	case tree.BitOr:
		return float64(toInt32(x) | toInt32(y)), true
	case tree.BitXor:
		return float64(toInt32(x) ^ toInt32(y)), true
	case tree.ShiftLeft:
		return float64(toInt32(x) << (toInt32(y) & 31)), true
	case tree.ShiftRight:
		return float64(toInt32(x) >> (toInt32(y) & 31)), true
	case tree.ShiftRightUnsigned:
		return float64(uint32(toInt32(x)) >> (toInt32(y) & 31)), true
	}
	return 0, false
}

func toInt32(x float64) int32 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return 0
	}
	return int32(int64(math.Mod(x, 1<<32)))
}
