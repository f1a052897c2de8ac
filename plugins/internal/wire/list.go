package wire

import "math/big"

// The methods below read the items of a list from the VM. One that is missing or
// of another type reads as the zero value.

func item[T Value](l List, i int) (v T) {
	if i < len(l) {
		v, _ = l[i].(T)
	}
	return v
}

// Bool reads item i.
func (l List) Bool(i int) bool { return bool(item[Bool](l, i)) }

// Number reads item i.
func (l List) Number(i int) float64 { return float64(item[Number](l, i)) }

// Int reads item i, truncated and clamped to 32 bits and a sign. NaN reads as 0.
func (l List) Int(i int) int {
	if f := l.Number(i); f == f {
		return int(min(max(f, -1<<32), 1<<32))
	}
	return 0
}

// String reads item i.
func (l List) String(i int) String { return item[String](l, i) }

// Bytes reads item i.
func (l List) Bytes(i int) Bytes { return item[Bytes](l, i) }

// List reads item i.
func (l List) List(i int) List { return item[List](l, i) }

// BigInt reads item i. It is never nil.
func (l List) BigInt(i int) *big.Int {
	if n := item[BigInt](l, i).Int; n != nil {
		return n
	}
	return new(big.Int)
}
