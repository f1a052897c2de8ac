package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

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
		if v = cast(register(in.B), whole.castKind(), code.constant(uint32(in.C)), whole.conversion()); v.isObject() {
			in.X = uint32(v.object().shape())
		}
	case bytecode.GroovyJumpTruth:
		if v = held().left; !vm.redo {
			if v = truthOf(register(in.A)); v == absent {
				v = redoAfter("redoTruth", register(in.A), undefined, undefined)
			} else if truthOfContent(register(in.A)) == absent {
				in.X = uint32(register(in.A).object().shape())
			}
		}
		v, destination = jumpIf(v, in.C != 0), nowhere()
	case bytecode.GroovyJumpCompare:
		v, destination = jumpIf(related(register(in.A), whole.compared(currentFP), bytecode.Relation(in.C)), true), nowhere()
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
	case bytecode.GroovyInstantiate:
		v = instantiate(register(bytecode.This))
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
		list, index := register(in.B).array(), uint32(register(in.B+valueSize))
		v = callMethod(list.value(), "changedInLoop$", 1, boolValue(index == list.length()), undefined)
	default:
		return false
	}
	settle(v, destination)
	return true
}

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
		argumentCount = 1 // as it was before the library ran
	case argumentCount == count || argumentCount == 0 && count == 1:
	case argumentCount == 1 && first.groovyKind() == ofArrayList && first.array().length() == count:
		copyValues(currentFP+bytecode.FirstArgument, first.array().at().elements.address(0), count)
	default:
		return redoAfter("redoArguments", rest(0), Value(count), undefined)
	}
	return undefined
}

// startLoop runs an Iterate of anything but an array. An IntRange's first slots are its first and last numbers.
func startLoop(source Value, cursor uint16) Value {
	if source.isObject() && source.object().prototype() == realm().groovy.intRange {
		setRegister(cursor, rangeCursor|source.object().slot(0))
		return source.object().slot(1)
	}
	signal := callMethod(source, "iterator$0", 0, undefined, undefined)
	setRegister(cursor, scriptIterator)
	return signal
}
