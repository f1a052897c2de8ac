package gowasm

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// A function is a declaration or a literal, with its type arguments if it is generic.
type function struct {
	name       string
	sig        *types.Signature // as declared, before type arguments
	body       *ast.BlockStmt
	typeArgs   typeArgs
	directives map[string][]string

	started  bool
	params   []*variable
	results  []valType
	code     []*instr // nil until it is translated
	hasFrame bool
	slot     int // in the table, or 0
}

func (fn *function) has(directive string) bool {
	_, ok := fn.directives[directive]
	return ok
}

// inputs returns the receiver, if any, and the parameters.
func (fn *function) inputs() []*types.Var {
	inputs := slices.Collect(fn.sig.Params().Variables())
	if recv := fn.sig.Recv(); recv != nil {
		return slices.Insert(inputs, 0, recv)
	}
	return inputs
}

// instance returns the one function for a piece of syntax and its type arguments.
func (g *generator) instance(syntax ast.Node, fn *function) *function {
	for _, known := range g.instances[syntax] {
		if slices.EqualFunc(known.typeArgs.args, fn.typeArgs.args, types.Identical) {
			return known
		}
	}
	if fn.sig.Variadic() {
		g.fail(syntax, "variadic functions are not supported")
	}
	g.instances[syntax] = append(g.instances[syntax], fn)
	return fn
}

// declared returns the function that obj declares, for a use at the given node.
func (g *generator) declared(at ast.Node, obj *types.Func, args []types.Type) *function {
	obj = obj.Origin()
	decl, sig := g.survey.decls[obj], obj.Signature()
	if decl == nil || isLinear(obj) {
		g.fail(at, "%s is not available in WebAssembly", obj.FullName())
	}
	fn := &function{name: obj.Name(), sig: sig, body: decl.Body, directives: map[string][]string{}}
	fn.typeArgs.args = args
	fn.typeArgs.params = slices.AppendSeq(slices.Collect(sig.RecvTypeParams().TypeParams()), sig.TypeParams().TypeParams())
	if len(args) != len(fn.typeArgs.params) {
		g.fail(at, "generic function %s has no type arguments", obj.Name())
	}
	if decl.Doc != nil {
		for _, c := range decl.Doc.List {
			if name, args, ok := parseDirective(c); ok && len(args) == directiveArgs[name] {
				fn.directives[name] = args
			}
		}
	}
	if decl.Body == nil && !fn.has("import") {
		g.fail(decl, "%s has no body", obj.Name())
	}
	if recv := sig.Recv(); recv != nil {
		fn.name = strings.TrimPrefix(typeName(recv.Type()), "*") + "." + fn.name
	}
	for _, arg := range args {
		fn.name += "[" + typeName(arg) + "]"
	}
	return g.instance(decl, fn)
}

func typeName(t types.Type) string {
	return types.TypeString(t, func(*types.Package) string { return "" })
}

func (b *builder) literalFunction(lit *ast.FuncLit) *function {
	return b.instance(lit, &function{
		name:     fmt.Sprintf("func%d", len(b.instances)),
		sig:      b.info.TypeOf(lit).(*types.Signature),
		body:     lit.Body,
		typeArgs: b.scope.fn.typeArgs,
	})
}

// functionValue returns the table index of fn.
func (g *generator) functionValue(fn *function) *node {
	if fn.slot == 0 {
		g.table = append(g.table, fn)
		fn.slot = len(g.table)
	}
	return const32(fn.slot)
}

// translate gives fn its signature and code, unless it has been started already.
func (g *generator) translate(fn *function) {
	if fn.started {
		return
	}
	fn.started = true
	b := g.newBuilder(fn)
	g.try(func() {
		var args []value
		for _, v := range fn.inputs() {
			arg := b.newVariables(position(v.Pos()), b.typeOfVar(v))
			for _, n := range arg {
				fn.params = append(fn.params, n.v)
			}
			args = append(args, arg)
		}
		for v := range fn.sig.Results().Variables() {
			for _, l := range b.leaves(position(v.Pos()), b.typeOfVar(v)) {
				fn.results = append(fn.results, l.typ)
			}
		}
		if fn.has("import") {
			return
		}
		b.functionBody(args)
		if len(g.errs) == 0 {
			fn.code = optimize(b.withFrame(), fn.params)
			fn.hasFrame = b.frameSize > 0
		}
	})
}

// entry returns the function that the host calls for an export, named as the export
// is. It empties the shadow stack, which a trap in an earlier call leaves in use.
func (g *generator) entry(fn *function) *function {
	entry := &function{name: fn.directives["export"][0], results: fn.results}
	forward, leave := &instr{do: doCall, fn: fn}, &instr{do: doReturn}
	for _, param := range fn.params {
		v := &variable{typ: param.typ}
		entry.params, forward.args = append(entry.params, v), append(forward.args, get(v))
	}
	for _, t := range fn.results {
		v := &variable{typ: t}
		forward.dst, leave.args = append(forward.dst, v), append(leave.args, get(v))
	}
	entry.code = []*instr{setInstr(g.sp, const32(g.stackSize)), forward, leave}
	return entry
}

// functionBody lowers the function of the current scope, given its arguments.
func (b *builder) functionBody(args []value) {
	fn := b.scope.fn
	for i, v := range fn.inputs() {
		b.declare(v, args[i], b.simple)
	}
	for v := range fn.sig.Results().Variables() {
		if v.Name() != "" {
			b.declareZero(v)
		}
	}
	b.statements(fn.body.List)
	if fn.sig.Results().Len() == 0 {
		b.leave(nil)
	}
}

// withFrame returns the code, claiming and releasing its part of the shadow stack.
func (b *builder) withFrame() []*instr {
	if b.frameSize == 0 {
		return b.code
	}
	fits := &label{}
	code := []*instr{
		{do: doBranchIf, args: []*node{binary(opGeU, get(b.sp), const32(b.frameSize+smallOffset))}, targets: []*label{fits}},
		{do: doTrap},
		{do: doLabel, label: fits},
		setInstr(b.frame, plus(get(b.sp), -b.frameSize)),
		setInstr(b.sp, get(b.frame)),
	}
	for _, in := range b.code {
		if in.do == doReturn {
			code = append(code, setInstr(b.sp, plus(get(b.frame), b.frameSize)))
		}
		code = append(code, in)
	}
	return code
}
