package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// invoke calls, or constructs, whatever is in the window at the given distance from
// the running frame. The dispatch loop does the commonest cases itself.
func invoke(distance, count, destination uint32, construct bool) Value {
	window := currentFP + distance
	callee, this := load(window+bytecode.Callee), load(window+bytecode.This)
	arguments := window + bytecode.FirstArgument
	if construct && !callee.isConstructor() {
		return throwAboutSubject("% is not a constructor", callee)
	}
	if !callee.isCallable() {
		return throwAboutSubject("% is not a function", callee)
	}
	switch f := callee.object(); f.kind() {
	case kindClosure:
		return enterClosure(Closure(f), distance, count, destination, construct)
	case kindNative:
		return finishNative(callNative(f.at().word, window, count))
	case kindBound:
		target := f.field(boundTarget)
		if construct && this == callee {
			this = target
		} else if !construct && f.field(boundThis) != absent {
			this = f.field(boundThis)
		}
		signal := stageList(target, this, f.field(boundArguments).array(), arguments, count)
		if construct {
			return asConstruction(signal)
		}
		return signal
	}
	list := arrayOf(arguments, count).value()
	if construct {
		return callLibrary("proxyConstruct", 3, callee, list, this)
	}
	return callLibrary("proxyApply", 3, callee, this, list)
}

func enterClosure(f Closure, distance, count, destination uint32, construct bool) Value {
	if depthLeft == 0 {
		held().prototype = 0
		return stackOverflow()
	}
	code := f.code()
	reserveStack(distance + code.frameSize())
	fp, pc := currentFP+distance, code.entry()
	back := newLink(currentPC+instructionSize, distance, destination)
	if construct {
		newTarget, this := load(fp+bytecode.This), undefined
		if f.kind() != bytecode.DerivedConstructor {
			shape := instanceShape(newTarget.object())
			if held().prototype != 0 {
				shape = shapeInheriting(held().prototype)
			} else if shape == 0 || shape == realm().objectShape && newTarget != f.object().value() && f.isBuiltIn() {
				return callLibrary("constructSlowly", 3, f.object().value(), arrayOf(fp+bytecode.FirstArgument, count).value(), newTarget)
			}
			this = newObject(shape, uint32(shape.at().extra)).value()
		}
		held().newTarget, held().prototype = newTarget, 0
		store(fp+bytecode.This, this)
		back, pc = back|constructing, constructorEntry(f, code)
	}
	pushFrame(fp, back, count, uint32(code.at().ParamsEnd))
	currentPC, currentFP = pc, fp
	return entered
}

// constructorEntry skips the NeedsNew that starts a class's constructor.
func constructorEntry(f Closure, code Code) uint32 {
	if f.kind() == bytecode.Plain {
		return code.entry()
	}
	return code.entry() + instructionSize
}

// pushFrame makes a window into a frame, once it is known to fit.
//
//gowasm:inline
func pushFrame(fp uint32, back link, count, paramsEnd uint32) {
	*linkOf(fp) = back
	depthLeft--
	argumentCount = count
	if given := bytecode.FirstArgument + count*valueSize; given < paramsEnd {
		for ; given < paramsEnd; given += valueSize {
			store(fp+given, undefined)
		}
	}
}

// popFrame leaves the running frame. The caller sets currentPC from its link.
func popFrame() link {
	back := *linkOf(currentFP)
	currentFP -= back.distance()
	depthLeft++
	return back
}

func stackOverflow() Value { return throwRange("Maximum call stack size exceeded") }

// rest is the arguments of the function just entered, from the given one on.
func rest(from uint32) Value {
	return arrayOf(currentFP+bytecode.FirstArgument+from*valueSize, argumentCount-min(from, argumentCount)).value()
}
