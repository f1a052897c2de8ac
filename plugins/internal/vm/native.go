package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// A native is a built-in function written in Go. It returns a value, thrown or staged.
//
// It converts its arguments first, with the methods of call. When a conversion
// throws, or needs an object's valueOf, it gives a harmless stand-in and the call is
// interrupted: whatever the native returns or throws is dropped, and after the
// valueOf it is called again with the primitive. So a native that changes anything,
// or stages a call, must ask isInterrupted before it does.
type native func(call) Value

const maxNatives = 320

// A call is the window of a native's call.
type call struct{ window, count uint32 }

//gowasm:inline
func callNative(word, window, count uint32) Value {
	return vm.natives[word&0xFFFF](call{window, count})
}

func finishNative(result Value) Value {
	if isInterrupted() {
		attention &^= interrupted
		return vm.pending
	}
	return result
}

func isInterrupted() bool { return attention&interrupted != 0 }

// interrupt takes thrown or staged.
func interrupt(signal Value) {
	if !isInterrupted() {
		vm.pending = signal
		attention |= interrupted
	}
}

func (c call) this() Value { return load(c.window + bytecode.This) }

// address is where argument i is, if there are that many.
func (c call) address(i uint32) uint32 { return c.window + i*valueSize + bytecode.FirstArgument }

func (c call) arg(i uint32) Value {
	if i < c.count {
		return load(c.address(i))
	}
	return undefined
}

// A hint is that of ToPrimitive, as the library numbers them.
type hint int32

const (
	hintDefault hint = iota
	hintNumber
	hintString
)

// The positions that primitive takes beside those of arguments.
const (
	thisArgument  = -1
	everyArgument = -2
)

// primitive gives v, the value at a position, unless it is an object.
func (c call) primitive(v Value, position int32, h hint) Value {
	if !v.isObject() {
		return v
	}
	if !isInterrupted() {
		arguments := arrayOf(c.address(0), c.count).value()
		callLibrary("coerceAndCall", 3, load(c.window+bytecode.Callee), c.this(), arguments)
		stageArgument(intValue(position))
		interrupt(stageArgument(intValue(int32(h))))
	}
	return undefined
}

// number is ToNumber of an argument.
func (c call) number(i uint32) float64 {
	if v := c.arg(i); v.isNumber() {
		return v.number()
	}
	return c.convertNumber(c.arg(i), int32(i))
}

// eachNumber is number for a native that converts all of its arguments.
func (c call) eachNumber(i uint32) float64 { return c.convertNumber(c.arg(i), everyArgument) }

//gowasm:noinline
func (c call) convertNumber(v Value, position int32) float64 {
	v = toNumber(c.primitive(v, position, hintNumber))
	if v == thrown {
		interrupt(v)
		return 0
	}
	return v.number()
}

// integer is ToIntegerOrInfinity of an argument, within the range of int64, or
// the fallback for undefined.
//
//gowasm:noinline
func (c call) integer(i uint32, fallback int64) int64 {
	switch v := c.arg(i); {
	case v.isInt():
		return int64(v.int())
	case v == undefined:
		return fallback
	}
	return truncate(c.number(i))
}

// position reads an argument as slice does: a negative one counts from the end,
// and the result lies between 0 and length.
func (c call) position(i uint32, fallback, length uint32) uint32 {
	n := c.integer(i, int64(fallback))
	if n < 0 {
		n += int64(length)
	}
	return uint32(min(max(n, 0), int64(length)))
}

// string is ToString of an argument.
func (c call) string(i uint32) String {
	if v := c.arg(i); v.isString() {
		return v.string()
	}
	return c.convertString(c.arg(i), int32(i))
}

// thisString is ToString of this, which may not be nullish.
func (c call) thisString() String {
	if v := c.this(); v.isString() {
		return v.string()
	}
	return c.convertString(c.this(), thisArgument)
}

//gowasm:noinline
func (c call) convertString(v Value, position int32) String {
	if position == thisArgument && v.isNullish() {
		v = throwTypeAbout("String.prototype.% called on null or undefined", load(c.window+bytecode.Callee).object().field(0), undefined)
	} else {
		v = toString(c.primitive(v, position, hintString))
	}
	if v == thrown {
		interrupt(v)
		return realm().empty
	}
	return v.string()
}

// key is ToPropertyKey of an argument.
//
//gowasm:noinline
func (c call) key(i uint32) Key { return primitiveKey(c.primitive(c.arg(i), int32(i), hintString)) }

// incompatible throws for a this of the wrong kind.
//
//gowasm:noinline
func (c call) incompatible() Value {
	name := load(c.window + bytecode.Callee).object().field(0)
	return throwTypeAbout("Method % called on incompatible receiver %", name, c.this())
}

// fallBack hands the call, as it is, to the library's $name: the version that
// copes with whatever the native does not.
//
//gowasm:noinline
func (c call) fallBack(name string) Value {
	if isInterrupted() {
		return undefined
	}
	return stageList(libraryFunction(name), c.this(), 0, c.address(0), c.count)
}

// newVariant is $variant(native, name, length, datum). It makes a built-in method of a
// native that serves several, which differ by an integer.
func newVariant(c call) Value {
	f := newNative(c.arg(0).object().at().word&0xFFFF, c.arg(1), uint32(c.arg(2)), 2)
	f.setField(1, c.arg(3))
	return f.value()
}

func (c call) variant() uint32 { return uint32(load(c.window + bytecode.Callee).object().field(1)) }

func newNative(number uint32, name Value, length, fields uint32) Object {
	f := newExotic(kindNative, realm().functionShape, fields)
	f.at().flags, f.at().word = callable|unborn, length<<16|number
	f.setField(0, name)
	return f
}

// A home is an object that natives are installed on.
type home Object

// intrinsicObject gives the library's $name, making it a plain object if need be.
func intrinsicObject(name string) Object {
	if v := intrinsic(named(name)); v != absent {
		return v.object()
	}
	return defineIntrinsic(name, newPlainObject())
}

//gowasm:noinline
func defineIntrinsic(name string, o Object) Object {
	o.reshape() // no other object will have these keys
	realm().intrinsics.add(named(name), o.value(), ordinary)
	return o
}

// homeOf is the library's $name. Natives that only the library may call have
// their home in "intrinsics".
//
//gowasm:noinline
func homeOf(name string) home { return home(intrinsicObject(name)) }

// method installs a native. It is for boot alone.
//
//gowasm:noinline
func (h home) method(name string, length uint32, fn native) {
	vm.natives[vm.nativeCount] = fn
	key := named(name)
	f := newNative(vm.nativeCount, key.value(), length, 1)
	vm.nativeCount++
	Object(h).add(key, f.value(), hidden)
}
