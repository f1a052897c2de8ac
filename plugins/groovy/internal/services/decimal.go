package services

import (
	"math"
	"math/big"
	"sync"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/engine"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// A bigDecimal is Java's: unscaled / 10^scale. It crosses as a list of the two.
type bigDecimal struct {
	unscaled *big.Int
	scale    int
}

// maxDigits keeps every operation within a few milliseconds.
const (
	maxDigits = 20_000

	errTooLong     = refusal("a BigDecimal of more than 20000 digits")
	errZeroDivisor = exception("ArithmeticException: Division by zero")
	errUndefined   = exception("ArithmeticException: Division undefined")
	errMustRound   = exception("ArithmeticException: Rounding necessary")
	errEndless     = exception("ArithmeticException: Non-terminating decimal expansion; no exact representable decimal result.")
)

var decimals = engine.Services{
	// decimalArithmetic is Groovy's operator for one of JavaScript's opcodes.
	"decimalArithmetic": ofDecimals(func(args wire.List) wire.Value {
		x, y := decimalAt(args, 1), decimalAt(args, 2)
		switch bytecode.Op(args.Int(0)) {
		case bytecode.Add:
			return x.plus(y).value()
		case bytecode.Sub:
			return x.plus(y.negated()).value()
		case bytecode.Mul:
			return x.times(y).value()
		case bytecode.Div:
			return x.groovyQuotient(y).value()
		}
		return x.plus(x.integralQuotient(y).times(y).negated()).value()
	}),
	"decimalCompare": ofDecimals(func(args wire.List) wire.Value {
		return wire.Number(decimalAt(args, 0).compare(decimalAt(args, 1)))
	}),
	"decimalRescale": ofDecimals(func(args wire.List) wire.Value {
		return decimalAt(args, 0).rescaled(args.Int(1), args.Int(2)).value()
	}),
	// decimalDivide takes a scale and a rounding mode.
	"decimalDivide": ofDecimals(func(args wire.List) wire.Value {
		if decimalAt(args, 1).unscaled.Sign() == 0 {
			panic(exception("ArithmeticException: / by zero"))
		}
		return decimalAt(args, 0).quotientAt(decimalAt(args, 1), args.Int(2), args.Int(3)).value()
	}),
	// The next three take a precision, which is 0 for an exact result, and a rounding mode.
	"decimalQuotient": ofDecimals(func(args wire.List) wire.Value {
		return decimalAt(args, 0).quotient(decimalAt(args, 1), args.Int(2), args.Int(3)).value()
	}),
	"decimalRound": ofDecimals(func(args wire.List) wire.Value {
		return decimalAt(args, 0).rounded(args.Int(1), args.Int(2)).value()
	}),
	"decimalRoot": ofDecimals(func(args wire.List) wire.Value { return decimalAt(args, 0).root(args.Int(1), args.Int(2)).value() }),
	"decimalIntegralQuotient": ofDecimals(func(args wire.List) wire.Value {
		return decimalAt(args, 0).integralQuotient(decimalAt(args, 1)).value()
	}),
	"decimalStrip": ofDecimals(func(args wire.List) wire.Value {
		if d := decimalAt(args, 0); d.unscaled.Sign() != 0 {
			return d.toward(math.MinInt32).value()
		}
		return bigDecimal{new(big.Int), 0}.value()
	}),
	// decimalText writes no exponent if its second argument is true.
	"decimalText":  ofDecimals(func(args wire.List) wire.Value { return wire.String(anyDecimalAt(args, 0).text(args.Bool(1))) }),
	"decimalParse": ofDecimals(func(args wire.List) wire.Value { return parseDecimal(args.String(0)).value() }),
	// decimalToDouble rounds to a float if its second argument is true.
	"decimalToDouble": ofDecimals(func(args wire.List) wire.Value { return wire.Number(anyDecimalAt(args, 0).float(args.Bool(1))) }),
	"decimalOfDouble": ofDecimals(func(args wire.List) wire.Value { return exactDecimal(args.Number(0)).value() }),
}

// ofDecimals lets the arithmetic panic with an exception or a refusal.
func ofDecimals(f func(wire.List) wire.Value) engine.Service {
	return func(r *engine.Run, args wire.List) (v wire.Value, err error) {
		if err := r.Charge(96 * digitsIn(args)); err != nil {
			return nil, err
		}
		defer func() {
			switch fault := recover().(type) {
			case nil:
			case exception, refusal:
				v, err = reply(nil, fault.(error))
			default:
				panic(fault)
			}
		}()
		return f(args), nil
	}
}

// digitsIn bounds the digits that a request can lead to. Any number in it may be a scale or a precision.
func digitsIn(args wire.List) (digits int) {
	for i, arg := range args {
		switch arg := arg.(type) {
		case wire.List:
			digits += digitsIn(arg)
		case wire.BigInt:
			digits += arg.BitLen() / 3
		case wire.String:
			digits += len(arg)
		case wire.Number:
			digits += min(max(args.Int(i), -args.Int(i)), 4*maxDigits)
		}
	}
	return min(digits, 20*maxDigits)
}

// anyDecimalAt takes as long a number as a BigInteger can be. It is for the conversions in which the VM has no way to fail.
func anyDecimalAt(args wire.List, i int) bigDecimal {
	d := bigDecimal{args.List(i).BigInt(0), args.List(i).Int(1)}
	if d.unscaled.BitLen() > 1<<20 {
		panic(errTooLong)
	}
	return d
}

func decimalAt(args wire.List, i int) bigDecimal { return anyDecimalAt(args, i).checked() }

func (d bigDecimal) checked() bigDecimal {
	if d.isTooLong() || max(d.scale, -d.scale) > 1e9 {
		panic(errTooLong)
	}
	return d
}

var leastTooLong = sync.OnceValue(func() *big.Int { return power(10, maxDigits) })

// isTooLong spares most numbers the comparison, since a digit takes over three bits.
func (d bigDecimal) isTooLong() bool {
	return d.unscaled.BitLen() > 3*maxDigits && d.unscaled.CmpAbs(leastTooLong()) >= 0
}

func (d bigDecimal) value() wire.Value {
	return wire.List{wire.BigInt{Int: d.checked().unscaled}, wire.Number(d.scale)}
}

func power(base int64, n int) *big.Int {
	if n > 4*maxDigits {
		panic(errTooLong)
	}
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(n)), nil)
}

// shifted is n times a power of ten, or n itself if that is not positive.
func shifted(n *big.Int, places int) *big.Int {
	if places <= 0 || n.Sign() == 0 {
		return n
	}
	return new(big.Int).Mul(n, power(10, places))
}

func (d bigDecimal) digits() string { return new(big.Int).Abs(d.unscaled).String() }
func (d bigDecimal) precision() int { return len(d.digits()) }

func (d bigDecimal) negated() bigDecimal { return bigDecimal{new(big.Int).Neg(d.unscaled), d.scale} }

func (d bigDecimal) plus(e bigDecimal) bigDecimal {
	return bigDecimal{new(big.Int).Add(shifted(d.unscaled, e.scale-d.scale), shifted(e.unscaled, d.scale-e.scale)), max(d.scale, e.scale)}
}

func (d bigDecimal) times(e bigDecimal) bigDecimal {
	return bigDecimal{new(big.Int).Mul(d.unscaled, e.unscaled), d.scale + e.scale}
}

func (d bigDecimal) compare(e bigDecimal) int { return d.plus(e.negated()).unscaled.Sign() }

func (d bigDecimal) checkDivisor(e bigDecimal) {
	if e.unscaled.Sign() == 0 && d.unscaled.Sign() == 0 {
		panic(errUndefined)
	} else if e.unscaled.Sign() == 0 {
		panic(errZeroDivisor)
	}
}

func (d bigDecimal) quotientAt(e bigDecimal, scale, mode int) bigDecimal {
	places := scale - d.scale + e.scale
	divisor := shifted(e.unscaled, -places)
	q, rest := new(big.Int).QuoRem(shifted(d.unscaled, places), divisor, new(big.Int))
	if rest.Sign() == 0 {
		return bigDecimal{q, scale}
	}
	sign, half := d.unscaled.Sign()*e.unscaled.Sign(), rest.Lsh(rest, 1).CmpAbs(divisor)
	var away bool
	switch mode {
	case bytecode.RoundUp, bytecode.RoundDown:
		away = mode == bytecode.RoundUp
	case bytecode.RoundCeiling, bytecode.RoundFloor:
		away = (sign > 0) == (mode == bytecode.RoundCeiling)
	case bytecode.RoundHalfUp, bytecode.RoundHalfDown, bytecode.RoundHalfEven:
		away = half > 0 || half == 0 && (mode == bytecode.RoundHalfUp || mode == bytecode.RoundHalfEven && q.Bit(0) == 1)
	default:
		panic(errMustRound)
	}
	if away {
		q.Add(q, big.NewInt(int64(sign)))
	}
	return bigDecimal{q, scale}
}

func (d bigDecimal) rescaled(scale, mode int) bigDecimal {
	return d.quotientAt(bigDecimal{big.NewInt(1), 0}, scale, mode)
}

func (d bigDecimal) rounded(precision, mode int) bigDecimal {
	for precision > 0 && d.precision() > precision { // twice, if rounding carries
		d = d.rescaled(d.scale-d.precision()+precision, mode)
	}
	return d
}

// toward drops zeros at the end, but not past a scale.
func (d bigDecimal) toward(scale int) bigDecimal {
	if d.unscaled.Sign() == 0 {
		return bigDecimal{d.unscaled, scale}
	}
	digits, zeros := d.digits(), 0
	for zeros < d.scale-scale && digits[len(digits)-1-zeros] == '0' {
		zeros++
	}
	return d.rescaled(d.scale-zeros, bytecode.RoundDown)
}

// exactQuotient reports false if there is none.
func (d bigDecimal) exactQuotient(e bigDecimal) (bigDecimal, bool) {
	d.checkDivisor(e)
	// No divisor has more twos or fives among its factors than it has bits.
	q := d.quotientAt(e, d.scale-e.scale+e.unscaled.BitLen(), bytecode.RoundDown)
	if q.times(e).compare(d) != 0 {
		return q, false
	}
	return q.toward(d.scale - e.scale), true
}

func (d bigDecimal) quotient(e bigDecimal, precision, mode int) bigDecimal {
	if precision <= 0 {
		q, ends := d.exactQuotient(e)
		if !ends {
			panic(errEndless)
		}
		return q
	}
	d.checkDivisor(e)
	scale := precision - (d.precision() - d.scale) + (e.precision() - e.scale)
	if d.quotientAt(e, scale, bytecode.RoundDown).precision() > precision {
		scale--
	}
	q := d.quotientAt(e, scale, mode).rounded(precision, mode)
	if q.times(e).compare(d) == 0 {
		return q.toward(d.scale - e.scale)
	}
	return q
}

func (d bigDecimal) groovyQuotient(e bigDecimal) bigDecimal {
	const extraPrecision, leastScale = 10, 10
	q, ends := d.exactQuotient(e)
	if ends {
		return q
	}
	q = d.quotient(e, max(d.precision(), e.precision())+extraPrecision, bytecode.RoundHalfUp)
	return q.rescaled(min(q.scale, max(d.scale, e.scale, leastScale)), bytecode.RoundHalfUp)
}

func (d bigDecimal) integralQuotient(e bigDecimal) bigDecimal {
	d.checkDivisor(e)
	q, preferred := d.quotientAt(e, 0, bytecode.RoundDown), d.scale-e.scale
	if preferred > 0 {
		return q.rescaled(preferred, bytecode.RoundDown)
	}
	return q.toward(preferred)
}

func (d bigDecimal) root(precision, mode int) bigDecimal {
	switch {
	case d.unscaled.Sign() < 0:
		panic(exception("ArithmeticException: Attempted square root of negative BigDecimal"))
	case precision <= 0 || mode == bytecode.RoundUnnecessary:
		panic(refusal("an exact square root"))
	}
	places := 2*precision + 2 + d.scale&1
	square := shifted(d.unscaled, places)
	r := bigDecimal{new(big.Int).Sqrt(square), (d.scale + places) / 2}
	if r.times(r).compare(d) != 0 { // a last digit stands for all that follow
		r = r.plus(bigDecimal{big.NewInt(1), r.scale + 1})
	}
	return r.rounded(precision, mode).toward(d.scale / 2)
}
