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

// Size is how many bytes Append adds.
func Size(v Value) int {
	payload := 0
	switch v := v.(type) {
	case Number:
		payload = 8
	case String:
		_, payload = v.layout()
	case BigInt:
		payload = (v.BitLen() + 7) / 8
	case Bytes:
		payload = len(v)
	case Encoded:
		return len(v)
	case List:
		for _, item := range v {
			payload += Size(item)
		}
	case Thrown:
		payload = Size(String(v.Message))
	}
	return HeadSize + (payload+7)&^7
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

// layout gives the tag and the length of a String's payload.
func (s String) layout() (Tag, int) {
	if isASCII(s) {
		return Latin1Tag, len(s)
	}
	var all uint16
	count := 0
	for u := range s.units {
		all, count = all|u, count+1
	}
	if all <= 0xFF {
		return Latin1Tag, count
	}
	return UTF16Tag, 2 * count
}

func (s String) appendTo(b []byte) []byte {
	tag, length := s.layout()
	if tag == Latin1Tag && length == len(s) {
		return appendPayload(b, tag, string(s))
	}
	b = slices.Grow(appendHead(b, tag, length), int(Pad(uint32(length))))
	for u := range s.units {
		if b = append(b, byte(u)); tag == UTF16Tag {
			b = append(b, byte(u>>8))
		}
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
