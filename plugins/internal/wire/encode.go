package wire

import (
	"encoding/binary"
	"math"
	"slices"
)

var le = binary.LittleEndian

// Append adds v to b, whose length is a multiple of 8.
func Append(b []byte, v Value) []byte {
	if v == nil {
		return appendHead(b, UndefinedTag, 0)
	}
	return v.appendTo(b)
}

func appendHead(b []byte, tag Tag, length int) []byte {
	return le.AppendUint64(b, uint64(tag)|uint64(length)<<32)
}

func appendPayload[T string | []byte](b []byte, tag Tag, payload T) []byte {
	return pad(append(appendHead(b, tag, len(payload)), payload...))
}

func pad(b []byte) []byte { return append(b, make([]byte, -len(b)&7)...) }

func (Null) appendTo(b []byte) []byte { return appendHead(b, NullTag, 0) }

func (v Bool) appendTo(b []byte) []byte {
	if v {
		return appendHead(b, TrueTag, 0)
	}
	return appendHead(b, FalseTag, 0)
}

func (v Number) appendTo(b []byte) []byte {
	return le.AppendUint64(appendHead(b, NumberTag, 8), math.Float64bits(float64(v)))
}

func (v String) appendTo(b []byte) []byte {
	if isASCII(v) {
		return appendPayload(b, Latin1Tag, string(v))
	}
	units := v.Units()
	var all uint16
	for _, u := range units {
		all |= u
	}
	if all <= 0xFF {
		b = slices.Grow(appendHead(b, Latin1Tag, len(units)), int(Pad(uint32(len(units)))))
		for _, u := range units {
			b = append(b, byte(u))
		}
		return pad(b)
	}
	b = slices.Grow(appendHead(b, UTF16Tag, 2*len(units)), int(Pad(uint32(2*len(units)))))
	for _, u := range units {
		b = le.AppendUint16(b, u)
	}
	return pad(b)
}

func (v BigInt) appendTo(b []byte) []byte {
	if v.Sign() < 0 {
		return appendPayload(b, NegativeTag, v.Bytes())
	}
	return appendPayload(b, PositiveTag, v.Bytes())
}

func (v Bytes) appendTo(b []byte) []byte { return appendPayload(b, BytesTag, []byte(v)) }

func (v Encoded) appendTo(b []byte) []byte { return append(b, v...) }

func (v List) appendTo(b []byte) []byte {
	b = appendHead(b, ListTag, len(v))
	for _, item := range v {
		b = Append(b, item)
	}
	return b
}

func (v Thrown) appendTo(b []byte) []byte {
	return String(v.Message).appendTo(appendHead(b, ThrownTag, int(v.Kind)))
}
