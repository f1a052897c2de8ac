package compile

import (
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// coroutine is what a generator or async function needs in order to suspend.
//
// An async function asks the library to resume it, and suspends with its promise.
// An async generator suspends with an operand, and the library that resumed it acts on
// that as the signal property of the generator's state says. The VM runs a generator by itself.
type coroutine struct {
	frame  register // the VM's coroutine
	state  register // the library's record of the call
	result register // what the call returns: a promise or an async generator
	made   uint32   // the Coroutine instruction
	saved  register // the most that any suspension saves
	early  []earlyReturn
}

// The signals. Without one, an async generator awaits.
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

func (g *generator) makeCoroutine() {
	if g.frame, g.made = g.temp(), g.here(); g.dead {
		g.made = 0
	}
	g.op(bc.Coroutine, g.frame, pick[uint16](g.out.Kind == bc.Generator, 1, 0), 0)
}

func (g *generator) startCoroutine(intrinsic string) {
	g.makeCoroutine()
	g.state, g.result = g.temp(), g.temp()
	g.callIntrinsic(g.state, intrinsic, g.frame, bc.Callee)
	g.get(g.result, g.state, key{name: "object"})
}

// suspension saves the registers that are taken. As in a call, the others are lost.
func (g *generator) suspension(op bc.Op, dst, value register) bc.Instruction {
	g.saved = max(g.saved, g.top)
	return bc.Instruction{Op: op, A: dst, B: g.frame, C: value, X: uint32(g.top)}
}

// startGenerator suspends with the generator object, which the call then returns.
func (g *generator) startGenerator() {
	if g.fn.Async {
		g.startCoroutine("startAsyncGenerator")
		g.emit(g.suspension(bc.Suspend, g.result, g.result))
		return
	}
	g.makeCoroutine()
	sent := g.temp()
	g.branch(g.suspension(bc.Suspend, sent, g.frame), g.earlyReturn(sent))
}

// endCoroutine follows the body, so that no yield has to jump over its early return.
func (g *generator) endCoroutine() {
	for _, early := range g.early {
		g.place(early.label)
		if early.cleanup == nil {
			g.returnValue(early.value)
		} else {
			g.move(early.cleanup.value, early.value)
			g.jump(early.stub)
		}
	}
	if g.frame == 0 || g.out.Code[g.made].Op != bc.Coroutine { // its parameters are sure to throw
		return
	}
	g.out.Code[g.made].K = int32(g.saved)
	if g.out.Kind == bc.Generator {
		exception, failed := g.temp(), g.newLabel()
		g.catch(g.made+1, exception, failed)
		g.place(failed)
		g.op(bc.Finish, exception, g.frame, 1)
	}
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
	g.emit(g.suspension(bc.Suspend, dst, value))
}

func (g *generator) yield(dst register, e *tree.Yield) {
	result := g.scratch(dst)
	value := g.operand(pick[tree.Expr](e.Value == nil, &tree.Undefined{}, e.Value))
	g.at(e.Pos)
	switch {
	case g.fn.Async:
		if !e.Delegate {
			g.await(result, value)
			value = result
		}
		g.loadInt(g.next(), pick(e.Delegate, signalDelegate, signalYield))
		g.op(bc.SetProp, g.state, g.next(), g.name("signal"))
		g.branch(g.suspension(bc.Suspend, result, value), g.earlyReturn(result))
	case e.Delegate:
		g.about(e.Pos, describe(e.Value))
		g.delegate(result, value)
	default:
		g.branch(g.suspension(bc.Yield, result, value), g.earlyReturn(result))
	}
	g.move(dst, result)
}

// earlyReturn gives a label from which the function returns a value, by way of the present cleanups.
func (g *generator) earlyReturn(value register) label {
	early := earlyReturn{label: g.newLabel(), value: value, cleanup: g.cleanup}
	if g.cleanup != nil {
		early.stub = g.route(target{})
		g.want(early.stub)
	}
	g.early = append(g.early, early)
	return early.label
}

// delegate is a generator's yield*. The VM steps what it can iterate by itself. The
// library passes on every other request, and gives the iterator's result.
func (g *generator) delegate(value, iterable register) {
	iterator, how, result := g.reserve(2), g.temp(), g.temp()
	next, pause, forward := g.wantedLabel(), g.wantedLabel(), g.newLabel()
	stepped, threw, returned, done, end := g.newLabel(), g.newLabel(), g.newLabel(), g.newLabel(), g.newLabel()
	g.op(bc.Iterate, iterator, iterable, 0)
	g.loadSpecial(value, bc.Undefined)
	g.jump(next)

	g.place(pause)
	start := g.here()
	g.branch(g.suspension(bc.Yield, value, value), returned)
	g.catch(start, value, threw)
	g.place(next)
	g.branch(bc.Instruction{Op: bc.JumpIs, A: iterator + step, X: uint32(bc.Undefined)}, stepped)
	g.branch(bc.Instruction{Op: bc.Next, A: value, B: iterator}.Delegating(g.frame), pause)
	g.jump(end)

	for resumption, from := range [...]label{bc.ResumeNext: stepped, bc.ResumeThrow: threw, bc.ResumeReturn: returned} {
		g.place(from)
		g.loadInt(how, resumption)
		g.jump(forward)
	}
	g.place(forward)
	g.callIntrinsic(result, "forward", iterator, iterator+step, how, value)
	g.get(value, result, key{name: "done"})
	g.jumpOn(bc.JumpTrue, value, done)
	g.callIntrinsic(value, "passOn", g.frame, result)
	g.jump(pause)

	g.place(done)
	g.get(value, result, key{name: "value"})
	g.branch(bc.Instruction{Op: bc.JumpEqualInt, A: how, X: uint32(bc.ResumeReturn)}, g.earlyReturn(value))
	g.place(end)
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
