package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/gowasm/linear"
)

// To have a function called, Go code writes its window just above the running
// frame and returns staged. The interpreter then makes the call, whose result
// stands for that code's own. A native may itself be running in that window, so
// staging is the last thing that it does.

type stagedCall struct {
	count       uint32 // of arguments
	construct   bool   // This is new.target
	ready       bool   // the instruction has done its part, and only this call is left
	destination uint32 // the register for its result
}

// stage starts a call. A few arguments may follow.
//
//gowasm:noinline
func stage(callee, this Value) Value {
	window := frameTop()
	store(window+bytecode.This, this)
	store(window+bytecode.Callee, callee)
	vm.call.count, vm.call.construct = 0, false
	return staged
}

//gowasm:noinline
func stageArgument(v Value) Value {
	store(frameTop()+bytecode.FirstArgument+vm.call.count*valueSize, v)
	vm.call.count++
	return staged
}

// maxArguments is about what V8 allows.
const maxArguments = 1 << 17

// stageList stages a call with the count arguments at an address, after those of
// the array first, which may be 0.
func stageList(callee, this Value, first Array, at, count uint32) Value {
	var before uint32
	if first != 0 {
		before = first.length()
	}
	if before+count > maxArguments {
		return stackOverflow()
	}
	reserveStack(frameSize() + bytecode.FirstArgument + (before+count)*valueSize)
	to := frameTop() + bytecode.FirstArgument
	if before == 0 {
		copyValues(to, at, count)
	} else {
		linear.Copy(to+before*valueSize, at, count*valueSize)
		copyValues(to, first.at().elements.address(0), before)
	}
	stage(callee, this)
	vm.call.count = before + count
	return staged
}

// asConstruction makes a staged call construct, with its this as new.target.
func asConstruction(signal Value) Value {
	vm.call.construct = signal == staged
	return signal
}

// intrinsic finds the library's $name. It is absent if its file has not run yet.
func intrinsic(key Key) Value {
	v, a := realm().intrinsics.own(key)
	if a&accessor != 0 {
		return absent
	}
	return v
}

// isStandIn holds for the getter of a name whose file has not run yet.
func isStandIn(getter Value) bool {
	return getter.is(kindClosure) && Closure(getter).at().id.Unit() == loaderUnit
}

// libraryFunction is the library's $name, or a function that loads it and calls it.
func libraryFunction(name string) Value {
	key := named(name)
	if f := intrinsic(key); f != absent {
		return f
	}
	names := newArray(1)
	names.push(key.value())
	return bind(intrinsic(named("callIntrinsic")), absent, names).value()
}

// callLibrary stages a call of $name with the first count of the arguments.
//
//gowasm:noinline
func callLibrary(name string, count uint32, a, b, c Value) Value {
	f, window := libraryFunction(name), linear.At[[6]Value](frameTop())
	window[5], window[4], window[3], window[2], window[1] = c, b, a, undefined, f
	vm.call.count, vm.call.construct = count, false
	return staged
}

// redoAfter stages a call of $name, which ends by calling $redo with two operands.
// The running instruction then runs again with those in place of its own. That is
// how an operator gets an object's valueOf called.
func redoAfter(name string, a, b, c Value) Value {
	callLibrary(name, 3, a, b, c)
	return stagedRedo
}

// redo is $redo(left, right), which leaves the function that calls it.
func redo(c call) Value {
	held().left, held().right, vm.redo = c.arg(0), c.arg(1), true
	back := popFrame()
	currentPC = back.call()
	step()
	return entered
}

// bind makes a bound function. With this absent, it passes its own on.
func bind(target, this Value, arguments Array) Object {
	f := newExotic(kindBound, rootShape(realm().functionPrototypes[bytecode.Method]), 3)
	f.at().flags = target.object().at().flags & (callable | constructible)
	f.setField(boundTarget, target)
	f.setField(boundThis, this)
	f.setField(boundArguments, arguments.value())
	return f
}
