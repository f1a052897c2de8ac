package compile

import (
	"slices"
	"strconv"

	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
	"github.com/toolcrib/toolcrib/plugins/internal/wire"
)

// maxWindowArguments is the most arguments that a call passes in registers.
const maxWindowArguments = 250

// window takes the registers that start a callee's frame. Arguments are pushed next.
func (g *generator) window() register { return g.reserve(bc.FirstArgument / step) }

// callIntrinsic calls a function of the library with values that are in registers.
func (g *generator) callIntrinsic(dst register, name string, args ...register) {
	window := g.window()
	from := argumentPlaces(window)
	for i, arg := range args {
		if i < bc.Gathered && arg < window {
			from[i] = arg
			g.temp()
		} else {
			g.copy(arg)
		}
	}
	g.emit(g.intrinsicCall(dst, name, window).Gathering(from))
}

// callWithConstant calls a function of the library with one constant. A list is
// the same array each time, so the library can keep what it makes of it there.
func (g *generator) callWithConstant(dst register, name string, arg wire.Value) {
	window := g.window()
	g.loadConstant(g.temp(), arg)
	g.emit(g.intrinsicCall(dst, name, window))
}

// intrinsicCall loads a function of the library, frees its window, and gives the instruction that calls it.
func (g *generator) intrinsicCall(dst register, name string, window register) bc.Instruction {
	callee, count := window+bc.Callee, (g.top-window-bc.FirstArgument)/step
	g.op(bc.GetIntrinsic, callee, 0, g.name(name))
	g.top = window
	return bc.Instruction{Op: bc.Call, A: dst, B: window, C: count, K: int32(callee)}
}

// A callSite is a call whose callee has been evaluated.
type callSite struct {
	op      bc.Op // Call, CallMethod, New or Construct
	window  register
	callee  register
	pos     tree.Pos
	subject string
}

func (g *generator) call(dst register, e *tree.Call) {
	if isSuper(e.Callee) {
		g.superCall(dst, e)
		return
	}
	if operation := g.groovyInstruction(e); operation != nil {
		g.groovy(dst, operation)
		return
	}
	args := e.Args
	var c callSite
	if name, ok := e.Callee.(*tree.Name); ok && g.Library && name.Name == "$call" && len(args) >= 2 {
		g.temp()
		c = g.methodSite(g.push(args[0]) - bc.Callee)
		g.push(args[1])
		args = args[2:]
	} else {
		c = g.callee(e.Callee, args)
		c.subject = describe(e.Callee)
	}
	if e.Optional {
		g.jumpOn(bc.JumpNullish, c.callee, g.chainEnd)
	}
	c.pos = e.Pos
	g.invoke(dst, c, args)
}

func (g *generator) methodSite(window register) callSite {
	return callSite{op: bc.CallMethod, window: window, callee: window + bc.Callee}
}

// callee evaluates what is called, with its receiver, and takes the window.
func (g *generator) callee(expr tree.Expr, args []tree.Expr) callSite {
	top := g.top
	switch e := expr.(type) {
	case *tree.Member, *tree.Index, *tree.PrivateMember:
		ref := g.reference(e, nil)
		if ref.kind == superReference {
			top = g.top // loading makes a call, which needs the parts intact
		}
		// The parts lie no higher than the window's Callee, so they are read in time.
		g.top = top
		c := g.methodSite(g.window())
		if ref.kind == propertyReference && ref.key.register == 0 && ref.key.name != "length" {
			g.accessing(ref.pos, ref)
			g.op(bc.GetMethod, c.callee, ref.object, g.name(ref.key.name))
		} else {
			g.load(c.callee, ref)
			g.move(c.window+bc.This, ref.receiver)
		}
		return c
	case *tree.Chain:
		var c callSite
		stopped, end := g.newLabel(), g.newLabel()
		g.chainTo(stopped, func() { c = g.callee(e.Value, args) })
		g.jump(end)
		g.place(stopped)
		g.loadSpecial(c.callee, bc.Undefined) // a chain's value is never a variable's own register
		g.place(end)
		return c
	}
	return g.plainSite(bc.Call, expr, args)
}

func (g *generator) plainSite(op bc.Op, callee tree.Expr, args []tree.Expr) callSite {
	c := callSite{op: op}
	if v := g.holder(callee); v != nil && slices.ContainsFunc(args, func(arg tree.Expr) bool { return g.assignedIn(v, arg) }) {
		c.callee = g.push(callee)
	} else {
		c.callee = g.operand(callee)
	}
	c.window = g.window()
	return c
}

func (g *generator) construct(dst register, e *tree.New) {
	c := g.plainSite(bc.New, e.Callee, e.Args)
	c.pos, c.subject = e.Pos, describe(e.Callee)
	g.invoke(dst, c, e.Args)
}

// invoke evaluates the arguments and makes the call.
func (g *generator) invoke(dst register, c callSite, args []tree.Expr) {
	crowded := int(g.top)+len(args)*step > bc.MaxFrameSize/2
	if len(args) > maxWindowArguments || len(args) > 4 && crowded || slices.ContainsFunc(args, isSpread) {
		g.array(g.next(), args)
		g.invokeWithArray(dst, c, g.temp())
		return
	}
	in := bc.Instruction{Op: c.op, A: dst, B: c.window, C: uint16(len(args))}
	if c.op == bc.Call || c.op == bc.New {
		in.K = int32(c.callee)
	}
	places := argumentPlaces(c.window)
	from := places
	for i, arg := range args {
		if i < bc.Gathered && c.op <= bc.CallMethod && g.staysPut(arg, args[i+1:]) {
			from[i] = g.holder(arg).register
			g.temp()
		} else {
			g.push(arg)
		}
	}
	if from != places {
		in = in.Gathering(from)
	}
	g.about(c.pos, c.subject)
	g.emit(in)
}

func argumentPlaces(window register) (places [bc.Gathered]register) {
	for i := range places {
		places[i] = window + bc.FirstArgument + register(i*step)
	}
	return places
}

// staysPut reports whether e is a variable whose register keeps its value while the later expressions run.
func (g *generator) staysPut(e tree.Expr, later []tree.Expr) bool {
	switch e.(type) {
	case *tree.Name, *tree.This:
		v := g.holder(e)
		return v != nil && !slices.ContainsFunc(later, func(next tree.Expr) bool { return g.assignedIn(v, next) })
	}
	return false
}

func (g *generator) invokeWithArray(dst register, c callSite, args register) {
	this := c.window + bc.This
	g.about(c.pos, c.subject)
	switch c.op {
	case bc.Call:
		g.loadSpecial(this, bc.Undefined)
		fallthrough
	case bc.CallMethod:
		// An ordinary call of what is no function fails in the source's own words.
		callable := g.newLabel()
		g.branch(bc.Instruction{Op: bc.JumpType, A: c.callee, X: uint32(bc.FunctionType)}, callable)
		g.callOn(this, func(dst register) { g.move(dst, c.callee) })
		g.place(callable)
		g.callIntrinsic(dst, "apply", c.callee, this, args)
	case bc.New:
		g.callIntrinsic(dst, "construct", c.callee, args, c.callee)
	case bc.Construct:
		g.callIntrinsic(dst, "construct", c.callee, args, this)
	}
}

// callOn calls a function that takes only a receiver.
func (g *generator) callOn(receiver register, loadCallee func(dst register)) {
	window := g.window()
	loadCallee(window + bc.Callee)
	g.move(window+bc.This, receiver)
	g.op(bc.CallMethod, window, window, 0)
	g.top = window
}

// A site stands among the arguments of a tag for its template's strings.
type site struct {
	*tree.TaggedTemplate
	list wire.List // the cooked and the raw form of each string
}

func (g *generator) taggedTemplate(dst register, e *tree.TaggedTemplate) {
	list := make(wire.List, 0, 2*len(e.Strings))
	for _, text := range e.Strings {
		list = append(list, pick[wire.Value](text.Invalid, nil, wire.String(text.Cooked)), wire.String(text.Raw))
	}
	c := g.callee(e.Tag, e.Values)
	c.pos, c.subject = e.Pos, describe(e.Tag)
	g.invoke(dst, c, append([]tree.Expr{&site{e, list}}, e.Values...))
}

// describe returns how an error message refers to the value of e, or "" for nil.
func describe(e tree.Expr) string {
	if e == nil {
		return ""
	}
	return describeLinks(e, 6)
}

func describeLinks(expr tree.Expr, links int) string {
	dot := func(optional bool) string { return pick(optional, "?.", ".") }
	if links > 0 {
		switch e := expr.(type) {
		case *tree.Name:
			return e.Name
		case *tree.This:
			return "this"
		case *tree.Null:
			return "null"
		case *tree.Bool:
			return strconv.FormatBool(e.Value)
		case *tree.Number:
			return strconv.FormatFloat(e.Value, 'g', -1, 64)
		case *tree.String:
			return `"` + e.Value + `"`
		case *tree.Chain:
			return describeLinks(e.Value, links-1)
		case *tree.Member:
			return describeLinks(e.Object, links-1) + dot(e.Optional) + e.Name
		case *tree.PrivateMember:
			return describeLinks(e.Object, links-1) + dot(e.Optional) + e.Name
		case *tree.Index:
			if name, ok := e.Key.(*tree.String); ok {
				return describeLinks(e.Object, links-1) + dot(e.Optional) + name.Value
			}
			return describeLinks(e.Object, links-1) + pick(e.Optional, "?.[", "[") + describeLinks(e.Key, min(links-1, 2)) + "]"
		case *tree.Call:
			return describeLinks(e.Callee, links-1) + "(...)"
		}
	}
	return "(intermediate value)"
}
