package lower

import (
	"slices"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	bc "github.com/toolcrib/toolcrib/plugins/internal/bytecode"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

func constantName(e *syntax.Member) (string, bool) {
	if name, ok := e.Name.(*syntax.String); ok {
		return name.Value, true
	}
	return "", false
}

func (l *lowerer) memberName(e *syntax.Member) tree.Expr {
	if name, ok := constantName(e); ok {
		return l.text(name)
	}
	return l.call("show", l.expr(e.Name))
}

// safely gives null if the object is null, and otherwise what use makes of it.
// Groovy works out the arguments in either case, so it replaces them with their saved values.
func (l *lowerer) safely(safe bool, object tree.Expr, args []tree.Expr, use func(object tree.Expr) tree.Expr) tree.Expr {
	if !safe {
		return use(object)
	}
	save, again := l.keep(object)
	if !slices.ContainsFunc(args, mayHaveEffect) {
		return l.choose(l.isNull(save), l.null(), use(again()))
	}
	steps := []tree.Expr{save}
	for i := range args {
		arg := &args[i]
		if spread, ok := args[i].(*tree.Spread); ok {
			arg = &spread.Value
		}
		saveArg, saved := l.keep(*arg)
		steps, *arg = append(steps, saveArg), saved()
	}
	return l.sequence(append(steps, l.choose(l.isNull(again()), l.null(), use(again())))...)
}

func mayHaveEffect(e tree.Expr) bool {
	switch e.(type) {
	case *tree.Name, *tree.Function:
		return false
	}
	return !isPlain(e)
}

// read lowers a name, a member or a subscript for its value.
func (l *lowerer) read(expr syntax.Expr) tree.Expr {
	switch e := expr.(type) {
	case *syntax.Name:
		if v := l.visible[e.Name]; v != nil && len(v.settledBy) > 0 {
			syntax.Refuse(e.Pos, lateFinal)
		}
	case *syntax.Member:
		name, _ := constantName(e)
		if name == "class" && (e.Op == "." || e.Op == "?.") {
			if class, ok := l.asClass(e.Object); ok {
				return l.classLiteral(class)
			}
		}
		if class, ok := l.qualifier(e, "this"); ok {
			return l.enclosing(e.Pos, l.classes[class])
		}
		if name == "this" || name == "super" {
			if _, ok := l.asClass(e.Object); ok {
				syntax.Refuse(e.Pos, "This use of %s after the name of a class", name)
			}
		}
		if isKeyword(e.Object, "super") && e.Op == "." && name != "" && !l.fn.isStatic && l.fn.class.Keyword != "trait" {
			l.checkMember(e, false)
			if f := l.findField(l.fn.class, name); f != nil && !f.isProperty && f.access != "private" {
				syntax.Refuse(e.Pos, "Reading the field %.100s through super", name)
			}
			return l.at(e).call("readSuper", l.classValue(l.parentOf(l.fn.class)), l.selfOf(l.fn.method), l.text(name))
		}
		switch l.checkMember(e, e.Op == ".&" || e.Op == "::"); e.Op {
		case "*.":
			object, name := l.expr(e.Object), l.memberName(e)
			return l.at(e).call("spreadProperty", object, name)
		case "*.@":
			object, name := l.expr(e.Object), l.memberName(e)
			return l.at(e).call("spreadAttribute", object, name)
		case ".&", "::":
			if isKeyword(e.Object, "this") && l.inStaticOfScript() && l.fn.class.declares(name) && l.fn.class.byName[name].static {
				return l.at(e).call("methodPointer", l.selfOf(l.fn.method), l.text(name))
			}
			object, name := l.idle(e.Object), l.memberName(e)
			return l.at(e).call("methodPointer", object, name)
		}
	}
	return l.withPlace(expr, false, func(p place) tree.Expr { return p.get() })
}

// withPlace evaluates the parts of a target for use, which may then read or assign it:
// once, or with reused any number of times.
func (l *lowerer) withPlace(target syntax.Expr, reused bool, use func(place) tree.Expr) tree.Expr {
	var setup []tree.Expr
	hold := func(value tree.Expr) func() tree.Expr {
		if !reused {
			return func() tree.Expr { return value }
		}
		save, again := l.keep(value)
		setup = append(setup, save)
		return again
	}
	finish := func(p place) tree.Expr {
		l.at(target)
		return l.sequence(append(setup, use(p))...)
	}
	switch e := target.(type) {
	case *syntax.Parenthesized:
		return l.withPlace(e.Value, reused, use)
	case *syntax.Name:
		return finish(l.at(e).namedPlace(e.Name))
	case *syntax.Index:
		object, key := l.expr(e.Object), []tree.Expr{l.expr(e.Key)}
		return l.safely(e.Safe, object, key, func(object tree.Expr) tree.Expr {
			return finish(l.elementPlace(hold(object), hold(key[0])))
		})
	case *syntax.Member:
		name, constant := constantName(e)
		l.checkMember(e, false)
		if l.isOwnField(e) {
			if f := l.fn.class.fields[name]; !f.static && l.fn.isStatic {
				syntax.Refuse(e.Pos, "Using the field %.100s, which is not static, in static code", name)
			}
			return finish(l.fieldPlace(l.fn.method, l.fn.class.fields[name]))
		}
		if e.Op == ".@" || e.Op == "?.@" {
			if isKeyword(e.Object, "this") && l.fn.isStatic {
				syntax.Refuse(e.Pos, "this.@%.100s in static code", name)
			}
			return l.safely(e.Op == "?.@", l.expr(e.Object), nil, func(object tree.Expr) tree.Expr {
				return finish(l.computedPlace("Attribute", hold(object), hold(l.memberName(e))))
			})
		}
		if e.Op != "." && e.Op != "?." {
			syntax.Refuse(e.Pos, "This use of %s", e.Op)
		}
		object, key := l.receiver(e), []tree.Expr{l.memberName(e)}
		return l.safely(e.Op == "?.", object, key, func(object tree.Expr) tree.Expr {
			if constant {
				return finish(l.propertyPlace(hold(object), name))
			}
			return finish(l.computedPlace("Property", hold(object), hold(key[0])))
		})
	}
	syntax.Fail(target.Position(), "This expression cannot be assigned")
	return nil
}

func (l *lowerer) elementPlace(object, key func() tree.Expr) place {
	return place{
		get: func() tree.Expr { return l.operation(bc.GroovyGetAt, object(), key()) },
		put: func(value tree.Expr) tree.Expr {
			return &tree.GroovySet{Pos: l.pos, Object: object(), Key: key(), Value: value}
		},
	}
}

// computedPlace is a "Property" or an "Attribute" that the library finds by its name.
func (l *lowerer) computedPlace(kind string, object, name func() tree.Expr) place {
	return place{
		get: func() tree.Expr { return l.call("get"+kind, object(), name()) },
		put: func(value tree.Expr) tree.Expr {
			save, again := l.keep(value)
			return l.sequence(l.call("set"+kind, object(), name(), save), again())
		},
	}
}

// store assigns a value. What that gives, if it is used, is the value before it was converted.
func (l *lowerer) store(p place, value tree.Expr, isUsed bool) tree.Expr {
	if !isUsed || !p.converts {
		return p.put(value)
	}
	save, again := l.keep(value)
	l.types[save] = l.types[value]
	return l.sequence(p.put(save), again())
}

func (l *lowerer) assign(e *syntax.Assign, isUsed bool) tree.Expr {
	l.checkAssignment(e.Target, false)
	if targets, ok := e.Target.(*syntax.List); ok {
		save, again := l.keep(l.expr(e.Value))
		steps := []tree.Expr{save}
		for i, target := range targets.Elements {
			steps = append(steps, l.withPlace(target, false, func(p place) tree.Expr { return p.put(l.element(again(), i)) }))
		}
		return l.sequence(append(steps, again())...)
	}
	value := l.expr(e.Value)
	if name, ok := e.Target.(*syntax.Name); ok && l.visible[name.Name] != nil {
		delete(l.visible[name.Name].settledBy, name)
	}
	if e.Op == "?" {
		return l.update(e.Target, "?", e.Value, func(p place) tree.Expr {
			return l.store(p, l.widen(l.at(e).elvis(p.get(), value), e.Target, e.Value), isUsed)
		})
	} else if e.Op != "" {
		return l.update(e.Target, e.Op, e.Value, func(p place) tree.Expr { return l.store(p, l.combine(e, e.Op, p.get(), value), isUsed) })
	}
	if _, isName := e.Target.(*syntax.Name); isName || isPlain(value) && !isSafe(e.Target) || l.isOwnField(e.Target) {
		return l.withPlace(e.Target, false, func(p place) tree.Expr { return l.store(p, value, isUsed) })
	}
	return l.storeAfter(value, e.Target)
}

// storeAfter works out the value before the parts of the target, as Groovy does.
func (l *lowerer) storeAfter(value tree.Expr, target syntax.Expr) tree.Expr {
	save, again := l.keep(value)
	put := l.withPlace(target, false, func(p place) tree.Expr { return p.put(again()) })
	if isSafe(target) {
		return l.sequence(save, put, again())
	}
	return l.sequence(save, put)
}

// isOwnField holds for this.name, which has no parts to work out.
func (l *lowerer) isOwnField(target syntax.Expr) bool {
	member, ok := target.(*syntax.Member)
	if !ok {
		return false
	}
	name, _ := constantName(member)
	f := l.fn.class.fields[name]
	if f == nil || !isKeyword(member.Object, "this") {
		return false
	}
	if member.Op == ".@" {
		return !l.fn.isClosure || f.static && !l.fn.isStatic || f.class.Keyword == "trait"
	}
	return f.static || f.class.Keyword == "trait" || !l.goesThroughAccessor(name)
}

// isPlain holds for a value that is the same whenever it is worked out.
func isPlain(e tree.Expr) bool {
	switch e.(type) {
	case *tree.Null, *tree.Bool, *tree.Number, *tree.String, *tree.GroovyNumber:
		return true
	}
	return false
}

func (l *lowerer) element(tuple tree.Expr, i int) tree.Expr {
	return l.operation(bc.GroovyGetAt, tuple, l.int(i))
}

func (l *lowerer) increment(e *syntax.Unary, isUsed bool) tree.Expr {
	if name, ok := e.Value.(*syntax.Name); ok && l.fn.class.Keyword == "trait" && l.fn.class.fields[name.Name] != nil && l.visible[name.Name] == nil {
		syntax.Refuse(e.Pos, "%s on a field of a trait, which Groovy rejects,", e.Op)
	}
	l.checkAssignment(e.Value, true)
	by := 1
	if e.Op == "--" {
		by = -1
	}
	return l.update(e.Value, "++", nil, func(p place) tree.Expr {
		if !isUsed || !e.Postfix {
			return l.store(p, l.operation(bc.GroovyStep, p.get(), l.int(by)), isUsed)
		}
		save, again := l.keep(p.get())
		return l.sequence(p.put(l.operation(bc.GroovyStep, save, l.int(by))), again())
	})
}

// effect lowers an expression whose value is not used.
func (l *lowerer) effect(e syntax.Expr) tree.Expr {
	l.noteEffect(e)
	switch e := e.(type) {
	case *syntax.Unary:
		if e.Op == "++" || e.Op == "--" {
			return l.at(e).increment(e, false)
		}
	case *syntax.Assign:
		return l.at(e).assign(e, false)
	}
	defer l.loopValues.drop(e)
	return l.expr(e)
}
