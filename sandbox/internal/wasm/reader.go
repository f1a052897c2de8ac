package wasm

import (
	"fmt"
	"unicode/utf8"
)

// A reader keeps its first error and reads zeros from then on.
type reader struct {
	data []byte
	pos  int
	base int // where data starts in the binary
	err  error
}

func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("at byte %#x: %s", r.base+r.pos, fmt.Sprintf(format, args...))
	}
	r.pos = len(r.data)
}

func (r *reader) unsupported(feature string) {
	r.failf("%s: not part of WebAssembly 2.0", feature)
}

func (r *reader) more() bool { return r.pos < len(r.data) }

func (r *reader) byte() byte {
	if !r.more() {
		r.failf("unexpected end")
		return 0
	}
	r.pos++
	return r.data[r.pos-1]
}

func (r *reader) bytes(n uint32) []byte {
	if left := len(r.data) - r.pos; uint64(n) > uint64(left) {
		r.failf("%d bytes declared, but only %d follow", n, left)
		return nil
	}
	r.pos += int(n)
	return r.data[r.pos-int(n) : r.pos : r.pos]
}

// sized reads a length, and has read consume exactly that many bytes.
func (r *reader) sized(read func(*reader)) {
	data := r.bytes(r.u32())
	if r.err != nil {
		return
	}
	part := reader{data: data, base: r.base + r.pos - len(data)}
	if read(&part); part.more() {
		part.failf("%d bytes left over", len(data)-part.pos)
	}
	if part.err != nil {
		r.err, r.pos = part.err, len(r.data)
	}
}

func (r *reader) u32() uint32 {
	if r.more() && r.data[r.pos] < 0x80 {
		r.pos++
		return uint32(r.data[r.pos-1])
	}
	var n uint32
	for shift := 0; ; shift += 7 {
		b := r.byte()
		if shift == 28 && b > 0x0f {
			r.failf("integer too large")
			return 0
		}
		if n |= uint32(b&0x7f) << shift; b < 0x80 {
			return n
		}
	}
}

func (r *reader) signed(bits int) int64 {
	var n int64
	for shift := 0; shift < bits; {
		b := r.byte()
		n |= int64(b&0x7f) << shift
		if shift += 7; b < 0x80 {
			if shift < 64 {
				n = n << (64 - shift) >> (64 - shift)
			}
			if n>>(bits-1) == 0 || n>>(bits-1) == -1 {
				return n
			}
			break
		}
	}
	r.failf("integer too large")
	return 0
}

// count reads the length of a list whose items take at least a byte each.
func (r *reader) count(what string, limit int) int {
	n := uint64(r.u32())
	if left := len(r.data) - r.pos; n > uint64(left) {
		r.failf("%d %s declared, but only %d bytes follow", n, what, left)
		return 0
	}
	if n > uint64(limit) {
		r.failf("%d %s: the limit is %d", n, what, limit)
		return 0
	}
	return int(n)
}

func list[T any](r *reader, what string, limit int, read func(*reader) T) []T {
	items := make([]T, r.count(what, limit))
	for i := 0; i < len(items) && r.err == nil; i++ {
		items[i] = read(r)
	}
	return items
}

// index reads an index into a space of the given size.
func (r *reader) index(what string, size int) uint32 {
	i := r.u32()
	if uint64(i) >= uint64(size) {
		r.failf("there is no %s %d", what, i)
		return 0
	}
	return i
}

func (r *reader) name() string {
	text := r.bytes(r.u32())
	if !utf8.Valid(text) {
		r.failf("a name is not UTF-8")
	}
	return string(text)
}

func (r *reader) valueType() ValueType { return r.checkType(r.byte()) }

func (r *reader) checkType(t byte) ValueType {
	if (t < V128 || t > I32) && !IsRef(t) {
		r.unsupported(fmt.Sprintf("value type %#x", t))
	}
	return t
}

func (r *reader) refType() ValueType {
	t := r.byte()
	if !IsRef(t) {
		r.unsupported(fmt.Sprintf("reference type %#x", t))
	}
	return t
}
