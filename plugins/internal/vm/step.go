package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

func register(offset uint16) Value       { return load(currentFP + uint32(offset)) }
func setRegister(offset uint16, v Value) { store(currentFP+uint32(offset), v) }

// redone gives an instruction's two operands, or those that $redo put in their place.
func redone(left, right Value) (Value, Value) {
	if vm.redo {
		return held().left, held().right
	}
	return left, right
}

// step runs the instruction at currentPC, whatever its operands.
//
//gowasm:noinline
func step() {
	in, code := instructionAt(currentPC), codeOf(currentFP)
	if isGroovy && stepGroovy(in, code) {
		return
	}
	destination := uint32(in.A)
	var v Value
	switch op := in.Op; op {
	case bytecode.LoadConstant:
		v = loadConstant(in, code)
	case bytecode.CheckInitialized, bytecode.GetBox, bytecode.GetCapturedBox, bytecode.SetCapturedBox:
		v = throwAbout(bytecode.ReferenceError, "Cannot access '%' before initialization", code.key(in.C).value(), undefined)
	case bytecode.NewBox:
		box := newVector(1)
		box.set(0, register(in.B))
		v = box.value()
	case bytecode.GetGlobal:
		if v = getGlobal(opGlobal, realm().global, code.key(in.C)); v == absent && in.B == 0 {
			v = notDefined(code.key(in.C))
		} else if v == absent {
			v = undefined
		}
	case bytecode.GetIntrinsic:
		if v = getGlobal(opIntrinsic, realm().intrinsics, code.key(in.C)); v == absent {
			v = notDefined(code.key(in.C))
		}
	case bytecode.SetGlobal, opSetGlobal:
		v, destination = setGlobal(code.key(in.C), register(in.A), code.refusal()), nowhere()

	case bytecode.Add, bytecode.Sub, bytecode.Mul, bytecode.Div, bytecode.Mod, bytecode.And, bytecode.Or,
		bytecode.Xor, bytecode.Shl, bytecode.Shr, bytecode.Ushr, bytecode.Pow:
		x, y := redone(register(in.B), register(in.C))
		v = arithmetic(op, x, y)
	case bytecode.AddInt, bytecode.SubInt, bytecode.MulInt, bytecode.DivInt, bytecode.ModInt, bytecode.AndInt,
		bytecode.OrInt, bytecode.XorInt, bytecode.ShlInt, bytecode.ShrInt, bytecode.UshrInt:
		x, y := redone(register(in.B), intValue(in.K))
		v = arithmetic(op-bytecode.AddInt+bytecode.Add, x, y)
	case bytecode.Increment, bytecode.Negate, bytecode.BitNot, bytecode.ToNumber, bytecode.ToString, bytecode.ToKey:
		x, _ := redone(register(in.B), 0)
		if v = x; op != bytecode.ToKey || in.C == 0 || !register(in.C).isNullish() {
			v = unary(op, x, in.K)
		}
	case bytecode.Concat:
		v = concatAll(currentFP+uint32(in.B), uint32(in.C))
	case bytecode.TypeOf:
		v = realm().typeNames[typeOf(register(in.B))].value()
	case bytecode.Equal, bytecode.NotEqual:
		v = boolValue(strictEqual(register(in.B), register(in.C)) == (op == bytecode.Equal))
	case bytecode.InstanceOf:
		v = instanceOf(register(in.B), register(in.C))

	case bytecode.JumpEqual, bytecode.JumpNotEqual:
		v, destination = jumpIf(boolValue(strictEqual(register(in.A), register(in.B))), op == bytecode.JumpEqual), nowhere()
	case bytecode.JumpLooseEqual, bytecode.JumpNotLooseEqual:
		x, y := redone(register(in.A), register(in.B))
		v, destination = jumpIf(looseEqual(x, y), op == bytecode.JumpLooseEqual), nowhere()
	case bytecode.JumpLess, bytecode.JumpLessEqual:
		x, y := redone(register(in.A), register(in.B))
		v, destination = jumpIf(ordered(op, x, y, bytecode.Ordering(in.C)), true), nowhere()
	case bytecode.JumpLessInt, bytecode.JumpLessEqualInt, bytecode.JumpGreaterInt, bytecode.JumpGreaterEqualInt:
		x, y := redone(register(in.A), Value(in.X))
		v, destination = jumpIf(ordered(op, x, y, bytecode.Ordering(in.C)), true), nowhere()

	case bytecode.NewObject:
		v = objectLiteral(in, code)
	case bytecode.NewArray:
		v = arrayOf(currentFP+uint32(in.B), uint32(in.C)).value()
	case bytecode.Append:
		register(in.A).array().pushAll(currentFP+uint32(in.B), uint32(in.C))
		destination = nowhere()
	case bytecode.Spread:
		v, destination = spread(register(in.A).array(), register(in.B)), nowhere()
	case bytecode.GetProp, opInherited, opGetter:
		v = getNamed(bytecode.GetProp, register(in.B), code.key(in.C))
	case bytecode.GetMethod, opInheritedMethod, opStringMethod, opNumberMethod:
		target := register(in.B)
		if v = getNamed(bytecode.GetMethod, target, code.key(in.C)); v != thrown {
			setRegister(in.A+valueSize, target)
		}
	case bytecode.GetLength:
		v = getNamed(op, register(in.B), realm().length)
	case bytecode.SetProp, opSetNew, opSetter:
		v, destination = setNamed(register(in.A), code.key(in.C), register(in.B), code.refusal()), nowhere()
	case bytecode.DefineProp, opDefineNew:
		v, destination = defineNamed(register(in.A).object(), code.key(in.C), register(in.B)), nowhere()
	case bytecode.GetIndexInt:
		v = get(register(in.B), primitiveKey(intValue(in.K)))
	case bytecode.GetIndex, bytecode.Delete:
		v = keyed(in, register(in.B), register(in.C), code.refusal())
	case bytecode.In:
		v = keyed(in, register(in.C), register(in.B), code.refusal())
	case bytecode.SetIndex, bytecode.DefineIndex:
		v, destination = keyed(in, register(in.A), register(in.B), code.refusal()), nowhere()
	case bytecode.GetPrivate:
		in.K = int32(findPrivate(register(in.B), Key(register(in.C))))
		v = getPrivate(register(in.B), Key(register(in.C)), uint32(in.K))
	case bytecode.SetPrivate:
		in.K = int32(findPrivate(register(in.A), Key(register(in.B))))
		v, destination = setPrivate(register(in.A), Key(register(in.B)), uint32(in.K), register(in.C)), nowhere()
	case bytecode.HasPrivate:
		if v = boolValue(findPrivate(register(in.B), Key(register(in.C))) != notFound); !register(in.B).isObject() {
			v = cannotSearch(Key(register(in.C)).description().value(), register(in.B))
		}
	case bytecode.RequireObject:
		v = throwAboutSubject("Cannot destructure %, as it is %", register(in.A))

	case bytecode.Iterate:
		v = iterate(in)
	case bytecode.Next:
		v = iterateNext(in)
	case bytecode.CloseIterator:
		v, destination = closeIterator(register(in.A), boolValue(in.B != 0)), nowhere()

	case bytecode.Closure:
		currentPC, v = makeClosure(currentPC, currentFP), entered
	case bytecode.New:
		callee := load(currentFP + uint32(in.K))
		storePair(currentFP+uint32(in.B)+bytecode.Callee, callee, callee)
		fallthrough
	case bytecode.Call, bytecode.CallMethod, bytecode.Construct:
		v = invoke(uint32(in.B), uint32(in.C), destination, op >= bytecode.New)
	case bytecode.Rest:
		v = rest(uint32(in.B))
	case bytecode.NeedsNew:
		v = throwTypeAbout("Class constructor % cannot be invoked without 'new'", code.name(), undefined)
	case bytecode.CoerceThis:
		if v, destination = realm().global.value(), bytecode.This; !register(bytecode.This).isNullish() {
			v = wrap(register(bytecode.This)).value()
		}

	case bytecode.Throw:
		v = throwHere(register(in.A))
	case bytecode.Rethrow:
		v = throw(register(in.A))
	case bytecode.ThrowError:
		v = throwMessage(bytecode.ErrorKind(in.B), code.constant(uint32(in.C)))
	case bytecode.Coroutine:
		if in.B != 0 {
			v = newGenerator(uint32(in.K))
		} else {
			v = newCoroutine(kindCoroutine, realm().bareShape, uint32(in.K))
		}
	case bytecode.Suspend:
		v = register(in.C)
		v = returnTo(suspend(register(in.B).object()), v)
	case bytecode.Yield:
		v = Generator(register(in.B)).yield(register(in.C))
	case bytecode.Finish:
		v = Generator(register(in.B)).finish(register(in.A), in.C != 0)
	default:
		panic("an instruction that the dispatch loop always finishes")
	}
	if attention == 0 && !v.isSignal() {
		vm.redo = false
		store(currentFP+destination, v)
		currentPC += instructionSize
		return
	}
	settle(v, destination)
}

// nowhere is the destination of a result that is not wanted.
func nowhere() uint32 { return frameSize() }

// settle ends an instruction with its result or signal.
//
//gowasm:noinline
func settle(v Value, destination uint32) {
	vm.redo = false
	for v == staged || v == stagedRedo {
		if v == stagedRedo {
			destination = nowhere()
		}
		vm.call.ready, vm.call.destination = true, destination
		v = invoke(frameSize(), vm.call.count, destination, vm.call.construct)
	}
	vm.call.ready = false
	switch v {
	case entered:
	case thrown:
		unwind()
	default:
		store(currentFP+destination, v)
		currentPC += instructionSize
	}
	if attention&collectSoon != 0 {
		collectOrFail()
	}
}

// jumpIf takes the running instruction's jump if a test's result is as wanted.
func jumpIf(test Value, wanted bool) Value {
	if test != boolValue(wanted) {
		return test
	}
	currentPC += uint32(instructionAt(currentPC).K)
	return entered
}

func (c Code) refusal() refusal { return refusal(c.at().Strict) }

func notDefined(name Key) Value {
	return throwAbout(bytecode.ReferenceError, "% is not defined", name.value(), undefined)
}
