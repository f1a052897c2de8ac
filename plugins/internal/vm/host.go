package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// NativeHost serves the imports in the native build.
var NativeHost wire.Host

//gowasm:import toolcrib read
func hostRead(what, to, room uint32) uint32 { return NativeHost.Read(what, to, room) }

//gowasm:import toolcrib serve
func hostServe(request, to, room uint32) uint32 { return NativeHost.Serve(request, to, room) }

// abandon leaves the running instruction for want of memory, and does not return.
// The host then calls Retry.
//
//gowasm:import toolcrib abandon
func abandon() { NativeHost.Abandon() }

// receive has the host write something into new space, with 8 zero bytes after it.
func receive(what uint32) (at, length uint32) {
	room := max(heapEnd-heapTop, 16) - 16
	length = hostRead(what, heapTop, room)
	at = allocateLarge(uint64(length) + 8)
	if length > room {
		hostRead(what, at, length)
	}
	return at, length
}

// service calls the host's service of that name with the first count of the
// arguments, and gives its result or thrown. One instruction may call it any number
// of times, so a number, a BigInt or a string takes no more of the heap than its own cell.
//
//gowasm:noinline
func service(name string, count uint32, a, b, c Value) Value {
	flattenString(a)
	flattenString(b)
	flattenString(c)
	start := heapTop
	s, arguments := literal(name), newVector(4)
	values := linear.At[[4]Value](arguments.address(0))
	values[3], values[2], values[1], values[0] = c, b, a, s.value()
	v := serve(arguments.address(0), count+1)
	if v.isString() || v.isBigInt() {
		size := cellSize(uint32(v))
		copyValues(start, uint32(v), size/valueSize)
		discardFrom(start + size)
		if v = tagged(v.tag(), start); v.isString() {
			v.string().at().data = start + stringCellSize
		}
	} else if v.isNumber() {
		discardFrom(start)
	}
	return v
}

func flattenString(v Value) {
	if v.isString() {
		v.string().data()
	}
}

// callHost is $host(name, ...arguments). They may be primitives, bytes, views, and
// dense arrays of those.
func callHost(c call) Value { return serve(c.address(0), c.count) }

// A reply up to this size, plus twice that of the request, is made only once.
const replyRoom = 256

func serve(values, count uint32) Value {
	request := allocate(wire.ReferenceSize)
	size := referToList(request, values, count, wire.MaxDepth)
	for room := align(uint32(min(size*2, 1<<20)) + replyRoom); ; {
		reply := allocateLarge(uint64(room))
		length := hostServe(request, reply, room)
		if length <= room {
			release(reply+length, reply+room)
			v, _ := decode(reply)
			return v
		}
		release(reply, reply+room)
		room = length
	}
}

// refer writes the wire.Reference for a value, and returns the size of its data.
func refer(at uint32, v Value, depth uint32) uint64 {
	r := linear.At[wire.Reference](at)
	switch {
	case v.isNumber():
		r.Payload, r.Tag = math.Float64bits(v.number()), wire.NumberTag
	case v.isString():
		s := v.string()
		r.Payload, r.Length, r.Tag = uint64(s.data()), s.length()<<s.shift(), wire.Latin1Tag+wire.Tag(s.shift())
	case v.isBigInt():
		r.Payload, r.Length, r.Tag = uint64(v.bytes().data()), v.bytes().length(), wire.PositiveTag+wire.Tag(headerAt(uint32(v)).flags)
	case v.tag() == tagCell && headerAt(uint32(v)).kind == kindBytes:
		r.Payload, r.Length, r.Tag = uint64(v.bytes().data()), v.bytes().length(), wire.BytesTag
	case v.isView():
		r.Payload, r.Length, r.Tag = uint64(View(v).data()), View(v).size(), wire.BytesTag
	case v.is(kindArray) && depth > 1:
		return referToList(at, v.array().at().elements.address(0), v.array().at().dense, depth-1)
	case v >= null && v <= trueValue:
		r.Tag = wire.NullTag + wire.Tag(v-null)
	}
	return uint64(r.Length)
}

func referToList(at, values, count, depth uint32) (size uint64) {
	items := allocateLarge(uint64(count) * wire.ReferenceSize)
	*linear.At[wire.Reference](at) = wire.Reference{Tag: wire.ListTag, Length: count, Payload: uint64(items)}
	for i := range count {
		size += wire.HeadSize + refer(items+i*wire.ReferenceSize, load(values+i*valueSize), depth)
	}
	return size
}

// decode makes a value from its wire form, and returns where that ends.
func decode(at uint32) (Value, uint32) {
	head := *linear.At[wire.Head](at)
	data, length := at+wire.HeadSize, head.Length
	end := data + wire.Pad(length)
	switch head.Tag {
	case wire.NumberTag:
		if f := math.Float64frombits(wordAt(data)); f == f {
			return numberValue(f), end
		}
		return nan, end
	case wire.Latin1Tag:
		return copyString(data, length, 0).value(), end
	case wire.UTF16Tag:
		return copyString(data, length/2, wide).value(), end
	case wire.PositiveTag, wire.NegativeTag:
		cell := newSized(kindBigInt, length, 1)
		headerAt(cell).flags = uint8(head.Tag - wire.PositiveTag)
		copyBytes(Bytes(cell).data(), data, length)
		return tagged(tagBigInt, cell), end
	case wire.BytesTag:
		b := newBytes(length)
		copyBytes(b.data(), data, length)
		return b.value(), end
	case wire.ListTag:
		list := newArray(length)
		for range length {
			var item Value
			item, data = decode(data)
			list.push(item)
		}
		return list.value(), data
	case wire.ThrownTag:
		message, end := decode(data)
		return throwMessage(bytecode.ErrorKind(length), message), end
	}
	return undefined + Value(head.Tag-wire.UndefinedTag), end
}
