package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// What quickGroovy gives for an instruction that has no result.
const jumped, proceeded = absent + 1, absent + 2

// Groovy's loops keep these marks, which make doubles of them, in an iterator's second
// register. A list's has its length, to notice changes, and the next index. A range's
// has the next number, and the first register the last one.
const listCursor, rangeCursor, rangeEnded Value = 2 << 62, 3 << 62, 1 << 62

//gowasm:inline
func (o operands) right(fp uint32) Value {
	if o.c() == 0 {
		return Value(o.k())
	}
	return load(fp + o.c())
}

//gowasm:inline
func jumpWhen(holds bool) Value {
	if holds {
		return jumped
	}
	return proceeded
}

// quickGroovy is the dispatch loop's cases for Groovy. It never allocates, and gives
// absent to leave the instruction to stepGroovy.
//
//gowasm:inline
func quickGroovy(in operands, fp uint32) Value {
	switch in.op() {
	case bytecode.GroovyAdd, bytecode.GroovyStep:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return intValue(x.int() + y.int())
		} else if x.isNumber() && y.isNumber() {
			return doubleValue(x.number() + y.number())
		}
	case bytecode.GroovySub:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return intValue(x.int() - y.int())
		} else if x.isNumber() && y.isNumber() {
			return doubleValue(x.number() - y.number())
		}
	case bytecode.GroovyMul:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return intValue(x.int() * y.int())
		} else if x.isNumber() && y.isNumber() {
			return doubleValue(x.number() * y.number())
		}
	case bytecode.GroovyDiv:
		if x, y := load(fp+in.b()), in.right(fp); !bothInt(x, y) && x.isNumber() && y.isNumber() {
			return doubleValue(x.number() / y.number())
		}
	case bytecode.GroovyMod:
		if x, y := load(fp+in.b()), in.right(fp); x|y <= maxIndexKey && y != 0 {
			return Value(uint32(x) % uint32(y))
		}
	case bytecode.GroovyAnd:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return x & y
		}
	case bytecode.GroovyOr:
		if v := load(fp+in.b()) | in.right(fp); v.isInt() {
			return v
		}
	case bytecode.GroovyXor:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return x ^ y
		}
	case bytecode.GroovyShl:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return Value(uint32(x) << (uint32(y) & 31))
		}
	case bytecode.GroovyShr:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return intValue(x.int() >> (uint32(y) & 31))
		}
	case bytecode.GroovyUshr:
		if x, y := load(fp+in.b()), in.right(fp); bothInt(x, y) {
			return Value(uint32(x) >> (uint32(y) & 31))
		}
	case opLoadNumber:
		return Value(in.high)
	case bytecode.GroovyCast:
		if v := load(fp + in.b()); v.isInt() && in.x() == uint32(ofInteger) || v.isDouble() && in.x() == uint32(ofDouble) ||
			in.x() == uint32(ofClosure) && v.isCallable() || v == null && in.x() == uint32(bytecode.GroovyNoKind) {
			return v
		}
	case bytecode.GroovyJumpTruth:
		if v := load(fp + in.a()); v.tag() <= tagSpecial {
			return jumpWhen(v.isTruthy() == (in.c() != 0))
		}
	case bytecode.GroovyJumpCompare:
		x, y, r := load(fp+in.a()), Value(in.x()), bytecode.Relation(in.c())
		if in.b() != 0 {
			y = load(fp + in.b())
		}
		if bothInt(x, y) {
			return jumpWhen(r&outcome(x.int(), y.int()) != 0)
		}
		if x.isNumber() && y.isNumber() {
			if p, q := x.number(), y.number(); p < q {
				return jumpWhen(r&bytecode.IsLess != 0)
			} else if p > q {
				return jumpWhen(r&bytecode.IsGreater != 0)
			}
		} else if x.tag() == tagNarrow+uint32(ofCharacter) && y.tag() == x.tag() {
			return jumpWhen(r&outcome(x.int(), y.int()) != 0)
		} else if r&bytecode.ByEquality != 0 && x.isString() && y.isString() {
			if equal := equalFlatStrings(x.string(), y.string()); x == y || equal != absent {
				return jumpWhen((x == y || equal == trueValue) == (r&bytecode.IsEqual != 0))
			}
		}
	case bytecode.GroovyGet:
		if o := load(fp + in.b()); o.isObject() {
			if slots, shape := o.object().layout(); shape == in.x() {
				return load(slots + in.k())
			}
		}
	case bytecode.GroovySet:
		if o := load(fp + in.a()); o.isObject() {
			if slots, shape := o.object().layout(); shape == in.x() {
				store(slots+in.k(), load(fp+in.b()))
				return proceeded
			}
		}
	case bytecode.GroovyGetAt:
		if v := denseElement(load(fp+in.b()), in.right(fp)); v != hole {
			return v
		}
	case bytecode.GroovyPutAt:
		if o, i := load(fp+in.a()), load(fp+in.b()); o.isObject() && o.object().shape() == realm().arrayShape && i < Value(o.array().length()) {
			o.array().set(uint32(i), load(fp+in.c()))
			return proceeded
		}
	case bytecode.GroovyArity:
		if argumentCount == in.b() {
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
		if length := source.array().length(); uint32(cursor) == length {
			return undefined
		} else if cursor.tag() == listCursor.tag()|length {
			store(iterator+valueSize, cursor+1)
			store(destination, source.array().get(uint32(cursor)))
			return jumped
		}
	case cursor == rangeEnded:
		return undefined
	}
	return absent
}

// stepGroovy is step for Groovy's instructions, and for those that work otherwise in
// Groovy's realm. It reports whether the instruction was one of them.
//
//gowasm:noinline
func stepGroovy(in *instruction, code Code) bool {
	destination, v := uint32(in.A), absent
	whole := operands{wordAt(currentPC), wordAt(currentPC + 8)}
	switch op := in.Op; op {
	case bytecode.GroovyAdd, bytecode.GroovySub, bytecode.GroovyMul, bytecode.GroovyDiv, bytecode.GroovyMod, bytecode.GroovyAnd,
		bytecode.GroovyOr, bytecode.GroovyXor, bytecode.GroovyShl, bytecode.GroovyShr, bytecode.GroovyUshr, bytecode.GroovyPow:
		v = operate(op, register(in.B), whole.right(currentFP))
	case bytecode.GroovyStep:
		v = stepValue(register(in.B), in.K)
	case bytecode.GroovyNegate:
		v = negate(register(in.B))
	case bytecode.GroovyNumber:
		if v = numberLiteral(groovyKind(in.B), whole.high, in.C); !v.isReference() {
			in.Op, in.K, in.X = opLoadNumber, int32(v), v.tag()
		}
	case bytecode.GroovyCast:
		v = cast(register(in.B), groovyKind(in.X), code.constant(uint32(in.C)), bytecode.Conversion(in.K))
	case bytecode.GroovyJumpTruth:
		if v = held().left; !vm.redo {
			if v = truthOf(register(in.A)); v == absent {
				v = redoAfter("redoTruth", register(in.A), undefined, undefined)
			}
		}
		v, destination = jumpIf(v, in.C != 0), nowhere()
	case bytecode.GroovyJumpCompare:
		y := Value(in.X)
		if in.B != 0 {
			y = register(in.B)
		}
		v, destination = jumpIf(related(register(in.A), y, bytecode.Relation(in.C)), true), nowhere()
	case bytecode.GroovyGet, opGroovyGetter:
		if a := (access{bytecode.GroovyGet, register(in.B), String(code.key(in.C))}); op != a.op && hasShape(a.target, in.X) {
			v = a.call(load(uint32(in.K)), absent)
		} else {
			v = a.get()
		}
	case bytecode.GroovySet, opGroovySetter:
		if a := (access{bytecode.GroovySet, register(in.A), String(code.key(in.C))}); op != a.op && hasShape(a.target, in.X) {
			v = a.call(load(uint32(in.K)), register(in.B))
		} else {
			v = a.set(register(in.B))
		}
		destination = nowhere()
	case bytecode.GroovyGetAt:
		v = getAt(register(in.B), whole.right(currentFP))
	case bytecode.GroovyPutAt:
		v, destination = putAt(register(in.A), register(in.B), register(in.C)), nowhere()
	case bytecode.GroovyArity:
		v, destination = fitArguments(uint32(in.B)), nowhere()
	case bytecode.GetMethod, opInheritedMethod, opStringMethod, opPrimitiveMethod:
		target := register(in.B)
		v = getGroovyMethod(target, code.key(in.C))
		setRegister(in.A+valueSize, target)
	case bytecode.Iterate:
		v = startLoop(register(in.B), in.A+valueSize)
	case bytecode.Next:
		if register(in.B+valueSize) < listCursor {
			return false
		}
		v = throwJava("ConcurrentModificationException")
	default:
		return false
	}
	settle(v, destination)
	return true
}

func hasShape(v Value, shape uint32) bool { return v.isObject() && uint32(v.object().shape()) == shape }

func numberLiteral(k groovyKind, bits uint64, scale uint16) Value {
	switch k {
	case ofDouble:
		return Value(bits + doubleOffset)
	case ofBigDecimal:
		return decimal{int64(bits), int32(scale)}.value()
	case ofFloat:
		return narrowValue(k, int32(bits))
	}
	return wholeValue(int64(bits), k)
}

// fitArguments lets one argument be left out, and spreads a lone list over several parameters.
func fitArguments(count uint32) Value {
	first := load(currentFP + bytecode.FirstArgument)
	switch {
	case vm.redo:
		copyValues(currentFP+bytecode.FirstArgument, held().left.array().at().elements.address(0), count)
	case argumentCount == count || argumentCount == 0 && count == 1:
	case argumentCount == 1 && first.groovyKind() == ofArrayList && first.array().length() == count:
		copyValues(currentFP+bytecode.FirstArgument, first.array().at().elements.address(0), count)
	default:
		return redoAfter("redoArguments", rest(0), Value(count), undefined)
	}
	return undefined
}

// startLoop runs an Iterate. An IntRange's first slots are its first and last numbers.
func startLoop(source Value, cursor uint16) Value {
	switch {
	case source.is(kindArray):
		setRegister(cursor, listCursor|Value(source.array().length())<<32)
		return source
	case source.isObject() && source.object().prototype() == realm().groovy.intRange:
		setRegister(cursor, rangeCursor|source.object().slot(0))
		return source.object().slot(1)
	}
	signal := callMethod(source, "iterator$0", 0, undefined, undefined)
	setRegister(cursor, scriptIterator)
	return signal
}
