package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// A coroutine's one field is a vector for its frame. Its word is the offset in the
// code of the instruction where it waits, and 0 while it runs or once it has ended.

func newCoroutine(k kind, shape Shape, size uint32) Value {
	frame := newVector(size / valueSize)
	co := newExotic(k, shape, 1)
	co.setField(0, frame.value())
	return co.value()
}

// suspend saves the running frame, and leaves it.
func suspend(co Object) link {
	copyRegisters(co.field(0).vector().address(0), currentFP, instructionAt(currentPC).X/valueSize)
	co.at().word = currentPC - uint32(codeOf(currentFP))
	return popFrame()
}

// returnTo finishes the call that made a frame, which has been left.
func returnTo(back link, result Value) Value {
	currentPC = back.next()
	store(currentFP+back.destination(), result)
	return entered
}

// resume puts a coroutine's frame back, at a distance from the running one. Its
// result belongs in the running instruction's A.
func resume(co Object, distance uint32, how bytecode.Resumption, v Value) Value {
	if depthLeft == 0 {
		return stackOverflow()
	}
	frame := co.field(0).vector().address(0)
	f := calleeOf(frame)
	if how == bytecode.ResumeThrow {
		placeRejection(v, f, co.at().word)
	}
	code := f.at().code
	reserveStack(distance + code.frameSize())
	fp, pc := currentFP+distance, uint32(code)+co.at().word
	in := instructionAt(pc)
	copyRegisters(fp, frame, in.X/valueSize)
	*linkOf(fp) = newLink(currentPC+instructionSize, distance, uint32(instructionAt(currentPC).A))
	depthLeft--
	currentPC, currentFP, co.at().word = pc, fp, 0
	if how == bytecode.ResumeThrow {
		return throw(v)
	}
	setRegister(in.A, v)
	if how == bytecode.ResumeReturn {
		return jumpIf(trueValue, true)
	}
	currentPC += instructionSize
	return entered
}

// resumeCoroutine is $resume(coroutine, resumption, value), which the library calls directly.
func resumeCoroutine(c call) Value {
	return resume(c.arg(0).object(), c.window-currentFP, bytecode.Resumption(c.arg(1)), c.arg(2))
}

// placeRejection gives an exception that arose outside the script's code, and so has
// no place, that of the await where it surfaces.
func placeRejection(v Value, f Closure, offset uint32) {
	placed := v == held().lastThrown
	if v.is(kindError) {
		placed = Array(v.object().field(0)).length() > 0
	}
	if placed || f.isBuiltIn() {
		return
	}
	trace := newArray(2)
	trace.push(Value(f.at().id))
	trace.push(Value(f.code().indexOf(uint32(f.code()) + offset)))
	if v.is(kindError) {
		v.object().setField(0, trace.value())
	} else {
		held().thrownAt, held().lastThrown = trace.value(), v
	}
}

func isSuspended(c call) Value { return boolValue(c.arg(0).object().at().word != 0) }
