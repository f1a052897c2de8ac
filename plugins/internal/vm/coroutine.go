package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// A coroutine's one field is a vector for its frame. Its word is the offset in the
// code of the Suspend where it waits, and 0 while it runs or once it has ended.

func newCoroutine(code Code) Value {
	frame := newVector(code.frameSize() / valueSize)
	co := newExotic(kindCoroutine, realm().bareShape, 1)
	co.setField(0, frame.value())
	return co.value()
}

func suspend(co Object, result Value) Value {
	frame := co.field(0).vector()
	copyValues(frame.address(0), currentFP, frame.length())
	co.at().word = currentPC - uint32(codeOf(currentFP))
	back := popFrame()
	currentPC = back.next()
	store(currentFP+back.destination(), result)
	return entered
}

// resume is $resume(coroutine, resumption, value). The library calls it directly,
// so the result belongs in the running instruction's A.
func resume(c call) Value {
	if depthLeft == 0 {
		return stackOverflow()
	}
	co, how, v := c.arg(0).object(), bytecode.Resumption(c.arg(1)), c.arg(2)
	frame, distance := co.field(0).vector(), c.window-currentFP
	if how == bytecode.ResumeThrow {
		placeRejection(v, Closure(load(frame.address(0)+bytecode.Callee)), co.at().word)
	}
	reserveStack(distance + frame.length()*valueSize)
	fp := currentFP + distance
	copyValues(fp, frame.address(0), frame.length())
	*linkOf(fp) = newLink(currentPC+instructionSize, distance, uint32(instructionAt(currentPC).A))
	depthLeft--
	currentPC, currentFP = uint32(codeOf(fp))+co.at().word, fp
	co.at().word = 0
	if how == bytecode.ResumeThrow {
		return throw(v)
	}
	in := instructionAt(currentPC)
	setRegister(in.A, v)
	if how == bytecode.ResumeReturn {
		return jumpIf(trueValue, true)
	}
	currentPC += instructionSize
	return entered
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
