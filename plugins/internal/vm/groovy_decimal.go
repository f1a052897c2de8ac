package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// BigDecimals of up to 63 bits are worked on here, and the others by the host.

var wholePowersOfTen = [...]int64{
	1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

const maxSmallDigits = 18

// forHost gives a decimal as services take it: its unscaled BigInt and its scale.
func (v Value) forHost() Value { return pairArray(v.unscaled(), intValue(v.decimal().scale)) }

// hostDecimal reads a service's reply, if that is a decimal.
func hostDecimal(reply Value) Value {
	if !reply.isObject() {
		return reply
	}
	return decimalValue(reply.array().get(0), reply.array().get(1).int())
}

// at gives the unscaled number at a scale that is no less than d's.
func (d decimal) at(scale int32) int64 {
	switch places := uint32(scale - d.scale); {
	case places == 0 || d.unscaled == notSmall:
		return d.unscaled
	case places <= maxSmallDigits:
		return smallArithmetic(bytecode.Mul, d.unscaled, wholePowersOfTen[places])
	}
	return notSmall
}

func digitCount(n int64) int32 {
	count := int32(1)
	for count <= maxSmallDigits && max(n, -n) >= wholePowersOfTen[count] {
		count++
	}
	return count
}

// decimalArithmetic takes JavaScript's opcode for +, -, *, / or %.
//
//gowasm:noinline
func decimalArithmetic(op bytecode.Op, x, y Value) Value {
	a, b := x.decimal(), y.decimal()
	result := decimal{notSmall, max(a.scale, b.scale)}
	switch {
	case a.unscaled == notSmall || b.unscaled == notSmall || uint32(a.scale|b.scale) > 1<<20:
	case op == bytecode.Mul:
		result = decimal{smallArithmetic(op, a.unscaled, b.unscaled), a.scale + b.scale}
	case op == bytecode.Div:
		result = a.dividedBy(b)
	case op != bytecode.Mod || b.scale <= a.scale:
		if m, n := a.at(result.scale), b.at(result.scale); m != notSmall && n != notSmall {
			result.unscaled = smallArithmetic(op, m, n)
		}
	}
	if result.unscaled != notSmall {
		return result.value()
	}
	return hostDecimal(service("decimalArithmetic", 3, Value(op), x.forHost(), y.forHost()))
}

// What Groovy keeps of a quotient that never ends.
const extraPrecision, leastDivisionScale = 10, 10

func (d decimal) dividedBy(divisor decimal) decimal {
	const roomForDigit = 9e17
	a, b := max(d.unscaled, -d.unscaled), max(divisor.unscaled, -divisor.unscaled)
	if b == 0 || b > roomForDigit {
		return decimal{notSmall, 0}
	}
	q, rest := decimal{a / b, d.scale - divisor.scale}, a%b
	ends, enough := rest == 0 || rest%withoutTwosAndFives(b) == 0, int64(1<<63-1)
	if !ends {
		enough = wholePowersOfTen[min(max(digitCount(a), digitCount(b))+extraPrecision-1, maxSmallDigits)]
	}
	for ; rest != 0 && q.unscaled < enough; q.scale++ {
		if q.unscaled >= roomForDigit {
			return decimal{notSmall, 0}
		}
		digit := rest * 10 / b
		q.unscaled, rest = q.unscaled*10+digit, rest*10-digit*b
	}
	if !ends && q.unscaled >= wholePowersOfTen[maxSmallDigits] {
		return decimal{notSmall, 0}
	}
	if rest >= b-rest {
		q.unscaled++
	}
	if (d.unscaled < 0) != (divisor.unscaled < 0) {
		q.unscaled = -q.unscaled
	}
	if most := max(d.scale, divisor.scale, leastDivisionScale); !ends && q.scale > most {
		return decimal{q.rounded(most, bytecode.RoundHalfUp), most}
	}
	return q
}

func withoutTwosAndFives(n int64) int64 {
	for n&1 == 0 {
		n >>= 1
	}
	for n%5 == 0 {
		n /= 5
	}
	return n
}

// rounded gives the unscaled number at any scale.
func (d decimal) rounded(scale, mode int32) int64 {
	if scale >= d.scale || d.unscaled == notSmall {
		return d.at(scale)
	}
	if uint32(d.scale-scale) > maxSmallDigits || mode == bytecode.RoundUnnecessary {
		return notSmall
	}
	unit := wholePowersOfTen[d.scale-scale]
	q := d.unscaled / unit
	rest := d.unscaled - q*unit
	twice, away := 2*max(rest, -rest), false
	switch mode {
	case bytecode.RoundUp, bytecode.RoundDown:
		away = rest != 0 && mode == bytecode.RoundUp
	case bytecode.RoundCeiling:
		away = rest > 0
	case bytecode.RoundFloor:
		away = rest < 0
	default:
		away = twice > unit || twice == unit && (mode == bytecode.RoundHalfUp || mode == bytecode.RoundHalfEven && q&1 != 0)
	}
	if away {
		q += d.unscaled>>63 | 1
	}
	return q
}

//gowasm:noinline
func rescale(v Value, scale, mode int32) Value {
	if n := v.decimal().rounded(scale, mode); n != notSmall {
		return decimal{n, scale}.value()
	}
	return hostDecimal(service("decimalRescale", 3, v.forHost(), intValue(scale), intValue(mode)))
}

func compareDecimals(x, y Value) Value {
	if order := compareSmallDecimals(x.decimal(), y.decimal()); order != absent {
		return order
	}
	return service("decimalCompare", 2, x.forHost(), y.forHost(), undefined)
}

//gowasm:noinline
func compareSmallDecimals(a, b decimal) Value {
	scale := max(a.scale, b.scale)
	if m, n := a.at(scale), b.at(scale); m != notSmall && n != notSmall {
		return compareLongs(m, n)
	}
	return absent
}

func compareLongs(a, b int64) Value {
	switch {
	case a < b:
		return intValue(-1)
	case a > b:
		return 1
	}
	return 0
}

// scanNumeral reads the bytes between two addresses as an optional minus, digits and
// an optional fraction. It gives notSmall for anything else, or more than 18 digits.
func scanNumeral(start, end uint32) (d decimal) {
	at, point := start, uint32(0)
	if at < end && byteAt(at) == '-' {
		at++
	}
	for first := at; ; at++ {
		switch c := byteAt(at); {
		case at == end && at > first && at != point && at-first <= maxSmallDigits:
			if point != 0 {
				d.scale = int32(at - point)
			}
			if first != start {
				d.unscaled = -d.unscaled
			}
			return d
		case at < end && c-'0' <= 9:
			d.unscaled = d.unscaled*10 + int64(c-'0')
		case at < end && c == '.' && point == 0:
			point = at + 1
		default:
			return decimal{notSmall, 0}
		}
	}
}

// parseDecimal is Java's new BigDecimal(text).
//
//gowasm:noinline
func parseDecimal(s String) Value {
	if !s.isWide() {
		if d := scanNumeral(s.data(), s.data()+s.length()); d.unscaled != notSmall {
			return d.value()
		}
	}
	return hostDecimal(service("decimalParse", 1, s.value(), undefined, undefined))
}
