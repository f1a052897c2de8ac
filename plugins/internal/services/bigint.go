package services

import (
	"errors"
	"math"
	"math/big"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxBigIntBits is the size of the largest BigInt. A result that is sure to be
// larger is refused before it is worked out.
const maxBigIntBits = 1 << 20

// A rangeError is thrown in the script, where other errors end the run.
type rangeError string

func (e rangeError) Error() string { return string(e) }

const errTooBig = rangeError("Maximum BigInt size exceeded: the limit is 1048576 bits")

var bigInts = engine.Services{
	"bigArithmetic": engine.Charged(0, 2, func(r *engine.Run, args wire.List) (wire.Value, error) {
		op, y := bytecode.Op(args.Int(0)), args.BigInt(2)
		if op == bytecode.Increment {
			op, y = bytecode.Add, big.NewInt(int64(args.Int(2)))
		}
		return bigReply(bigArithmetic(r, op, args.BigInt(1), y))
	}),
	"bigCompare": bigCompare,
	"bigText": engine.Charged(0, 16, func(r *engine.Run, args wire.List) (wire.Value, error) {
		text, err := bigText(r, args.BigInt(0), min(max(args.Int(1), 2), 36))
		return wire.String(text), err
	}),
	// parseBigInt gives undefined for what is not an integer.
	"parseBigInt": func(r *engine.Run, args wire.List) (wire.Value, error) {
		return bigReply(parseBigInt(r, string(args.String(0))))
	},
	"integerToBigInt": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		if math.IsNaN(args.Number(0)) {
			return nil, nil
		}
		n, _ := big.NewFloat(args.Number(0)).Int(nil)
		return bigReply(n, nil)
	},
	"bigIntToNumber": func(_ *engine.Run, args wire.List) (wire.Value, error) {
		return wire.Number(nearestNumber(args.BigInt(0))), nil
	},
	// wrapBigInt takes a BigInt, a number of bits and whether one of them is a sign.
	"wrapBigInt": func(r *engine.Run, args wire.List) (wire.Value, error) {
		return bigReply(wrapBigInt(r, args.BigInt(0), max(args.Int(1), 0), args.Bool(2)))
	},
}

func bigReply(n *big.Int, err error) (wire.Value, error) {
	if err == nil && n != nil && n.BitLen() > maxBigIntBits {
		err = errTooBig
	}
	if refusal, ok := errors.AsType[rangeError](err); ok {
		return engine.Throw(bytecode.RangeError, "%s", refusal), nil
	}
	if err != nil || n == nil {
		return nil, err
	}
	return wire.BigInt{Int: n}, nil
}

// bigArithmetic may change its operands.
func bigArithmetic(r *engine.Run, op bytecode.Op, x, y *big.Int) (*big.Int, error) {
	switch {
	case max(x.BitLen(), y.BitLen()) > maxBigIntBits, op == bytecode.Mul && x.BitLen()+y.BitLen()-1 > maxBigIntBits:
		return nil, errTooBig
	case (op == bytecode.Div || op == bytecode.Mod) && y.Sign() == 0:
		return nil, rangeError("Division by zero")
	}
	switch op {
	case bytecode.Add:
		return x.Add(x, y), nil
	case bytecode.Sub:
		return x.Sub(x, y), nil
	case bytecode.Mul:
		return x.Mul(x, y), nil
	case bytecode.Div:
		return x.Quo(x, y), nil
	case bytecode.Mod:
		return x.Rem(x, y), nil
	case bytecode.Pow:
		return bigPower(r, x, y)
	case bytecode.And:
		return x.And(x, y), nil
	case bytecode.Or:
		return x.Or(x, y), nil
	case bytecode.Xor:
		return x.Xor(x, y), nil
	case bytecode.Shl:
		return bigShift(r, x, clampedBits(y))
	case bytecode.Shr:
		return bigShift(r, x, -clampedBits(y))
	case bytecode.Negate:
		return x.Neg(x), nil
	case bytecode.BitNot:
		return x.Not(x), nil
	}
	return nil, nil
}

// clampedBits is n, or a number of the same sign if either is past any count of bits.
func clampedBits(n *big.Int) int {
	if n.BitLen() > 24 {
		return n.Sign() << 24
	}
	return int(n.Int64())
}

func bigShift(r *engine.Run, x *big.Int, left int) (*big.Int, error) {
	switch {
	case left <= 0:
		return x.Rsh(x, uint(-left)), nil
	case x.Sign() != 0 && x.BitLen()+left > maxBigIntBits:
		return nil, errTooBig
	}
	if err := chargeForBits(r, left); err != nil {
		return nil, err
	}
	return x.Lsh(x, uint(left)), nil
}

func bigPower(r *engine.Run, x, y *big.Int) (*big.Int, error) {
	if y.Sign() < 0 {
		return nil, rangeError("Exponent must be non-negative")
	}
	if x.BitLen() <= 1 && y.Sign() > 0 {
		y = big.NewInt(2 - int64(y.Bit(0))) // only its parity matters
	} else if log2(x)*float64(clampedBits(y)) > maxBigIntBits+1 {
		return nil, errTooBig
	} else if err := chargeForBits(r, x.BitLen()*clampedBits(y)); err != nil {
		return nil, err
	}
	result := big.NewInt(1)
	for bit := y.BitLen() - 1; bit >= 0; bit-- {
		if result.Mul(result, result); y.Bit(bit) == 1 {
			result.Mul(result, x)
		}
		if err := checkAfter(r, result); err != nil {
			return nil, err
		}
	}
	return result, nil
}

// log2 is that of the magnitude.
func log2(x *big.Int) float64 {
	dropped := max(x.BitLen()-64, 0)
	return float64(dropped) + math.Log2(math.Abs(nearestNumber(new(big.Int).Rsh(x, uint(dropped)))))
}

// chargeForBits pays for working out a result that is larger than the request.
func chargeForBits(r *engine.Run, bits int) error { return r.Charge(2 * min(bits, maxBigIntBits)) }

// quickBits is a size at which any one operation takes well under a millisecond.
const quickBits = 1 << 14

// checkAfter looks at the deadline, if making n may have taken a while.
func checkAfter(r *engine.Run, n *big.Int) error {
	if n.BitLen() <= quickBits {
		return nil
	}
	return r.Check()
}

func wrapBigInt(r *engine.Run, n *big.Int, bits int, signed bool) (*big.Int, error) {
	if n.BitLen() < bits && (signed || n.Sign() >= 0) {
		return n, nil
	}
	if bits > maxBigIntBits {
		return nil, errTooBig
	}
	if err := chargeForBits(r, bits); err != nil {
		return nil, err
	}
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(bits))
	n.And(n, new(big.Int).Sub(modulus, big.NewInt(1)))
	if signed && n.BitLen() == bits && bits > 0 {
		n.Sub(n, modulus)
	}
	return n, nil
}

// bigCompare orders two of BigInts, numbers and strings. It gives NaN if they have no order.
func bigCompare(r *engine.Run, args wire.List) (wire.Value, error) {
	if len(args) != 2 {
		return nil, nil
	}
	var sides [2]*big.Float
	for i, arg := range args {
		var err error
		if sides[i], err = exactValue(r, arg); sides[i] == nil {
			return wire.Number(math.NaN()), err
		}
	}
	return wire.Number(sides[0].Cmp(sides[1])), nil
}

// exactValue is nil for what is not a number.
func exactValue(r *engine.Run, v wire.Value) (*big.Float, error) {
	switch v := v.(type) {
	case wire.BigInt:
		return new(big.Float).SetInt(v.Int), nil
	case wire.Number:
		if !math.IsNaN(float64(v)) {
			return big.NewFloat(float64(v)), nil
		}
	case wire.String:
		n, err := parseBigInt(r, string(v))
		if errors.Is(err, errTooBig) { // so it is past the other side
			_, negative := cutSign(trimSpace(string(v)))
			return new(big.Float).SetInf(negative), nil
		}
		if n == nil {
			return nil, err
		}
		return new(big.Float).SetInt(n), nil
	}
	return nil, nil
}
