package wire

import (
	"errors"
	"math"
	"math/big"
)

// ErrMalformed reports bytes that are not a value.
var ErrMalformed = errors.New("malformed value from the VM")

// MaxDepth bounds the nesting of lists.
const MaxDepth = 8

// Decode reads the value at the start of b, which need not be trusted, and
// returns what follows it. Bytes values point into b.
func Decode(b []byte) (Value, []byte, error) { return decode(b, MaxDepth) }

func decode(b []byte, depth int) (Value, []byte, error) {
	if len(b) < HeadSize {
		return nil, nil, ErrMalformed
	}
	tag, length, b := Tag(le.Uint32(b)), uint64(le.Uint32(b[4:])), b[HeadSize:]
	if tag == ListTag {
		return decodeList(b, length, depth)
	}
	end := (length + 7) &^ 7
	if end > uint64(len(b)) {
		return nil, nil, ErrMalformed
	}
	payload, rest := b[:length], b[end:]
	switch {
	case tag == UndefinedTag:
		return nil, rest, nil
	case tag == NullTag:
		return Null{}, rest, nil
	case tag == FalseTag, tag == TrueTag:
		return Bool(tag == TrueTag), rest, nil
	case tag == NumberTag && length == 8:
		return Number(math.Float64frombits(le.Uint64(payload))), rest, nil
	case tag == Latin1Tag:
		return fromLatin1(payload), rest, nil
	case tag == UTF16Tag:
		units := make([]uint16, length/2)
		for i := range units {
			units[i] = le.Uint16(payload[2*i:])
		}
		return FromUnits(units), rest, nil
	case tag == PositiveTag, tag == NegativeTag:
		n := new(big.Int).SetBytes(payload)
		if tag == NegativeTag {
			n.Neg(n)
		}
		return BigInt{n}, rest, nil
	case tag == BytesTag:
		return Bytes(payload), rest, nil
	}
	return nil, nil, ErrMalformed
}

func decodeList(b []byte, count uint64, depth int) (Value, []byte, error) {
	if depth == 0 || count > uint64(len(b)/HeadSize) {
		return nil, nil, ErrMalformed
	}
	list := make(List, count)
	for i := range list {
		var err error
		if list[i], b, err = decode(b, depth-1); err != nil {
			return nil, nil, err
		}
	}
	return list, b, nil
}
