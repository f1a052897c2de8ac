package vm

import (
	"math"

	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// Groovy's values, beside those that it shares with JavaScript. Undefined counts as null.

type groovyKind = bytecode.GroovyKind

const (
	ofInteger    = bytecode.GroovyInteger
	ofLong       = bytecode.GroovyLong
	ofBigInteger = bytecode.GroovyBigInteger
	ofBigDecimal = bytecode.GroovyBigDecimal
	ofDouble     = bytecode.GroovyDouble
	ofFloat      = bytecode.GroovyFloat
	ofShort      = bytecode.GroovyShort
	ofByte       = bytecode.GroovyByte
	ofCharacter  = bytecode.GroovyCharacter
	ofBoolean    = bytecode.GroovyBoolean
	ofNull       = bytecode.GroovyNull
	ofString     = bytecode.GroovyString
	ofGString    = bytecode.GroovyGString
	ofArrayList  = bytecode.GroovyArrayList
	ofRecord     = bytecode.GroovyRecord
	ofClosure    = bytecode.GroovyClosure
	ofObject     = bytecode.GroovyObject
)

// groovyCells is Groovy's part of realmCells.
type groovyCells struct {
	prototypes [ofGString + 1]Object // by kind

	lazyMap, javaArray, intRange, classes Object // prototypes too
	lazyMapShape, gstringShape            Shape

	class, arity, asBoolean, element, isUntracked Key
}

// tagNarrow plus a kind from Float to Character is that kind's tag.
const tagNarrow = tagCell + 1 - uint32(ofFloat)

const (
	longMark, decimalMark Value = 1 << 48, 1 << 49
	decimalBits                 = 44
	maxInlineScale              = 31
)

func (v Value) groovyKind() groovyKind {
	switch tag := v.tag(); {
	case tag == tagInt:
		return ofInteger
	case v.isDouble():
		return ofDouble
	case v >= decimalMark:
		return ofBigDecimal
	case v >= longMark:
		return ofLong
	case tag == tagString:
		return ofString
	case tag == tagObject:
		return v.object().groovyKind()
	case v.isBool():
		return ofBoolean
	case tag == tagSpecial:
		return ofNull
	case tag == tagBigInt:
		return ofBigInteger
	case tag == tagCell:
		return ofObject
	case tag != tagBoxed:
		return groovyKind(tag - tagNarrow)
	case headerAt(uint32(v)).kind == kindBytes:
		return ofLong
	}
	return ofBigDecimal
}

func (o Object) groovyKind() groovyKind {
	switch {
	case o.shape() == realm().arrayShape:
		return ofArrayList
	case o.value().isGroovyRecord():
		return ofRecord
	case o.kind() == kindGString:
		return ofGString
	case o.has(callable):
		return ofClosure
	}
	return ofObject
}

// isGroovyRecord holds for a map that is a plain object, as literals and JSON make.
func (v Value) isGroovyRecord() bool {
	if !v.isObject() {
		return false
	}
	prototype := v.object().prototype()
	return prototype == realm().objectPrototype || prototype == realm().groovy.lazyMap
}

// groovyPrototypeOf is where a value's methods are.
func groovyPrototypeOf(v Value) Object {
	if v.isObject() {
		return v.object().prototype()
	}
	return realm().groovy.prototypes[min(v.groovyKind(), ofString)]
}

func narrowValue(k groovyKind, bits int32) Value { return tagged(tagNarrow+uint32(k), uint32(bits)) }

func floatValue(f float32) Value { return narrowValue(ofFloat, int32(math.Float32bits(f))) }

// plainDouble is doubleValue for a double of any bits.
func plainDouble(f float64) Value {
	if f != f {
		return nan
	}
	return doubleValue(f)
}

// isInlineExact holds for an Integer, and for a Long or a BigDecimal that is not boxed.
func (v Value) isInlineExact() bool { return v.isInt() || v-longMark < doubleOffset-longMark }

func fitsBits(n int64, bits uint) bool { return n<<(64-bits)>>(64-bits) == n }

// longValue boxes, as Bytes, a Long that is too wide for a Value.
//
//gowasm:noinline
func longValue(n int64) Value {
	if fitsBits(n, 48) {
		return longMark | Value(n)&(longMark-1)
	}
	cell := allocate(sizedCellSize + 8)
	storePair(cell, 8<<32|Value(kindBytes), Value(n))
	return tagged(tagBoxed, cell)
}

// long reads a Long, an Integer or a narrower whole number.
func (v Value) long() int64 {
	switch {
	case v >= longMark:
		return int64(v) << 16 >> 16
	case v.tag() == tagBoxed:
		return *linear.At[int64](v.bytes().data())
	}
	return int64(v.int())
}

// A decimal is unscaled / 10^scale. The unscaled number may be notSmall.
type decimal struct {
	unscaled int64
	scale    int32
}

//gowasm:noinline
func (d decimal) value() Value {
	if d.fitsInline() {
		return decimalMark | Value(d.scale)<<decimalBits | Value(d.unscaled)&(1<<decimalBits-1)
	}
	return decimalValue(smallBigInt(d.unscaled), d.scale)
}

func (d decimal) fitsInline() bool {
	return fitsBits(d.unscaled, decimalBits) && uint32(d.scale) <= maxInlineScale
}

// decimalValue boxes, as a pair, a BigDecimal that is too wide for a Value.
func decimalValue(unscaled Value, scale int32) Value {
	if d := (decimal{unscaled.small(), scale}); d.fitsInline() {
		return d.value()
	}
	return tagged(tagBoxed, uint32(newPair(unscaled, intValue(scale))))
}

// decimal reads any number but a Double or a Float.
//
//gowasm:noinline
func (v Value) decimal() decimal {
	switch {
	case v >= decimalMark:
		return decimal{int64(v) << (64 - decimalBits) >> (64 - decimalBits), int32(v>>decimalBits) & maxInlineScale}
	case v.isBigInt():
		return decimal{v.small(), 0}
	case v.isBoxedDecimal():
		return decimal{v.vector().get(0).small(), v.vector().get(1).int()}
	}
	return decimal{v.long(), 0}
}

func (v Value) isBoxedDecimal() bool {
	return v.tag() == tagBoxed && headerAt(uint32(v)).kind == kindVector
}

// unscaled is the BigInt of decimal's first part.
func (v Value) unscaled() Value {
	switch {
	case v.isBigInt():
		return v
	case v.isBoxedDecimal():
		return v.vector().get(0)
	}
	return smallBigInt(v.decimal().unscaled) // which also copes with the least Long
}

// A GString's one field is its text or, while one of its values could still
// change, an array of its strings and values by turns.
func newGString(content Value) Value {
	o := newExotic(kindGString, realm().groovy.gstringShape, 1)
	o.setField(0, content)
	return o.value()
}

// fixedText is the text of a String or of a GString that cannot change, and otherwise 0.
func (v Value) fixedText() String {
	if v.is(kindGString) {
		v = v.object().field(0)
	}
	if v.isString() {
		return v.string()
	}
	return 0
}
