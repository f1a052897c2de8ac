package lower

import (
	"slices"
	"strconv"
	"strings"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func spreads(args []tree.Expr) bool {
	return slices.ContainsFunc(args, func(arg tree.Expr) bool {
		_, ok := arg.(*tree.Spread)
		return ok
	})
}

func (l *lowerer) callMethod(object tree.Expr, name string, args []tree.Expr) tree.Expr {
	if spreads(args) {
		return l.call("invoke", object, l.text(name), l.array(args...))
	}
	return &tree.Call{Pos: l.pos, Callee: l.slot(object, methodKey(name, len(args))), Args: args}
}

// callValue calls a closure. The library makes one of anything else with a call method.
func (l *lowerer) callValue(callee tree.Expr, args []tree.Expr) tree.Expr {
	return &tree.Call{Pos: l.pos, Callee: &tree.GroovyCast{Pos: l.pos, Type: "()", Kind: bc.GroovyClosure, Value: callee}, Args: args}
}

// calleeName is "" for what is not called by a constant name.
func calleeName(e *syntax.Call) (name string) {
	switch callee := e.Callee.(type) {
	case *syntax.Name:
		name = callee.Name
	case *syntax.Member:
		name, _ = constantName(callee)
	}
	return name
}

func (l *lowerer) invocation(e *syntax.Call) tree.Expr {
	args := l.proxiedArguments(calleeName(e), e.Args)
	switch callee := e.Callee.(type) {
	case *syntax.Name:
		if callee.Name == "evaluate" && !l.survey.methods[callee.Name] && l.visible[callee.Name] == nil {
			syntax.Refuse(e.Pos, "The method evaluate()")
		}
		if l.fn.isClosure && l.visible[callee.Name] == nil && isClosuresOwn(callee.Name, e.Args) {
			syntax.Refuse(e.Pos, "Calling %s() of a closure, as this does,", callee.Name)
		}
		return l.at(e).callNamed(callee.Name, args)
	case *syntax.Member:
		name, _ := constantName(callee)
		if _, isOwn := l.find("Thread"); name == "sleep" && len(args) == 1 && !isOwn && l.dottedName(callee.Object, 1) == "Thread" {
			return l.at(e).call("sleep", args[0]) // though there is no such class
		}
		if name == "thenComparing" && len(e.Args) == 1 {
			if closure, ok := e.Args[0].(*syntax.Closure); ok && closure.Implicit {
				syntax.Refuse(e.Pos, "A closure with no declared parameter in thenComparing, which Groovy finds ambiguous,")
			}
		}
		if suffix, ok := strings.CutPrefix(name, "get"); callee.Op == ".@" || ok && len(suffix) > 1 && suffix == strings.ToUpper(suffix) && l.namesLibraryClass(callee.Object) {
			syntax.Refuse(e.Pos, "Calling %.100s as a method", name)
		}
		if name == "toString" && l.fn.class.Keyword == "record" && callee.Op == "." && len(args) == 0 && !isKeyword(callee.Object, "super") {
			return l.at(e).callMethod(l.call("inRecord", l.expr(callee.Object)), name, nil)
		}
		l.loopValues.note(e, name)
		l.markPure(name, e.Args, args)
		if l.removesObject(callee, e.Args) {
			return l.safely(callee.Op == "?.", l.expr(callee.Object), args, func(object tree.Expr) tree.Expr {
				return l.at(callee).call("removeObject", object, args[0])
			})
		}
		if callee.Op == "." || callee.Op == "?." || callee.Op == "*." {
			return l.callMember(callee, args)
		}
	case *syntax.String, *syntax.GString:
		member := &syntax.Member{Pos: e.Pos, Op: ".", Object: &syntax.Keyword{Pos: e.Pos, Word: "this"}, Name: callee}
		if !l.isDelegating() {
			return l.callMember(member, args)
		}
		l.checkMember(member, true)
		name := l.memberName(member)
		return l.at(e).call("invokeFree", l.name(closureSelf), name, l.array(args...))
	case *syntax.Keyword:
		if l.fn.isConstructor {
			syntax.Fail(e.Pos, "%s cannot be called here", callee.Word)
		}
		syntax.Refuse(e.Pos, "Calling %s here", callee.Word)
	}
	callee := l.expr(e.Callee)
	return l.at(e).callValue(callee, args)
}

// removesObject holds for remove((Object) x), which takes x out of a list even if it could be an index.
func (l *lowerer) removesObject(callee *syntax.Member, args []syntax.Expr) bool {
	if name, _ := constantName(callee); name != "remove" || len(args) != 1 || callee.Op != "." && callee.Op != "?." || isKeyword(callee.Object, "super") {
		return false
	}
	cast, ok := args[0].(*syntax.Typed)
	return ok && (cast.Op == "()" || cast.Op == "as") && l.resolve(cast.Type) == ""
}

func (l *lowerer) callMember(e *syntax.Member, args []tree.Expr) tree.Expr {
	name, constant := constantName(e)
	l.checkMember(e, true)
	if isKeyword(e.Object, "super") && constant && !l.fn.isStatic {
		if c := l.fn.class; c.Keyword == "trait" || slices.ContainsFunc(l.interfacesOf(c), l.isTrait) {
			return l.at(e).call("invokeNextTrait", l.classValue(c.name), l.selfOf(l.fn.method), l.text(name), l.array(args...))
		}
		return l.at(e).call("invokeSuper", l.classValue(l.parentOf(l.fn.class)), l.selfOf(l.fn.method), l.text(name), l.array(args...))
	}
	if class, ok := l.qualifier(e.Object, "super"); ok && constant && !l.fn.isStatic {
		if own := l.classes[class]; own != nil && own.Keyword != "class" && (!own.declares(name) || !slices.Contains(l.interfacesOf(l.fn.class), class)) {
			syntax.Refuse(e.Pos, "Calling %.100s() through %.100s, unless the class implements that and it declares the method,", name, class)
		}
		return l.at(e).call("invokeSuper", l.classValue(class), l.selfOf(l.fn.method), l.text(name), l.array(args...))
	}
	object := l.receiver(e)
	if constant && e.Op != "*." {
		if isKeyword(e.Object, "this") {
			if c := l.fn.class; c.Keyword == "trait" && l.fn.isClosure && !c.declares(name) && l.hasAccessor(c, name) {
				syntax.Refuse(e.Pos, "Calling this.%.100s() in a trait's closure", name)
			}
			name = l.ownMethodName(name)
		}
		return l.safely(e.Op == "?.", object, args, func(object tree.Expr) tree.Expr { return l.at(e).callMethod(object, name, args) })
	}
	parts := append([]tree.Expr{l.memberName(e)}, args...)
	return l.safely(e.Op == "?.", object, parts, func(object tree.Expr) tree.Expr {
		name, args := parts[0], parts[1:]
		if l.at(e); e.Op == "*." {
			return l.call("spreadCall", object, name, l.array(args...))
		}
		return l.call("invoke", object, name, l.array(args...))
	})
}

func (l *lowerer) isTrait(name string) bool {
	return l.classes[name] != nil && l.classes[name].Keyword == "trait"
}

// qualifier gives the class of Class.this or Class.super.
func (l *lowerer) qualifier(e syntax.Expr, keyword string) (string, bool) {
	if member, ok := e.(*syntax.Member); ok && member.Op == "." {
		if name, _ := constantName(member); name == keyword && (name == "super" || l.fn.class.outer != nil) {
			return l.asClass(member.Object)
		}
	}
	return "", false
}

// enclosing gives the nearest object around the current code that is of a class.
func (l *lowerer) enclosing(pos tree.Pos, c *class) tree.Expr {
	for m := l.fn.method; m != nil && !m.isStatic; m = m.outer {
		if slices.Contains(l.lineage(m.class), c) && !m.isBeforeSuper {
			return l.selfOf(m)
		}
	}
	syntax.Refuse(pos, "Using an inner class away from an object of its outer class")
	return nil
}

// callNamed lowers a call with no receiver.
func (l *lowerer) callNamed(name string, args []tree.Expr) tree.Expr {
	l.checkName(l.pos, name, true)
	l.checkCall(name)
	if v := l.visible[name]; v != nil {
		return l.callValue(l.name(v.name), args)
	}
	if l.fn.isClosure && (name == "call" || name == closureLabel) {
		l.callsItself = true
		return l.callValue(l.name(closureSelf), args)
	}
	isObjects := isAmong(name, "getClass hashCode equals toString")
	m := l.fn.method
	for m.outer != nil && !isObjects && !l.extendsMap(m.class) && !l.declaresMethod(m.class, name) && !l.hasAccessor(m.class, name) && l.findField(m.class, name) == nil {
		m = m.outer
	}
	if !l.declaresMethod(m.class, name) {
		for c := m.class.outer; c != nil && !l.extendsMap(m.class); c = c.outer {
			if l.declaresMethod(c, name) {
				return l.callMethod(l.activeClass(c.name), name, args)
			}
		}
		if i, ok := l.imports.statics[name]; ok {
			return l.callMethod(l.activeClass(i.class), i.name, args)
		}
		if l.findField(m.class, name) == nil && !l.survey.methods[name] {
			l.refuseStarredField("Calling", name)
		}
		if stars := l.staticStars(); stars != nil && !l.isDelegating() {
			return l.callMethod(l.call("importedReceiver", stars, l.text(name), l.int(len(args)), l.selfOf(m)), name, args)
		}
	}
	if m.isDeclaredStatic && m.class.isScript() && m.class.declares(name) && !m.class.byName[name].static {
		syntax.Refuse(l.pos, "Calling %.100s(), which is not static, from a static method", name)
	}
	if own := l.ownMethodName(name); own != name {
		return l.callMethod(l.selfOf(l.fn.method), own, args)
	}
	if l.isDelegating() {
		if m.class.isScript() && m.class.fields[name] != nil && !l.declaresMethod(m.class, name) {
			return l.callMethod(l.namedPlace(name).get(), "call", args)
		}
		if stars := l.staticStars(); stars != nil && !l.declaresMethod(m.class, name) {
			return l.call("invokeImportedOrFree", stars, l.name(closureSelf), l.text(name), l.array(args...))
		}
		return l.call("invokeFree", l.name(closureSelf), l.text(name), l.array(args...))
	}
	if owner := l.staticOwner(m.class, name, len(args)); owner != nil && !l.fn.isGroovyClosure() && owner.around == nil {
		l.mustSee(owner, l.withholds(owner, name), name)
		return l.callMethod(l.activeClass(owner.name), name, args)
	}
	return l.callMethod(l.selfOf(m), name, args)
}

// isClosuresOwn holds for a call that a closure takes before its owner and its delegate.
func isClosuresOwn(name string, args []syntax.Expr) bool {
	if len(args) == 0 {
		return isAmong(name, "any asBoolean clone collect dump every find findAll getClass getDirective getMaximumNumberOfParameters getParameterTypes hashCode inspect iterator memoize toString trampoline")
	}
	if _, takesClosure := args[len(args)-1].(*syntax.Closure); takesClosure && len(args) <= 1+flag(name == "inject", 1) {
		return isAmong(name, "any collect each eachWithIndex every find findAll findIndexOf findResult grep inject split tap with")
	}
	return isAmong(name, "curry rcurry") || len(args) == 1 && isAmong(name, "asType equals grep is isCase leftShift rightShift")
}

func (l *lowerer) creation(e *syntax.New) tree.Expr {
	typ := l.resolve(e.Type)
	l.checkCreation(e, typ)
	args := l.arguments(typ, e.Args)
	if own := l.classes[typ]; own != nil && own.isInner {
		if e.Body != nil {
			syntax.Refuse(e.Pos, "An anonymous class that extends an inner class")
		}
		return l.at(e).call("newInner", l.classValue(typ), l.enclosing(e.Pos, own.outer), l.array(args...))
	}
	if l.at(e); e.Body == nil {
		return l.callMethod(l.activeClass(typ), "new", args)
	}
	l.anonymous++
	c := l.newClass(e.Body, l.fn.class.name+"$"+strconv.Itoa(l.anonymous), l.fn.class)
	c.around = l.fn.method
	if own := l.classes[typ]; own != nil && own.Keyword == "class" || own == nil && isExtensible(typ) {
		c.parent = typ
	} else if typ != "" {
		c.Implements = []*syntax.Type{e.Type}
	}
	description := l.describe(c)
	return l.at(e).call("newAnonymous", description, l.array(args...))
}
