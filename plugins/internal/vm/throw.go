package vm

import (
	"github.com/toolcrib/toolcrib/plugins/internal/bytecode"
)

// throw puts v in flight, unless a native was interrupted: then v may only be the
// result of a stand-in.
func throw(v Value) Value {
	if !isInterrupted() {
		held().exception = v
	}
	return thrown
}

// throwHere notes the place for a value that has no trace of its own.
func throwHere(v Value) Value {
	if !v.is(kindError) && (v != held().lastThrown || isInScript(currentFP)) {
		held().thrownAt, held().lastThrown = captureTrace().value(), v
	}
	return throw(v)
}

func throwMessage(k bytecode.ErrorKind, message Value) Value {
	e := newError(realm().errorPrototypes[k])
	if message.isString() {
		e.add(realm().message, message, hidden)
	}
	return throw(e.value())
}

// throwAbout throws a message in which each % stands for one of the values.
//
//gowasm:noinline
func throwAbout(k bytecode.ErrorKind, format string, first, second Value) Value {
	var b builder
	for i := range len(format) {
		if format[i] == '%' {
			b.addDescription(first)
			first = second
		} else {
			b.addUnit(uint32(format[i]))
		}
	}
	return throwMessage(k, b.finish())
}

//gowasm:noinline
func throwType(message string) Value { return throwTypeAbout(message, undefined, undefined) }

//gowasm:noinline
func throwRange(message string) Value {
	return throwAbout(bytecode.RangeError, message, undefined, undefined)
}

//gowasm:noinline
func throwTypeAbout(format string, first, second Value) Value {
	return throwAbout(bytecode.TypeError, format, first, second)
}

// throwAboutSubject fills the first % with the source's own words for v, if the
// compiler kept them, and the second with v.
func throwAboutSubject(format string, v Value) Value {
	subject := v
	if !vm.call.ready && isInScript(currentFP) {
		code := codeOf(currentFP)
		if text := service("subject", 2, Value(code.at().ID), Value(code.indexOf(currentPC)), undefined); text.isString() {
			subject = text
		}
	}
	return throwTypeAbout(format, subject, v)
}

const maxDescription = 200

// addDescription shows a value in a message, without running any script.
func (b *builder) addDescription(v Value) {
	switch {
	case v.isCallable():
		b.addText("[function]")
	case v.is(kindArray):
		b.addText("[object Array]")
	case v.isObject():
		b.addText("#<Object>")
	case v.isSymbol():
		b.addText("Symbol(")
		if description := Key(v).description(); description != 0 {
			b.addDescription(description.value())
		}
		b.addUnit(')')
	default:
		s := toString(v).string()
		b.addPart(s, 0, min(s.length(), maxDescription))
	}
}

// An error's one field is its trace.
func newError(prototype Object) Object {
	e := newExotic(kindError, rootShape(prototype), 1)
	e.setField(0, captureTrace().value())
	return e
}

func isInScript(fp uint32) bool {
	return fp != stackBase() && calleeOf(fp).at().id.Unit() == bytecode.ScriptUnit
}

const maxTrace = 10

// captureTrace lists the script's innermost frames, each as a function and the
// number of an instruction. Like V8, it leaves out the constructors of the error.
func captureTrace() Array {
	trace := newArray(0)
	for pc, fp := currentPC, currentFP; fp != stackBase() && trace.length() < 2*maxTrace; {
		back := *linkOf(fp)
		making := trace.length() == 0 && fp != currentFP && back&constructing != 0 && isErrorClass(calleeOf(fp))
		if isInScript(fp) && !making {
			trace.push(Value(calleeOf(fp).at().id))
			trace.push(Value(codeOf(fp).indexOf(pc)))
		}
		pc, fp = back.call(), fp-back.distance()
	}
	return trace
}

func isErrorClass(f Closure) bool {
	prototype, _ := f.object().own(realm().prototype)
	return inheritsFrom(prototype, realm().errorPrototypes[bytecode.PlainError]) == trueValue
}

// unwind goes to the innermost handler. With none, the outermost call gives thrown.
func unwind() {
	for currentFP != stackBase() {
		code := codeOf(currentFP)
		at := code.indexOf(currentPC)
		for _, h := range code.handlers() {
			if h.Start <= at && at < h.End {
				store(currentFP+h.Register, held().exception)
				currentPC, held().exception = code.entry()+h.Target*instructionSize, 0
				return
			}
		}
		currentPC = popFrame().call()
	}
	store(currentFP, thrown)
	currentPC = haltAddress()
}
