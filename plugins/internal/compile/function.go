package compile

import (
	"cmp"
	"slices"
	"strings"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// A generator emits the code of one function.
type generator struct {
	assembler
	fn *function
	id bc.FunctionID

	captures numbering[*variable]

	// guarded is the register of the variable that is being assigned. It must keep
	// its old value until the new one is complete.
	guarded  register
	inClass  bool  // the code is strict, whatever the function is
	chainEnd label // where an optional chain goes when it stops short

	flow
	coroutine
}

// compile generates a function and all those within it.
func (u *unit) compile(fn *function, name string) *generator {
	if u.Library && len(name) > 1 {
		name = strings.TrimPrefix(name, "$")
	}
	out := &bc.Function{
		Name: name, Kind: fn.kind(), Strict: fn.Strict, Length: uint16(len(fn.Params)), Params: uint16(len(fn.Params)),
		SourceStart: uint32(fn.Source.Start), SourceEnd: uint32(fn.Source.End),
	}
	if i := slices.IndexFunc(fn.Params, func(b tree.Binding) bool { return b.Value != nil }); i >= 0 {
		out.Length = uint16(i)
	}
	g := &generator{assembler: u.newAssembler(out), fn: fn, id: bc.NewFunctionID(u.Unit, uint32(len(u.compiled)))}
	u.compiled = append(u.compiled, out)
	fn.inside = true
	g.function()
	fn.inside = false
	g.finish()
	return g
}

func (fn *function) kind() bc.Kind {
	switch {
	case fn.depth == 0 && !fn.Awaits:
		return bc.Method
	case fn.Async && fn.Generator:
		return bc.AsyncGenerator
	case fn.Async:
		return bc.Async
	case fn.Generator:
		return bc.Generator
	case fn.Kind == tree.Constructor:
		return bc.BaseConstructor
	case fn.Kind == tree.DerivedConstructor:
		return bc.DerivedConstructor
	case fn.Kind == tree.Normal:
		return bc.Plain
	}
	return bc.Method
}

func (g *generator) function() {
	fn := g.fn
	g.at(fn.Pos)
	g.reserve(bc.FirstArgument/step + len(fn.Params))
	rest := g.prologue()
	body := func() {
		g.defineFields()
		g.parameters(rest)
		if fn.Generator {
			g.startGenerator()
		}
		g.stmts(fn.Body)
		if fn.Kind == tree.DerivedConstructor && fn.this.state == ready { // super has certainly returned
			g.op(bc.Return, g.variableOperand(settled(&fn.this)), 0, 0)
		}
		g.returnNothing()
	}
	switch g.out.Kind {
	case bc.Async:
		g.asyncBody(body)
	case bc.DerivedConstructor:
		g.derivedBody(body)
	default:
		body()
	}
	g.endCoroutine()
}

// prologue sets up this, new.target and arguments. It returns the register that
// holds the value of the rest parameter.
func (g *generator) prologue() (rest register) {
	fn := g.fn
	fn.callee.register, fn.this.register = bc.Callee, bc.This
	if fn.class != nil {
		g.op(bc.NeedsNew, 0, 0, 0)
	}
	if fn.ChecksArity {
		g.op(bc.GroovyArity, 0, g.out.Params, 0)
	}
	if fn.Instantiates {
		g.op(bc.GroovyInstantiate, bc.This, 0, 0)
	}
	if fn.Rest != nil {
		rest = g.temp()
	}
	if fn.arguments.used {
		fn.arguments.register = g.temp()
		g.op(bc.Rest, fn.arguments.register, 0, 0)
	} else if fn.Rest != nil {
		g.op(bc.Rest, rest, g.out.Params, 0)
	}
	if fn.newTarget.used {
		fn.newTarget.register = g.temp()
		g.op(bc.NewTarget, fn.newTarget.register, 0, 0)
	}
	if fn.Kind == tree.DerivedConstructor {
		fn.this.register = 0
		g.create(&fn.this)
	} else if fn.this.used && !fn.Strict {
		g.op(bc.CoerceThis, 0, 0, 0)
	}
	if fn.arguments.used {
		g.makeArguments(rest)
	}
	return rest
}

// makeArguments turns the array of all arguments into the arguments object.
func (g *generator) makeArguments(rest register) {
	fn, v := g.fn, &g.fn.arguments
	g.create(v)
	top, extra := g.top, g.temp()
	if fn.Rest != nil {
		g.loadInt(extra, len(fn.Params))
		g.callIntrinsic(rest, "restOf", v.register, extra)
	}
	if fn.Strict || fn.body != fn.params {
		g.loadSpecial(extra, bc.Undefined)
	} else {
		extra = bc.Callee
	}
	g.callIntrinsic(v.register, "arguments", v.register, extra)
	g.initialized(v)
	g.top = top
}

func (g *generator) parameters(rest register) {
	fn := g.fn
	argument := func(i int) register { return register(bc.FirstArgument + i*step) }
	// A plain parameter stays where the caller put it.
	adopt := func(t tree.Target, r register) {
		if name, ok := t.(*tree.Name); ok && g.uses[name].initializes {
			g.uses[name].register = r
		}
	}
	for i, param := range fn.Params {
		adopt(param.Target, argument(i))
	}
	adopt(fn.Rest, rest)
	g.createAll(fn.params)
	for i, param := range fn.Params {
		g.applyDefault(param, argument(i))
		g.assignFrom(param.Target, argument(i), nil)
	}
	if fn.Rest != nil {
		g.assignFrom(fn.Rest, rest, nil)
	}
	for _, a := range fn.aliases {
		top := g.top
		arguments, index := g.variableOperand(settled(&fn.arguments)), g.temp()
		g.loadInt(index, a.index)
		get, set := g.push(a.get), g.push(a.set)
		g.callIntrinsic(get, "aliasArgument", arguments, index, get, set)
		g.top = top
	}
	if fn.body != fn.params {
		g.createAll(fn.body)
	}
	g.hoist(fn.body)
}

// closure compiles a function, and emits the code that makes its object.
func (g *generator) closure(dst register, fn *function, name string) {
	if fn.Name != nil {
		name = fn.Name.Name
	}
	inner := g.compile(fn, cmp.Or(fn.Label, name))
	g.emitClosure(dst, inner)
}

func (g *generator) emitClosure(dst register, inner *generator) {
	if inner.out.Kind == bc.AsyncGenerator {
		g.op(bc.GetIntrinsic, g.next(), 0, g.name("startAsyncGenerator")) // loads its prototypes
	}
	list := make([]bc.Capture, len(inner.captures.keys))
	for i, v := range inner.captures.keys {
		switch {
		case v.owner != g.fn:
			list[i] = bc.CaptureOuter(g.capture(v))
		case v.boxed():
			list[i] = bc.CaptureRegister(v.box)
		default:
			list[i] = bc.CaptureRegister(v.register)
		}
	}
	g.emit(bc.Instruction{Op: bc.Closure, A: dst, B: uint16(len(list)), C: uint16(inner.out.Kind), K: int32(inner.id)})
	for chunk := range slices.Chunk(list, bc.CapturesPerInstruction) {
		g.emit(bc.NewCaptures(chunk))
	}
}

// capture returns the number of an outer variable among the function's captures.
func (g *generator) capture(v *variable) uint16 {
	index, isNew := g.captures.number(v)
	if !isNew {
		return uint16(index)
	}
	if index >= maxCaptures {
		refuse(g.pos, "function is too large: it uses more than %d outer variables", maxCaptures)
	}
	if g.captured++; g.captured > maxUnitCaptures {
		refuse(g.pos, "script is too large: its functions capture more than %d variables in all", maxUnitCaptures)
	}
	return uint16(index)
}
