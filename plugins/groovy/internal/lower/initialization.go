package lower

import (
	"slices"
	"strconv"

	"github.com/toolcrib/toolcrib/plugins/groovy/internal/syntax"
	"github.com/toolcrib/toolcrib/plugins/internal/compile/tree"
)

// initializedBy is a class once the library's function of that name has run its static initializer.
func (l *lowerer) initializedBy(function, typ string) tree.Expr {
	c := l.classes[typ]
	if c == nil || c == l.fn.class && !isAmong(c.Keyword, "interface trait") || !slices.ContainsFunc(l.lineage(c), func(c *class) bool { return c.hasStatics }) {
		return l.classValue(typ)
	}
	return &tree.Logical{Pos: l.pos, Op: tree.Coalesce, Left: l.slot(l.classValue(typ), "ready"), Right: l.call(function, l.classValue(typ))}
}

// activeClass is a class for the use of one of its static members.
func (l *lowerer) activeClass(typ string) tree.Expr { return l.initializedBy("initialize", typ) }

// classLiteral is a class as a value, for which Groovy does not yet initialize it.
func (l *lowerer) classLiteral(typ string) tree.Expr { return l.initializedBy("initializeEarly", typ) }

// idle lowers an expression. If that names a class, it is for a use that does not initialize it.
func (l *lowerer) idle(e syntax.Expr) tree.Expr {
	if typ, ok := l.asClass(e); ok {
		return l.at(e).classValue(typ)
	}
	return l.expr(e)
}

// iterated lowers the subject of a loop, which may be an enum.
func (l *lowerer) iterated(e syntax.Expr) tree.Expr {
	if typ, _ := l.asClass(e); l.classes[typ] != nil && l.classes[typ].Keyword == "enum" {
		return l.at(e).activeClass(typ)
	}
	return l.expr(e)
}

// receiver lowers what a member belongs to.
func (l *lowerer) receiver(e *syntax.Member) tree.Expr {
	name, _ := constantName(e)
	has := func(c *class) bool { return c.declares(name) || c.parts[capitalized(name)] != nil }
	typ, _ := l.asClass(e.Object)
	if c := l.classes[typ]; c != nil {
		if l.at(e.Object); has(c) || c.Keyword == "enum" || isAnnotated(c.Class, "Singleton") {
			return l.activeClass(typ)
		}
		if i := slices.IndexFunc(l.lineage(c), has); i > 0 && c.lineage[i].Keyword == "class" {
			if nameGetters[name] != "" && slices.ContainsFunc(c.lineage[i].parts[capitalized(name)], func(p part) bool { return p.static }) {
				syntax.Refuse(e.Pos, "Using the static property %s of %s through a subclass", name, c.lineage[i].name)
			}
			return l.sequence(l.activeClass(c.lineage[i].name), l.classLiteral(typ))
		}
	}
	if inner, ok := e.Object.(*syntax.Member); ok && inner.Op == "." {
		if word, _ := constantName(inner); word == "class" {
			typ, _ = l.asClass(inner.Object)
		}
	}
	if c := l.classes[typ]; c != nil && l.asksForName(c, name) {
		return l.at(e.Object).classValue(typ)
	}
	return l.expr(e.Object)
}

// nameGetters has the members of Class that give its name.
var nameGetters = map[string]string{"name": "getName", "getName": "getName", "simpleName": "getSimpleName", "getSimpleName": "getSimpleName"}

// asksForName holds for a member that gives the name of a class, which need not be initialized for that.
func (l *lowerer) asksForName(c *class, member string) bool {
	getter := nameGetters[member]
	return getter != "" && !l.hasAccessor(c, getter) && !l.declaresMethod(c, member)
}

func (l *lowerer) initializesObjects(c *class) bool {
	l.chargeSearch(len(c.ordered))
	return len(c.Initializers) > 0 || slices.ContainsFunc(c.ordered, func(f *field) bool { return !f.static && f.Default != nil })
}

// initializer runs the initial values of fields and then the blocks. It is null if there are none.
func (l *lowerer) initializer(c *class, static bool) tree.Expr {
	fn, empty := l.newMethod(c, static), true
	fn.initializes = true
	out := l.at(c).function(fn, func() (body []tree.Stmt) {
		assign := func(f *field, source syntax.Expr) {
			value := l.expr(source)
			body = append(body, l.do(l.at(f).fieldPlace(fn.method, f).put(value)))
			fn.temps = 0
		}
		fill := func(constants bool) {
			for _, f := range c.ordered {
				if isAnnotated(c.Class, "Immutable") && l.isParameterDefault(f) {
					continue // only the constructor works it out
				}
				if f.static == static && f.Default != nil && l.folded(f) == nil && (static && isConstant(f.Default, f.final)) == constants {
					assign(f, f.Default)
				}
			}
		}
		if static {
			fill(true) // Groovy gives static fields their constants before all else; this also finds c.folded
			for _, f := range c.folded {
				assign(f, f.folded)
			}
			for i, constant := range c.Constants {
				body = append(body, l.do(l.fieldPlace(fn.method, c.fields[constant.Name]).put(l.constant(c, constant, i))))
			}
		}
		fill(false)
		if static && isAnnotated(c.Class, "Singleton") {
			body = append(body, l.do(l.call("startSingleton", l.classValue(c.name))))
		}
		for _, block := range c.Initializers {
			if block.Static == static {
				body = append(body, l.block(block.Body, false))
			}
		}
		empty = body == nil
		return body
	})
	if out.Label = "<init>"; empty {
		return l.null()
	}
	return out
}

// hasTupleConstructor holds where Groovy works out initial values twice, and with the constructor's parameters in scope.
func hasTupleConstructor(c *class) bool {
	return len(c.Constructors) == 0 && isAnnotated(c.Class, "TupleConstructor Canonical Immutable")
}

// isParameterDefault holds for an initial value that the tuple constructor works out for an omitted argument, if that could show.
func (l *lowerer) isParameterDefault(f *field) bool {
	switch e := f.Default.(type) {
	case *syntax.Closure:
		return false
	case *syntax.Map:
		if len(e.Entries) == 0 {
			return false
		}
	}
	return f.isProperty && !f.static && hasTupleConstructor(f.class) && !l.isPure(f.Default)
}

func (l *lowerer) parameterDefault(f *field) tree.Expr {
	fn := l.newMethod(f.class, false)
	fn.initializes = true
	out := l.at(f).function(fn, func() []tree.Stmt { return []tree.Stmt{&tree.Return{Pos: f.Pos, Value: l.expr(f.Default)}} })
	out.Label = "<init>"
	return out
}

// isConstant holds for a literal and, if it folds, for arithmetic on literals.
func isConstant(expr syntax.Expr, folds bool) bool {
	switch e := expr.(type) {
	case *syntax.Number, *syntax.String, *syntax.Keyword:
		return true
	case *syntax.Unary:
		_, isNumber := e.Value.(*syntax.Number)
		return isNumber && e.Op == "-"
	case *syntax.Binary:
		_, ok := arithmetic(e.Op)
		return ok && folds && isConstant(e.Left, folds) && isConstant(e.Right, folds)
	}
	return false
}

func (l *lowerer) constant(enum *class, constant *syntax.Constant, ordinal int) tree.Expr {
	description := l.null()
	if constant.Body != nil {
		c := l.newClass(constant.Body, enum.name+"$"+strconv.Itoa(ordinal+1), enum)
		c.parent = enum.name
		description = l.describe(c)
	}
	args := l.exprs(constant.Args)
	return l.at(constant).call("enumConstant", l.classValue(enum.name), description, l.text(constant.Name), l.array(args...))
}
