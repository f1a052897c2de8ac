package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// A Value is any value of either language, in 64 bits:
//
//	63          50 49 48 47      32 31            0
//	0 ... 0        0  0  0 ... 0    int32             an integer; Groovy's Integer
//	0 ... 0        0  0  tag        payload           a special value or a reference
//	0 ... 0        0  1  int48                        Groovy's Long, when it fits
//	0 ... 0        1  scale (5 bits), int44           Groovy's BigDecimal, when it fits
//	all else                                          a double's bits plus 1<<50
//
// Integers are the commonest, so they need no boxing and two are checked at once.
// Zeroed memory holds valid values. JavaScript may keep a whole number either way.
type Value uint64

const (
	tagInt uint32 = iota
	tagSpecial
	tagSignal
	tagBoxed // Groovy's Long or BigDecimal, when it does not fit
	tagObject
	tagString
	tagSymbol
	tagBigInt
	tagCell // any other cell, which scripts never see
)

const doubleOffset = 1 << 50

const (
	special       = Value(tagSpecial) << 32
	undefined     = special | Value(bytecode.Undefined)
	null          = special | Value(bytecode.Null)
	falseValue    = special | Value(bytecode.False)
	trueValue     = special | Value(bytecode.True)
	hole          = special | Value(bytecode.Hole)
	uninitialized = special | Value(bytecode.Uninitialized)
	nan           = Value(0x7FF8<<48 + doubleOffset)
)

// Signals are returned in place of a value, and never stored.
const (
	thrown     = Value(tagSignal)<<32 | iota // held().exception is in flight
	staged                                   // the staged call gives the result
	stagedRedo                               // the staged call ends in $redo
	entered                                  // currentPC and currentFP are already set
	absent                                   // there is no such thing
)

func tagged(tag, payload uint32) Value { return Value(tag)<<32 | Value(payload) }

func (v Value) tag() uint32 { return uint32(v >> 32) }

func (v Value) isInt() bool       { return v.tag() == tagInt }
func (v Value) isDouble() bool    { return v.tag() >= doubleOffset>>32 }
func (v Value) isNumber() bool    { return v.tag()-1 >= doubleOffset>>32-1 }
func (v Value) isNullish() bool   { return v|1 == null }
func (v Value) isBool() bool      { return v|1 == trueValue }
func (v Value) isSignal() bool    { return v.tag() == tagSignal }
func (v Value) isObject() bool    { return v.tag() == tagObject }
func (v Value) isString() bool    { return v.tag() == tagString }
func (v Value) isSymbol() bool    { return v.tag() == tagSymbol }
func (v Value) isBigInt() bool    { return v.tag() == tagBigInt }
func (v Value) isReference() bool { return v.tag()-tagBoxed <= tagCell-tagBoxed }

func bothInt(a, b Value) bool { return (a | b).isInt() }

// is reports whether v is an object of the given kind.
func (v Value) is(k kind) bool { return v.isObject() && v.object().kind() == k }

func (v Value) isCallable() bool    { return v.isObject() && v.object().has(callable) }
func (v Value) isConstructor() bool { return v.isObject() && v.object().has(constructible) }

func (v Value) int() int32      { return int32(v) }
func (v Value) double() float64 { return math.Float64frombits(uint64(v - doubleOffset)) }
func (v Value) object() Object  { return Object(v) }
func (v Value) string() String  { return String(v) }
func (v Value) array() Array    { return Array(v) }
func (v Value) vector() Vector  { return Vector(v) }
func (v Value) bytes() Bytes    { return Bytes(v) }

// number reads either form of a number.
func (v Value) number() float64 {
	if v.isInt() {
		return float64(v.int())
	}
	return v.double()
}

func intValue(i int32) Value { return Value(uint32(i)) }

// doubleValue boxes f. A NaN made from raw bits must be replaced by nan first.
func doubleValue(f float64) Value { return Value(math.Float64bits(f) + doubleOffset) }

// numberValue boxes f, as an integer if it is one.
//
//gowasm:noinline
func numberValue(f float64) Value { return narrowed(f) }

// narrowed is numberValue for hot paths.
//
//gowasm:inline
func narrowed(f float64) Value {
	if i := linear.Int32(f); math.Float64bits(float64(i)) == math.Float64bits(f) {
		return intValue(i)
	}
	return doubleValue(f)
}

//gowasm:inline
func wideValue(i int64) Value {
	if i == int64(int32(i)) {
		return intValue(int32(i))
	}
	return doubleValue(float64(i))
}

func countValue(n uint32) Value { return wideValue(int64(n)) }

func boolValue(b bool) Value {
	if b {
		return trueValue
	}
	return falseValue
}

// load and store access the Value at an address.
func load(address uint32) Value     { return *linear.At[Value](address) }
func store(address uint32, v Value) { *linear.At[Value](address) = v }

const valueSize = 8
