package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// The dispatch loop's ways through Groovy's common cases.

// What quickGroovy gives for an instruction that has no result.
const jumped, proceeded = absent + 1, absent + 2

// Groovy's loops keep these marks, which make doubles of them, in an iterator's second
// register. A list's has its length, to notice changes, and the next index: see also
// unspoiled. A range's has the next number, and the first register the last one.
const listCursor, rangeCursor, rangeEnded Value = 2 << 62, 3 << 62, 1 << 62

//gowasm:inline
func (o operands) right(fp uint32) Value {
	if o.c() == 0 {
		return Value(o.k())
	}
	return load(fp + o.c())
}

// compared is the right operand of a GroovyJumpCompare.
//
//gowasm:inline
func (o operands) compared(fp uint32) Value {
	if o.b() == 0 {
		return Value(o.x())
	}
	return load(fp + o.b())
}

func (o operands) castKind() groovyKind            { return groovyKind(uint8(o.k())) }
func (o operands) conversion() bytecode.Conversion { return bytecode.Conversion(o.k() >> 8) }

// surelyPasses holds for the usual values that a GroovyCast leaves as they are. The
// instruction keeps in X the shape of the last object that passed, as a GroovyJumpTruth
// does that of the last which was true whatever it held.
//
//gowasm:inline
func (o operands) surelyPasses(v Value) bool {
	switch v.tag() {
	case tagInt:
		return o.castKind() == ofInteger
	case tagString:
		return o.castKind() == ofString
	case tagObject:
		return uint32(v.object().shape()) == o.x()
	}
	return v == null && o.castKind() == bytecode.GroovyNoKind
}

//gowasm:inline
func hasShape(v Value, shape uint32) bool { return v.isObject() && uint32(v.object().shape()) == shape }

//gowasm:inline
func jumpWhen(holds bool) Value {
	if holds {
		return jumped
	}
	return proceeded
}

// quickGroovy runs what the dispatch loop's own cases did not. It gives absent to leave
// the instruction to stepGroovy.
//
//gowasm:inline
func quickGroovy(in operands, fp uint32) Value {
	switch op := in.op(); op {
	case bytecode.GroovyAdd, bytecode.GroovySub, bytecode.GroovyMul, bytecode.GroovyDiv, bytecode.GroovyMod, bytecode.GroovyAnd,
		bytecode.GroovyOr, bytecode.GroovyXor, bytecode.GroovyShl, bytecode.GroovyShr, bytecode.GroovyUshr, bytecode.GroovyPow:
		x, y := load(fp+in.b()), in.right(fp)
		if v := quickArithmetic(op, x, y); v != absent {
			return v
		}
		return operate(op, x, y)
	case bytecode.GroovyKindOf:
		return Value(load(fp + in.b()).groovyKind())
	case bytecode.GroovyCast:
		if v := load(fp + in.b()); (in.x() != 0 || !v.isObject()) && v.groovyKind() == in.castKind() {
			return v
		}
	case bytecode.GroovyJumpTruth:
		if v := load(fp + in.a()); v.isString() {
			return jumpWhen((v.string().length() != 0) == (in.c() != 0))
		} else if v = truthOfContent(v); v != absent {
			return jumpWhen((v == trueValue) == (in.c() != 0))
		}
	case bytecode.GroovyJumpCompare:
		return quickComparison(load(fp+in.a()), in.compared(fp), bytecode.Relation(in.c()))
	case bytecode.GroovyGetAt:
		return getAt(load(fp+in.b()), in.right(fp))
	case bytecode.GroovyPutAt:
		return quickPutAt(load(fp+in.a()), load(fp+in.b()), load(fp+in.c()))
	case bytecode.Iterate:
		if list := load(fp + in.b()); list.is(kindArray) {
			storePair(fp+in.a(), unspoiled(list), listCursor|Value(list.array().length())<<32)
			return proceeded
		}
	case bytecode.Next:
		return quickNext(fp+in.a(), fp+in.b())
	case opPrimitiveMethod:
		if v := load(fp + in.b()); uint32(v.groovyKind()) == in.x() {
			storePair(fp+in.a(), load(in.k()), v)
			return proceeded
		}
	}
	return absent
}

// quickArithmetic works on Integers and Doubles.
//
//gowasm:inline
func quickArithmetic(op bytecode.Op, x, y Value) Value {
	if bothInt(x, y) {
		switch op {
		case bytecode.GroovyMod:
			if x|y <= maxIndexKey && y != 0 {
				return Value(uint32(x) % uint32(y))
			}
		case bytecode.GroovyOr:
			return x | y
		case bytecode.GroovyXor:
			return x ^ y
		case bytecode.GroovyShl:
			return Value(uint32(x) << (uint32(y) & 31))
		case bytecode.GroovyShr:
			return intValue(x.int() >> (uint32(y) & 31))
		case bytecode.GroovyUshr:
			return Value(uint32(x) >> (uint32(y) & 31))
		}
	} else if x.isNumber() && y.isNumber() {
		switch p, q := x.number(), y.number(); op {
		case bytecode.GroovyAdd:
			return doubleValue(p + q)
		case bytecode.GroovySub:
			return doubleValue(p - q)
		case bytecode.GroovyMul:
			return doubleValue(p * q)
		case bytecode.GroovyDiv:
			return doubleValue(p / q)
		}
	}
	return absent
}

//gowasm:inline
func quickComparison(x, y Value, r bytecode.Relation) Value {
	switch {
	case x.isNumber() && y.isNumber():
		if p, q := x.number(), y.number(); p < q {
			return jumpWhen(r&bytecode.IsLess != 0)
		} else if p > q {
			return jumpWhen(r&bytecode.IsGreater != 0)
		}
	case x.isCharacter() && y.isCharacter():
		return jumpWhen(r&outcome(x.int(), y.int()) != 0)
	case r&bytecode.ByEquality != 0 && x.isString() && y.isString():
		if equal := equalFlatStrings(x.string(), y.string()); x == y || equal != absent {
			return jumpWhen((x == y || equal == trueValue) == (r&bytecode.IsEqual != 0))
		}
	case x.isInlineExact() && y.isInlineExact():
		if order := compareSmallDecimals(x.decimal(), y.decimal()); order != absent {
			return jumpWhen(r&outcome(order.int(), 0) != 0)
		}
	}
	return absent
}

// quickPutAt replaces a list's element or a record's value, or adds an element where there is room.
//
//gowasm:inline
func quickPutAt(target, index, v Value) Value {
	if hasShape(target, uint32(realm().arrayShape)) {
		c := target.array().at()
		if length := c.length; index <= Value(length) && uint32(index) < c.elements.length() {
			c.elements.set(uint32(index), v)
			if index == Value(length) {
				c.dense, c.length = length+1, length+1
			}
			return proceeded
		}
	} else if index.isString() && target.isGroovyRecord() && setOwnIndex(target.object(), index, v) {
		return proceeded
	}
	return absent
}

//gowasm:inline
func quickNext(destination, iterator uint32) Value {
	switch cursor, source := load(iterator+valueSize), load(iterator); {
	case cursor >= rangeCursor:
		next := rangeEnded
		if cursor.int() < source.int() {
			next = rangeCursor | intValue(cursor.int()+1)
		} else if cursor.int() > source.int() {
			next = rangeCursor | intValue(cursor.int()-1)
		}
		store(iterator+valueSize, next)
		store(destination, intValue(cursor.int()))
		return jumped
	case cursor >= listCursor:
		if length := source.array().length(); cursor.tag() == listCursor.tag()|length && source.tag() == tagCell {
			if uint32(cursor) == length {
				return undefined
			}
			store(iterator+valueSize, cursor+1)
			store(destination, source.array().get(uint32(cursor)))
			return jumped
		}
	case cursor == rangeEnded:
		return undefined
	}
	return absent
}
