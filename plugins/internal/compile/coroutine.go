package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// coroutine is what a generator or async function needs in order to suspend.
//
// An async function asks the library to resume it, and suspends with its promise.
// A generator suspends with an operand, and the library that resumed it acts on
// that as the signal property of the generator's state says.
type coroutine struct {
	frame  register // the VM's coroutine
	state  register // the library's record of the call
	result register // what the call returns: a promise or a generator
	early  []earlyReturn
}

// The signals. Without one, a generator yields and an async generator awaits.
const (
	signalYield    = 1
	signalDelegate = 2
)

// An earlyReturn is where a yield goes when its generator is told to return.
type earlyReturn struct {
	label   label
	value   register
	cleanup *cleanup
	stub    label
}

func (g *generator) startCoroutine(intrinsic string) {
	g.frame, g.state, g.result = g.temp(), g.temp(), g.temp()
	g.op(bc.Coroutine, g.frame, 0, 0)
	g.callIntrinsic(g.state, intrinsic, g.frame, bc.Callee)
	g.get(g.result, g.state, key{name: "object"})
}

// startGenerator suspends with the generator object, which the call then returns.
func (g *generator) startGenerator() {
	g.startCoroutine(pick(g.fn.Async, "startAsyncGenerator", "startGenerator"))
	g.op(bc.Suspend, g.result, g.frame, g.result)
}

// asyncBody wraps the body of an async function, which rejects instead of throwing.
func (g *generator) asyncBody(body func()) {
	g.startCoroutine("startAsync")
	start, exception, failed := g.here(), g.temp(), g.newLabel()
	body()
	g.catch(start, exception, failed)
	g.place(failed)
	g.settle("rejectPromise", exception)
}

// settle ends an async function.
func (g *generator) settle(how string, value register) {
	g.callIntrinsic(g.next(), how, g.state, value)
	g.op(bc.Return, g.result, 0, 0)
}

func (g *generator) await(dst, value register) {
	if !g.fn.Generator {
		g.callIntrinsic(g.next(), "await", g.state, value)
		value = g.result
	}
	g.op(bc.Suspend, dst, g.frame, value)
}

func (g *generator) yield(dst register, e *tree.Yield) {
	result := g.scratch(dst)
	value := g.operand(pick[tree.Expr](e.Value == nil, &tree.Undefined{}, e.Value))
	g.at(e.Pos)
	if g.fn.Async && !e.Delegate {
		g.await(result, value)
		value = result
	}
	if g.fn.Async || e.Delegate {
		g.loadInt(g.next(), pick(e.Delegate, signalDelegate, signalYield))
		g.op(bc.SetProp, g.state, g.next(), g.name("signal"))
	}
	early := earlyReturn{label: g.newLabel(), value: result, cleanup: g.cleanup}
	if g.cleanup != nil {
		early.stub = g.route(target{})
		g.want(early.stub)
	}
	g.early = append(g.early, early)
	g.branch(bc.Instruction{Op: bc.Suspend, A: result, B: g.frame, C: value}, early.label)
	g.move(dst, result)
}

// emitEarlyReturns follows the body, so that no yield has to jump over its own.
func (g *generator) emitEarlyReturns() {
	for _, early := range g.early {
		g.place(early.label)
		if early.cleanup == nil {
			g.op(bc.Return, early.value, 0, 0)
		} else {
			g.move(early.cleanup.value, early.value)
			g.jump(early.stub)
		}
	}
}

// awaitResult awaits what a method of an async iterator returned.
func (g *generator) awaitResult(result register) {
	g.await(result, result)
	g.callIntrinsic(result, "checkIteratorResult", result)
}

// nextAsync is the Next instruction for the record of an async iterator.
func (g *generator) nextAsync(value, record register, start label) {
	end := g.newLabel()
	g.callIntrinsic(value, "nextAsync", record)
	g.awaitResult(value)
	g.get(g.next(), value, key{name: "done"})
	g.jumpOn(bc.JumpTrue, g.next(), end)
	g.get(value, value, key{name: "value"})
	g.jump(start)
	g.place(end)
}

// closeAsync is closeIterator for the record of an async iterator.
func (g *generator) closeAsync(record register, pos tree.Pos, quietly bool) {
	iterator, method := g.temp(), g.temp()
	start, end := g.here(), g.newLabel()
	g.at(pos)
	g.get(iterator, record, key{name: "iterator"})
	g.get(method, iterator, key{name: "return"})
	g.jumpOn(bc.JumpNullish, method, end)
	g.about(pos, "iterator.return")
	g.callOn(iterator, func(dst register) { g.move(dst, method) })
	g.awaitResult(g.temp()) // callOn leaves its result in the first free register
	if quietly {
		g.catch(start, method, end)
	}
	g.place(end)
	g.top = iterator
}
