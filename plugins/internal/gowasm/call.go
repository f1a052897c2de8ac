package gowasm

import (
	"go/ast"
	"go/types"
	"slices"
)

// call lowers a call and returns the leaves of all its results. Given a condition,
// it may instead make the jump itself and return nil.
func (b *builder) call(e *ast.CallExpr, cond *condition) value {
	if b.info.Types[e.Fun].IsType() {
		return b.conversion(e)
	}
	name := b.calleeName(e.Fun)
	switch obj := b.info.Uses[name].(type) {
	case *types.Builtin:
		return each(b.builtin(e, obj.Name()), b.pinned)
	case *types.Func:
		if lower := intrinsic(obj); lower != nil {
			return each(lower(b, e, slices.Concat(b.arguments(e)...)), b.pinned)
		}
	}
	if sel, ok := ast.Unparen(e.Fun).(*ast.SelectorExpr); ok {
		if s := b.info.Selections[sel]; s != nil && s.Kind() == types.MethodVal {
			fn, receiver := b.method(sel)
			return b.callFunction(e, fn, append([]value{receiver}, b.arguments(e)...), cond)
		}
	}
	if fn := b.namedFunction(e.Fun); fn != nil {
		return b.callFunction(e, fn, b.arguments(e), cond)
	}
	slot := b.value(e.Fun)[0]
	if slot.isConst() && !slot.is(0) {
		return b.callFunction(e, b.table[slot.k-1], b.arguments(e), cond)
	}
	return b.emitCall(e, &instr{do: doCallIndirect, args: append(slices.Concat(b.arguments(e)...), slot)})
}

// calleeName returns the f of f, x.f and f[T], or nil.
func (b *builder) calleeName(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
	case *ast.IndexExpr:
		return b.calleeName(e.X)
	case *ast.IndexListExpr:
		return b.calleeName(e.X)
	}
	return nil
}

// namedFunction resolves a function's name, a literal or a method expression. For
// anything else it returns nil.
func (b *builder) namedFunction(e ast.Expr) *function {
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		return b.literalFunction(e)
	case *ast.SelectorExpr:
		if sel := b.info.Selections[e]; sel != nil && sel.Kind() == types.MethodExpr {
			fn, path := b.lookupMethod(e)
			if len(path) > 0 || is[*types.Pointer](fn.sig.Recv().Type()) != is[*types.Pointer](b.typeOf(e.X)) {
				b.fail(e, "a method expression must name the method's own receiver type")
			}
			return fn
		} else if sel != nil {
			return nil
		}
	}
	name := b.calleeName(e)
	if obj, ok := b.info.Uses[name].(*types.Func); ok {
		return b.declared(e, obj, b.scope.fn.typeArgs.applyList(b.info.Instances[name].TypeArgs))
	}
	return nil
}

// lookupMethod returns the method that e selects and the embedded fields that lead
// to it. It looks again because the receiver's type may have been a parameter.
func (b *builder) lookupMethod(e *ast.SelectorExpr) (*function, []int) {
	t := b.typeOf(e.X)
	b.shape(e, t)
	obj, path, _ := types.LookupFieldOrMethod(t, true, b.info.Uses[e.Sel].Pkg(), e.Sel.Name)
	method := obj.(*types.Func)
	receiver := method.Signature().Recv().Type()
	if is[*types.Pointer](receiver) {
		receiver = elemOf(receiver)
	}
	var args []types.Type
	if named, ok := types.Unalias(receiver).(*types.Named); ok {
		args = slices.Collect(named.TypeArgs().Types())
	}
	return b.declared(e, method, args), path[:len(path)-1]
}

func (b *builder) method(e *ast.SelectorExpr) (*function, value) {
	fn, path := b.lookupMethod(e)
	p := b.follow(e, b.place(e.X), path)
	switch want, have := is[*types.Pointer](fn.sig.Recv().Type()), is[*types.Pointer](p.typ); {
	case want && !have:
		return fn, value{p.addr}
	case have && !want:
		p = b.deref(e, p)
	}
	return fn, b.read(e, p)
}

func (b *builder) arguments(e *ast.CallExpr) (args []value) {
	sig := b.typeOf(e.Fun).Underlying().(*types.Signature)
	if sig.Variadic() {
		b.fail(e, "variadic functions are not supported")
	}
	for _, p := range b.operands(e.Args, sig.Params().Len(), func(i int) types.Type { return sig.Params().At(i).Type() }) {
		args = append(args, b.read(e, p))
	}
	return args
}

// operands lowers a list of n expressions, or one call with n results, for
// assignment to the given types.
func (b *builder) operands(list []ast.Expr, n int, typeAt func(int) types.Type) (places []place) {
	if len(list) == n {
		for i, e := range list {
			places = append(places, b.placeAs(e, typeAt(i)))
		}
		return places
	}
	call, ok := ast.Unparen(list[0]).(*ast.CallExpr)
	if !ok {
		b.fail(list[0], "%s is not supported", types.ExprString(list[0]))
	}
	rest := b.call(call, nil)
	for i, t := range b.resultTypes(call) {
		count := len(b.leaves(call, t))
		b.shape(call, typeAt(i))
		places, rest = append(places, place{typ: t, slots: rest[:count]}), rest[count:]
	}
	return places
}

func (b *builder) resultTypes(e *ast.CallExpr) (results []types.Type) {
	for v := range b.typeOf(e.Fun).Underlying().(*types.Signature).Results().Variables() {
		results = append(results, v.Type())
	}
	return results
}

func (b *builder) resultVariables(e *ast.CallExpr) (results value) {
	for _, t := range b.resultTypes(e) {
		results = append(results, b.newVariables(e, t)...)
	}
	return results
}

func (b *builder) callFunction(e *ast.CallExpr, fn *function, args []value, cond *condition) value {
	b.translate(fn)
	if b.mayInline(fn) {
		return b.inline(e, fn, args, cond)
	}
	return b.emitCall(e, &instr{do: doCall, fn: fn, args: slices.Concat(args...)})
}

func (b *builder) emitCall(e *ast.CallExpr, in *instr) value {
	results := b.resultVariables(e)
	for _, n := range results {
		in.dst = append(in.dst, n.v)
	}
	b.emit(in)
	return results
}
