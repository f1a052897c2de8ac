package services

import (
	"math"
	"math/big"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/internal/engine"
)

// A long numeral is converted by halves, which takes less than quadratic time and
// leaves room to look at the deadline.
type converter struct {
	run    *engine.Run
	radix  int
	powers []*big.Int // the radix to the shortDigits, and its repeated squares
}

const shortDigits = 1 << 10

// cut picks a number of low digits that is at least half of count, and gives the
// radix to that power.
func (c *converter) cut(count int) (low int, weight *big.Int, err error) {
	if c.powers == nil {
		c.powers = []*big.Int{new(big.Int).Exp(big.NewInt(int64(c.radix)), big.NewInt(shortDigits), nil)}
	}
	level := 0
	for ; shortDigits<<(level+1) < count && err == nil; level++ {
		if last := c.powers[level]; level+1 == len(c.powers) {
			c.powers = append(c.powers, new(big.Int).Mul(last, last))
			err = checkAfter(c.run, last)
		}
	}
	return shortDigits << level, c.powers[level], err
}

func (c *converter) parse(digits string) (*big.Int, error) {
	if len(digits) <= shortDigits {
		n, _ := new(big.Int).SetString("0"+digits, c.radix)
		return n, nil
	}
	count, weight, err := c.cut(len(digits))
	if err != nil {
		return nil, err
	}
	high, err := c.parse(digits[:len(digits)-count])
	if err != nil {
		return nil, err
	}
	low, err := c.parse(digits[len(digits)-count:])
	if err != nil {
		return nil, err
	}
	return high.Add(high.Mul(high, weight), low), checkAfter(c.run, high)
}

// write puts the digits of n at the end of text, which is filled with zeros.
func (c *converter) write(text []byte, n *big.Int) error {
	if n.BitLen() <= quickBits {
		digits := n.Text(c.radix)
		copy(text[len(text)-len(digits):], digits)
		return nil
	}
	count, weight, err := c.cut(len(text))
	if err != nil {
		return err
	}
	high, low := new(big.Int).QuoRem(n, weight, new(big.Int))
	if err := c.run.Check(); err != nil {
		return err
	}
	if err := c.write(text[:len(text)-count], high); err != nil {
		return err
	}
	return c.write(text[len(text)-count:], low)
}

func bigText(r *engine.Run, n *big.Int, radix int) (string, error) {
	if n.BitLen() <= quickBits || radix&(radix-1) == 0 {
		return n.Text(radix), nil
	}
	text := []byte(strings.Repeat("0", int(float64(n.BitLen())/math.Log2(float64(radix)))+2))
	c := converter{run: r, radix: radix}
	err := c.write(text, new(big.Int).Abs(n))
	digits := strings.TrimLeft(string(text), "0")
	if n.Sign() < 0 {
		digits = "-" + digits
	}
	return digits, err
}

// parseBigInt is StringToBigInt, and gives nil for what is not an integer.
func parseBigInt(r *engine.Run, text string) (*big.Int, error) {
	text = trimSpace(text)
	digits, radix := cutRadix(text)
	negative := false
	if radix == 10 {
		digits, negative = cutSign(digits)
	}
	if text != "" && !isDigits(digits, radix) {
		return nil, nil
	}
	if digits = strings.TrimLeft(digits, "0"); float64(len(digits)-1)*math.Log2(float64(radix)) > maxBigIntBits {
		return nil, errTooBig
	}
	if err := chargeForBits(r, 4*len(digits)); err != nil {
		return nil, err
	}
	c := converter{run: r, radix: radix}
	n, err := c.parse(digits)
	if err != nil {
		return nil, err
	}
	if negative {
		n.Neg(n)
	}
	return n, nil
}
