package vm

import "github.com/toolcrib/toolcrib/plugins/internal/bytecode"

// A Generator is a coroutine that scripts see. A loop resumes it from its Next
// instruction and gets bare values. Any other consumer gets result objects.
type Generator uint32

// The flags of a generator.
const (
	finished     = 1 << 3
	wantsResults = 1 << 4 // its consumer does, or else that of the yield* that it serves
	passing      = 1 << 5 // what it is about to yield is a result object already
)

func installGenerators() {
	h := homeOf("intrinsics")
	h.method("resumeGenerator", 3, resumeGenerator)
	h.method("passesResult", 1, passesResult)
}

func (g Generator) at() *objectCell      { return Object(g).at() }
func (g Generator) has(flags uint8) bool { return Object(g).has(flags) }

func newGenerator(size uint32) Value {
	prototype, _ := calleeOf(currentFP).object().own(realm().prototype)
	if !prototype.isObject() {
		prototype = realm().generatorPrototypes[bytecode.Generator].value()
	}
	return newCoroutine(kindGenerator, rootShape(prototype.object()), size)
}

// isPristine holds if iterating over g would call the built-in methods.
func (g Generator) isPristine() bool {
	r := realm()
	home := r.generatorPrototypes[bytecode.Generator]
	nextHolder, _, next := Object(g).lookup(named("next"))
	returnHolder, _, closer := Object(g).lookup(r.returnKey)
	iteratorHolder, _, iterator := Object(g).lookup(r.iterator)
	return nextHolder == home && returnHolder == home && iteratorHolder == r.iteratorPrototype && next&closer&iterator&watched != 0
}

// resume needs a generator that has not finished.
func (g Generator) resume(distance uint32, how bytecode.Resumption, v Value, flags uint8) Value {
	if g.at().word == 0 {
		return throwType("Generator is already running")
	}
	g.at().flags = flags
	return resume(Object(g), distance, how, v)
}

// resumeGenerator is $resumeGenerator(generator, resumption, value), which the library calls directly.
func resumeGenerator(c call) Value {
	g, how, v := Generator(c.arg(0)), bytecode.Resumption(c.arg(1)), c.arg(2)
	switch {
	case !c.arg(0).is(kindGenerator):
		return throwType("Generator method called on an incompatible receiver")
	case !g.has(finished):
		return g.resume(c.window-currentFP, how, v, wantsResults)
	case how == bytecode.ResumeThrow:
		return throwHere(v)
	case how == bytecode.ResumeNext:
		v = undefined
	}
	return newResult(v, trueValue)
}

// next runs a Next.
func (g Generator) next(in *instruction) Value {
	if g.has(finished) {
		return undefined
	}
	sent, flags := undefined, uint8(0)
	if in.C != 0 {
		sent, flags = register(in.A), Generator(register(in.C)).at().flags&wantsResults
	}
	return g.resume(codeOf(currentFP).frameSize(), bytecode.ResumeNext, sent, flags)
}

// loop gives the Next that resumed the running generator, or nil.
func loop() *instruction {
	if in := instructionAt(linkOf(currentFP).call()); in.Op == bytecode.Next {
		return in
	}
	return nil
}

func (g Generator) yield(v Value) Value {
	next := loop()
	if next == nil {
		if !g.has(passing) {
			v = newResult(v, falseValue)
		}
		return returnTo(suspend(Object(g)), v)
	}
	back := suspend(Object(g))
	if g.has(passing) {
		Generator(register(next.C)).at().flags |= passing
	}
	setRegister(next.A, v)
	currentPC = back.call() + uint32(next.K)
	return entered
}

func (g Generator) finish(v Value, throws bool) Value {
	switch next := loop(); {
	case throws:
	case next == nil:
		v = newResult(v, trueValue)
	case next.C == 0:
		v = undefined
	}
	g.at().flags = finished
	Object(g).setField(0, undefined)
	if throws {
		return throw(v)
	}
	return returnTo(popFrame(), v)
}

// passesResult is $passesResult(generator), for yield*. If true, the generator must
// next yield a result object, which its consumer gets as it is.
func passesResult(c call) Value {
	g := Generator(c.arg(0))
	if g.has(wantsResults) {
		g.at().flags |= passing
	}
	return boolValue(g.has(passing))
}

func newResult(v, done Value) Value {
	result := newObject(realm().resultShape, 2)
	storePair(result.at().slots.address(0), v, done)
	return result.value()
}
